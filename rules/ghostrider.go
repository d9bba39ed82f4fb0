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

// newGhostTrueState validates a set-up whose knights are hidden ghosts.
func newGhostTrueState(setup board.Setup) (trueState, error) {
	position, err := ghost.FromSetup(setup)
	if err != nil {
		return nil, err
	}
	return &ghostTrueState{position: position}, nil
}

// ghostTrueState is the state of a Ghostrider game. No other type in this package
// holds both sides' hidden ghosts while the game runs.
type ghostTrueState struct {
	position ghost.Position // before any pending move
	refusals ghost.Refusals // the attempts refused in this turn
	pending  *Action        // the move that waits to be blocked or allowed, if any
}

// GhostState returns the true state of a Ghostrider game, for the solver. For any
// other variant it returns the zero value.
func (g *Game) GhostState() ghost.State {
	s, isGhostrider := g.last().state.(*ghostTrueState)
	if !isGhostrider {
		return ghost.State{}
	}
	state := ghost.State{Position: s.position, Refusals: s.refusals}
	if s.pending != nil {
		state.Pending = new(attemptOf(*s.pending))
	}
	return state
}

func (s *ghostTrueState) halfMoves() int            { return s.position.HalfMoves }
func (s *ghostTrueState) canGiveCheck(c Color) bool { return s.position.CanGiveCheck(c) }

func (s *ghostTrueState) actor() Color {
	if s.pending != nil {
		return s.position.Turn.Other()
	}
	return s.position.Turn
}

func (s *ghostTrueState) boardOutcome() Outcome {
	return outcomeFromStatus(s.position.Status(), s.position.Turn, s.position.Dead())
}

func (s *ghostTrueState) samePosition(earlier trueState) bool {
	then, ok := earlier.(*ghostTrueState)
	// Comparing the ghosts first is only a shortcut, since the key includes them.
	return ok && s.position.Hidden == then.position.Hidden && s.position.RepetitionKey() == then.position.RepetitionKey()
}

func (s *ghostTrueState) knownTo(seat Seat) seatState {
	if player, isPlayer := seat.Color(); isPlayer {
		return s.knownToPlayer(player)
	}
	public := ghostSeatState{sight: ghost.Sight{Visible: s.position.Visible}}
	if seat == AllSeeing {
		return &ghostFullState{ghostSeatState: public, hidden: s.position.Hidden}
	}
	return &public
}

func (s *ghostTrueState) knownToPlayer(player Color) *ghostSeatState {
	return &ghostSeatState{sight: s.position.Sight(player), refusals: s.refusals, isPlayer: true}
}

// knownToActor returns what the side that must act knows. If a move is pending, that
// includes the offer to block it.
func (s *ghostTrueState) knownToActor() seatState {
	known := s.knownToPlayer(s.actor())
	if s.pending != nil {
		// The reveals that come with the move stay secret until it is allowed.
		shown := known.announceAttempt(Action{Move: s.pending.Move})
		known.offer = &Offer{
			Move:   shown.Move,
			Text:   shown.turnText(EngineLetters),
			Blocks: s.position.Blockers(attemptOf(*s.pending)),
		}
	}
	return known
}

// play applies an action that has been validated.
func (s *ghostTrueState) play(a Action) snapshot {
	mover := s.knownToPlayer(s.position.Turn)
	switch a.Kind {
	case Reveal:
		b := mover.moverBoard()
		return s.reveal(s.position.Turn, a.Square, b.newAnnouncement(GhostRevealed))
	case Block:
		announced := mover.announceAttempt(*s.pending)
		announced.Kind = MoveBlocked
		return s.reveal(s.actor(), a.Square, announced)
	case Allow:
		return s.move(*s.pending)
	default:
		return s.attempt(a, mover.announceAttempt(a))
	}
}

// attempt judges a move against the hidden enemy ghosts. The move either loses the
// game, is refused, becomes pending, or is played.
func (s *ghostTrueState) attempt(a Action, announced Announcement) snapshot {
	attempt := attemptOf(a)
	verdict := s.position.Judge(attempt)
	next := *s
	switch {
	case verdict == ghost.Loses:
		announced.Kind = GuessLost
		loss := Outcome{Result: WinFor(announced.By.Other()), Reason: GhostCheck}
		return snapshot{state: s, announcement: announced, outcome: loss}
	case verdict != ghost.Stands:
		announced.Kind = MoveRefused
		announced.Refusal = Refusal(verdict)
		next.refusals = s.refusals.With(attempt, verdict, s.position.GhostCheck)
		return snapshot{state: &next, announcement: announced}
	case s.position.Blockers(attempt) != 0:
		next.pending = &a
		return snapshot{state: &next, announcement: announced, pending: true, passedOver: true}
	default:
		return s.move(a)
	}
}

// reveal makes a ghost visible and cancels any pending move. The turn continues, so
// the refusals stay in force.
func (s *ghostTrueState) reveal(owner Color, square Square, announced Announcement) snapshot {
	next := &ghostTrueState{position: s.position, refusals: s.refusals}
	next.position.Reveal(owner, square.Set())
	announced.Square = square
	return snapshot{state: next, announcement: announced}
}

// move plays a move that has been neither refused nor blocked.
func (s *ghostTrueState) move(a Action) snapshot {
	attempt := attemptOf(a)
	next := &ghostTrueState{position: s.position}
	captures := next.position.Play(attempt)
	announced := s.knownToPlayer(s.position.Turn).announceAttempt(a)
	announced.addResults(captures, &next.position.Visible)
	return snapshot{state: next, announcement: announced, passedOver: s.position.Passes(attempt) != 0}
}

// attemptOf converts a move to package ghost's form.
func attemptOf(a Action) ghost.Attempt {
	return ghost.Attempt{
		From: a.Move.From, To: a.Move.To, Promotion: a.Move.Promotion.Orthodox(), Claim: a.Claim, Reveals: a.Reveals,
	}
}

// actionOf is the inverse of [attemptOf].
func actionOf(a ghost.Attempt) Action {
	move := Move{From: a.From, To: a.To, Promotion: Ghostrider.Role(a.Promotion)}
	return Action{Move: move, Claim: a.Claim, Reveals: a.Reveals}
}

// Refusal is the reason why the Ghostrider referee refused an attempt.
type Refusal uint8

// The refusals.
const (
	NotRefused = Refusal(ghost.Stands)
	Occupied   = Refusal(ghost.Occupied) // a pawn push onto a hidden ghost
	Attacked   = Refusal(ghost.Attacked) // a king move that a hidden ghost attacks
	NoGhost    = Refusal(ghost.NoGhost)  // a capture or standing claim that finds nothing
)

// String returns "occupied", "attacked" or "no-ghost", and "" for [NotRefused].
func (r Refusal) String() string { return [...]string{"", "occupied", "attacked", "no-ghost"}[r&3] }

// restrictionMessages explains each way in which earlier refusals forbid an attempt.
var restrictionMessages = map[ghost.Restriction]string{
	ghost.AlreadyTried:       "that was refused already in this turn",
	ghost.KingMovesFirst:     "you have tried a king move against this ghost check, so you must try the other king moves first",
	ghost.BlindCaptureMissed: "a blind capture has missed in this turn, so you may not try another while you have any other move",
}
