package rules

import (
	"slices"

	"errant/rules/board"
	"errant/rules/ghost"
)

// ghostSeatState is a Ghostrider position as one seat knows it. It has no field for
// the enemy's hidden ghosts, so nothing computed from it can leak them.
type ghostSeatState struct {
	sight    ghost.Sight
	isPlayer bool           // false for an onlooker, who sees no hidden ghost
	refusals ghost.Refusals // the attempts refused in this turn
	offer    *Offer         // the enemy move that the player must block or allow, if any
}

func (s *ghostSeatState) ghosts(c Color) (Squares, Squares) {
	return s.sight.Ghosts(c), s.sight.Revealed[c]
}

func (s *ghostSeatState) setup() Setup       { return ghostSetup(s, &s.sight) }
func (s *ghostSeatState) at(sq Square) Piece { return ghostPieceAt(s, &s.sight, sq) }

// ghostSetup returns the visible board, with the ghosts that s can see.
func ghostSetup(s seatState, sight *ghost.Sight) Setup {
	white, _ := s.ghosts(White)
	black, _ := s.ghosts(Black)
	return Ghostrider.FromBoard(sight.Setup([2]Squares{white, black}, sight.Player))
}

// ghostPieceAt returns the piece that s sees on a square. If two ghosts share the
// square, it prefers the one of sight.Player.
func ghostPieceAt(s seatState, sight *ghost.Sight, square Square) Piece {
	for _, c := range [...]Color{sight.Player, sight.Player.Other()} {
		if ghosts, _ := s.ghosts(c); ghosts.Has(square) {
			return Piece{Color: c, Role: Ghost}
		}
		if sight.Side(c).Has(square) {
			return Piece{Color: c, Role: Ghostrider.Role(sight.NonGhostAt(square))}
		}
	}
	return Piece{}
}

func (s *ghostSeatState) moverBoard() moverBoard {
	v := &s.sight
	b := moverBoard{
		variant: Ghostrider, turn: v.Turn, solid: v.Solid(), enemies: v.Side(v.Turn.Other()),
		castling: v.Castling, enPassant: v.EnPassant, halfMoves: v.HalfMoves, moveNumber: v.MoveNumber,
	}
	for role := board.Pawn; role <= board.King; role++ {
		b.own[role] = v.Pieces(v.Turn, role)
	}
	b.own[board.Knight] = v.Ghosts(v.Turn)
	return b
}

func (s *ghostSeatState) phase() Phase {
	switch {
	case s.offer != nil:
		return BlockOffer
	case s.isPlayer && s.sight.Player == s.sight.Turn:
		return OrdinaryMove
	default:
		return Waiting
	}
}

func (s *ghostSeatState) threat() Threat {
	v := &s.sight
	threat := threatFrom(v.King(v.Turn), v.Checkers(v.Turn))
	threat.GhostCheck = v.GhostCheck
	threat.Checkers |= board.KnightAttacks(threat.King) & v.Ghosts(v.Turn.Other())
	return threat
}

func (s *ghostSeatState) looksSame(earlier seatState) bool {
	then, ok := earlier.(*ghostSeatState)
	if !ok {
		return false
	}
	// The move counters do not distinguish positions.
	now := s.sight
	now.HalfMoves, now.MoveNumber = then.sight.HalfMoves, then.sight.MoveNumber
	return now == then.sight
}

// choices lists each move that the player may attempt, once for each promotion. Each
// has only the reveals that its king's safety needs, and no claim on arrival.
func (s *ghostSeatState) choices() []Action {
	if s.phase() != OrdinaryMove {
		return nil
	}
	const usualCount = 64
	choices := make([]Action, 0, usualCount)
	for a := range s.sight.Candidates(board.AllSquares) {
		if s.refusals.Restriction(&s.sight, a) != ghost.Unrestricted {
			continue
		}
		a.Claim = a.Standing()
		a.Reveals = 0
		promotions := []board.Role{board.NoRole}
		if a.Promotion != board.NoRole {
			promotions = []board.Role{board.Queen, board.Rook, board.Bishop, board.Knight}
		}
		for _, promotion := range promotions {
			a.Promotion = promotion
			if safe, ok := s.sight.WithNeededReveals(a); ok {
				choices = append(choices, actionOf(safe))
			}
		}
	}
	return choices
}

