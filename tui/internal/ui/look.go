package ui

import (
	"path/filepath"

	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/tui/internal/widget/boardview"
)

// ThemesDir is the folder of the user's own themes, or "" if there is none.
func (e *Env) ThemesDir() string {
	if e.SettingsPath == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(e.SettingsPath), "themes")
}

// Apply puts settings in force without saving them. An error means that their
// theme could not be loaded, and that another stands in for it.
func (e *Env) Apply(settings saves.Settings) error {
	theme, err := themes.Find(settings.Theme, e.ThemesDir())
	terminal := e.Terminal.With(settings.Colors, settings.Charset)
	e.Renderer.SetColorProfile(terminal.Depth.Profile())
	e.Settings, e.ASCII = settings, terminal.ASCII
	e.Styles = newStyles(e.Renderer, theme.Palette(terminal.Depth).Text)
	e.Look = boardview.NewLook(theme, terminal, boardview.Options{Pieces: settings.Pieces, Letters: e.Letters()})
	return err
}

// Letters are the piece letters that the player reads and types.
func (e *Env) Letters() rules.Letters {
	if e.Settings.Letters == "engine" {
		return rules.EngineLetters
	}
	return rules.InventorLetters
}

// Change puts a change of the settings in force, and saves it. The change holds
// for this run even if it cannot be saved.
func (e *Env) Change(change func(*saves.Settings)) error {
	settings := e.Settings
	change(&settings)
	_ = e.Apply(settings) // a bad theme is reported at start-up and by the picker
	if e.SettingsPath == "" {
		return nil
	}
	return saves.UpdateSettings(e.SettingsPath, change)
}
