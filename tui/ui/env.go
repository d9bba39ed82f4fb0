package ui

import (
	"context"
	"time"

	"github.com/charmbracelet/lipgloss"

	"errant/play/profile"
	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/widget/boardview"
)

// Env is what all the screens on one terminal share. It has no access to stored
// data other than the settings: the router gives each screen the stores it needs.
type Env struct {
	*Display
	*Navigator
	// Context ends with the program or the connection.
	Context context.Context
	// CanSuspend lets Ctrl+Z suspend the whole process.
	CanSuspend bool

	attention attention
}

// NewEnv returns the Env for a user's terminal. If the theme cannot be loaded,
// that is added to the user's warnings.
func NewEnv(ctx context.Context, r *lipgloss.Renderer, detected themes.Terminal, user *profile.Profile) *Env {
	display := &Display{Renderer: r, Terminal: detected, Settings: user.Settings}
	user.Warn(display.Restyle())
	return &Env{Display: display, Navigator: &Navigator{}, Context: ctx, attention: attention{lastInput: time.Now()}}
}

// Display holds what drawing depends on: the window's size, and the appearance
// that follows from the settings. Screens keep the pointer and read it whenever
// they draw, so that a new size or theme shows at once.
type Display struct {
	Renderer *lipgloss.Renderer
	// Terminal and Support are what was detected. The settings can override them.
	Terminal      themes.Terminal
	Support       terminal.PictureSupport
	Width, Height int
	Settings      *profile.Settings
	// Economical moves pieces square by square and in fewer frames, for a terminal that
	// shares the processor with many others.
	Economical bool
	// Busy, if not nil, reports whether that processor has no time for animation at all.
	Busy func() bool

	// Restyle sets these.
	Styles        Styles
	Theme         *themes.Theme
	Look          *boardview.Look
	ASCII         bool
	PictureMode   terminal.PictureMode
	WantsPictures bool

	inlinePictures boardview.InlinePictures
	frameNumber    int // see Canvas.FrameNumber
}

// Themes returns the folder of the user's own themes.
func (d *Display) Themes() themes.Folder { return d.Settings.Themes() }

// Restyle recomputes the appearance from the current settings. If it returns an
// error, the chosen theme could not be loaded and a built-in one is used instead.
func (d *Display) Restyle() error {
	settings := d.Settings
	theme, err := d.Themes().Find(settings.Theme)
	capabilities := d.Capabilities()
	d.Renderer.SetColorProfile(capabilities.Depth.Profile())
	d.ASCII = capabilities.ASCII
	d.Theme = theme
	d.Styles = newStyles(d.Renderer, theme.Palette(capabilities.Depth).Text)
	d.Look = boardview.NewLook(theme, capabilities, boardview.Options{Pieces: settings.Pieces, Letters: d.Letters(), Marks: settings.Marks})
	d.choosePictureMode(capabilities.Depth)
	if d.PictureMode.Protocol != terminal.NoPictures {
		d.Look = d.Look.WithPictures(theme, d.PictureMode.Cell, &d.inlinePictures)
	}
	return err
}

// Capabilities returns the colours and characters to use.
func (d *Display) Capabilities() themes.Terminal {
	detected := d.Terminal
	// TERM=xterm promises only 16 colours, but every terminal with pictures has
	// more, except a real VT340, which is also limited to ASCII.
	hasPictures := d.Support.Mode("auto").Protocol != terminal.NoPictures
	if detected.Depth == themes.Colors16 && !detected.ASCII && hasPictures {
		detected.Depth = themes.Colors256
	}
	return detected.WithSettings(d.Settings.Colors, d.Settings.Charset)
}

// choosePictureMode applies the graphics setting. On "auto", a user who has asked
// for letters, symbols or no colour gets a text board.
func (d *Display) choosePictureMode(depth themes.Depth) {
	setting, pieces := d.Settings.Graphics, d.Settings.Pieces
	prefersText := depth == themes.NoColor || pieces == boardview.Glyphs || pieces == boardview.Letters
	d.WantsPictures = d.Support.Possible && setting != "off" && (setting != "auto" || !prefersText)
	d.PictureMode = terminal.PictureMode{}
	if d.WantsPictures {
		d.PictureMode = d.Support.Mode(setting)
	}
}

// FramesPerMove returns the most frames that show a piece between its two squares. It is 0 if
// animation is turned off, or the server is busy.
func (d *Display) FramesPerMove() int {
	const smooth, economical = 5, 2
	switch {
	case !d.Settings.Animation, d.Busy != nil && d.Busy():
		return 0
	case d.Economical:
		return economical
	default:
		return smooth
	}
}

// Letters returns the piece letters that the player reads and types.
func (d *Display) Letters() rules.Letters { return d.Settings.PieceLetters() }

// ChangeSettings changes and saves the settings, and updates the appearance.
func (d *Display) ChangeSettings(change func(*saves.Settings)) error {
	err := d.Settings.Change(change)
	_ = d.Restyle() // A bad theme is reported at start-up and by the theme picker.
	return err
}
