package play

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
)

// liftCurtainMsg is a click on the curtain's button.
type liftCurtainMsg struct{}

// handleCurtainInput handles input while the curtain hides the board between two
// players' turns. At first the curtain ignores keys, which may have been typed ahead.
func (s *Screen) handleCurtainInput(msg tea.Msg) {
	switch {
	case s.session.IgnoresInput():
	case ui.Is(msg, ui.Space), msg == liftCurtainMsg{}:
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
	// The footer's second row is left for the button.
	footer := []string{"", "", c.Styles.Muted.Render("Press Space when " + next.Other().Title() + " looks away")}
	if public.Control.Timed() {
		footer = append(footer, c.Styles.Muted.Render("The clocks are stopped."))
	}
	inside := c.Box(all.Centre(width+boxMargins, len(lines)+len(footer)+boxMargins), public.View.Variant().Title())
	inside = inside.Centre(width, len(lines)+len(footer))
	bottom := inside.CutBottom(len(footer))
	c.Centred(bottom, footer...)
	button := ui.Button{Label: "Show " + next.Title() + "'s board", Msg: liftCurtainMsg{}}
	bottom.CutTop(1)
	c.Buttons(bottom.CutTop(1).Centre(ui.Width(button.Label)+len("[  ]"), 1), ui.NoFocus, button)
	c.Centred(inside, lines...)
}
