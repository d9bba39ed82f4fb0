package club

import (
	"os"
	"slices"
	"time"
)

// countBacklog enters the results of rooms that were stored before there was a
// ledger, in the order of their ends. Each room is then stored anew, so that this
// is done once, and a result that the host strikes out stays so.
func (h *Hall) countBacklog(rooms []*room) {
	type dated struct {
		result
		ended time.Time
	}
	var results []dated
	for _, r := range rooms {
		for round := range h.folder.rounds(r.ID) {
			record, err := h.folder.readGame(r.ID, round)
			if err != nil {
				h.log.Warn("game not counted", "game", r.ID, "error", err)
				continue
			}
			if file, err := os.Stat(h.folder.gamePath(r.ID, round)); err == nil && record.Game.Outcome().Over() {
				results = append(results, dated{resultOf(r.ticket, round, record.Game.Outcome().Result), file.ModTime()})
			}
		}
	}
	slices.SortStableFunc(results, func(a, b dated) int { return a.ended.Compare(b.ended) })
	for _, next := range results {
		h.ledger.enter(next.result)
	}
	inParallel(len(rooms), func(i int) {
		rooms[i].unsaved = true // nothing else runs yet
		rooms[i].save()
	})
}
