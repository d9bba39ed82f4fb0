package club

import (
	"cmp"
	"slices"
	"sync"
)

// recentGamesListed is how many games that nobody has open can be watched from the
// lobby. They are those without a running clock that changed last.
const recentGamesListed = 200

// whereListedByCorrespondence selects the challenges that the lobby offers even
// while their creators are away. Left to itself, SQLite would scan all challenges.
const whereListedByCorrespondence = `
	WHERE id IN (SELECT id FROM rooms INDEXED BY listed_challenges WHERE state = 'challenge' AND listed AND days > 0)`

// Listing is what the lobby offers to a guest.
type Listing struct {
	// Mine is as from [Guest.Games].
	Mine []Summary
	// Challenges is the games that the guest can accept now, the newest first.
	Challenges []Summary
	// Playing is the games that the guest can watch, the newest first.
	Playing []Summary
	// Tournaments counts those that have not ended, and MembersHere those who have a screen open.
	Tournaments, MembersHere int
	Change                   Change
}

// Listing returns what the lobby offers now. Its Change is set even with an error.
func (g *Guest) Listing() (Listing, error) {
	c := g.club
	listing := Listing{Change: c.nextChange()}
	public, err := c.publicRooms(listing.Change)
	if err != nil {
		return listing, c.readError(err)
	}
	player := g.playerID()
	listing.Playing = make([]Summary, 0, len(public))
	for _, r := range public {
		switch {
		case r.seatOf(player) != noSeat:
			continue
		case r.started():
			listing.Playing = append(listing.Playing, c.summarise(r, noSeat))
		default:
			listing.Challenges = append(listing.Challenges, c.summarise(r, noSeat))
		}
	}
	listing.MembersHere = len(c.membersHere())
	listing.Tournaments, err = queryValue[int](c.db.reader, countUnendedTournaments)
	if err != nil {
		return listing, c.readError(err)
	}
	listing.Mine, err = g.Games()
	return listing, err
}

// A lobbyCache lets all the guests in the lobby share one query after each change.
type lobbyCache struct {
	mu         sync.Mutex
	validUntil Change
	rooms      []*room
}

// publicRooms returns the rooms that anyone may accept or watch, as they are until
// the given change. The newest comes first, so that no move reorders the list.
func (c *Club) publicRooms(next Change) ([]*room, error) {
	c.lobby.mu.Lock()
	defer c.lobby.mu.Unlock()
	if c.lobby.validUntil == next {
		return c.lobby.rooms, nil
	}
	challenges, err := queryAll(c.db.reader, scanRoom, selectRooms+whereListedByCorrespondence)
	if err != nil {
		return nil, err
	}
	recent, err := queryAll(c.db.reader, scanRoom, selectRooms+`
		WHERE state = 'playing' AND private = 0 AND clock = '' AND s0.level = 0 AND s1.level = 0
		ORDER BY changed_at DESC LIMIT ?`, recentGamesListed)
	if err != nil {
		return nil, err
	}
	rooms := slices.Concat(c.publicRoomsOnScreen(), challenges, recent)
	slices.SortFunc(rooms, func(a, b *room) int { return cmp.Compare(b.id, a.id) })
	c.lobby.rooms = slices.CompactFunc(rooms, func(a, b *room) bool { return a.id == b.id })
	c.lobby.validUntil = next
	return c.lobby.rooms, nil
}

// publicRoomsOnScreen returns the listed challenges and the public games that a player has open.
func (c *Club) publicRoomsOnScreen() []*room {
	c.mu.Lock()
	defer c.mu.Unlock()
	var rooms []*room
	for _, o := range c.openRooms {
		r := o.stored
		onScreen := o.present != [2]int{} && !o.deleted
		public := r.state == stateChallenge && r.listed || r.state == statePlaying && !r.private
		if onScreen && public {
			rooms = append(rooms, r)
		}
	}
	return rooms
}

// Games returns the guest's own games and the challenges to them: first those that wait
// for the guest, by their deadlines, then the other unfinished ones, and last the finished.
func (g *Guest) Games() ([]Summary, error) {
	c := g.club
	player := g.playerID()
	rooms, err := roomsOfPlayer(c.db.reader, player, noLimit)
	if err != nil {
		return nil, c.readError(err)
	}
	challenges, err := challengesTo(c.db.reader, player)
	if err != nil {
		return nil, c.readError(err)
	}
	scores, err := loadScores(c.db.reader, player)
	if err != nil {
		return nil, c.readError(err)
	}
	var games []Summary
	for _, r := range rooms {
		seat := r.seatOf(player)
		game := c.summarise(r, seat)
		game.Score = scores[r.seats[1-seat].player]
		games = append(games, game)
	}
	for _, r := range challenges {
		game := c.summariseFor(r, player)
		game.Score = scores[r.seats[1-r.freeSeat()].player]
		games = append(games, game)
	}
	slices.SortStableFunc(games, moreUrgentFirst)
	return games, nil
}

func moreUrgentFirst(a, b Summary) int {
	if !a.NeedsGuest() || !b.NeedsGuest() {
		return trueFirst(a.NeedsGuest(), b.NeedsGuest())
	}
	return cmp.Or(
		trueFirst(a.YourMove, b.YourMove),
		trueFirst(a.Days > 0, b.Days > 0),
		a.Deadline.Compare(b.Deadline),
	)
}

// trueFirst compares two booleans for a sort that puts true before false.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}
