package ui

import (
	"context"

	"github.com/charmbracelet/lipgloss"

	"errant/play/profile"
	"errant/themes"
)

// Env is what the screens of one terminal share. A screen or widget that needs
// only one part takes that part, and the router hands it any store that it uses.
type Env struct {
	*Display
	*Navigator
	// Context ends with the program or the connection.
	Context context.Context
	// CanSuspend lets Ctrl+Z stop the whole process.
	CanSuspend bool
}

// NewEnv returns the Env of a user's terminal. A theme that cannot be loaded
// joins the user's warnings.
func NewEnv(ctx context.Context, r *lipgloss.Renderer, terminal themes.Terminal, user *profile.Profile) *Env {
	display := &Display{Renderer: r, Terminal: terminal, Settings: user.Settings}
	user.Warn(display.Restyle())
	return &Env{Display: display, Navigator: &Navigator{}, Context: ctx}
}
