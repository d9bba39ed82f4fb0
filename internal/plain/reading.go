package plain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/play/compose"
	"errant/play/rulebook"
	"errant/rules"
	"errant/rules/text"
)

var sides = [2]rules.Color{rules.White, rules.Black}

// readingCommands read out what the board shows, and change nothing.
func (b *board) readingCommands() []compose.Command {
	about := func(word, example, does string, read func(argument string) error) compose.Command {
		return compose.Command{Word: word, Example: example, Does: does, DoWith: read, Reads: true}
	}
	ghosts := telling("ghosts", "say where your ghosts are, and where the enemy's can be", b.readGhosts)
	ghosts.When = b.hasGhosts
	howToOpen := func() []rulebook.Block { return rulebook.Openings(b.View().Variant()) }
	openings := telling("openings", "read how to open this game", func() { b.readPage(howToOpen()) })
	openings.When = func() bool { return howToOpen() != nil }
	return []compose.Command{
		telling("board", "read the board, rank by rank", b.readBoard),
		about("rank", "4", "read a rank", b.readRank),
		about("file", "e", "read a file", b.readFile),
		about("square", "e4", "say what is on a square", b.readSquare),
		telling("white", "list White's pieces", func() { b.readSide(rules.White) }),
		telling("black", "list Black's pieces", func() { b.readSide(rules.Black) }),
		about("pieces", "", "list both sides' pieces", b.readPieces),
		about("moves", "e2", "list the moves of the piece on a square or, with no square, of every piece", b.readMoves),
		telling("last", "repeat the latest announcements", func() { b.readLog(2) }),
		telling("history", "read the whole game", func() { b.readLog(len(b.View().Log())) }),
		telling("captured", "say what each side has taken", b.readCaptured),
		ghosts,
		telling("diagram", "draw the board in letters", func() { b.write(rulebook.Grid(b.Shown().Setup(), b.letters())) }),
		telling("fen", "give the position as FEN", func() { b.say("%s", b.Shown().FEN()) }),
		telling("rules", "read the rules of this game", func() { b.readPage(rulebook.Page(b.View().Variant())) }),
		openings,
	}
}

func (b *board) hasGhosts() bool { return slices.Contains(b.View().Variant().Roles(), rules.Ghost) }

// occupant names what the seat sees on a square, which can be two ghosts.
func occupant(view *rules.View, square rules.Square) string {
	var names []string
	for _, side := range sides {
		switch {
		case view.Revealed(side).Has(square):
			names = append(names, fmt.Sprintf("revealed %s ghost", side))
		case view.Ghosts(side).Has(square):
			names = append(names, fmt.Sprintf("hidden %s ghost", side))
		}
	}
	if piece := view.At(square); names == nil && piece.Role != rules.NoRole {
		return piece.String()
	}
	return text.List(names, "and")
}

func (b *board) readLine(title string, squareAt func(i int) rules.Square) {
	var pieces []string
	for i := range 8 {
		if name := occupant(b.Shown(), squareAt(i)); name != "" {
			pieces = append(pieces, fmt.Sprintf("%s %s", squareAt(i), name))
		}
	}
	if pieces == nil {
		pieces = []string{"empty"}
	}
	b.say("%s: %s.", title, strings.Join(pieces, ", "))
}

func (b *board) readBoard() {
	for rank := '8'; rank >= '1'; rank-- {
		_ = b.readRank(string(rank)) // each is a rank
	}
}

func (b *board) readRank(name string) error {
	first, ok := rules.ParseSquare("a" + name)
	if !ok {
		return errors.New("name a rank from 1 to 8, as in: rank 4")
	}
	b.readLine("Rank "+name, func(file int) rules.Square { return rules.SquareAt(file, first.Rank()) })
	return nil
}

func (b *board) readFile(name string) error {
	first, ok := rules.ParseSquare(name + "1")
	if !ok {
		return errors.New("name a file from a to h, as in: file e")
	}
	b.readLine("File "+name, func(rank int) rules.Square { return rules.SquareAt(first.File(), rank) })
	return nil
}

func (b *board) readSquare(name string) error {
	square, ok := rules.ParseSquare(name)
	if !ok {
		return errors.New("name a square, as in: square e4")
	}
	view := b.Shown()
	what := occupant(view, square)
	if what == "" {
		what = "empty"
	}
	enemy := b.enemy()
	if tracker := b.tracker(); tracker != nil && (tracker.Squares() &^ view.Ghosts(enemy)).Has(square) {
		what += fmt.Sprintf(". A hidden %s ghost can be there", enemy)
	}
	b.say("%s: %s.", square, what)
	return nil
}

func (b *board) readPieces(side string) error {
	if side != "" && side != "white" && side != "black" {
		return errors.New("name a side, as in: pieces white")
	}
	for _, color := range sides {
		if side == "" || side == color.String() {
			b.readSide(color)
		}
	}
	return nil
}

