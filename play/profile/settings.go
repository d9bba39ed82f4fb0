package profile

import (
	"path/filepath"
	"sync"

	"errant/rules"
	"errant/saves"
	"errant/saves/decode"
	"errant/themes"
)

// Settings are the settings in force, which may differ from those in the file.
type Settings struct {
	saves.Settings
	path string // empty if the settings are not stored
	// changing lets [Settings.StatedExperience] and [Settings.LastGame] be called during a [Settings.Change].
	changing sync.Mutex
}

// LoadSettings reads a settings file. The result is usable even with an error.
func LoadSettings(path string) (*Settings, error) {
	settings, err := saves.LoadSettings(path)
	return &Settings{Settings: settings, path: path}, err
}

// LastGame returns the game that was last started from a form. It may be called on any goroutine.
func (s *Settings) LastGame() rules.Variant {
	s.changing.Lock()
	defer s.changing.Unlock()
	variant, _ := rules.ParseVariant(s.Variant) // The settings hold only valid names.
	return variant.Game()
}

// Change applies a change and saves it. The change holds for this run even if it cannot be saved.
func (s *Settings) Change(change func(*saves.Settings)) error {
	s.changing.Lock()
	change(&s.Settings)
	s.changing.Unlock()
	if s.path == "" {
		return nil
	}
	return saves.UpdateSettings(s.path, change)
}

// Themes returns the folder of the user's own themes.
func (s *Settings) Themes() themes.Folder {
	return themes.Folder{Path: s.ThemesDir(), Decode: decode.String}
}

// ThemesDir is the folder of the user's own themes, or "" if there is none.
func (s *Settings) ThemesDir() string {
	if s.path == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(s.path), "themes")
}
