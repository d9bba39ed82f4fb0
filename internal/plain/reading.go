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

// recentAnnouncements is how many announcements make up the last turn of each side.
const recentAnnouncements = 2

// readingCommands returns the commands that describe the position, and change nothing.
func (b *board) readingCommands() []compose.Command {
	withArgument := func(word, example, does string, read func(argument string) error) compose.Command {
		return compose.Command{Word: word, Example: example, Help: does, DoWith: read, ReadOnly: true}
	}
	ghosts := infoCommand("ghosts", "say where your ghosts are, and where the enemy's can be", b.readGhosts)
	ghosts.When = b.hasGhosts
	howToOpen := func() []rulebook.Block { return rulebook.Openings(b.View().Variant()) }
	openings := infoCommand("openings", "read how to open this game", func() { b.readPage(howToOpen()) })
	openings.When = func() bool { return howToOpen() != nil }
	return []compose.Command{
		infoCommand("board", "read the board, rank by rank", b.readBoard),
		withArgument("rank", "4", "read a rank", b.readRank),
		withArgument("file", "e", "read a file", b.readFile),
		withArgument("square", "e4", "say what is on a square", b.readSquare),
		infoCommand("white", "list White's pieces", func() { b.readSide(rules.White) }),
		infoCommand("black", "list Black's pieces", func() { b.readSide(rules.Black) }),
		withArgument("pieces", "", "list both sides' pieces", b.readPieces),
		withArgument("moves", "e2", "list the moves of the piece on a square or, with no square, of every piece", b.readMoves),
		infoCommand("last", "repeat the latest announcements", func() { b.readLog(recentAnnouncements) }),
		infoCommand("history", "read the whole game", func() { b.readLog(len(b.View().Log())) }),
		infoCommand("captured", "say what each side has taken", b.readCaptured),
		ghosts,
		infoCommand("diagram", "draw the board in letters", func() { b.write(rulebook.Grid(b.Shown().Setup(), b.pieceLetters())) }),
		infoCommand("fen", "give the position as FEN", func() { b.say("%s", b.Shown().FEN()) }),
		infoCommand("rules", "read the rules of this game", func() { b.readPage(rulebook.Page(b.View().Variant())) }),
		openings,
	}
}

func (b *board) hasGhosts() bool { return slices.Contains(b.View().Variant().Roles(), rules.Ghost) }

// occupant names what a view shows on a square, or returns "". A ghost of each side can share one.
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

// readRankOrFile lists the pieces on eight squares, which squareAt gives by their index.
func (b *board) readRankOrFile(title string, squareAt func(i int) rules.Square) {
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
		_ = b.readRank(string(rank)) // the name is always valid
	}
}

func (b *board) readRank(name string) error {
	first, ok := rules.ParseSquare("a" + name)
	if !ok {
		return errors.New("name a rank from 1 to 8, as in: rank 4")
	}
	b.readRankOrFile("Rank "+name, func(file int) rules.Square { return rules.SquareAt(file, first.Rank()) })
	return nil
}

func (b *board) readFile(name string) error {
	first, ok := rules.ParseSquare(name + "1")
	if !ok {
		return errors.New("name a file from a to h, as in: file e")
	}
	b.readRankOrFile("File "+name, func(rank int) rules.Square { return rules.SquareAt(first.File(), rank) })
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

// readPieces lists the pieces of the side that is named or, for "", of both.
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

// readSide lists a side's pieces by kind, and counts the enemy ghosts whose squares are unknown.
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

// readMoves lists where the piece on the named square can go or, for "", where every piece can.
func (b *board) readMoves(name string) error {
	only, ok := rules.ParseSquare(name)
	if !ok && name != "" {
		return errors.New("name a square, as in: moves e2")
	}
	view := b.Shown()
	found := false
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

// readLog reads out the last few announcements.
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
		counts := map[rules.Role]int{}
		for _, role := range taken {
			counts[role]++
		}
		var groups []string
		for _, role := range slices.Compact(slices.Clone(taken)) {
			groups = append(groups, text.Count(counts[role], role.String()))
		}
		if len(groups) == 0 {
			groups = []string{"nothing"}
		}
		b.say("%s has taken %s.", side.Title(), text.List(groups, "and"))
	}
}

// tracker returns where the enemy's ghosts can be, or nil if the player is not to be told.
func (b *board) tracker() *rules.Tracker {
	if b.noTracker || b.View().Outcome().Over() {
		return nil
	}
	return b.deduce()
}

// deduce returns the view's ghost tracker, or nil if it has none. The clocks stop while the
// player waits for it to be worked out. Quitting interrupts the work.
func (b *board) deduce() *rules.Tracker {
	if b.View().HasTracker() && b.View().ReadyTracker() == nil {
		b.stopClocks()
	}
	tracker, _ := b.View().Deduce(b.ctx) // An interrupted tracker is marked as approximate.
	return tracker
}

func (b *board) enemy() rules.Color {
	me, _ := b.View().Seat().Color()
	return me.Other()
}

// readGhosts lists the ghosts that the player can see, and where the enemy's others can be.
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
	enemy := b.enemy()
	tracker := b.tracker()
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

// readTracker lists the possible squares of the hidden enemy ghosts, and those that surely have one.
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

// readPage reads out a page of the rulebook. It leaves out the diagrams, which a screen reader
// would spell out letter by letter.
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
