package club

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// storeMembers makes a member of each key in the imported rooms and results. Anyone could
// take any name then, so a name goes to the key that used it first. The others get a
// number after theirs, and keep their games and ratings.
func (im *importer) storeMembers() error {
	uses := im.usesOfNames()
	named := map[playerID]bool{}
	for _, use := range uses {
		free, err := mayTake(im.tx, use.id, use.name)
		if err != nil {
			return err
		}
		if free {
			named[use.id] = true
			if err := storeName(im.tx, use); err != nil { // A later name replaces an earlier one.
				return err
			}
		}
	}
	for _, use := range uses {
		if !named[use.id] {
			named[use.id] = true
			if err := im.storeNumberedName(use); err != nil {
				return err
			}
		}
		if err := im.tx.exec("INSERT OR IGNORE INTO keys VALUES (?1, ?1)", use.id); err != nil {
			return err
		}
	}
	for _, imported := range im.rooms {
		if err := im.renameSeats(imported.room); err != nil {
			return err
		}
	}
	return nil
}

// usesOfNames returns the keys in all seats and results with their names, the earliest first.
func (im *importer) usesOfNames() []member {
	seats := map[string][]seat{} // by room
	age := map[string]int{}      // how many results there have been since a room's first, that one included
	for i, line := range im.results {
		age[line.roomName] = max(age[line.roomName], len(im.results)-i)
		seats[line.roomName] = append(seats[line.roomName], line.seats[:]...)
	}
	// A room's name starts with the day on which it was made. Within a day, the only signs of
	// age are the order of the results and the time of last use.
	dayOf := func(name string) string { return name[:min(len(name), len(time.DateOnly))] }
	earlierFirst := func(a, b string) int {
		return cmp.Or(
			cmp.Compare(dayOf(a), dayOf(b)),
			cmp.Compare(age[b], age[a]),
			im.rooms[a].room.changedAt.Compare(im.rooms[b].room.changedAt),
			cmp.Compare(a, b),
		)
	}
	var uses []member
	for _, name := range slices.SortedFunc(maps.Keys(im.rooms), earlierFirst) {
		for _, s := range append(seats[name], im.rooms[name].room.seats[:]...) {
			if s.player.isMember() {
				uses = append(uses, member{id: s.player, name: cleanName(s.name)})
			}
		}
	}
	return uses
}

func (im *importer) storeNumberedName(use member) error {
	name, err := freeName(im.tx, use.id, use.name)
	if err != nil {
		return err
	}
	im.log.Info("a name was shared, so one player gets another", "shared", use.name, "name", name)
	return storeName(im.tx, member{id: use.id, name: name})
}

// renameSeats changes the names in a room that now belong to other members.
func (im *importer) renameSeats(r *room) error {
	for number, s := range r.seats {
		free, err := mayTake(im.tx, s.player, s.name)
		if err != nil {
			return err
		}
		if free || s.player == "" {
			continue
		}
		name := withSuffix(s.name, withoutKey)
		if s.player.isMember() {
			name, err = queryValue[string](im.tx, "SELECT name FROM players WHERE player = ?", s.player)
			if err != nil {
				return err
			}
		}
		if err := im.tx.exec("UPDATE seats SET name = ? WHERE room_id = ? AND number = ?", name, r.id, number); err != nil {
			return err
		}
	}
	return nil
}
