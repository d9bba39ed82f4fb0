package club

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"errant/ai/rating"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

const ledgerFormat = 1

// A result is one line of the ledger's file: a finished game between two people.
type result struct {
	Format  int      `json:"format"`
	Room    string   `json:"room"`
	Round   int      `json:"round"`
	Variant string   `json:"variant"`
	Players [2]place `json:"players"` // by colour
	// Score is White's: 1, 0.5 or 0.
	Score float64 `json:"score"`
}

func resultOf(t ticket, round int, end rules.Result) result {
	score := map[rules.Result]float64{rules.WhiteWins: 1, rules.Draw: 0.5}[end]
	return result{ledgerFormat, t.ID, round, t.Variant.String(), t.byColor(round), score}
}

// Score counts one player's games.
type Score struct{ Won, Drawn, Lost int }

func (s *Score) add(points float64) {
	switch points {
	case 1:
		s.Won++
	case 0:
		s.Lost++
	default:
		s.Drawn++
	}
}

// Games is how many there were.
func (s Score) Games() int { return s.Won + s.Drawn + s.Lost }

func (s Score) String() string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", s.Won, s.Drawn, s.Lost)
}

// firstRating is Glickman's for a newcomer.
var firstRating = rating.Rating{Value: 1500, Deviation: 350}

type rated struct {
	rating.Rating
	Score
}

// ledger holds the ratings and the scores between players. Its file is the list
// of results, from which they are worked out at each start. It is only appended
// to, so a result costs the same however many there are, and outlasts its game.
type ledger struct {
	path string
	log  *slog.Logger

	mu      sync.Mutex // never held while waiting for the file
	counted map[gameKey]bool
	names   map[identity]string // as of each player's last game
	scores  map[identity]map[identity]Score
	ratings map[rules.Variant]map[identity]rated
	torn    bool // the file may not end with a whole line
}

type gameKey struct {
	room  string
	round int
}

func newLedger(path string, log *slog.Logger) *ledger {
	return &ledger{
		path: path, log: log, counted: map[gameKey]bool{}, names: map[identity]string{},
		scores: map[identity]map[identity]Score{}, ratings: map[rules.Variant]map[identity]rated{},
	}
}

func openLedger(dir string, log *slog.Logger) (*ledger, error) {
	l := newLedger(filepath.Join(dir, "results.jsonl"), log)
	data, err := os.ReadFile(l.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := l.read(data); err != nil {
		return nil, fmt.Errorf("%s: %w", l.path, err)
	}
	return l, nil
}

func (l *ledger) read(data []byte) error {
	number := 0
	for line := range bytes.Lines(data) {
		number++
		l.torn = !bytes.HasSuffix(line, []byte("\n"))
		var r result
		err := json.Unmarshal(line, &r)
		if r.Format > ledgerFormat {
			return saves.ErrNewerFormat
		}
		if err = cmp.Or(err, r.check()); err == nil {
			l.count(r)
		} else if len(bytes.TrimSpace(line)) > 0 {
			l.log.Warn("result skipped", "file", l.path, "line", number, "error", err)
		}
	}
	return nil
}

func (r result) check() error {
	if white, black := r.Players[rules.White].Holder, r.Players[rules.Black].Holder; white == "" || black == "" || white == black {
		return errors.New("it is not between two people")
	}
	if r.Score != 0 && r.Score != 0.5 && r.Score != 1 {
		return errors.New("no game has that score")
	}
	_, err := rules.ParseVariant(r.Variant)
	return err
}

// enter counts a result, unless it has been, and returns once it is on the disk.
func (l *ledger) enter(r result) {
	l.mu.Lock()
	isNew, torn := l.count(r), l.torn
	l.torn = torn && !isNew
	l.mu.Unlock()
	if !isNew {
		return
	}
	if err := l.append(r, torn); err != nil {
		l.log.Warn("result not saved", "game", r.Room, "error", err)
		l.mu.Lock()
		defer l.mu.Unlock()
		l.torn = true
	}
}

func (l *ledger) append(r result, onFreshLine bool) error {
	var line bytes.Buffer
	if onFreshLine {
		line.WriteByte('\n')
	}
	if err := json.NewEncoder(&line).Encode(r); err != nil {
		return err
	}
	file, err := os.OpenFile(l.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(line.Bytes())
	return errors.Join(err, file.Sync(), file.Close())
}

// count reports false for a game that it has seen. Only games between two keys
// are rated, since anyone without one is someone new at each connection.
func (l *ledger) count(r result) bool {
	key := gameKey{r.Room, r.Round}
	if l.counted[key] {
		return false
	}
	l.counted[key] = true
	variant, _ := rules.ParseVariant(r.Variant) // it has been checked
	ratings := inner(l.ratings, variant.Game())
	ids := [2]identity{r.Players[rules.White].Holder, r.Players[rules.Black].Holder}
	newcomer := rated{Rating: firstRating}
	before := [2]rated{cmp.Or(ratings[ids[0]], newcomer), cmp.Or(ratings[ids[1]], newcomer)}
	for side, points := range [2]float64{r.Score, 1 - r.Score} {
		me, opponent := ids[side], ids[1-side]
		l.names[me] = text.Name(r.Players[side].Name)
		score := l.scores[me][opponent]
		score.add(points)
		inner(l.scores, me)[opponent] = score
		if me.isKey() && opponent.isKey() {
			after := rated{before[side].Against(before[1-side].Rating, points), before[side].Score}
			after.add(points)
			ratings[me] = after
		}
	}
	return true
}

// inner returns the map under a key, which it makes if need be.
func inner[K, L comparable, V any](outer map[K]map[L]V, key K) map[L]V {
	if outer[key] == nil {
		outer[key] = map[L]V{}
	}
	return outer[key]
}

func (l *ledger) score(me, opponent identity) Score {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.scores[me][opponent]
}
