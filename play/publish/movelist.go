package publish

import (
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// An item is one part of a list of moves: a move, a comment, or an end of a variation.
type item struct {
	Move                            *listedMove
	Comment                         *listedComment
	OpensVariation, ClosesVariation bool
}

type listedMove struct {
	Position              int
	Number, Text, Symbols string
	// ShowsNumber is false where print leaves the number out, as directly after White's move.
	ShowsNumber bool
	// Grade is the class that colours a move by its glyph, or "".
	Grade string
	// Aside says why the action did not end the turn, if it did not.
	Aside string
}

type listedComment struct {
	Position   int
	Paragraphs []string
	Evaluation string
	// Shapes are the arrows and marked squares in words, for a screen reader.
	Shapes string
}

var grades = map[string]string{"!": "good", "!!": "good", "!?": "bold", "?!": "dubious", "?": "mistake", "??": "blunder"}

var asides = map[rules.AnnouncementKind]string{rules.MoveRefused: "refused", rules.MoveBlocked: "blocked"}

// A moveList is a game's moves in the order in which PGN prints them: each move, then the
// variations that replace it, then the next move.
type moveList struct {
	items []item
	// positions are in the same order, after the start. The page refers to them by index.
	positions []*position
	indexOf   map[*position]int

	letters rules.Letters
	seat    int // whose notation is listed
}

func newMoveList(start *position, seat int, letters rules.Letters) *moveList {
	l := &moveList{positions: []*position{start}, indexOf: map[*position]int{start: 0}, letters: letters, seat: seat}
	l.addComment(start, start.comment)
	l.addLine(start.next())
	return l
}

// addLine adds the line that begins with p, which may be nil.
func (l *moveList) addLine(p *position) {
	needsNumber := true
	for ; p != nil; p = p.next() {
		l.indexOf[p] = len(l.positions)
		l.positions = append(l.positions, p)
		interrupted := l.addComment(p, p.intro)
		l.addMove(p, needsNumber || interrupted)
		needsNumber = l.addComment(p, p.comment)
		if p != p.parent.next() {
			continue // Its siblings are listed in the line that it branches from.
		}
		for _, variation := range p.parent.children[1:] {
			l.items = append(l.items, item{OpensVariation: true})
			l.addLine(variation)
			l.items = append(l.items, item{ClosesVariation: true})
			needsNumber = true
		}
	}
}

func (l *moveList) addMove(p *position, needsNumber bool) {
	heard := p.heard(l.seat)
	beginsTurn := p.parent.heard(l.seat).EndsTurn()
	move := &listedMove{
		Position: l.indexOf[p], Number: Move{Number: heard.Number, By: heard.By}.String(), Text: p.notation(l.seat, l.letters),
		ShowsNumber: needsNumber || beginsTurn && heard.By == rules.White, Aside: asides[heard.Kind],
	}
	for symbol := range strings.FieldsSeq(p.symbols) {
		if grades[symbol] != "" && move.Grade == "" {
			move.Grade = grades[symbol]
			move.Symbols = symbol + move.Symbols // It stands directly after the move.
		} else {
			move.Symbols += " " + symbol
		}
	}
	l.items = append(l.items, item{Move: move})
}

// addComment adds a position's comment unless it is empty. It reports whether that
// interrupts the moves with words.
func (l *moveList) addComment(p *position, comment saves.Comment) bool {
	var shapes []string
	for _, shape := range comment.Shapes {
		shapes = append(shapes, text.Sentence(shape.String()))
	}
	listed := &listedComment{
		Position:   l.indexOf[p],
		Paragraphs: slices.DeleteFunc(comment.Paragraphs(), func(s string) bool { return s == "" }),
		Evaluation: comment.Evaluation(),
		Shapes:     strings.Join(shapes, " "),
	}
	if len(listed.Paragraphs) > 0 || listed.Evaluation != "" || listed.Shapes != "" {
		l.items = append(l.items, item{Comment: listed})
	}
	return len(listed.Paragraphs) > 0
}
