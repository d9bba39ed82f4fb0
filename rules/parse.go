package rules

import (
	"slices"
	"strings"

	"errant/rules/board"
	"errant/rules/notation"
)

// parser matches written actions to a stance.
type parser struct {
	dialect
	stance stance
	layout layout
}

func newParser(s stance, letters Letters) *parser {
	l := s.layout()
	return &parser{dialect{l.variant, letters}, s, l}
}

func parseAction(s stance, text string, letters Letters) (Action, error) {
	action, err := newParser(s, letters).action(strings.Join(strings.Fields(notation.Fold(text)), " "))
	if err != nil && !unfinished(err) {
		return Action{}, err
	}
	return action, err
}

func (p *parser) action(text string) (Action, error) {
	word, rest, _ := strings.Cut(text, " ")
	if action, isCommand, err := p.command(strings.ToLower(word), rest); isCommand {
		return action, err
	}
	parts, reveals := p.split(text)
	switch phase := p.stance.phase(); {
	case len(parts) == 0 && reveals.Count() == 1:
		return p.stance.vet(Action{Kind: Reveal, Square: reveals.First()})
	case len(parts) == 0 || len(parts) > 2 || slices.ContainsFunc(parts, p.unreadable):
		return Action{}, p.cannotRead(text)
	case phase == Waiting || phase == BlockOffer:
		return p.stance.vet(Action{})
	case len(parts) == 1:
		return p.match(parts[0], reveals)
	}

	open, isOpen := p.stance.(*openState)
	switch {
	case !isOpen:
		return Action{}, errOneMove
	case !open.position.StepDue():
		return Action{}, open.whyNoStep()
	}
	first, err := p.match(parts[0], 0)
	if err != nil && !unfinished(err) {
		return first, err
	}
	stepped, err := open.afterStep(first.Step)
	if err != nil {
		return first, err
	}
	return newParser(stepped, p.letters).match(parts[1], reveals)
}

func (p *parser) unreadable(part string) bool { return len(p.readings(part)) == 0 }

func (p *parser) cannotRead(text string) error {
	example := "e4, Bc4 or e2e4"
	if p.stance.phase() == KnightStep {
		example = "Nf3, or Nf3, e4"
	}
	return refusef(ErrUnreadable, "cannot read %.40q as a move: write it like %s", text, example)
}

// split parts a turn into its moves and its reveals.
func (p *parser) split(text string) (moves []string, reveals Squares) {
	for part := range strings.SplitSeq(text, ",") {
		for strings.Contains(part, "@") {
			cut := strings.LastIndexByte(strings.TrimRight(part, " "), ' ') + 1
			square, ok := readReveal(part[cut:])
			if !ok {
				break
			}
			part, reveals = part[:cut], reveals.With(square)
		}
		if part = strings.TrimSpace(part); part != "" {
			moves = append(moves, part)
		}
	}
	// A space will do for the comma, as in "Nf3 e4", but "g1 f3" is one move.
	if len(moves) == 1 && p.stance.phase() == KnightStep {
		step, move, _ := strings.Cut(moves[0], " ")
		if len(step) > len("g1") && !p.unreadable(step) && !p.unreadable(move) {
			moves = []string{step, move}
		}
	}
	return moves, reveals
}

// command reads the actions that are written as words.
func (p *parser) command(word, argument string) (action Action, isCommand bool, err error) {
	square, named := ParseSquare(argument)
	switch word {
	case "event":
		action.Kind = StartEvent
	case "allow":
		action.Kind = Allow
	case "block":
		action = Action{Kind: Block, Square: square}
		if s, ok := p.stance.(*ghostStance); ok && argument == "" && s.offer != nil && s.offer.Blocks.Count() == 1 {
			action.Square = s.offer.Blocks.First()
		}
	case "reveal":
		action = Action{Kind: Reveal, Square: square}
	case "claim":
		action = Action{Move: Move{From: square, To: square}, Claim: true}
	default:
		return action, false, nil
	}

	switch needsSquare := word == "reveal" || word == "claim"; {
	case argument != "" && (action.Kind == StartEvent || action.Kind == Allow):
		err = refusef(ErrUnreadable, "%s takes nothing after it", word)
	case !named && (argument != "" || needsSquare && p.variant.has(Ghost)):
		err = refusef(ErrUnreadable, "name one square, as in \"%s e5\"", word)
	case action.Claim && p.variant.has(Ghost) && p.stance.phase() == OrdinaryMove && p.layout.roleAt(square) != Ghost:
		action, err = p.choose(token{role: Ghost, to: square, capture: true}, 0)
	default:
		action, err = p.stance.vet(action)
	}
	return action, true, err
}

