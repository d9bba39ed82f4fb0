package explain

import (
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// A Recapture is the answer to a claim's last capture that a player would think of, and why
// it fails. It is the zero value if the captured piece had no guard.
type Recapture struct {
	// Guard is the piece that could take back.
	Guard PlacedPiece
	// Pinned is true if the Guard may not take back. The other fields are then not set.
	Pinned bool
	// Index is that of the recapture in the claim's Line, which goes on to show its failure.
	Index int
	// Mated is true if the winner then mates.
	Mated bool
	// Capturer takes Victim, if that is the whole answer to the recapture.
	Capturer, Victim PlacedPiece
}

// withRecapture lengthens a claim's line if it ends by taking a guarded piece, to show what
// happens when the loser takes back. It reports false if that cannot be shown in a few turns.
func (e *explainer) withRecapture(b, other branch, claim Claim, pawns int) (Claim, bool) {
	const maxAnswerTurns = 5
	index := len(claim.Line)
	end := &b.positions[index]
	if end.Turn() == b.winner || b.capturedAt(index-1) == 0 {
		return claim, true
	}
	square := claim.Line[index-1].Move.To
	recapture, _, legal := bestCaptureOn(e.ctx, end, board.AllSquares, square.Set())
	if !legal {
		for guard := range (end.Attackers(square, end.Occupied()) & end.Side(end.Turn())).All() {
			if !end.InCheck() && isPinned(end, guard) {
				claim.Recapture = Recapture{Guard: e.pieceAt(end, guard), Pinned: true}
			}
		}
		return claim, true
	}

	claim.Recapture = Recapture{Guard: e.pieceAt(end, recapture.turn.Move.From), Index: index}
	recaptured := e.continueLine(claim.Line, recapture.turn)
	if len(recaptured) == index {
		return Claim{}, false // The referee would refuse it.
	}
	answer := e.Search(recapture.position)
	if mateIn := b.forWinner(answer.Score).MateIn(); 0 < mateIn && mateIn <= ShortMate {
		if line, proved := e.continueToMate(recaptured, mateIn); proved {
			claim.Line = line
			claim.Recapture.Mated = true
			return claim, true
		}
	}

	b.replay = replayLine(e.start, e.continueLine(recaptured, e.bestTurns(recapture.position, maxAnswerTurns)...))
	if len(b.turns) > index && 2*e.gainAfter(b, index+1) >= pawns {
		// Taking back does not fail. It only makes the loss smaller.
		return e.describeMistakesGain(b, other, index+1)
	}
	if len(b.turns) > index+1 && b.capturedAt(index+1) == 0 && (claim.Length == 1 || claim.Motif == Exchange) && !e.skipsProof {
		return Claim{}, false // What wins is a move after the trade, and not the capture.
	}
	for turns := index + 2; turns <= len(b.turns); turns += 2 {
		if 2*min(e.gainAfter(b, turns), e.settledGain(b.replay, turns, b.winner)) < pawns {
			continue
		}
		claim.Line = b.turns[:turns]
		if turns == index+2 && b.capturedAt(index+1) != 0 {
			claim.Recapture = e.answeredRecapture(b, index)
		}
		return claim, true
	}
	return Claim{}, false
}

// bestTurns returns up to so many turns of best play from a position. A search's line can be
// cut short by its table, so the end of one is searched again.
func (e *explainer) bestTurns(p board.Position, most int) (turns []rules.Action) {
	for len(turns) < most {
		found := e.Search(p).Turns
		if len(found) == 0 {
			break
		}
		for _, turn := range found {
			p, _ = convert.After(p, turn) // A search's turns are legal.
		}
		turns = append(turns, found...)
	}
	return turns[:min(len(turns), most)]
}

// withOwnRecapture restates a claim whose line is a capture, the recapture and a capture that
// evens that out. It becomes a claim about the first capture, with the rest as its point.
func (e *explainer) withOwnRecapture(b branch, claim Claim) Claim {
	claim.Motif, claim.Helper = b.immediateMotif()
	claim.Length = 1
	claim.Recapture = e.answeredRecapture(b, b.first+1)
	return claim
}

// answeredRecapture describes a branch's turn that takes back, and is answered by a capture.
func (e *explainer) answeredRecapture(b branch, index int) Recapture {
	answered := &b.positions[index+1]
	return Recapture{
		Guard:    e.pieceAt(&b.positions[index], b.turns[index].Move.From),
		Index:    index,
		Capturer: e.pieceAt(answered, b.turns[index+1].Move.From),
		Victim:   e.pieceAt(answered, b.capturedAt(index+1).First()),
	}
}

// continueLine adds a search's turns to a line, as far as they can be played.
func (e *explainer) continueLine(line []rules.Action, turns ...rules.Action) []rules.Action {
	game := e.gameAfter(line)
	line = slices.Clone(line)
	for _, turn := range turns {
		if game.Variant().Hidden() && !game.Outcome().Over() {
			turn = GhostriderAction(game, turn.Move)
		}
		played := PlayTurn(game, turn)
		if !played {
			break
		}
		line = append(line, turn)
	}
	return line
}

// gameAfter returns the game after a line that can be played.
func (e *explainer) gameAfter(line []rules.Action) *rules.Game {
	game := copyGame(e.start)
	for _, turn := range line {
		PlayTurn(game, turn)
	}
	return game
}

// continueToMate adds to a line the solver's mate by the side that is then to move.
func (e *explainer) continueToMate(line []rules.Action, turns int) ([]rules.Action, bool) {
	game := e.gameAfter(line)
	budget := solver.NewBudget(e.ctx, proofBudget)
	task, proved := solver.NewTask(game, solver.Mate, turns).Shortest(budget)
	if !proved {
		return nil, false
	}
	line = slices.Concat(line, task.Line(budget))
	return line, budget.Err() == nil && replayLine(e.start, line).endsInMateOf(game.ToAct().Other())
}
