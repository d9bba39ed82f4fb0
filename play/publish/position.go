package publish

import (
	"fmt"
	"slices"
	"strings"

	"errant/play/study"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A position is a point of a game that the board can show: the start, or the moment after
// an announcement. A Ghostrider move that can be blocked shares one with its answer.
type position struct {
	parent *position
	// children are what can follow. The first continues the line, and the rest begin variations.
	children []*position
	// views has one for each of the game's seats.
	views   []*rules.View
	actions int // how many lead here
	outcome rules.Outcome

	// intro is the comment before a variation's first move.
	intro, comment saves.Comment
	symbols        string
}

// seatsOf returns the seats from which a game can be shown. The first knows the most.
func seatsOf(replay *study.Replay) []rules.Seat {
	if replay.Secret() || !replay.PublicView().Variant().Hidden() {
		return []rules.Seat{rules.Public}
	}
	return []rules.Seat{rules.AllSeeing, rules.WhiteSeat, rules.BlackSeat}
}

// presentation returns the side at the bottom of a game's board, and which of its seats is
// shown, given the side that the user has asked for, or nil.
func presentation(replay *study.Replay, side *rules.Color) (bottom rules.Color, seat int) {
	if side == nil {
		return replay.Orientation(), 0
	}
	return *side, max(slices.Index(seatsOf(replay), rules.SeatOf(*side)), 0)
}

// startOf returns the first position of a game. The record is the replay's own, perhaps
// with more notes, and so is nil for a game with secrets.
func startOf(replay *study.Replay, record *saves.Record) *position {
	if record == nil {
		return publicStart(replay.PublicView())
	}
	w := treeWalker{game: record.Game.Prefix(0), seats: seatsOf(replay)}
	root := record.Tree().Root()
	start := w.position(root)
	start.comment = saves.ParseComment(root.Intro)
	w.addChildren(start, root, "")
	start.lineEnd().outcome = record.Game.Outcome() // It may be a resignation, or the like.
	return start
}

// publicStart returns the first position of a game, given an onlooker's view of its end.
func publicStart(end *rules.View) *position {
	first := &position{views: []*rules.View{end}}
	for view := end.Earlier(); view != nil; view = view.Earlier() {
		first.parent = &position{views: []*rules.View{view}, children: []*position{first}}
		first = first.parent
	}
	return first
}

// A treeWalker turns a record's tree into positions, and plays each action once.
type treeWalker struct {
	game  *rules.Game
	seats []rules.Seat
}

// addChildren adds all that follows a node to a position. The game must pass through the
// node. If that is a pending move, intro is the comment before it.
func (w treeWalker) addChildren(parent *position, node *saves.Node, intro string) {
	for _, child := range node.Children() {
		// A variation after the end of a game repeats the last action, so the child gives the length.
		w.game.TakeBack(child.Len() - 1)
		_ = w.game.Replay(child.Action()) // It was checked when the tree was made.
		if w.game.Pending() {
			w.addChildren(parent, child, child.Intro)
			continue
		}
		p := w.position(child)
		p.parent = parent
		p.intro = saves.ParseComment(intro + " " + child.Intro)
		intro = ""
		parent.children = append(parent.children, p)
		w.addChildren(p, child, "")
	}
}

// position returns the position of a node, at which the game must end.
func (w treeWalker) position(node *saves.Node) *position {
	p := &position{
		actions: node.Len(), outcome: w.game.Outcome(),
		comment: saves.ParseComment(node.Note.Comment), symbols: node.Note.Symbols(),
	}
	for _, seat := range w.seats {
		if seat == rules.AllSeeing { // The rules give that view only once a game is over.
			_ = w.game.Conclude(rules.Outcome{Result: rules.Draw}) // It may be over already.
		}
		p.views = append(p.views, w.game.SettledView(seat))
		w.game.TakeBack(w.game.Len()) // This undoes only the draw.
	}
	return p
}

// next returns the position that continues p's line, or nil.
func (p *position) next() *position {
	if len(p.children) == 0 {
		return nil
	}
	return p.children[0]
}

func (p *position) lineEnd() *position {
	for p.next() != nil {
		p = p.next()
	}
	return p
}

// heard returns what a seat was told of the move that leads to p.
func (p *position) heard(seat int) rules.Announcement {
	heard, _ := p.views[seat].Last() // At the start there is none.
	return heard
}

// notation writes the move that leads to p, as a seat heard it.
func (p *position) notation(seat int, letters rules.Letters) string {
	notation := p.heard(seat).Notation(letters)
	if strings.HasSuffix(notation, "?") && p.symbols != "" {
		return notation + " " // Otherwise the unknown square would read as part of a glyph.
	}
	return notation
}

func (p *position) shapes() []saves.Shape { return slices.Concat(p.intro.Shapes, p.comment.Shapes) }

// news says in words what a seat has just heard, and what it can deduce.
func (p *position) news(seat int) string {
	news := "The starting position."
	if p.parent != nil {
		news = p.heard(seat).String()
	}
	tracker := p.views[seat].Tracker()
	switch {
	case p.outcome.Over():
		return news + " " + text.Sentence(p.outcome.String())
	case tracker != nil && !tracker.Approximate() && tracker.Count() > 1:
		return fmt.Sprintf("%s The enemy's ghosts could stand in %d ways.", news, tracker.Count())
	}
	return news
}
