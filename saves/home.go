package saves

import (
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// ConfigDir returns the folder of the settings and the user's themes:
// $ERRANT_HOME, or else the system's usual place. It may not exist yet.
func ConfigDir() string { return homeOr(xdg.ConfigHome) }

// DataDir returns the folder of the games and the puzzle progress:
// $ERRANT_HOME, or else the system's usual place. It may not exist yet.
func DataDir() string { return homeOr(xdg.DataHome) }

// StudiesDir returns the folder of the user's studies.
func StudiesDir() string { return filepath.Join(DataDir(), "studies") }

// homeOr returns $ERRANT_HOME, or else errant's folder within one of the system's.
func homeOr(systemDir string) string {
	if home := os.Getenv("ERRANT_HOME"); home != "" {
		return home
	}
	return filepath.Join(systemDir, "errant")
}
