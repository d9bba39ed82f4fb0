package rules

import (
	"slices"
	"strings"

	"errant/rules/board"
	"errant/rules/notation"
)

// parser finds the action that a text means in one position.
type parser struct {
	moveLexer
	state seatState
	board moverBoard
}

func newParser(s seatState, letters Letters) *parser {
	position := s.moverBoard()
	return &parser{moveLexer: moveLexer{variant: position.variant, letters: letters}, state: s, board: position}
}

// parseAction implements [View.Parse]. With an error, it returns an action only if
// that action is merely incomplete.
func parseAction(s seatState, text string, letters Letters) (Action, error) {
	text = strings.Join(strings.Fields(notation.Fold(text)), " ")
	action, err := newParser(s, letters).parse(text)
	if err != nil && !isIncomplete(err) {
		return Action{}, err
	}
	return action, err
}

// parse reads a command, a lone reveal, or a turn of one or two moves. The words of
// text must be separated by single spaces.
func (p *parser) parse(text string) (Action, error) {
	word, rest, _ := strings.Cut(text, " ")
	if action, isCommand, err := p.parseCommand(strings.ToLower(word), rest); isCommand {
		return action, err
	}
	moves, reveals := p.split(text)
	phase := p.state.phase()
	switch {
	case len(moves) == 0 && reveals.Count() == 1:
		return p.state.validate(Action{Kind: Reveal, Square: reveals.First()})
	case len(moves) == 0 || len(moves) > 2 || slices.ContainsFunc(moves, p.isUnreadable):
		return Action{}, p.cannotRead(text)
	case phase == Waiting || phase == BlockOffer:
		return p.state.validate(Action{}) // This explains that no move is due.
	case len(moves) == 1:
		return p.parseMove(moves[0], reveals)
	default:
		return p.parseStepAndMove(moves[0], moves[1], reveals)
	}
}

// parseStepAndMove reads a Peaceful Knights turn. It reads the move in the position
// after the knight step.
func (p *parser) parseStepAndMove(step, move string, reveals Squares) (Action, error) {
	open, isOpen := p.state.(*openState)
	if !isOpen {
		return Action{}, errOneMove
	}
	if !open.position.StepDue() {
		return Action{}, open.whyNoStep()
	}
	first, err := p.parseMove(step, 0)
	if err != nil && !isIncomplete(err) {
		return first, err
	}
	stepped, err := open.afterStep(first.Step)
	if err != nil {
		return first, err
	}
	return newParser(stepped, p.letters).parseMove(move, reveals)
}

func (p *parser) isUnreadable(part string) bool { return len(p.interpretations(part)) == 0 }

func (p *parser) cannotRead(text string) error {
	example := "e4, Bc4 or e2e4"
	if p.state.phase() == KnightStep {
		example = "Nf3, or Nf3, e4"
	}
	return actionErrorf(ErrUnreadable, "cannot read %.40q as a move: write it like %s", text, example)
}

// split separates a turn into the texts of its moves and the squares of its reveals.
func (p *parser) split(text string) (moves []string, reveals Squares) {
	for part := range strings.SplitSeq(text, ",") {
		// Reveals may also follow a move after spaces, as in "Gf3 @b1 @f3".
		for strings.Contains(part, "@") {
			lastWord := strings.LastIndexByte(strings.TrimRight(part, " "), ' ') + 1
			square, ok := readReveal(part[lastWord:])
			if !ok {
				break
			}
			part = part[:lastWord]
			reveals = reveals.With(square)
		}
		part = strings.TrimSpace(part)
		if part != "" {
			moves = append(moves, part)
		}
	}
	// A space may replace the comma, as in "Nf3 e4", but "g1 f3" is one move.
	if len(moves) == 1 && p.state.phase() == KnightStep {
		step, move, _ := strings.Cut(moves[0], " ")
		if len(step) > len("g1") && !p.isUnreadable(step) && !p.isUnreadable(move) {
			moves = []string{step, move}
		}
	}
	return moves, reveals
}

