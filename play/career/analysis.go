package career

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"errant/play/profile"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
	"errant/saves/safefile"
)

// An AnalysisLog records which rated games were analysed while they were running,
// which makes them unrated. It keeps an empty file for each, and does not touch the
// game's own file, because another running copy may be playing that game.
//
// [AnalysisLog.Add] is not safe for concurrent use.
type AnalysisLog struct {
	dir   string       // empty where nothing is stored
	games *saves.Store // the library

	// running caches the library's rated, unfinished games. It is valid while the
	// folder's modification time is folderTime.
	running    []runningGame
	folderTime time.Time
}

// A runningGame is a rated game in the library that has not ended.
type runningGame struct {
	id       string
	position string // the key of its current position
}

// NewAnalysisLog returns a user's log.
func NewAnalysisLog(user *profile.Profile) *AnalysisLog {
	return &AnalysisLog{dir: user.AnalysedDir, games: user.Games}
}

// Add must be called before the computer's opinion of a game's last position is
// shown. The game is record's own, or a variation of it. If that helps with a rated
// game that is running, Add makes it unrated, and returns a notice for the player.
// Otherwise it returns "".
//
// A running game is recognised by its id. A record with no id, such as a pasted FEN
// or moves typed again, is recognised by the running game's current position.
func (l *AnalysisLog) Add(record *saves.Record, game *rules.Game) (notice string) {
	if l.dir == "" || l.games == nil || record.Game.Outcome().Over() {
		return ""
	}
	id := terms.Of(record).ID
	var positions []string
	if id == "" && !game.Variant().Hidden() { // unrelated games look alike while their ghosts are hidden
		positions = positionsNearEnd(game)
	}
	for _, running := range l.runningGames() {
		isAnalysed := running.id == id || slices.Contains(positions, running.position)
		if !isAnalysed || l.has(running.id) {
			continue
		}
		if err := safefile.Write(l.path(running.id), nil); err != nil {
			return fmt.Sprintf("This is a rated game that you are still playing, and its analysis could not be noted: %v.", err)
		}
		notice = "You are still playing this game, so analysing it has made it unrated."
	}
	return notice
}

// positionsNearEnd returns the keys of the positions that an analysis of game helps
// with: its last few, and its first if that was set up. The rest are left out, since
// unrelated games share their openings.
func positionsNearEnd(game *rules.Game) []string {
	const actionsBack = 4
	var keys []string
	if game.Start() != game.Variant().Start() {
		keys = append(keys, positionKey(game.ViewAt(0, rules.Public)))
	}
	for i := max(game.Len()-actionsBack, 1); i <= game.Len(); i++ {
		keys = append(keys, positionKey(game.ViewAt(i, rules.Public)))
	}
	return keys
}

// positionKey is the variant, the pieces and the side to move. It leaves out castling
// and en passant, which a position from the board editor may have wrong.
func positionKey(view *rules.View) string {
	fen := strings.Fields(view.Setup().FEN())
	return fmt.Sprintln(view.Variant().Game(), fen[0], fen[1])
}

// runningGames scans the library, unless no game has been saved since the last scan.
func (l *AnalysisLog) runningGames() []runningGame {
	// Some file systems keep times to two seconds, so a time as recent as that may
	// not change with the next save.
	const timeResolution = 2 * time.Second
	folder, err := os.Stat(l.games.Dir())
	if err != nil {
		return nil
	}
	if folder.ModTime().Equal(l.folderTime) {
		return l.running
	}
	l.running = nil
	for stored, err := range l.games.Scan(saves.Listing.MayBeUnfinished) {
		record, err := saves.AsReferee(stored.Record, err) // for its id; no hidden move is used
		if err == nil && terms.IsStillRated(record) {
			position := positionKey(record.Game.View(rules.Public))
			l.running = append(l.running, runningGame{id: terms.Of(record).ID, position: position})
		}
	}
	if time.Since(folder.ModTime()) > timeResolution {
		l.folderTime = folder.ModTime()
	}
	return l.running
}

// path hashes the id, which comes from a tag and so may be any text.
func (l *AnalysisLog) path(id string) string {
	hash := sha256.Sum256([]byte(id))
	return filepath.Join(l.dir, fmt.Sprintf("%x", hash[:8]))
}

// has reports whether the game with this id has been analysed.
func (l *AnalysisLog) has(id string) bool {
	if l.dir == "" {
		return false
	}
	_, err := os.Stat(l.path(id))
	return err == nil
}

func (l *AnalysisLog) forget(id string) {
	if l.has(id) {
		_ = os.Remove(l.path(id)) // a file that is left behind does no harm
	}
}
