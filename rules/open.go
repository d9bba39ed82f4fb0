package rules

import (
	"errant/rules/board"
)

// openState is the state of a game with nothing hidden. Every seat knows all of it,
// so it implements both trueState and seatState.
type openState struct {
	variant  Variant
	position board.Position
	step     Move // in Peaceful Knights, the knight step already made in this turn, if any
}

// newOpenState validates a set-up under a variant's rules.
func newOpenState(variant Variant, setup board.Setup) (trueState, error) {
	position, err := setup.Position(variant.Description().Movement)
	if err != nil {
		return nil, err
	}
	if position.Rules() == board.Peaceful {
		if err := requireKnights(&position); err != nil {
			return nil, err
		}
	}
	return &openState{variant: variant, position: position}, nil
}

// isPeaceful reports whether the rules of Peaceful Knights apply in a state.
func isPeaceful(s seatState) bool {
	open, ok := s.(*openState)
	return ok && open.position.Rules() == board.Peaceful
}

func (s *openState) actor() Color                        { return s.position.Turn() }
func (s *openState) knownTo(Seat) seatState              { return s }
func (s *openState) knownToActor() seatState             { return s }
func (s *openState) halfMoves() int                      { return s.position.HalfMoves() }
func (s *openState) canGiveCheck(c Color) bool           { return s.position.CanGiveCheck(c) }
func (s *openState) at(square Square) Piece              { return s.variant.piece(s.position.At(square)) }
func (s *openState) ghosts(Color) (Squares, Squares)     { return 0, 0 }
func (s *openState) samePosition(earlier trueState) bool { return s.looksSame(earlier.knownToActor()) }

func (s *openState) looksSame(earlier seatState) bool {
	then, ok := earlier.(*openState)
	return ok && s.position.RepetitionHash() == then.position.RepetitionHash()
}

func (s *openState) boardOutcome() Outcome {
	return outcomeFromStatus(s.position.Status(), s.position.Turn(), s.position.Dead())
}

func (s *openState) setup() Setup {
	if isPeaceful(s) {
		return Peaceful.FromBoard(s.position.Setup())
	}
	return s.variant.FromBoard(s.position.Setup())
}

func (s *openState) moverBoard() moverBoard {
	p := &s.position
	b := moverBoard{
		variant: s.variant, turn: p.Turn(), solid: p.Occupied(), enemies: p.Side(p.Turn().Other()),
		castling: p.Castling(), enPassant: p.EnPassant(), halfMoves: p.HalfMoves(), moveNumber: p.MoveNumber(),
	}
	for role := board.Pawn; role <= board.King; role++ {
		b.own[role] = p.Pieces(b.turn, role)
	}
	return b
}

func (s *openState) phase() Phase {
	if s.position.StepDue() {
		return KnightStep
	}
	return OrdinaryMove
}

func (s *openState) threat() Threat {
	p := &s.position
	threat := threatFrom(p.Royal(p.Turn()), p.Checkers(p.Turn()))
	threat.Through = threat.Line & p.Occupied()
	return threat
}

// choices lists the knight steps if one is due, and otherwise the ordinary moves.
func (s *openState) choices() []Action {
	var list board.MoveList
	s.position.Generate(&list, board.AllMoves)
	choices := make([]Action, 0, list.Len())
	for _, ply := range list.Moves() {
		move := Move{From: ply.From(), To: ply.To(), Promotion: s.variant.Role(ply.Promotion())}
		if ply.IsStep() {
			choices = append(choices, Action{Step: move})
		} else {
			choices = append(choices, Action{Step: s.step, Move: move})
		}
	}
	return choices
}

// actions lists the whole turns, and the start of the event if that is legal.
func (s *openState) actions() []Action {
	choices := s.choices()
	if !s.position.StepDue() {
		if _, err := s.afterEvent(); err == nil {
			choices = append(choices, Action{Kind: StartEvent})
		}
		return choices
	}
	var actions []Action
	for _, stepAlone := range choices {
		step := stepAlone.Step
		stepped := openState{variant: s.variant, position: s.position.After(s.findPly(step)), step: step}
		turns := stepped.choices()
		if len(turns) == 0 { // The step ends the game, so it is a whole turn.
			turns = []Action{stepAlone}
		}
		actions = append(actions, turns...)
	}
	return actions
}

// findPly returns the legal step or move that matches m, or board.NoMove.
func (s *openState) findPly(m Move) board.Move {
	return s.position.Find(m.From, m.To, m.Promotion.Orthodox())
}