// parseCommand reads an action that is written as a word and perhaps a square, such
// as "reveal e2". If word is not such a command, isCommand is false.
func (p *parser) parseCommand(word, argument string) (action Action, isCommand bool, err error) {
	square, isSquare := ParseSquare(argument)
	switch word {
	case "event":
		action.Kind = StartEvent
	case "allow":
		action.Kind = Allow
	case "block":
		action = Action{Kind: Block, Square: square}
		if argument == "" {
			action.Square = p.onlyBlocker()
		}
	case "reveal":
		action = Action{Kind: Reveal, Square: square}
	case "claim":
		action = Action{Move: Move{From: square, To: square}, Claim: true}
	default:
		return action, false, nil
	}

	// In a game without ghosts, the better error is that there are none.
	hasGhosts := p.variant.has(Ghost)
	needsSquare := hasGhosts && (word == "reveal" || word == "claim")
	switch {
	case argument != "" && (word == "event" || word == "allow"):
		err = actionErrorf(ErrUnreadable, "%s takes nothing after it", word)
	case !isSquare && (argument != "" || needsSquare):
		err = actionErrorf(ErrUnreadable, "name one square, as in \"%s e5\"", word)
	case action.Claim && hasGhosts && p.state.phase() == OrdinaryMove && p.board.roleAt(square) != Ghost:
		// None of the player's ghosts is there, so one must move there and claim on
		// arrival.
		action, err = p.resolve(writtenMove{role: Ghost, to: square, capture: true}, 0)
	default:
		action, err = p.state.validate(action)
	}
	return action, true, err
}

// onlyBlocker returns the square of the one ghost that can block the pending move. It
// returns NoSquare if there are several, or if no move is pending.
func (p *parser) onlyBlocker() Square {
	s, ok := p.state.(*ghostSeatState)
	if !ok || s.offer == nil || s.offer.Blocks.Count() != 1 {
		return NoSquare
	}
	return s.offer.Blocks.First()
}

// parseMove returns the action that the text of one readable move means. Of two
// interpretations it takes the first that is legal. If neither is, it prefers the
// error of one that some piece's movement fits.
func (p *parser) parseMove(text string, reveals Squares) (Action, error) {
	interpretations := p.interpretations(text)
	hasGhosts := p.variant.has(Ghost)
	// A Ghostrider pawn may always try a capture, so "gf3" would never be the ghost's
	// move. Put the pawn second, unless the text or the board shows a capture.
	first := interpretations[0]
	if hasGhosts && first.role == Pawn && !first.capture && !p.board.enemies.Has(first.to) {
		slices.Reverse(interpretations)
	}
	fits := func(w writtenMove) bool { return p.movers(p.expandCastling(w), p.board.solid) != 0 }
	var bestErr error
	for _, w := range interpretations {
		action, err := p.resolve(w, reveals)
		if err == nil || isIncomplete(err) {
			return action, err
		}
		// In Ghostrider, a forbidden attempt must not be taken for another piece's move.
		if hasGhosts && fits(w) {
			return action, err
		}
		if bestErr == nil || fits(w) && !fits(interpretations[0]) {
			bestErr = err
		}
	}
	return Action{}, bestErr
}

// expandCastling rewrites castling, whether written "O-O" or "e1h1", as the royal
// piece's move of two files. It returns any other move unchanged.
func (p *parser) expandCastling(w writtenMove) writtenMove {
	b := &p.board
	home := board.Relative(b.turn, board.E1)
	castlingRooks := b.castling & b.own[board.Rook]
	royalOntoRook := w.origins() == home.Set() && b.own[board.King].Has(home) && castlingRooks.Has(w.to)
	expanded := writtenMove{role: b.royal(), castle: w.castle}
	expanded.setOrigin(home)
	switch {
	case w.castle == notation.Kingside:
		expanded.to = home + 2
	case w.castle == notation.Queenside:
		expanded.to = home - 2
	case royalOntoRook:
		expanded.to = board.CastlingTarget(w.to)
	default:
		return w
	}
	return expanded
}

// candidates returns the mover's pieces that match a written move's role and origin.
// For a move in coordinates it returns the origin, whatever stands there.
func (p *parser) candidates(w writtenMove) Squares {
	origins := w.origins()
	switch {
	case w.role == NoRole:
		return origins
	case w.role == Pawn && w.capture:
		origins &^= board.FileA << w.to.File()
	case w.role == Pawn && w.fromFile == 0:
		origins &= board.FileA << w.to.File()
	}
	return origins & p.board.own[w.role.Orthodox()]
}

