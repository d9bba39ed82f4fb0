// Package profile is what errant keeps for one user: the settings in force, and
// the places of their games and progress. Every front end starts from one.
package profile

import (
	"path/filepath"

	"errant/puzzles"
	"errant/saves"
)

// Profile is one user's settings and stores.
type Profile struct {
	Settings *Settings
	// Games is nil where games are not kept, and Studies where work on them is not.
	Games, Studies *saves.Store
	// Post holds the games by post, and is nil where Games is.
	Post *saves.Store
	// ProgressPath is empty where progress in the puzzles is not kept.
	ProgressPath string
	// RecordPath is empty where the record of finished games is not kept.
	RecordPath string
	// ReviewsDir is empty where reviews of games are not kept.
	ReviewsDir string
	// Warnings say what could not be loaded.
	Warnings []error
}

// Load returns the profile of the user who runs the program.
func Load() *Profile {
	settings, err := LoadSettings(saves.SettingsPath())
	p := &Profile{Settings: settings, Games: saves.NewStore(saves.GamesDir()), ProgressPath: puzzles.ProgressPath()}
	p.Studies = saves.NewStore(saves.StudiesDir())
	p.RecordPath = filepath.Join(saves.DataDir(), "record.json")
	p.Post = saves.NewStore(filepath.Join(saves.DataDir(), "post"))
	p.ReviewsDir = filepath.Join(saves.DataDir(), "reviews")
	p.Warn(err)
	return p
}

// Guest returns a profile that keeps nothing, as for a visitor to a server.
func Guest() *Profile { return &Profile{Settings: &Settings{Settings: saves.DefaultSettings()}} }

// Warn adds err to the warnings, unless it is nil.
func (p *Profile) Warn(err error) {
	if err != nil {
		p.Warnings = append(p.Warnings, err)
	}
}
