package explain

import (
	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// A Cause is what a turn did, or failed to do, that makes a claim's line work.
type Cause struct {
	Kind CauseKind
	// Piece is the one that the player moved, on the square that it went to. For the
	// kinds about a better step, it is the knight on the square of that step.
	Piece PlacedPiece
	// Target is the square that the cause is about, with the player's piece there if it has one.
	Target PlacedPiece
	// Other is the second piece that the kind involves.
	Other PlacedPiece
	// Took is what the Piece captured.
	Took rules.Role
}

// A CauseKind is a way in which a turn lets a line work.
type CauseKind uint8

// The kinds of cause.
const (
	NoCause       CauseKind = iota
	Overlooks               // the line was threatened before the turn
	Exposes                 // the Piece went to where the line attacks it
	Unblocks                // the Piece left the line from the Other's square to the Target
	Unguards                // the Piece could have taken on the Target, from where it stood
	CannotShield            // the Piece could have met the check on the Target, from where it stood
	Obstructs               // the Piece stands between the Other and the Target
	FillsFlight             // the Piece stands where the Other, which is mated, could have gone
	WrongCapturer           // the better turn takes the same piece with another

	StepWouldBlock  // the better step puts a knight in the way of the Other, which makes the winner's move
	StepWouldOccupy // the better step takes the square of the winner's step
	StepWouldHelp   // the better turn has the played move, after another step
)

// findCause returns the cause of a concrete claim, if it is one that the board shows.
func (e *explainer) findCause(claim Claim) Cause {
	played, better := e.Played.Turns[0], e.Better.Turns[0]
	if claim.Missed && played.HasStep() && played.Move == better.Move {
		return Cause{Kind: StepWouldHelp, Piece: PlacedPiece{Role: rules.Knight, Square: better.Step.To}}
	}
	if claim.Missed && claim.Kind == Material && claim.Turns == 1 && e.takesVictimToo(claim) {
		return Cause{Kind: WrongCapturer}
	}
	punished := claim.Kind == Material || claim.Kind == Promotion || claim.Kind == Mate
	if claim.Missed || !punished {
		return Cause{}
	}
	line := replayLine(e.start, claim.Line)
	suspects := e.suspectMoves()
	for _, move := range suspects {
		if claim.attacksPieceOn(move.To) {
			return e.causeBy(line, move, Cause{Kind: Exposes})
		}
	}
	if claim.Unproved {
		return Cause{} // Its first turn may have little to do with the gain.
	}
	if e.WrongHalf == StepHalf {
		if cause := e.betterStepCause(line, claim); cause.Kind != NoCause {
			return cause
		}
	}
	if e.wasThreatened(line, claim) {
		return Cause{Kind: Overlooks}
	}
	if claim.Kind == Mate && e.facedMate(claim.Turns) {
		return Cause{} // To leave the piece where it was would not have helped.
	}
	for _, blow := range e.blows(line, claim) {
		for _, move := range suspects {
			if cause := e.lostDefence(line, claim, move, blow); cause.Kind != NoCause && !e.betterDoesToo(move, cause) {
				return e.causeBy(line, move, cause)
			}
		}
	}
	royalMoves := played.Move.From == line.positions[0].Royal(e.Before.Turn())
	if claim.Kind == Mate && royalMoves && e.WrongHalf != StepHalf {
		return e.causeBy(line, played.Move, Cause{Kind: Exposes})
	}
	return Cause{}
}

// facedMate reports whether the opponent threatened mate within so many turns, before the played one.
func (e *explainer) facedMate(turns int) bool {
	start, canPass := passed(e.played.positions[0])
	if !canPass {
		return false
	}
	mateIn := e.played.forWinner(e.Search(start).Score).MateIn()
	return 0 < mateIn && mateIn <= turns
}

// takesVictimToo reports whether the played turn takes a missed claim's victim.
func (e *explainer) takesVictimToo(claim Claim) bool {
	return len(e.played.turns) > 0 && e.played.capturedAt(0).Has(claim.Victim.Square)
}

// betterDoesToo reports whether the better turn does what a cause blames a move for.
func (e *explainer) betterDoesToo(moved rules.Move, cause Cause) bool {
	if len(e.better.turns) == 0 {
		return false
	}
	better := &e.better.positions[1]
	turn := e.better.turns[0]
	switch cause.Kind {
	case Unblocks:
		return board.Between(cause.Other.Square, cause.Target.Square)&better.Occupied() == 0
	case Unguards:
		return turn.Move.From == moved.From && !Attacks(better, turn.Move.To).Has(cause.Target.Square)
	case Obstructs, FillsFlight:
		return better.Side(e.Before.Turn()).Has(moved.To)
	default:
		return false
	}
}

// suspectMoves lists the played turn's move and knight step, without one that was right.
func (e *explainer) suspectMoves() (moves []rules.Move) {
	played := e.Played.Turns[0]
	if played.HasMove() && e.WrongHalf != StepHalf {
		moves = append(moves, played.Move)
	}
	if played.HasStep() && e.WrongHalf != MoveHalf {
		moves = append(moves, played.Step)
	}
	return moves
}

// causeBy completes a cause with the piece that made a move of the line's first turn.
func (e *explainer) causeBy(line replay, move rules.Move, cause Cause) Cause {
	cause.Piece = e.pieceAt(&line.positions[1], move.To)
	if line.capturedAt(0).Has(move.To) {
		cause.Took = e.Before.At(move.To).Role // It stays unset for a ghost that the player could not see.
	}
	return cause
}

// attacksPieceOn reports whether the winner takes or attacks the piece on a square, as a
// part of the claim's tactic.
func (c Claim) attacksPieceOn(square rules.Square) bool {
	isThere := func(p PlacedPiece) bool { return p.exists() && p.Square == square }
	switch c.Motif {
	case Combination, MateThreat, Checks:
		takenThere := isThere(c.Victim) && c.Line[c.firstIndex()+2*(c.Turns-1)].Move.To == square
		return takenThere || isThere(c.First.Takes) || isThere(c.First.Threat.Victim) || isThere(c.First.OtherThreat.Victim)
	case Exchange:
		return c.Helper.Square == square
	default:
		return isThere(c.Victim) || isThere(c.Partner)
	}
}

// betterStepCause returns how the better turn's knight would have hindered the winner's first turn.
func (e *explainer) betterStepCause(line replay, claim Claim) Cause {
	better := e.Better.Turns[0]
	if !better.HasStep() || better.Move != line.turns[0].Move {
		return Cause{}
	}
	knight := PlacedPiece{Role: rules.Knight, Square: better.Step.To}
	answer := line.turns[1]
	inTheWay := route(answer.Move)
	if after := &line.positions[2]; after.InCheck() {
		inTheWay |= board.Between(answer.Move.To, after.Royal(after.Turn()))
	} else if claim.Motif == Pin || claim.Motif == Skewer || claim.Motif == Fork {
		inTheWay |= board.Between(answer.Move.To, claim.Victim.Square)
	}
	switch {
	case inTheWay.Has(knight.Square):
		return Cause{Kind: StepWouldBlock, Piece: knight, Other: e.pieceAt(&line.positions[1], answer.Move.From)}
	case answer.HasStep() && answer.Step.To == knight.Square:
		return Cause{Kind: StepWouldOccupy, Piece: knight}
	default:
		return Cause{}
	}
}

// wasThreatened reports whether the winner's first turn would also mate, or win the same
// piece, if the player had passed.
func (e *explainer) wasThreatened(line replay, claim Claim) bool {
	const maxTurns = 9
	start, canPass := passed(line.positions[0])
	if !canPass || e.base > 0 { // With a capture to make, passing would change too much.
		return false
	}
	position, legal := convert.After(start, line.turns[1])
	if !legal {
		return false
	}
	found := e.Search(position)
	if claim.Kind == Mate {
		return found.Score.IsMate() && found.Score < 0 && -found.Score.MateIn() <= claim.Turns
	}

	threat := replay{turns: line.turns[1:2:2], positions: []board.Position{start, position}}
	for _, turn := range found.Turns[:min(len(found.Turns), maxTurns)] {
		position, _ = convert.After(position, turn) // A search's turns are legal.
		threat.turns = append(threat.turns, turn)
		threat.positions = append(threat.positions, position)
	}
	winner := start.Turn()
	gain := e.settledGain(threat, len(threat.turns), winner)
	if gain <= 0 || 3*gain < 2*e.settledGain(line, claim.gainTurns(), winner) {
		return false
	}
	if claim.Kind == Promotion {
		return true
	}
	return threat.victims(winner, len(threat.turns)).Has(line.earlierSquare(claim.Victim.Square, 1, 0))
}

// gainTurns is how many turns of the claim's line it takes to win the material.
func (c Claim) gainTurns() int {
	if c.Recapture.Index > 0 {
		return c.Recapture.Index
	}
	return len(c.Line)
}

// A blow is a move of the winner's, played or threatened, that the player has no answer to.
type blow struct {
	move  rules.Move
	after board.Position
}

// blows lists the winner's first move, what it threatens, and the second move of a mate in two.
func (e *explainer) blows(line replay, claim Claim) []blow {
	blows := []blow{{move: line.turns[1].Move, after: line.positions[2]}}
	again, _ := passed(line.positions[2]) // A turn that checks has no threats.
	for _, threat := range []Threat{claim.First.Threat, claim.First.OtherThreat} {
		if !threat.exists() {
			continue
		}
		capturing, _, _ := bestCaptureOn(e.ctx, &again, threat.Attacker.Square.Set(), threat.Victim.Square.Set())
		blows = append(blows, blow{move: capturing.turn.Move, after: capturing.position})
	}
	if claim.Kind == Mate && claim.Turns == 2 && len(line.turns) > 3 {
		blows = append(blows, blow{move: line.turns[3].Move, after: line.positions[4]})
	}
	return blows
}

// lostDefence puts a moved piece back in the position after a blow. It returns the cause
// if the blow then could not have been struck, or has an answer that it lacked.
func (e *explainer) lostDefence(line replay, claim Claim, moved rules.Move, b blow) Cause {
	start := &line.positions[0]
	player := start.Turn()
	if b.after.At(moved.To) != line.positions[1].At(moved.To) {
		return Cause{} // It has moved again.
	}
	mover := e.pieceAt(start, moved.From)
	blocksLines := mover.Role != rules.Ghost || e.Before.Revealed(player).Has(moved.From)
	if blocksLines && passedOver(b.move).Has(moved.From) {
		return Cause{Kind: Unblocks, Other: PlacedPiece{Square: b.move.From}, Target: PlacedPiece{Square: b.move.To}}
	}
	isOnTheLine := b.move == line.turns[1].Move || claim.Kind == Mate // What follows a mere threat is not shown.
	for _, target := range claim.targets(&b.after) {
		if blocksLines && isOnTheLine && !mover.isRoyal() && Discovers(&b.after, moved.From, b.move.To, target) {
			return Cause{Kind: Unblocks, Other: PlacedPiece{Square: b.move.To}, Target: PlacedPiece{Square: target}}
		}
	}

	restored, ok := withMoveUndone(&b.after, start, moved)
	if !ok {
		return Cause{}
	}
	mated := b.after.Status() == board.Checkmate
	isNewAnswer := func(m rules.Move) bool {
		isNew := m.From == moved.From || route(m).Has(moved.To)
		return isNew && (m.To == b.move.To || mated)
	}
	for _, s := range successors(&restored, isNewAnswer) {
		answer := s.turn.Move
		const affordable = 1 // pawn, so that the answer may come after the loss of one
		if !mated && balanceAfterCaptures(e.ctx, &s.position, player) < solver.Balance(start, player)-affordable {
			continue
		}
		target := PlacedPiece{Square: answer.To}
		if line.positions[1].Side(player).Has(answer.To) && start.Side(player).Has(answer.To) {
			target = e.pieceAt(start, answer.To)
		}
		other := e.pieceAt(&restored, answer.From)
		reached := start.At(answer.From) == restored.At(answer.From) && Attacks(start, answer.From).Has(answer.To)
		stillGuards := (Attacks(&line.positions[1], moved.To) | Attacks(&b.after, moved.To)).Has(answer.To)
		switch {
		case answer.From == moved.From && answer.To == b.move.To && reached && !stillGuards:
			return Cause{Kind: Unguards, Target: target}
		case answer.From == moved.From && answer.To != b.move.To && !mover.isRoyal():
			return Cause{Kind: CannotShield, Target: target}
		case answer.From == moved.From:
		case answer.To == moved.To && other.isRoyal():
			return Cause{Kind: FillsFlight, Other: other}
		case passedOver(answer).Has(moved.To) && mover.Role != rules.Ghost && reached:
			return Cause{Kind: Obstructs, Other: other, Target: target}
		}
	}
	return Cause{}
}

// targets lists the squares of the player's pieces that a claim's tactic aims at, in a position.
func (c Claim) targets(p *board.Position) []rules.Square {
	targets := []rules.Square{p.Royal(p.Turn())}
	for _, piece := range []PlacedPiece{c.Victim, c.Partner} {
		if piece.exists() && p.Side(p.Turn()).Has(piece.Square) {
			targets = append(targets, piece.Square)
		}
	}
	return targets
}

// withMoveUndone returns a position with the two squares of an earlier move as they were
// before it. It reports false if the first has been filled, or the result is not legal.
func withMoveUndone(p, before *board.Position, move rules.Move) (board.Position, bool) {
	if p.Occupied().Has(move.From) {
		return board.Position{}, false
	}
	setup := p.Setup()
	setup.Board[move.From] = before.At(move.From)
	setup.Board[move.To] = before.At(move.To)
	setup.Castling = 0
	setup.EnPassant = board.NoSquare
	restored, err := setup.Position(p.Rules())
	return restored, err == nil
}
