package rules

import (
	"errant/rules/board"
)

// openState is a game with nothing hidden, so it is the referee's state and
// every seat's stance at once.
type openState struct {
	variant  Variant
	position board.Position
	step     Move // the knight step already made in this turn, if any
}

func beginOpen(variant Variant, setup board.Setup) (referee, error) {
	position, err := setup.Position(variant.Description().Movement)
	if err != nil {
		return nil, err
	}
	if position.Rules() == board.Peaceful {
		if err := needKnights(&position); err != nil {
			return nil, err
		}
	}
	return &openState{variant: variant, position: position}, nil
}

func isPeaceful(s stance) bool {
	open, ok := s.(*openState)
	return ok && open.position.Rules() == board.Peaceful
}

func (s *openState) actor() Color                    { return s.position.Turn() }
func (s *openState) stance(Seat) stance              { return s }
func (s *openState) prompt() stance                  { return s }
func (s *openState) halfMoves() int                  { return s.position.HalfMoves() }
func (s *openState) canGiveCheck(c Color) bool       { return s.position.CanGiveCheck(c) }
func (s *openState) at(square Square) Piece          { return s.variant.piece(s.position.At(square)) }
func (s *openState) ghosts(Color) (Squares, Squares) { return 0, 0 }
func (s *openState) repeats(earlier referee) bool    { return s.resembles(earlier.prompt()) }

func (s *openState) resembles(earlier stance) bool {
	then, ok := earlier.(*openState)
	return ok && s.position.RepetitionHash() == then.position.RepetitionHash()
}

func (s *openState) judge() Outcome {
	return onBoard(s.position.Status(), s.position.Turn(), s.position.Dead())
}

func (s *openState) setup() Setup {
	if isPeaceful(s) {
		return Peaceful.FromBoard(s.position.Setup())
	}
	return s.variant.FromBoard(s.position.Setup())
}

func (s *openState) layout() layout {
	p := &s.position
	l := layout{
		variant: s.variant, turn: p.Turn(), solid: p.Occupied(), enemies: p.Side(p.Turn().Other()),
		castling: p.Castling(), enPassant: p.EnPassant(), halfMoves: p.HalfMoves(), moveNumber: p.MoveNumber(),
	}
	for place := board.Pawn; place <= board.King; place++ {
		l.own[place] = p.Pieces(l.turn, place)
	}
	return l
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

func (s *openState) choices() []Action {
	var list board.MoveList
	s.position.Generate(&list, board.AllMoves)
	choices := make([]Action, 0, list.Len())
	for _, ply := range list.Moves() {
		move := Move{ply.From(), ply.To(), s.variant.Role(ply.Promotion())}
		if ply.IsStep() {
			choices = append(choices, Action{Step: move})
		} else {
			choices = append(choices, Action{Step: s.step, Move: move})
		}
	}
	return choices
}

func (s *openState) actions() []Action {
	choices := s.choices()
	if !s.position.StepDue() {
		if _, err := s.afterEvent(); err == nil {
			choices = append(choices, Action{Kind: StartEvent})
		}
		return choices
	}
	var actions []Action
	for _, bare := range choices {
		stepped := openState{s.variant, s.position.After(s.ply(bare.Step)), bare.Step}
		turns := stepped.choices()
		if len(turns) == 0 {
			turns = []Action{bare}
		}
		actions = append(actions, turns...)
	}
	return actions
}

// ply finds a move among the legal ones.
func (s *openState) ply(m Move) board.Move {
	return s.position.Find(m.From, m.To, m.Promotion.Orthodox())
}

func (s *openState) vet(a Action) (Action, error) {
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
		return stepped.vet(a)
	}
	switch {
	case a.HasMove() && s.position.StepDue():
		return a, illegalf("a turn starts with a knight step, and then any other piece moves")
	case a.HasMove():
		turn.Move = a.Move
		return turn, s.vetMove(a.Move)
	case !turn.HasStep():
		return a, errEmptyTurn
	case s.position.Status() == board.Playing:
		return turn, refusef(ErrNeedsMove, "after the knight step, another piece must move")
	default:
		return turn, nil
	}
}

func (s *openState) vetMove(m Move) error {
	l := s.layout()
	plain := Move{From: m.From, To: m.To}
	if l.promotes(m) {
		plain.Promotion = Queen
	}
	if s.ply(plain) != board.NoMove {
		return l.vetPromotion(m)
	}
	if err := s.whyNotPeaceful(m); err != nil {
		return err
	}
	if err := l.obstacle(m); err != nil {
		return err
	}
	return s.whyUnsafe(&l, m)
}

// whyUnsafe explains a move that is wrong only for the royal piece's sake.
func (s *openState) whyUnsafe(l *layout, m Move) error {
	if l.castles(m) {
		return l.whyCastlingUnsafe(s.position.InCheck())
	}
	after := s.position.After(s.position.Unchecked(m.From, m.To))
	king, checker := after.Royal(l.turn), after.Checkers(l.turn).First()
	knight := (board.Between(king, checker) & after.Occupied()).First()
	return l.exposedTo(s.variant.Role(after.At(checker).Role()), checker, knight)
}

func (s *openState) play(a Action) moment {
	if a.Kind == StartEvent {
		next, _ := s.afterEvent() // Vetted already.
		l := s.layout()
		news := l.announce(EventStarted)
		news.Check = next.position.InCheck()
		return moment{state: next, news: news}
	}
	next, news := s.after(a)
	return moment{state: next, news: news}
}

func (s *openState) preview(a Action) Announcement {
	next, news := s.after(a)
	news.ending = next.judge().Reason
	return news
}

// after plays a vetted turn.
func (s *openState) after(a Action) (*openState, Announcement) {
	next := &openState{variant: s.variant, position: s.position}
	l := s.layout()
	news := l.announce(Moved)
	if a.HasStep() {
		news.Step, news.stepToken = a.Step, s.stepToken(a.Step)
		if !s.position.Stepped() {
			next.position.Play(s.ply(a.Step))
		}
	}
	if a.HasMove() {
		ply := next.ply(a.Move)
		l = next.layout()
		news.Move, news.Role = a.Move, l.roleAt(a.Move.From)
		news.moveToken = l.token(a.Move, func(rival Move) bool { return next.ply(rival) != board.NoMove })
		news.Captured, news.enPassant = s.variant.Role(next.position.Captured(ply)), ply.IsEnPassant()
		next.position.Play(ply)
	}
	news.Check = next.position.InCheck()
	return next, news
}

// stepToken writes a knight step, whether or not it has been made.
func (s *openState) stepToken(step Move) token {
	l := s.layout()
	l.own[board.Knight] = l.own[board.Knight].Without(step.To).With(step.From)
	return l.token(step, func(Move) bool { return true })
}
