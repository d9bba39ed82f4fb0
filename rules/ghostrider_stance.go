package rules

import (
	"slices"

	"errant/rules/board"
	"errant/rules/ghost"
)

// ghostStance is Ghostrider from one seat. It has no room for the enemy's
// hidden ghosts, so nothing worked out from it can depend on them.
type ghostStance struct {
	sight    ghost.Sight
	plays    bool // false for an onlooker, whose sight has no hidden ghosts
	refusals ghost.Refusals
	offer    *Offer
}

func (s *ghostStance) ghosts(c Color) (Squares, Squares) {
	return s.sight.Ghosts(c), s.sight.Revealed[c]
}

func (s *ghostStance) setup() Setup       { return ghostSetup(s, &s.sight) }
func (s *ghostStance) at(sq Square) Piece { return ghostPieceAt(s, &s.sight, sq) }

func ghostSetup(s stance, sight *ghost.Sight) Setup {
	white, _ := s.ghosts(White)
	black, _ := s.ghosts(Black)
	return Ghostrider.FromBoard(sight.Setup([2]Squares{white, black}, sight.Player))
}

func ghostPieceAt(s stance, sight *ghost.Sight, square Square) Piece {
	for _, c := range [...]Color{sight.Player, sight.Player.Other()} {
		if ghosts, _ := s.ghosts(c); ghosts.Has(square) {
			return Piece{c, Ghost}
		}
		if sight.Side(c).Has(square) {
			return Piece{c, Ghostrider.Role(sight.NonGhostAt(square))}
		}
	}
	return Piece{}
}

func (s *ghostStance) layout() layout {
	v := &s.sight
	l := layout{
		variant: Ghostrider, turn: v.Turn, solid: v.Solid(), enemies: v.Side(v.Turn.Other()),
		castling: v.Castling, enPassant: v.EnPassant, halfMoves: v.HalfMoves, moveNumber: v.MoveNumber,
	}
	for place := board.Pawn; place <= board.King; place++ {
		l.own[place] = v.Pieces(v.Turn, place)
	}
	l.own[board.Knight] = v.Ghosts(v.Turn)
	return l
}

func (s *ghostStance) phase() Phase {
	switch {
	case s.offer != nil:
		return BlockOffer
	case s.plays && s.sight.Player == s.sight.Turn:
		return OrdinaryMove
	default:
		return Waiting
	}
}

func (s *ghostStance) threat() Threat {
	v := &s.sight
	threat := threatFrom(v.King(v.Turn), v.Checkers(v.Turn))
	threat.GhostCheck = v.GhostCheck
	threat.Checkers |= board.KnightAttacks(threat.King) & v.Ghosts(v.Turn.Other())
	return threat
}

func (s *ghostStance) resembles(earlier stance) bool {
	then, ok := earlier.(*ghostStance)
	if !ok {
		return false
	}
	a, b := s.sight, then.sight
	a.HalfMoves, a.MoveNumber = b.HalfMoves, b.MoveNumber
	return a == b
}

func (s *ghostStance) choices() []Action {
	if s.phase() != OrdinaryMove {
		return nil
	}
	var choices []Action
	for a := range s.sight.Candidates(board.AllSquares) {
		if s.refusals.Closes(&s.sight, a) != ghost.Open {
			continue
		}
		a.Claim, a.Reveals = a.Standing(), 0
		promotions := []board.Role{board.NoRole}
		if a.Promotion != board.NoRole {
			promotions = []board.Role{board.Queen, board.Rook, board.Bishop, board.Knight}
		}
		for _, a.Promotion = range promotions {
			if shielded, ok := s.sight.WithNeededReveals(a); ok {
				choices = append(choices, actionOf(shielded))
			}
		}
	}
	return choices
}

func (s *ghostStance) actions() []Action {
	var actions []Action
	switch s.phase() {
	case BlockOffer:
		actions = append(actions, Action{Kind: Allow})
		for square := range s.offer.Blocks.All() {
			actions = append(actions, Action{Kind: Block, Square: square})
		}
	case OrdinaryMove:
		for _, choice := range s.choices() {
			actions = s.appendWithReveals(actions, choice)
			if choice.Claim = !choice.Claim; choice.Claim && s.canClaim(choice.Move) {
				actions = s.appendWithReveals(actions, choice)
			}
		}
		for square := range s.sight.Hidden.All() {
			actions = append(actions, Action{Kind: Reveal, Square: square})
		}
	}
	return actions
}

// canClaim reports whether a move may come with a claim on arrival.
func (s *ghostStance) canClaim(m Move) bool {
	return !s.sight.NonGhosts().Has(m.From) && !s.sight.Solid().Has(m.To)
}

func (s *ghostStance) appendWithReveals(actions []Action, a Action) []Action {
	first := len(actions)
	revealable := s.sight.Revealable(attemptOf(a))
	add := func(reveals Squares) {
		a.Reveals = reveals
		if !slices.Contains(actions[first:], a) && s.sight.Safe(attemptOf(a)) {
			actions = append(actions, a)
		}
	}
	add(a.Reveals)
	for square := range revealable.All() {
		add(square.Set())
	}
	add(revealable)
	return actions
}