func (b *board) readSide(side rules.Color) {
	view := b.Shown()
	var groups []string
	add := func(noun string, squares rules.Squares) {
		if squares != 0 {
			groups = append(groups, text.Plural(squares.Count(), noun)+" "+compose.ListSquares(squares, "and"))
		}
	}
	for _, role := range view.Variant().Roles() {
		if role == rules.Ghost {
			add("hidden ghost", view.Ghosts(side)&^view.Revealed(side))
			add("revealed ghost", view.Revealed(side))
			continue
		}
		var squares rules.Squares
		for square := range rules.NoSquare {
			if view.At(square) == (rules.Piece{Color: side, Role: role}) {
				squares = squares.With(square)
			}
		}
		add(role.String(), squares)
	}
	if view.HasTracker() && side == b.enemy() {
		if unseen := b.deduce().Ghosts() - view.Ghosts(side).Count(); unseen > 0 {
			groups = append(groups, text.Count(unseen, "unseen ghost"))
		}
	}
	b.say("%s: %s.", side.Title(), strings.Join(groups, "; "))
}

func (b *board) readMoves(name string) error {
	only, ok := rules.ParseSquare(name)
	if !ok && name != "" {
		return errors.New("name a square, as in: moves e2")
	}
	view, found := b.Shown(), false
	for from := range b.Movable().All() {
		if targets := b.Targets(from); targets != 0 && (name == "" || from == only) {
			b.say("%s", text.Sentence(fmt.Sprintf("%s %s to %s", view.At(from).Role, from, compose.ListSquares(targets, "or"))))
			found = true
		}
	}
	switch {
	case found:
		return nil
	case view.Phase() == rules.KnightStep && b.Playable():
		return errors.New("a knight must step first, and none can from there")
	case name != "":
		return fmt.Errorf("nothing on %s can move now", only)
	default:
		return errors.New("there is no move to make now")
	}
}

func (b *board) readLog(latest int) {
	log := b.View().Log()
	if len(log) == 0 {
		b.say("Nothing has been played yet.")
	}
	for _, announcement := range log[max(len(log)-latest, 0):] {
		b.say("Move %d. %s", announcement.Number, announcement)
	}
}

func (b *board) readCaptured() {
	for _, side := range sides {
		taken := b.View().Captured(side)
		groups := []string{"nothing"}
		for i, role := range slices.Compact(slices.Clone(taken)) {
			others := slices.DeleteFunc(slices.Clone(taken), func(r rules.Role) bool { return r == role })
			groups = append(groups[:i], text.Count(len(taken)-len(others), role.String()))
		}
		b.say("%s has taken %s.", side.Title(), text.List(groups, "and"))
	}
}

func (b *board) tracker() *rules.Tracker {
	if b.noTracker || b.View().Outcome().Over() {
		return nil
	}
	return b.deduce()
}

// deduce returns the view's tracker, if it has one. Quitting cuts the work short.
func (b *board) deduce() *rules.Tracker {
	if b.View().HasTracker() && b.View().ReadyTracker() == nil {
		b.stopClocks()
	}
	tracker, _ := b.View().Deduce(b.ctx) // If cut short it is rough, and says so.
	return tracker
}

func (b *board) enemy() rules.Color {
	me, _ := b.View().Seat().Color()
	return me.Other()
}

func (b *board) readGhosts() {
	for _, side := range sides {
		for square := range b.View().Ghosts(side).All() {
			state := "hidden"
			if b.View().Revealed(side).Has(square) {
				state = "revealed"
			}
			b.say("%s has a %s ghost on %s.", side.Title(), state, square)
		}
	}
	enemy, tracker := b.enemy(), b.tracker()
	switch {
	case b.View().Outcome().Over():
	case tracker == nil:
		b.say("The tracker is off, so where the enemy's ghosts can be is for you to work out.")
	case tracker.Ghosts() == b.View().Ghosts(enemy).Count():
		b.say("%s has no hidden ghost.", enemy.Title())
	default:
		b.readTracker(tracker, tracker.Squares()&^b.View().Ghosts(enemy))
	}
}

func (b *board) readTracker(tracker *rules.Tracker, possible rules.Squares) {
	hidden := text.Count(tracker.Ghosts()-b.View().Ghosts(b.enemy()).Count(), "hidden ghost")
	b.say("%s has %s. Possible squares: %s.", b.enemy().Title(), hidden, compose.ListSquares(possible, "and"))
	if tracker.Approximate() {
		b.say("That list is approximate: it may include squares that are impossible.")
		return
	}
	var certain rules.Squares
	for square := range possible.All() {
		if tracker.Uses(square) == tracker.Count() {
			certain = certain.With(square)
		}
	}
	if certain != 0 {
		b.say("Certain: %s.", compose.ListSquares(certain, "and"))
	}
}

// readPage leaves out the diagrams, which a screen reader would spell out.
func (c *Console) readPage(page []rulebook.Block) {
	for _, block := range page {
		switch block.Kind {
		case rulebook.Figure:
		case rulebook.Ruling:
			c.say("Ruling: %s", strings.TrimPrefix(block.Plain(), "Ruling: "))
		default:
			c.say("%s", block.Plain())
		}
	}
}
