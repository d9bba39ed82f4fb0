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
	Text   string // in the notation of PGN files
	// Aside is set for what did not end the turn, such as a refused attempt.
	Aside bool

	Glyph     string // such as "?!"
	Commented bool
	Depth     int  // of its variation; 0 in the main line
	Branches  bool // It is the first move of a variation
}

// moveOf turns an announcement into an entry. A hidden move comes out as "G?".
func moveOf(a rules.Announcement, letters rules.Letters) Move {
	return Move{Number: a.Number, By: a.By, Text: a.Notation(letters), Aside: !a.EndsTurn()}
}

// Clicked is the message for a click on a move: its position in the list, from 1.
type Clicked int

// A List shows moves and scrolls through them. The zero value is empty.
type List struct {
	// Current is the position of the marked move, from 1, or 0 for none.
	Current int

	moves  []Move
	shown  viewKey
	rows   []row // laid out for width
	width  int
	height int // as last drawn

	top        int
	scrolledTo int  // the position that was last scrolled into view, or -1 to scroll again
	followsEnd bool // The list scrolls to its last row when that changes.
}

// A viewKey holds everything that the list of a view's moves depends on.
type viewKey struct {
	view    *rules.View
	letters rules.Letters
	draft   string
}

// Set replaces the moves.
func (l *List) Set(moves []Move) {
	l.moves = moves
	l.shown = viewKey{}
	l.width = 0 // This forces a new layout.
	l.scrolledTo = -1
}

// Follow lists a view's announcements, and then the draft of a half-made turn,
// such as "Nf3, ...". It scrolls to the end when those change, and costs nothing
// while they do not, so it may be called for each frame.
func (l *List) Follow(view *rules.View, letters rules.Letters, draft string) {
	key := viewKey{view: view, letters: letters, draft: draft}
	if l.shown == key {
		return
	}
	// Usually the game has only moved on, so the existing moves and rows can stay.
	canExtend := l.shown.letters == letters && l.shown.draft == ""
	var moves []Move
	at := view
	for ; at.Earlier() != nil && (at != l.shown.view || !canExtend); at = at.Earlier() {
		announcement, _ := at.Last()
		moves = append(moves, moveOf(announcement, letters))
	}
	slices.Reverse(moves)
	if draft != "" {
		moves = append(moves, Move{Number: view.MoveNumber(), By: view.Turn(), Text: draft})
	}
	if at == l.shown.view && canExtend {
		l.moves = append(l.moves, moves...)
		l.scrolledTo = -1
	} else {
		l.Set(moves)
	}
	l.shown = key
	l.followsEnd = true
}

// Len is the number of moves.
func (l *List) Len() int { return len(l.moves) }

// Scroll moves the list by some rows: upward if negative.
func (l *List) Scroll(rows int) { l.top += rows }

// Draw shows the rows that fit.
func (l *List) Draw(c *ui.Canvas, area ui.Rect) {
	if area.W != l.width {
		l.rows = nil
		l.width = area.W
		l.scrolledTo = -1
	}
	if area.H != l.height && l.Current != 0 {
		l.scrolledTo = -1
	}
	l.height = area.H
	l.rows = extendRows(l.rows, l.moves, area.W)
	switch {
	case l.scrolledTo == l.Current:
	case l.Current == 0 && l.followsEnd:
		l.top = len(l.rows)
	default: // Show the current move, with some rows around it.
		margin := area.H / 4
		at := l.rowOf(l.Current)
		l.top = min(max(l.top, at+margin+1-area.H), at-margin)
	}
	l.scrolledTo = l.Current
	l.top = max(min(l.top, len(l.rows)-area.H), 0)
	for i, r := range l.rows[l.top:min(l.top+area.H, len(l.rows))] {
		line := area.Row(i)
		c.Lines(line, c.Styles.Muted.Render(r.label))
		for _, cell := range r.cells {
			l.drawMove(c, ui.Rect{X: line.X + cell.x, Y: line.Y, W: min(len(cell.text)+1, line.W-cell.x), H: 1}, cell)
		}
	}
}

func (l *List) drawMove(c *ui.Canvas, area ui.Rect, cell cell) {
	move := l.moves[cell.position-1]
	mark, style := " ", GlyphStyle(c.Styles, move.Glyph)
	switch {
	case cell.position == l.Current:
		mark, style = "▸", c.Styles.Selected
	case move.Aside:
		style = c.Styles.Muted
	}
	c.Lines(area, style.Render(mark+cell.text))
	c.OnClick(area, Clicked(cell.position))
}

// GlyphStyle returns the style of a move with that glyph. An inaccuracy has no colour,
// so that the mistakes stand out.
func GlyphStyle(styles *ui.Styles, glyph string) ui.Style {
	switch glyph {
	case "??":
		return styles.Error
	case "?":
		return styles.Warning
	case "!", "!!":
		return styles.Good
	}
	return styles.Plain
}
