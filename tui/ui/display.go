package ui

import (
	"github.com/charmbracelet/lipgloss"

	"errant/play/profile"
	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/widget/boardview"
)

// Display is what drawing needs: the window, and the look that the settings give
// it. Screens keep the pointer and read it as they draw, so that a new size or
// theme shows at once.
type Display struct {
	Renderer *lipgloss.Renderer
	// Terminal and Support are what was detected, before the settings have their say.
	Terminal      themes.Terminal
	Support       terminal.PictureSupport
	Width, Height int
	Settings      *profile.Settings

	// Restyle sets these.
	Styles        Styles
	Look          *boardview.Look
	ASCII         bool
	Graphics      terminal.PictureMode
	wantsPictures bool

	insets boardview.Insets
}

// Restyle works out the look from the settings in force. An error means that
// their theme could not be loaded, and that another stands in for it.
func (d *Display) Restyle() error {
	settings := d.Settings
	theme, err := themes.Find(settings.Theme, settings.ThemesDir())
	capabilities := d.Terminal
	// xterm's TERM admits to 16 colours, but whatever shows pictures has more, except a real VT340.
	if capabilities.Depth == themes.Colors16 && !capabilities.ASCII && d.Support.Mode("auto").Protocol != terminal.NoPictures {
		capabilities.Depth = themes.Colors256
	}
	capabilities = capabilities.With(settings.Colors, settings.Charset)
	d.Renderer.SetColorProfile(capabilities.Depth.Profile())
	d.ASCII = capabilities.ASCII
	d.Styles = newStyles(d.Renderer, theme.Palette(capabilities.Depth).Text)
	d.Look = boardview.NewLook(theme, capabilities, boardview.Options{Pieces: settings.Pieces, Letters: d.Letters(), Marks: settings.Marks})
	if d.chooseGraphics(capabilities); d.Graphics.Protocol != terminal.NoPictures {
		d.Look = d.Look.WithPictures(theme, d.Graphics.Cell, &d.insets)
	}
	return err
}

// chooseGraphics, if it is left to choose, gives text to whoever asked for letters, symbols or no colour.
func (d *Display) chooseGraphics(capabilities themes.Terminal) {
	setting, pieces := d.Settings.Graphics, d.Settings.Pieces
	prefersText := capabilities.Depth == themes.NoColor || pieces == boardview.Glyphs || pieces == boardview.Letters
	d.wantsPictures = d.Support.Possible && setting != "off" && (setting != "auto" || !prefersText)
	if d.Graphics = (terminal.PictureMode{}); d.wantsPictures {
		d.Graphics = d.Support.Mode(setting)
	}
}

// Letters are the piece letters that the player reads and types.
func (d *Display) Letters() rules.Letters { return d.Settings.PieceLetters() }

// Change changes the settings, and the look with them.
func (d *Display) Change(change func(*saves.Settings)) error {
	err := d.Settings.Change(change)
	_ = d.Restyle() // a bad theme is reported at start-up and by the picker
	return err
}