// movers returns the candidates whose movement reaches the destination, if lines are
// blocked at the solid squares. A ghost that claims its own square counts too.
func (p *parser) movers(w writtenMove, solid Squares) Squares {
	var movers Squares
	for from := range p.candidates(w).All() {
		standingClaim := w.origins() == w.to.Set() && p.board.roleAt(from) == Ghost
		if standingClaim || p.board.fitsMovement(Move{From: from, To: w.to}, solid) {
			movers |= from.Set()
		}
	}
	return movers
}

// resolve finds the piece that makes a written move, and returns the action. Among
// several pieces it picks the one whose move is nearest to legal. A tie between
// legal or incomplete moves is ambiguous.
func (p *parser) resolve(w writtenMove, reveals Squares) (Action, error) {
	w = p.expandCastling(w)
	movers := p.movers(w, p.board.solid)
	if movers == 0 {
		return Action{}, p.whyNoMover(w)
	}
	var best Action
	var bestErr error
	var tied Squares
	for from := range movers.All() {
		action, err := p.actionFrom(w, from, reveals)
		switch {
		case tied == 0 || legalityOf(err) > legalityOf(bestErr):
			best, bestErr = action, err
			tied = from.Set()
		case legalityOf(err) == legalityOf(bestErr):
			tied |= from.Set()
		}
	}
	if tied.Count() > 1 && legalityOf(bestErr) != illegalAction {
		return Action{}, actionErrorf(ErrAmbiguous, "the %ss on %s can each go to %s: name the one that moves",
			w.role, listSquares(tied), w.to)
	}
	return best, bestErr
}

// legality orders actions from illegal to legal.
type legality int

const (
	illegalAction legality = iota
	incompleteAction
	legalAction
)

// legalityOf classifies an action by the error from validating it.
func legalityOf(err error) legality {
	switch {
	case err == nil:
		return legalAction
	case isIncomplete(err):
		return incompleteAction
	default:
		return illegalAction
	}
}

// actionFrom builds and validates the action in which the piece on from makes a
// written move. For a ghost, the capture sign means a claim.
func (p *parser) actionFrom(w writtenMove, from Square, reveals Squares) (Action, error) {
	move := Move{From: from, To: w.to, Promotion: w.promotion}
	role := p.board.roleAt(from)
	action := Action{Reveals: reveals, Claim: role == Ghost && (w.capture || from == w.to)}
	if role == Knight && p.state.phase() == KnightStep {
		action.Step = move
	} else {
		action.Move = move
	}
	action, err := p.state.validate(action)
	falseCapture := w.capture && !p.variant.has(Ghost) && !p.board.isVisibleCapture(move)
	if falseCapture && legalityOf(err) != illegalAction {
		return action, nothingToTake(w.to)
	}
	return action, err
}

// whyNoMover explains a written move that none of the mover's pieces can make.
func (p *parser) whyNoMover(w writtenMove) error {
	b := &p.board
	pieces := p.candidates(w)
	blocked := p.movers(w, 0) // These could make the move on an empty board.
	switch {
	case w.castle != notation.NoCastling:
		return illegalf("the right to castle is gone")
	case blocked != 0:
		return b.validateMovement(Move{From: blocked.First(), To: w.to})
	case w.role == Ghost && pieces.Has(w.to):
		return illegalf("your own ghost stands on %s: to claim there, play G%[1]sx%[1]s", w.to)
	case w.role == NoRole || pieces.Count() == 1 && w.role != Pawn:
		return b.validateMovement(Move{From: pieces.First(), To: w.to})
	case w.origins().Count() == 1 && pieces == 0:
		return illegalf("%s has no %s on %s", b.turn.Title(), w.role, w.origins())
	case b.own[w.role.Orthodox()] == 0:
		return illegalf("%s has no %s", b.turn.Title(), w.role)
	case w.role == Pawn && w.capture:
		return illegalf("no such pawn can take on %s", w.to)
	default:
		return illegalf("no %s can move to %s", w.role, w.to)
	}
}
