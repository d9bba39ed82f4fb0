package profile

import (
	"path/filepath"

	"errant/saves"
)

// Settings are the settings in force, which may differ from those in the file.
type Settings struct {
	saves.Settings
	path string // empty where they are not kept
}

// LoadSettings reads a settings file. They are usable even with an error.
func LoadSettings(path string) (*Settings, error) {
	settings, err := saves.LoadSettings(path)
	return &Settings{settings, path}, err
}

// Change makes a change and saves it. It holds for this run even if it cannot be saved.
func (s *Settings) Change(change func(*saves.Settings)) error {
	change(&s.Settings)
	if s.path == "" {
		return nil
	}
	return saves.UpdateSettings(s.path, change)
}

// ThemesDir is the folder of the user's own themes, or "" if there is none.
func (s *Settings) ThemesDir() string {
	if s.path == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(s.path), "themes")
}