// validate returns the action in canonical form, and an error if it is illegal or
// incomplete. If a step has been made already, the action may repeat it or omit it.
func (s *openState) validate(a Action) (Action, error) {
	switch {
	case a.Kind == StartEvent:
		_, err := s.afterEvent()
		return Action{Kind: StartEvent}, err
	case a.Kind != Play || a.Claim || a.Reveals != 0:
		return a, errNoGhosts
	}
	turn := Action{Step: s.step}
	if a.HasStep() && a.Step != s.step {
		stepped, err := s.afterStep(a.Step)
		if err != nil {
			return a, err
		}
		return stepped.validate(a)
	}
	switch {
	case a.HasMove() && s.position.StepDue():
		return a, illegalf("a turn starts with a knight step, and then any other piece moves")
	case a.HasMove():
		turn.Move = a.Move
		return turn, s.validateMove(a.Move)
	case !turn.HasStep():
		return a, errEmptyTurn
	case s.position.Status() == board.Playing:
		return turn, actionErrorf(ErrNeedsMove, "after the knight step, another piece must move")
	default:
		return turn, nil
	}
}

// validateMove checks an ordinary move. Its error is the most specific that applies.
func (s *openState) validateMove(m Move) error {
	b := s.moverBoard()
	// Look for the move with a valid promotion, so that a bad one gets its own error.
	sought := Move{From: m.From, To: m.To}
	if b.isPromotion(m) {
		sought.Promotion = Queen
	}
	if s.findPly(sought) != board.NoMove {
		return b.validatePromotion(m)
	}
	if err := s.whyNotPeaceful(m); err != nil {
		return err
	}
	if err := b.validateMovement(m); err != nil {
		return err
	}
	return s.whyUnsafe(&b, m)
}

// whyUnsafe explains a move that is illegal only because of an attack on the royal piece.
func (s *openState) whyUnsafe(b *moverBoard, m Move) error {
	if b.isCastling(m) {
		return b.whyCastlingUnsafe(s.position.InCheck())
	}
	after := s.position.After(s.position.Unchecked(m.From, m.To))
	checker := after.Checkers(b.turn).First()
	// Only a peaceful knight can stand between a checker and the king.
	knight := (board.Between(after.Royal(b.turn), checker) & after.Occupied()).First()
	return b.whyKingExposed(s.variant.Role(after.At(checker).Role()), checker, knight)
}

// play applies an action that has been validated.
func (s *openState) play(a Action) snapshot {
	if a.Kind == StartEvent {
		next, _ := s.afterEvent() // It has been validated.
		b := s.moverBoard()
		announced := b.newAnnouncement(EventStarted)
		announced.Check = next.position.InCheck()
		return snapshot{state: next, announcement: announced}
	}
	next, announced := s.after(a)
	return snapshot{state: next, announcement: announced}
}

func (s *openState) preview(a Action) Announcement {
	next, announced := s.after(a)
	announced.ending = next.boardOutcome().Reason
	return announced
}

// after plays a validated turn, and returns the new state and the announcement.
func (s *openState) after(a Action) (*openState, Announcement) {
	next := &openState{variant: s.variant, position: s.position}
	b := s.moverBoard()
	announced := b.newAnnouncement(Moved)
	if a.HasStep() {
		announced.Step = a.Step
		announced.writtenStep = s.writeStep(a.Step)
		if !s.position.Stepped() {
			next.position.Play(s.findPly(a.Step))
		}
	}
	if a.HasMove() {
		ply := next.findPly(a.Move)
		isLegal := func(m Move) bool { return next.findPly(m) != board.NoMove }
		b = next.moverBoard()
		announced.Move = a.Move
		announced.Role = b.roleAt(a.Move.From)
		announced.writtenMove = b.write(a.Move, isLegal)
		announced.Captured = s.variant.Role(next.position.Captured(ply))
		announced.enPassant = ply.IsEnPassant()
		next.position.Play(ply)
	}
	announced.Check = next.position.InCheck()
	return next, announced
}

// writeStep returns the short notation of a knight step. If the step has been made
// already, it puts the knight back first.
func (s *openState) writeStep(step Move) writtenMove {
	b := s.moverBoard()
	b.own[board.Knight] = b.own[board.Knight].Without(step.To).With(step.From)
	return b.write(step, func(Move) bool { return true })
}