// match finds the action that one readable move means.
func (p *parser) match(text string, reveals Squares) (Action, error) {
	readings := p.readings(text)
	// Any Ghostrider pawn may try a capture, so "gf3" could always be the g-pawn's.
	if first := readings[0]; len(readings) > 1 && first.role == Pawn && !first.capture && !p.layout.enemies.Has(first.to) && p.variant.has(Ghost) {
		slices.Reverse(readings)
	}
	var refusal error
	for _, t := range readings {
		action, err := p.choose(t, reveals)
		fits := p.movers(p.spellOut(t), p.layout.solid) != 0
		// A closed attempt must not turn into another piece's move.
		if err == nil || unfinished(err) || fits && p.variant.has(Ghost) {
			return action, err
		}
		if refusal == nil || fits && p.movers(p.spellOut(readings[0]), p.layout.solid) == 0 {
			refusal = err
		}
	}
	return Action{}, refusal
}

// spellOut turns each way of writing castling into the royal piece's move.
func (p *parser) spellOut(t token) token {
	home, l := board.Relative(p.layout.turn, board.E1), &p.layout
	ontoRook := t.origins() == home.Set() && l.own[board.King].Has(home) && (l.castling & l.own[board.Rook]).Has(t.to)
	switch {
	case t.castle == notation.Kingside:
		t.to = home + 2
	case t.castle == notation.Queenside:
		t.to = home - 2
	case ontoRook:
		t.to = board.CastlingTarget(t.to)
	default:
		return t
	}
	return token{role: l.royal(), fromFile: fileLetter(home), fromRank: rankDigit(home), to: t.to, castle: t.castle}
}

// pieces returns the mover's pieces that a token could be about.
func (p *parser) pieces(t token) Squares {
	origins := t.origins()
	switch {
	case t.role == NoRole:
		return origins
	case t.role == Pawn && t.capture:
		origins &^= board.FileA << t.to.File()
	case t.role == Pawn && t.fromFile == 0:
		origins &= board.FileA << t.to.File()
	}
	return origins & p.layout.own[t.role.Orthodox()]
}

// movers returns those of them that move that way, with solid in their path.
func (p *parser) movers(t token, solid Squares) Squares {
	var movers Squares
	for from := range p.pieces(t).All() {
		standing := t.origins() == t.to.Set() && p.layout.roleAt(from) == Ghost
		if standing || p.layout.shaped(Move{From: from, To: t.to}, solid) {
			movers |= from.Set()
		}
	}
	return movers
}

// choose finds the one piece that can make the move.
func (p *parser) choose(t token, reveals Squares) (Action, error) {
	t = p.spellOut(t)
	movers := p.movers(t, p.layout.solid)
	if movers == 0 {
		return Action{}, p.whyNoMover(t)
	}
	var best Action
	var refusal error
	var rivals Squares
	for from := range movers.All() {
		action, err := p.try(t, from, reveals)
		switch {
		case rivals == 0 || progress(err) > progress(refusal):
			best, refusal, rivals = action, err, from.Set()
		case progress(err) == progress(refusal):
			rivals |= from.Set()
		}
	}
	if rivals.Count() > 1 && progress(refusal) > 0 {
		return Action{}, refusef(ErrAmbiguous, "the %ss on %s can each go to %s: name the one that moves",
			t.role, listSquares(rivals), t.to)
	}
	return best, refusal
}

// progress ranks an action by how near to legal it is.
func progress(err error) int {
	switch {
	case err == nil:
		return 2
	case unfinished(err):
		return 1
	default:
		return 0
	}
}

func (p *parser) try(t token, from Square, reveals Squares) (Action, error) {
	move, role := Move{from, t.to, t.promotion}, p.layout.roleAt(from)
	action := Action{Move: move, Reveals: reveals, Claim: role == Ghost && (t.capture || from == t.to)}
	if role == Knight && p.stance.phase() == KnightStep {
		action.Step, action.Move = move, Move{}
	}
	action, err := p.stance.vet(action)
	if progress(err) > 0 && t.capture && !p.variant.has(Ghost) && !p.layout.takesInSight(move) {
		return action, nothingToTake(t.to)
	}
	return action, err
}

func (p *parser) whyNoMover(t token) error {
	l, pieces := &p.layout, p.pieces(t)
	switch blocked := p.movers(t, 0); {
	case t.castle != notation.NoCastling:
		return illegalf("the right to castle is gone")
	case blocked != 0:
		return l.obstacle(Move{From: blocked.First(), To: t.to})
	case t.role == Ghost && pieces.Has(t.to):
		return illegalf("your own ghost stands on %s: to claim there, play G%[1]sx%[1]s", t.to)
	case t.role == NoRole || pieces.Count() == 1 && t.role != Pawn:
		return l.obstacle(Move{From: pieces.First(), To: t.to})
	case t.origins().Count() == 1 && pieces == 0:
		return illegalf("%s has no %s on %s", l.turn.Title(), t.role, t.origins())
	case l.own[t.role.Orthodox()] == 0:
		return illegalf("%s has no %s", l.turn.Title(), t.role)
	case t.role == Pawn && t.capture:
		return illegalf("no such pawn can take on %s", t.to)
	default:
		return illegalf("no %s can move to %s", t.role, t.to)
	}
}
