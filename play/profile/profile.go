// Package profile holds what errant stores for one user: the settings in force, and
// the locations of their games and progress. Every front end starts from a Profile.
package profile

import (
	"path/filepath"

	"errant/puzzles"
	"errant/saves"
	"errant/saves/jsonfile"
	"errant/saves/safefile"
)

// Profile is one user's settings and stores. A nil store or an empty path means
// that things of that kind are not stored, as for a server's guest.
type Profile struct {
	Settings *Settings
	// Games holds the games played at this keyboard, Studies the work done on the
	// study screen, and Post the games by post.
	Games, Studies, Post *saves.Store
	// ProgressPath is the file of progress in the puzzles.
	ProgressPath string
	// RecordPath is the file that lists the finished games.
	RecordPath string
	// ReviewsDir is the folder of cached reviews.
	ReviewsDir string
	// AnalysedDir is the folder that notes which running games have been analysed.
	AnalysedDir string
	// Warnings say what could not be loaded.
	Warnings []error
}

// Load returns the profile of the user who runs the program. It also removes the
// temporary files that killed runs have left in the user's folders.
func Load() *Profile {
	dataDir := saves.DataDir()
	settings, err := LoadSettings(saves.SettingsPath())
	p := &Profile{
		Settings:     settings,
		Games:        saves.NewStore(saves.GamesDir()),
		Studies:      saves.NewStore(saves.StudiesDir()),
		Post:         saves.NewStore(filepath.Join(dataDir, "post")),
		ProgressPath: puzzles.ProgressPath(),
		RecordPath:   filepath.Join(dataDir, "record.json"),
		ReviewsDir:   filepath.Join(dataDir, "reviews"),
		AnalysedDir:  filepath.Join(dataDir, "analysed"),
	}
	p.Warn(err)

	folders := []string{
		saves.ConfigDir(), dataDir, filepath.Join(dataDir, jsonfile.SnapshotsFolder),
		p.Games.Dir(), p.Studies.Dir(), p.Post.Dir(), p.ReviewsDir, p.AnalysedDir,
	}
	for _, folder := range folders {
		safefile.RemoveLeftovers(folder)
	}
	return p
}

// Guest returns a profile that stores nothing, as for a visitor to a server.
func Guest() *Profile {
	return &Profile{Settings: &Settings{Settings: saves.DefaultSettings()}}
}

// Warn adds err to the warnings, unless it is nil.
func (p *Profile) Warn(err error) {
	if err != nil {
		p.Warnings = append(p.Warnings, err)
	}
}
