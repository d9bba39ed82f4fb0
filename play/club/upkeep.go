package club

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"errant/saves/jsonfile"
	"errant/saves/safefile"
)

// How long a room may stand idle.
const (
	challengeLife      = day
	slowChallengeLife  = 14 * day // of a correspondence game
	finishedLife       = 30 * day // unless Limits.Keep says
	adjournedWhileFull = 7 * day
)

// startUpkeep starts the hall's one goroutine, which does all that no guest asks for.
func (h *Hall) startUpkeep() {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	h.stopUpkeep = func() {
		cancel()
		running.Wait()
	}
	period := h.limits.Beat
	if h.limits.Keep > 0 {
		period = min(period, max(h.limits.Keep, time.Second))
	}
	running.Go(func() {
		beats := time.NewTicker(period)
		defer beats.Stop()
		for pruned := (time.Time{}); ctx.Err() == nil; {
			h.beat(ctx)
			if keep := h.limits.Keep; keep > 0 && time.Since(pruned) >= min(keep, time.Hour) {
				pruned = time.Now()
				h.prune(ctx)
			}
			select {
			case <-beats.C:
			case <-ctx.Done():
			}
		}
	})
}

// beat ends the games whose deadlines have passed unattended, and notes the time
// if any deadline depends on it.
func (h *Hall) beat(ctx context.Context) {
	var overdue []*room
	counting, now := false, time.Now()
	h.mu.Lock()
	expired := h.expire(false)
	for _, r := range h.rooms {
		if deadline := r.deadline(); !deadline.IsZero() && !r.damaged {
			if counting = true; !now.Before(deadline) {
				overdue = append(overdue, r)
			}
		}
	}
	h.mu.Unlock()

	if counting {
		h.writeUptime()
	}
	for _, r := range expired {
		r.save() // Its games cannot be pruned while it has a file.
	}
	for _, r := range overdue {
		if ctx.Err() == nil {
			r.settle()
		}
	}
}

// expire forgets the rooms that have stood idle for too long, and returns them.
// Their games stay on disk. One with a game to finish goes only for the space,
// and never if a deadline will end it.
func (h *Hall) expire(forSpace bool) (expired []*room) {
	now := time.Now()
	for _, r := range h.rooms {
		var life time.Duration
		switch {
		case r.visitors > 0:
			continue
		case r.Finished:
			life = cmp.Or(h.limits.Keep, finishedLife)
		case !r.started() && r.Days > 0:
			life = slowChallengeLife
		case !r.started():
			life = challengeLife
		case forSpace && r.Days == 0:
			life = adjournedWhileFull
		default:
			continue
		}
		if now.Sub(r.LastUsed) > life {
			h.forget(r)
			expired = append(expired, r)
		}
	}
	return expired
}

// gameFile matches the name of a room's game or chat, and captures the room's ID.
var gameFile = regexp.MustCompile(`^(\d{4}-\d\d-\d\d-[a-z-]+-[0-9a-z]{10})(?:(?:-\d+)?\.pgn|\.chat\.json)$`)

// prune deletes the files of each room that is no more, if its games are all
// finished and older than Limits.Keep. What cannot be read is left alone.
func (h *Hall) prune(ctx context.Context) {
	dir := filepath.Join(h.folder.dir, "games")
	entries, _ := os.ReadDir(dir) // there may have been no game yet
	byRoom := map[string][]string{}
	for _, entry := range entries {
		if match := gameFile.FindStringSubmatch(entry.Name()); match != nil {
			byRoom[match[1]] = append(byRoom[match[1]], filepath.Join(dir, entry.Name()))
		}
	}
	for id, paths := range byRoom {
		if _, err := os.Stat(h.folder.ticketPath(id)); ctx.Err() != nil || !errors.Is(err, fs.ErrNotExist) || !h.outlived(paths) {
			continue
		}
		var err error
		for _, path := range paths {
			err = errors.Join(err, os.Remove(path))
		}
		if err != nil {
			h.log.Warn("game not deleted", "game", id, "error", err)
		} else {
			h.log.Info("game deleted", "game", id)
		}
	}
}

func (h *Hall) outlived(paths []string) bool {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || time.Since(info.ModTime()) < h.limits.Keep {
			return false
		}
		if filepath.Ext(path) != ".pgn" {
			continue
		}
		if record, err := readGame(path); err != nil || !record.Game.Outcome().Over() {
			return false
		}
	}
	return true
}

// uptime is how long the server has run in all, as of the last beat that mattered.
type uptime struct {
	Version int           `json:"version"`
	Total   time.Duration `json:"total_ns"`
}

// longestUptime keeps sums of times from overflowing.
const longestUptime = 100 * 365 * day

var uptimeFormat = jsonfile.Format[uptime]{
	Version: 1,
	New:     func() *uptime { return &uptime{Version: 1} },
	Check: func(u *uptime) error {
		if u.Total < 0 || u.Total > longestUptime {
			return errors.New("no server runs for so long")
		}
		return nil
	},
}

func (h *Hall) uptimePath() string { return filepath.Join(h.folder.dir, "uptime.json") }

// readUptime gets over a damaged file: the rooms then give an earlier time, which
// can only put deadlines off.
func (h *Hall) readUptime() (time.Duration, error) {
	data, err := safefile.Read(h.uptimePath())
	if err != nil {
		return 0, err
	}
	stored, err := uptimeFormat.Decode(data)
	switch {
	case errors.Is(err, jsonfile.ErrNewerFormat):
		return 0, fmt.Errorf("%s: %w", h.uptimePath(), err)
	case err != nil:
		h.log.Warn("uptime not read, so deadlines may be later than they were", "error", err)
		return 0, nil
	}
	return stored.Total, nil
}

func (h *Hall) writeUptime() {
	data, err := uptimeFormat.Encode(&uptime{uptimeFormat.Version, time.Since(h.epoch)})
	if err == nil {
		err = h.folder.write(h.uptimePath(), data)
	}
	if err != nil {
		h.log.Warn("uptime not saved", "error", err)
	}
}
