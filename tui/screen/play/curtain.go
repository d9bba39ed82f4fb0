package play

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
)

func (s *Screen) inputAtCurtain(msg tea.Msg) {
	switch {
	case s.session.Deaf():
	case ui.Is(msg, ui.Space):
		s.session.LiftCurtain()
	case ui.Is(msg, shortcuts["menu"]):
		s.env.Home()
	}
}

// drawCurtain draws from the spectators' state alone.
func (s *Screen) drawCurtain(c *ui.Canvas) {
	public, next, task := s.session.Public(), s.session.Next(), ""
	if public.Offered() {
		task = public.Offer.String() + "."
	}
	all := c.Bounds()
	c.Help(ui.Rect{X: 1, Y: all.H - 1, W: all.W - 2, H: 1}, ui.Tip("space", "lifts the curtain"), shortcuts["menu"])
	all.CutBottom(1)

	width := min(all.W, 60) - 4
	lines := ui.Styled(c.Styles.Title, ui.Wrap("Pass the keyboard to "+public.Title(next), width))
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