func (s *ghostStance) vet(a Action) (Action, error) {
	switch phase := s.phase(); {
	case a.Kind == StartEvent:
		return a, errNoEvent
	case phase == Waiting:
		return a, errWaiting
	case phase == BlockOffer:
		return s.offer.vet(a)
	case a.Kind == Reveal:
		return Action{Kind: Reveal, Square: a.Square}, s.vetReveal(a.Square, s.sight.Hidden)
	case a.Kind != Play:
		return a, illegalf("there is no move to block or allow")
	case a.HasStep():
		return a, errOneMove
	case !a.HasMove():
		return a, errEmptyTurn
	default:
		return s.vetAttempt(Action{Move: a.Move, Claim: a.Claim, Reveals: a.Reveals})
	}
}

func (s *ghostStance) vetReveal(square Square, hidden Squares) error {
	switch {
	case hidden.Has(square):
		return nil
	case s.sight.Revealed[s.sight.Player].Has(square):
		return illegalf("your ghost on %s is revealed already", square)
	default:
		return illegalf("you have no hidden ghost on %s to reveal", square)
	}
}

func (s *ghostStance) vetAttempt(a Action) (Action, error) {
	l, sight := s.layout(), &s.sight
	if a.Claim && sight.Own().Has(a.Move.From) && l.roleAt(a.Move.From) != Ghost {
		return a, illegalf("only a ghost can claim")
	}
	if a.Move.From >= NoSquare || !sight.Reach(a.Move.From).Has(a.Move.To) {
		return a, s.whyOutOfReach(&l, a.Move)
	}
	a.Claim = a.Claim && (a.Move.From == a.Move.To || s.canClaim(a.Move))
	attempt, promotion := attemptOf(a), l.vetPromotion(a.Move)
	if closure := s.refusals.Closes(sight, attempt); closure != ghost.Open {
		return a, illegalf("%s", closures[closure])
	}
	if promotion != nil && !unfinished(promotion) {
		return a, promotion
	}
	if promotion != nil {
		attempt.Promotion = board.Queen
	}
	shielded, ok := sight.WithNeededReveals(attempt)
	switch stray := a.Reveals &^ sight.Revealable(attempt); {
	case !ok:
		return a, s.whyUnsafe(&l, shielded)
	case promotion != nil:
		return a, promotion
	case stray != 0:
		return a, s.vetReveal(stray.First(), 0)
	case shielded != attempt:
		needed := shielded.Reveals &^ attempt.Reveals
		return actionOf(shielded), refusef(ErrNeedsReveal,
			"a hidden ghost is no shield: that leaves your king in check unless you reveal %s", listSquares(needed))
	default:
		return a, nil
	}
}

func (s *ghostStance) whyOutOfReach(l *layout, m Move) error {
	if err := l.obstacle(m); err != nil {
		return err
	}
	return l.whyCastlingUnsafe(s.sight.GhostCheck || s.sight.Checkers(l.turn) != 0)
}

func (s *ghostStance) whyUnsafe(l *layout, a ghost.Attempt) error {
	after := s.sight.After(a)
	checker := after.Checkers(l.turn).First()
	return l.exposedTo(Ghostrider.Role(after.Mover(ghost.Attempt{From: checker})), checker, NoSquare)
}

// attempted announces a move by the side to move, before anything comes of it.
// Only a ghost's own player can announce a ghost's move.
func (s *ghostStance) attempted(a Action) Announcement {
	l := s.layout()
	news := l.announce(Moved)
	news.Move, news.Role, news.Claim, news.Reveals = a.Move, l.roleAt(a.Move.From), a.Claim, a.Reveals
	// Rivals are not weeded out by legality, which depends on hidden ghosts.
	news.moveToken = l.token(a.Move, func(Move) bool { return true })
	news.moveToken.capture = news.moveToken.capture || a.Claim
	news.enPassant = news.Role == Pawn && a.Move.To == l.enPassant
	if news.Role == Ghost {
		news.Kind, news.vanished = GhostMoved, s.sight.Revealed[l.turn].Has(a.Move.From)
	}
	return news
}

func (s *ghostStance) preview(a Action) Announcement {
	news, position := s.attempted(a), s.sight.With(0)
	news.settle(position.Play(attemptOf(a)), &position.Visible)
	news.unsettled = true
	return news
}

// exposedStance shows every ghost. Only a finished game gives one out.
type exposedStance struct {
	ghostStance
	hidden [2]Squares
}

func (s *exposedStance) setup() Setup       { return ghostSetup(s, &s.sight) }
func (s *exposedStance) at(sq Square) Piece { return ghostPieceAt(s, &s.sight, sq) }

func (s *exposedStance) ghosts(c Color) (Squares, Squares) {
	return s.hidden[c] | s.sight.Revealed[c], s.sight.Revealed[c]
}

func (s *exposedStance) threat() Threat {
	threat := s.ghostStance.threat()
	threat.Checkers |= board.KnightAttacks(threat.King) & s.hidden[s.sight.Turn.Other()]
	return threat
}

func (s *exposedStance) resembles(earlier stance) bool {
	then, ok := earlier.(*exposedStance)
	return ok && s.hidden == then.hidden && s.ghostStance.resembles(&then.ghostStance)
}
