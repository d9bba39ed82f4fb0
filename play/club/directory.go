package club

import "slices"

// directory finds and counts rooms, so that no request has to go through them all.
type directory struct {
	rooms    map[Code]*room
	byPlayer map[identity][]*room
	// attended have visitors. offered are correspondence challenges, which the
	// lobby lists even while they have none.
	attended, offered map[*room]bool
	// These count the games that are not finished.
	unfinished int
	byOrigin   map[Origin]int
}

func newDirectory() directory {
	return directory{
		rooms: map[Code]*room{}, byPlayer: map[identity][]*room{},
		attended: map[*room]bool{}, offered: map[*room]bool{}, byOrigin: map[Origin]int{},
	}
}

func (d *directory) has(r *room) bool { return d.rooms[r.Code] == r }

func (d *directory) add(r *room) {
	d.rooms[r.Code] = r
	for _, p := range r.Places {
		if p.Holder != "" {
			d.byPlayer[p.Holder] = append(d.byPlayer[p.Holder], r)
		}
	}
	if r.Open && r.Days > 0 && !r.started() {
		d.offered[r] = true
	}
	d.tally(r, +1)
}

func (d *directory) remove(r *room) {
	delete(d.rooms, r.Code)
	delete(d.offered, r)
	for _, p := range r.Places {
		d.byPlayer[p.Holder] = slices.DeleteFunc(d.byPlayer[p.Holder], func(other *room) bool { return other == r })
		if len(d.byPlayer[p.Holder]) == 0 {
			delete(d.byPlayer, p.Holder)
		}
	}
	d.tally(r, -1)
}

// change makes an edit to a room's places, or to whether it is finished.
func (d *directory) change(r *room, edit func()) {
	if d.has(r) {
		d.remove(r)
		defer d.add(r)
	}
	edit()
}

func (d *directory) tally(r *room, n int) {
	if r.Finished {
		return
	}
	d.unfinished += n
	if d.byOrigin[r.origin] += n; d.byOrigin[r.origin] == 0 {
		delete(d.byOrigin, r.origin)
	}
}
