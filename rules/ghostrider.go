package rules

import (
	"errant/rules/board"
	"errant/rules/ghost"
)

var ghostrider = Description{
	Name:    "ghostrider",
	Title:   "Ghostrider Chess",
	Goal:    "The knights are ghosts that your opponent cannot see.",
	Aliases: []string{"ghostriders"},
	Emblem:  board.B1,
	Moves: []HelpTerm{
		{Example: "Gf3", Meaning: "move a ghost, unseen"},
		{Example: "claim e5", Meaning: "take a hidden ghost on e5, on arrival (Gxe5) or standing there"},
		{Example: "reveal e2", Meaning: "show your ghost, so that it stands in the way; it costs no move"},
		{Example: "Ge2,G@e2", Meaning: "move, and reveal a ghost after the move"},
		{Example: "block  allow", Meaning: "answer a move that passed through your hidden ghost"},
	},
	Hidden: true,
	minor:  Ghost,
	royal:  King,
}

func beginGhostrider(setup board.Setup) (referee, error) {
	position, err := ghost.FromSetup(setup)
	if err != nil {
		return nil, err
	}
	return &ghostReferee{position: position}, nil
}

// ghostReferee is the only holder of the true Ghostrider position.
type ghostReferee struct {
	position ghost.Position // before any pending move
	refusals ghost.Refusals
	pending  *Action
}

// GhostState returns the last state of a Ghostrider game, and zero for any other.
func (g *Game) GhostState() (state ghost.State) {
	if r, ok := g.last().state.(*ghostReferee); ok {
		state = ghost.State{Position: r.position, Refusals: r.refusals}
		if r.pending != nil {
			state.Pending = new(attemptOf(*r.pending))
		}
	}
	return state
}

func (r *ghostReferee) halfMoves() int            { return r.position.HalfMoves }
func (r *ghostReferee) canGiveCheck(c Color) bool { return r.position.CanGiveCheck(c) }

func (r *ghostReferee) actor() Color {
	if r.pending != nil {
		return r.position.Turn.Other()
	}
	return r.position.Turn
}

func (r *ghostReferee) judge() Outcome {
	return onBoard(r.position.Status(), r.position.Turn, r.position.Dead())
}

func (r *ghostReferee) repeats(earlier referee) bool {
	then, ok := earlier.(*ghostReferee)
	return ok && r.position.Hidden == then.position.Hidden && r.position.RepetitionKey() == then.position.RepetitionKey()
}

func (r *ghostReferee) stance(seat Seat) stance {
	player, plays := seat.Color()
	if plays {
		return r.stanceOf(player)
	}
	onlooker := ghostStance{sight: ghost.Sight{Visible: r.position.Visible}}
	if seat == AllSeeing {
		return &exposedStance{onlooker, r.position.Hidden}
	}
	return &onlooker
}

func (r *ghostReferee) stanceOf(player Color) *ghostStance {
	return &ghostStance{sight: r.position.Sight(player), refusals: r.refusals, plays: true}
}

func (r *ghostReferee) prompt() stance {
	s := r.stanceOf(r.actor())
	if r.pending != nil {
		seen := s.attempted(Action{Move: r.pending.Move})
		s.offer = &Offer{
			Move: seen.Move, Text: seen.turnText(EngineLetters), Blocks: r.position.Blockers(attemptOf(*r.pending)),
		}
	}
	return s
}

func (r *ghostReferee) play(a Action) moment {
	mover := r.stanceOf(r.position.Turn)
	switch a.Kind {
	case Reveal:
		l := mover.layout()
		return r.reveal(r.position.Turn, a.Square, l.announce(GhostRevealed))
	case Block:
		news := mover.attempted(*r.pending)
		news.Kind = MoveBlocked
		return r.reveal(r.actor(), a.Square, news)
	case Allow:
		return r.move(*r.pending)
	}

	attempt, news := attemptOf(a), mover.attempted(a)
	next := *r
	switch verdict := r.position.Judge(attempt); {
	case verdict == ghost.Loses:
		news.Kind = GuessLost
		return moment{state: r, news: news, outcome: Outcome{WinFor(news.By.Other()), GhostCheck}}
	case verdict != ghost.Stands:
		news.Kind, news.Refusal = MoveRefused, Refusal(verdict)
		next.refusals = r.refusals.With(attempt, verdict, r.position.GhostCheck)
		return moment{state: &next, news: news}
	case r.position.Blockers(attempt) != 0:
		next.pending = &a
		return moment{state: &next, news: news, pending: true, passed: true}
	default:
		return r.move(a)
	}
}

// reveal shows a ghost. The turn goes on, and what was refused stays closed.
func (r *ghostReferee) reveal(owner Color, square Square, news Announcement) moment {
	next := &ghostReferee{position: r.position, refusals: r.refusals}
	next.position.Reveal(owner, square.Set())
	news.Square = square
	return moment{state: next, news: news}
}

func (r *ghostReferee) move(a Action) moment {
	attempt, next := attemptOf(a), &ghostReferee{position: r.position}
	news := r.stanceOf(r.position.Turn).attempted(a)
	news.settle(next.position.Play(attempt), &next.position.Visible)
	return moment{state: next, news: news, passed: r.position.Passes(attempt) != 0}
}

func attemptOf(a Action) ghost.Attempt {
	return ghost.Attempt{
		From: a.Move.From, To: a.Move.To, Promotion: a.Move.Promotion.Orthodox(), Claim: a.Claim, Reveals: a.Reveals,
	}
}

func actionOf(a ghost.Attempt) Action {
	return Action{Move: Move{a.From, a.To, Ghostrider.Role(a.Promotion)}, Claim: a.Claim, Reveals: a.Reveals}
}
