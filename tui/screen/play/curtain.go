package play

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
)

// handleCurtainInput handles input while the curtain hides the board between two
// players' turns. At first the curtain ignores keys, which may have been typed ahead.
func (s *Screen) handleCurtainInput(msg tea.Msg) {
	switch {
	case s.session.IgnoresInput():
	case ui.Is(msg, ui.Space):
		s.session.LiftCurtain()
	case ui.Is(msg, ui.MenuKey):
		s.env.Home()
	}
}

// drawCurtain asks for the keyboard to be passed on. It uses only the spectators'
// state, so it cannot show a secret.
func (s *Screen) drawCurtain(c *ui.Canvas) {
	const maxBoxWidth, boxMargins = 60, 4
	public := s.session.Public()
	next := s.session.Next()
	offer := ""
	if public.Offered() {
		offer = public.Offer.String() + "."
	}
	all := c.Bounds()
	c.Help(ui.Rect{X: 1, Y: all.H - 1, W: all.W - 2, H: 1}, ui.HelpText(ui.Space.Label()+" lifts the curtain"), ui.MenuKey)
	all.CutBottom(1)

	width := min(all.W, maxBoxWidth) - boxMargins
	lines := ui.Styled(c.Styles.Title, ui.Wrap("Pass the keyboard to "+public.Title(next), width))
	for _, text := range []string{cmp.Or(public.Notice, lastAnnouncement(public.View)), offer} {
		if text != "" {
			lines = append(lines, "")
			lines = append(lines, ui.Wrap(text, width)...)
		}
	}
	footer := []string{"", c.Styles.Bold.Render("Press Space"), c.Styles.Muted.Render("when " + next.Other().Title() + " has looked away")}
	if public.Control.Timed() {
		footer = append(footer, c.Styles.Muted.Render("The clocks are stopped."))
	}
	inside := c.Box(all.Centre(width+boxMargins, len(lines)+len(footer)+boxMargins), public.View.Variant().Title())
	inside = inside.Centre(width, len(lines)+len(footer))
	c.Centred(inside.CutBottom(len(footer)), footer...)
	c.Centred(inside, lines...)
}
