package play

import (
	"fmt"
	"strings"

	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/boardview"
)

// pageLines is how far a page key scrolls the move list.
const pageLines = 6

func (s *Screen) drawMoves(c *ui.Canvas, area ui.Rect) {
	p := s.here
	lines := s.recentMoves(area.W, area.H+max(p.back, 0))
	if len(lines) == 0 && area.W >= roomy {
		area.CutLeft(2)
		c.Text(area, c.Styles.Muted, p.state.View.Variant().Goal())
		return
	}
	p.back = max(min(p.back, len(lines)-area.H), 0)
	end := len(lines) - p.back
	c.Lines(area, lines[max(end-area.H, 0):end]...)
}

// laidOut is a place's move list as last drawn, and all that it depended on.
type laidOut struct {
	key   listKey
	lines []string
}

type listKey struct {
	shown         *rules.View
	look          *boardview.Look // renewed with any change of the settings
	width, height int
}

// recentMoves is the end of the move list, of at least this height if the game
// is long enough. It is laid out again only when it would differ.
func (s *Screen) recentMoves(width, height int) []string {
	p := s.here
	if key := (listKey{p.entry.Shown(), s.env.Look, width, height}); key != p.moves.key {
		log := p.state.View.Log()
		p.moves = laidOut{key, s.moveLines(&s.env.Styles, log[max(len(log)-2*(height+1), 0):], width)}
	}
	return p.moves.lines
}

// moveLines is the game so far: announcements in words where there are secrets,
// and otherwise notation, in two columns if they fit.
func (s *Screen) moveLines(styles *ui.Styles, log []rules.Announcement, width int) []string {
	view := s.here.state.View
	if view.Variant().Hidden() && width >= roomy {
		return announcementLines(styles, log, width)
	}
	list := moveList{styles: styles, width: width}
	for _, a := range log {
		text := rules.ScreenNotation(a.Notation(s.env.Letters()))
		if a.Kind == rules.MoveRefused || a.Kind == rules.MoveBlocked {
			text = "(" + text + ")"
		}
		list.add(a.Number, a.By, text, a.EndsTurn())
	}
	if step, ok := s.here.entry.Step(); ok {
		list.add(view.MoveNumber(), view.Turn(), view.Notation(rules.Action{Step: step}, s.env.Letters())+", ...", true)
	}
	return list.lines
}

const numberWidth = len("123. ")

type moveList struct {
	styles *ui.Styles
	width  int
	lines  []string
	// open is set while the last line has room for Black's turn.
	open bool
}

func (l *moveList) add(number int, by rules.Color, text string, endsTurn bool) {
	column := min((l.width-numberWidth)/2, 14)
	label := l.styles.Muted.Render(fmt.Sprintf("%3d. ", number))
	switch {
	case l.width < roomy:
		label = fmt.Sprintf("%d.", number)
		if by == rules.Black {
			label = strings.Repeat(" ", len(label))
		}
		l.lines = append(l.lines, l.styles.Muted.Render(label)+strings.ReplaceAll(text, ", ", ","))
	case by == rules.White:
		l.lines = append(l.lines, label+text)
	case l.open:
		last := &l.lines[len(l.lines)-1]
		*last = ui.Pad(*last, numberWidth+column) + text
	default:
		l.lines = append(l.lines, label+ui.Pad("...", column)+text)
	}
	l.open = by == rules.White && endsTurn && len(text) < column
}

func announcementLines(styles *ui.Styles, log []rules.Announcement, width int) (lines []string) {
	for i, a := range log {
		label := ""
		if i == 0 || a.Number != log[i-1].Number {
			label = fmt.Sprintf("%d. ", a.Number)
		}
		for _, line := range ui.Wrap(a.String(), width-numberWidth) {
			lines = append(lines, styles.Muted.Render(fmt.Sprintf("%*s", numberWidth, label))+line)
			label = ""
		}
	}
	return lines
}