// actions lists the answers to a block offer, or else the choices with their optional
// claims and reveals, followed by the reveals that can be made before moving.
func (s *ghostSeatState) actions() []Action {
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
			if !choice.Claim && s.canClaim(choice.Move) {
				choice.Claim = true
				actions = s.appendWithReveals(actions, choice)
			}
		}
		for square := range s.sight.Hidden.All() {
			actions = append(actions, Action{Kind: Reveal, Square: square})
		}
	}
	return actions
}

// canClaim reports whether a move can make a claim on arrival: a ghost moves to a
// square that looks empty.
func (s *ghostSeatState) canClaim(m Move) bool {
	return !s.sight.NonGhosts().Has(m.From) && !s.sight.Solid().Has(m.To)
}

// appendWithReveals appends a move as it is, with each single reveal, and with all
// reveals. It skips duplicates, and forms that leave the king in check.
func (s *ghostSeatState) appendWithReveals(actions []Action, a Action) []Action {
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

// validate returns the action in canonical form, and an error if the player can tell
// that it is illegal or incomplete. The referee may still refuse a valid attempt.
func (s *ghostSeatState) validate(a Action) (Action, error) {
	phase := s.phase()
	switch {
	case a.Kind == StartEvent:
		return a, errNoEvent
	case phase == Waiting:
		return a, errWaiting
	case phase == BlockOffer:
		return s.offer.validate(a)
	case a.Kind == Reveal && !s.sight.Hidden.Has(a.Square):
		return a, s.whyNoReveal(a.Square)
	case a.Kind == Reveal:
		return Action{Kind: Reveal, Square: a.Square}, nil
	case a.Kind != Play:
		return a, illegalf("there is no move to block or allow")
	case a.HasStep():
		return a, errOneMove
	case !a.HasMove():
		return a, errEmptyTurn
	default:
		return s.validateAttempt(Action{Kind: Play, Move: a.Move, Claim: a.Claim, Reveals: a.Reveals})
	}
}

// whyNoReveal explains a reveal on a square where the player has no hidden ghost.
func (s *ghostSeatState) whyNoReveal(square Square) error {
	if s.sight.Revealed[s.sight.Player].Has(square) {
		return illegalf("your ghost on %s is revealed already", square)
	}
	return illegalf("you have no hidden ghost on %s to reveal", square)
}

// validateAttempt validates a move or a claim. It drops a claim that the move cannot
// make. With [ErrNeedsReveal], it returns the action with the missing reveals added.
func (s *ghostSeatState) validateAttempt(a Action) (Action, error) {
	b := s.moverBoard()
	sight := &s.sight
	if a.Claim && sight.Own().Has(a.Move.From) && b.roleAt(a.Move.From) != Ghost {
		return a, illegalf("only a ghost can claim")
	}
	if a.Move.From >= NoSquare || !sight.Reach(a.Move.From).Has(a.Move.To) {
		return a, s.whyOutOfReach(&b, a.Move)
	}
	if a.Move.From != a.Move.To && !s.canClaim(a.Move) {
		a.Claim = false
	}
	attempt := attemptOf(a)
	if restriction := s.refusals.Restriction(sight, attempt); restriction != ghost.Unrestricted {
		return a, illegalf("%s", restrictionMessages[restriction])
	}

	promotionErr := b.validatePromotion(a.Move)
	if isIncomplete(promotionErr) {
		// Assume a queen, so that the player is asked for a piece only if the move is
		// safe.
		attempt.Promotion = board.Queen
	} else if promotionErr != nil {
		return a, promotionErr
	}
	safe, ok := sight.WithNeededReveals(attempt)
	if !ok {
		return a, s.whyUnsafe(&b, safe)
	}
	if promotionErr != nil {
		return a, promotionErr
	}

	if impossible := a.Reveals &^ sight.Revealable(attempt); impossible != 0 {
		return a, s.whyNoReveal(impossible.First())
	}
	if missing := safe.Reveals &^ attempt.Reveals; missing != 0 {
		return actionOf(safe), actionErrorf(ErrNeedsReveal,
			"a hidden ghost is no shield: that leaves your king in check unless you reveal %s", listSquares(missing))
	}
	return a, nil
}

// whyOutOfReach explains a move whose destination the piece cannot reach. If nothing
// is wrong with the movement itself, the move is castling that an attack forbids.
func (s *ghostSeatState) whyOutOfReach(b *moverBoard, m Move) error {
	if err := b.validateMovement(m); err != nil {
		return err
	}
	return b.whyCastlingUnsafe(s.sight.GhostCheck || s.sight.Checkers(b.turn) != 0)
}

// whyUnsafe explains a move that leaves the king in check from a visible piece.
func (s *ghostSeatState) whyUnsafe(b *moverBoard, a ghost.Attempt) error {
	after := s.sight.After(a)
	checker := after.Checkers(b.turn).First()
	role := Ghostrider.Role(after.Mover(ghost.Attempt{From: checker}))
	return b.whyKingExposed(role, checker, NoSquare)
}

// announceAttempt announces a move by the side to move, without its captures and
// checks. For a ghost's move, s must be the state of that ghost's owner.
func (s *ghostSeatState) announceAttempt(a Action) Announcement {
	b := s.moverBoard()
	announced := b.newAnnouncement(Moved)
	announced.Move = a.Move
	announced.Role = b.roleAt(a.Move.From)
	announced.Claim = a.Claim
	announced.Reveals = a.Reveals
	// Disambiguate even from pieces whose move would be illegal. Legality depends on
	// hidden ghosts, so the notation would otherwise leak them.
	announced.writtenMove = b.write(a.Move, func(Move) bool { return true })
	if a.Claim {
		announced.writtenMove.capture = true
	}
	announced.enPassant = announced.Role == Pawn && a.Move.To == b.enPassant
	if announced.Role == Ghost {
		announced.Kind = GhostMoved
		announced.wasRevealed = s.sight.Revealed[b.turn].Has(a.Move.From)
	}
	return announced
}

// preview announces a move as if the enemy had no hidden ghost.
func (s *ghostSeatState) preview(a Action) Announcement {
	position := s.sight.With(0)
	captures := position.Play(attemptOf(a))
	announced := s.announceAttempt(a)
	announced.addResults(captures, &position.Visible)
	announced.provisional = true
	return announced
}

// ghostFullState is the public state with both sides' hidden ghosts added. A view
// gets one only after the game has ended.
type ghostFullState struct {
	ghostSeatState
	hidden [2]Squares
}

func (s *ghostFullState) setup() Setup       { return ghostSetup(s, &s.sight) }
func (s *ghostFullState) at(sq Square) Piece { return ghostPieceAt(s, &s.sight, sq) }

func (s *ghostFullState) ghosts(c Color) (Squares, Squares) {
	return s.hidden[c] | s.sight.Revealed[c], s.sight.Revealed[c]
}

func (s *ghostFullState) threat() Threat {
	threat := s.ghostSeatState.threat()
	threat.Checkers |= board.KnightAttacks(threat.King) & s.hidden[s.sight.Turn.Other()]
	return threat
}

func (s *ghostFullState) looksSame(earlier seatState) bool {
	then, ok := earlier.(*ghostFullState)
	return ok && s.hidden == then.hidden && s.ghostSeatState.looksSame(&then.ghostSeatState)
}
