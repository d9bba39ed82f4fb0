// Package movelist is the list of a game's moves, the same on every screen: the
// main line in two columns where they fit, and each variation under the move
// that it replaces.
package movelist

import (
	"slices"

	"errant/rules"
	"errant/tui/ui"
)

// A Move is one entry of the list.
type Move struct {
	Number int
	By     rules.Color
	Text   string // as files write it
	// Aside is set for what did not end the turn, such as a refused attempt.
	Aside bool

	Glyph     string // such as "?!"
	Commented bool
	Depth     int  // of its variation; 0 in the main line
	Branches  bool // it is the first move of a variation
}

// Heard is an announcement as an entry. A hidden move comes out as "G?".
func Heard(a rules.Announcement, letters rules.Letters) Move {
	return Move{Number: a.Number, By: a.By, Text: a.Notation(letters), Aside: !a.EndsTurn()}
}

// Clicked is the message for a click on a move: its place in the list, from 1.
type Clicked int

// A List shows moves and scrolls through them. The zero value is empty.
type List struct {
	// Current is the place of the marked move, from 1, or 0 for none.
	Current int

	moves []Move
	shown source
	rows  []row // laid out for width
	width int

	top      int
	followed int  // the place that was last brought into sight
	atEnd    bool // the last row is to stay in sight
}

// A source is all that a list of one view's moves depends on.
type source struct {
	view    *rules.View
	letters rules.Letters
	draft   string
}

// Set replaces the moves.
func (l *List) Set(moves []Move) { l.moves, l.shown, l.width, l.followed = moves, source{}, 0, -1 }

// Follow lists all that a view has heard, and then any turn that is half made,
// such as "Nf3, ...". It scrolls to the end when those change, and costs nothing
// while they do not, so it may be called for each frame.
func (l *List) Follow(view *rules.View, letters rules.Letters, draft string) {
	if l.shown == (source{view, letters, draft}) {
		return
	}
	// Most often the game has only gone on, and what is listed and laid out can stay.
	goesOn := l.shown.letters == letters && l.shown.draft == ""
	var moves []Move
	at := view
	for ; at.Earlier() != nil && (at != l.shown.view || !goesOn); at = at.Earlier() {
		heard, _ := at.Last()
		moves = append(moves, Heard(heard, letters))
	}
	slices.Reverse(moves)
	if draft != "" {
		moves = append(moves, Move{Number: view.MoveNumber(), By: view.Turn(), Text: draft})
	}
	if at == l.shown.view && goesOn {
		l.moves, l.followed = append(l.moves, moves...), -1
	} else {
		l.Set(moves)
	}
	l.shown, l.atEnd = source{view, letters, draft}, true
}

// Len is the number of moves.
func (l *List) Len() int { return len(l.moves) }

// Scroll moves the list by some rows: upward if negative.
func (l *List) Scroll(rows int) { l.top += rows }

// Draw shows the rows that fit.
func (l *List) Draw(c *ui.Canvas, area ui.Rect) {
	if area.W != l.width {
		l.rows, l.width, l.followed = nil, area.W, -1
	}
	l.rows = arrange(l.rows, l.moves, area.W)
	switch margin, at := area.H/4, l.rowOf(l.Current); {
	case l.followed == l.Current:
	case l.Current == 0 && l.atEnd:
		l.top = len(l.rows)
	default:
		l.top = min(max(l.top, at+margin+1-area.H), at-margin)
	}
	l.followed, l.top = l.Current, max(min(l.top, len(l.rows)-area.H), 0)
	for i, r := range l.rows[l.top:min(l.top+area.H, len(l.rows))] {
		line := area.Row(i)
		c.Lines(line, c.Styles.Muted.Render(r.label))
		for _, cell := range r.cells {
			l.drawMove(c, ui.Rect{X: line.X + cell.x, Y: line.Y, W: min(len(cell.text)+1, line.W-cell.x), H: 1}, cell)
		}
	}
}

func (l *List) drawMove(c *ui.Canvas, area ui.Rect, cell cell) {
	move := l.moves[cell.place-1]
	mark, style := " ", GlyphStyle(c.Styles, move.Glyph)
	switch {
	case cell.place == l.Current:
		mark, style = "▸", c.Styles.Selected
	case move.Aside:
		style = c.Styles.Muted
	}
	c.Lines(area, style.Render(mark+cell.text))
	c.OnClick(area, Clicked(cell.place))
}

// GlyphStyle is the colour of a move with that glyph.
func GlyphStyle(styles *ui.Styles, glyph string) ui.Style {
	switch glyph {
	case "??":
		return styles.Error
	case "?":
		return styles.Warning
	case "?!", "!?":
		return styles.Accent
	case "!", "!!":
		return styles.Good
	}
	return styles.Plain
}
