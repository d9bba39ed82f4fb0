package play

import (
	"cmp"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/table"
	"errant/tui/internal/ui"
)

// freshCurtain is how long a curtain ignores input, so that the keys which
// ended one turn cannot lift it on the next.
const freshCurtain = 400 * time.Millisecond

// The curtain hides the board while the keyboard changes hands.
type curtain struct {
	used bool // two people at one screen have secrets from each other
	down bool
	fell time.Time
}

func (s *Screen) hotSeat() bool { return len(s.places) == 2 }

func (s *Screen) sharedBoard() bool { return s.hotSeat() && !s.curtain.used }

// handOver gives the keyboard to whoever must move or answer next.
func (s *Screen) handOver() {
	if !s.hotSeat() {
		return
	}
	public := s.table.Spectator().State()
	if public.Over() {
		s.curtain.down = false
		return
	}
	next := public.ToAct
	if public.Offer.Kind != table.NoOffer {
		next = public.Offer.By.Other()
	}
	seat := s.table.Seat(next)
	for _, p := range s.places {
		if p.seat == seat && p != s.here {
			s.here = p
			s.dropHint()
			s.dropCurtain()
		}
	}
}

func (s *Screen) dropCurtain() {
	if s.curtain.used && !s.table.Spectator().State().Over() {
		s.curtain.down, s.curtain.fell = true, time.Now()
		s.table.Pause()
	}
}

// knock is input while the curtain is down.
func (s *Screen) knock(msg tea.Msg) {
	switch {
	case time.Since(s.curtain.fell) < freshCurtain:
	case ui.Is(msg, ui.Space):
		s.curtain.down = false
		s.table.Resume()
	case ui.Is(msg, menuKey):
		s.env.Home()
	}
}

// drawCurtain draws from the spectators' state alone.
func (s *Screen) drawCurtain(c *ui.Canvas) {
	public := s.table.Spectator().State()
	next, task := public.ToAct, ""
	if public.Offer.Kind != table.NoOffer {
		next, task = public.Offer.By.Other(), public.Offer.String()+"."
	}
	who := next.Title()
	if name := public.Players[next].Name; name != "" {
		who = name + " (" + who + ")"
	}
	all := c.Bounds()
	c.Help(ui.Rect{X: 1, Y: all.H - 1, W: all.W - 2, H: 1}, ui.Tip("space", "lifts the curtain"), menuKey)
	all.CutBottom(1)

	width := min(all.W, 60) - 4
	lines := ui.Styled(c.Styles.Title, ui.Wrap("Pass the keyboard to "+who, width))
	for _, text := range []string{cmp.Or(public.Notice, lastHeard(public.View)), task} {
		if text != "" {
			lines = append(append(lines, ""), ui.Wrap(text, width)...)
		}
	}
	foot := []string{"", c.Styles.Bold.Render("Press Space"), c.Styles.Muted.Render("when " + next.Other().Title() + " has looked away")}
	if public.Control.Timed() {
		foot = append(foot, c.Styles.Muted.Render("The clocks are stopped."))
	}
	inside := c.Box(all.Centre(width+4, len(lines)+len(foot)+4), public.View.Variant().Title())
	inside = inside.Centre(width, len(lines)+len(foot))
	c.Centred(inside.CutBottom(len(foot)), foot...)
	c.Centred(inside, lines...)
}
