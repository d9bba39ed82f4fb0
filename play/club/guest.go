package club

import (
	"database/sql"
	"errors"
	"maps"
	"slices"
)

// Guest is one connection to the club.
type Guest struct {
	// Set these three before the guest makes a request.

	// Address is the server's, for the ssh commands that the guest is shown.
	Address Address
	// Headless is set for a guest who only runs a command, and so never counts as present.
	Headless bool
	// Authorized is set if the host has listed the guest's key.
	Authorized bool

	// Welcome is a sentence to show once, if the guest has not got the name that they
	// logged in with, or their key has just been added to a member's.
	Welcome string

	club   *Club
	key    keyID // empty for a guest who has proved none
	origin Origin
	// keyRemoved is closed if the guest has a screen when their key is taken from its member.
	keyRemoved chan struct{}

	// The rest is guarded by the club's lock.
	name       string
	player     playerID
	rejoinCode Code // empty for a guest who is known by a key
	rejoined   bool
	visits     map[*Visit]bool
	lastVisit  *Visit       // the latest in which the guest had a seat
	alerts     changeSignal // of the guest's [Alerts]
}

// Enter admits a guest. A new key becomes a member. A guest who has proved no public
// key is given a rejoin code to be known by instead. The caller must Leave.
func (c *Club) Enter(name string, publicKey []byte, origin Origin) (*Guest, error) {
	g := &Guest{club: c, name: cleanName(name), origin: origin, visits: map[*Visit]bool{}, keyRemoved: make(chan struct{})}
	if publicKey != nil {
		g.key = keyOf(publicKey)
		return g, g.signIn()
	}
	g.rejoinCode = randomCode(rejoinCodeLength)
	g.player = playerWithRejoinCode(g.rejoinCode)
	var err error
	g.name, err = nameWithoutKey(c.db.reader, g.name)
	return g, c.readError(err)
}

// Leave ends all the guest's visits, and their presence.
func (g *Guest) Leave() {
	g.club.mu.Lock()
	visits := slices.Collect(maps.Keys(g.visits))
	g.club.removeScreen(g)
	g.club.mu.Unlock()
	for _, visit := range visits {
		visit.Leave()
	}
}

// Name returns the guest's name, safe to print.
func (g *Guest) Name() string {
	g.club.mu.Lock()
	defer g.club.mu.Unlock()
	return g.name
}

func (g *Guest) setName(name string) {
	g.club.mu.Lock()
	defer g.club.mu.Unlock()
	g.name = name
}

// IsMember reports whether the guest is known by a key.
func (g *Guest) IsMember() bool { return g.playerID().isMember() }

func (g *Guest) playerID() playerID {
	g.club.mu.Lock()
	defer g.club.mu.Unlock()
	return g.player
}

// RejoinCode returns the code that leads back to the guest's seats, or false if a key does.
func (g *Guest) RejoinCode() (Code, bool) {
	g.club.mu.Lock()
	defer g.club.mu.Unlock()
	return g.rejoinCode, g.rejoinCode != ""
}

// Rejoined reports whether the guest has come back by typing a rejoin code.
func (g *Guest) Rejoined() bool {
	g.club.mu.Lock()
	defer g.club.mu.Unlock()
	return g.rejoined
}

// LastGame returns the game in which this connection last had a seat, as it was
// when its room was last open.
func (g *Guest) LastGame() (Summary, bool) {
	g.club.mu.Lock()
	visit := g.lastVisit
	g.club.mu.Unlock()
	if visit == nil {
		return Summary{}, false
	}
	status := visit.Status()
	return status.Summary, !status.Withdrawn
}

// seatIn returns the number of the guest's seat in a room, or noSeat.
func (g *Guest) seatIn(r *room) int { return r.seatOf(g.playerID()) }

// belongsIn reports whether the guest has a seat in a room, or is challenged to take one.
func (g *Guest) belongsIn(r *room) bool { return g.seatIn(r) != noSeat || r.invited.id == g.playerID() }

func (g *Guest) mayEnter(r *room) bool { return !r.private || g.belongsIn(r) }

// Join enters the game that a code names: in the guest's own seat, else in a
// free one, else to watch. A rejoin code makes the guest that code's player,
// and leads to their latest game.
func (g *Guest) Join(code string) (*Visit, error) {
	r, err := g.findRoom(code)
	if err != nil {
		return nil, err
	}
	r, err = g.takeFreeSeat(r)
	if err != nil {
		return nil, err
	}
	visit, err := g.visit(r, g.seatIn(r))
	if err != nil {
		return nil, err
	}
	visit.wantedSeat = true
	return visit, nil
}

// Accept takes the free seat of the challenge that a code names, without entering
// its room. Accepting twice is harmless.
func (g *Guest) Accept(code string) (Summary, error) {
	r, err := g.findRoom(code)
	if err != nil {
		return Summary{}, err
	}
	r, err = g.takeFreeSeat(r)
	switch {
	case err != nil:
		return Summary{}, err
	case !r.started():
		return Summary{}, errOwnChallenge
	case g.seatIn(r) == noSeat:
		return Summary{}, errTaken
	}
	return g.club.summarise(r, g.seatIn(r)), nil
}

// Return is Join for a guest who does not want a free seat: a stranger only watches.
func (g *Guest) Return(code string) (*Visit, error) {
	r, err := g.findRoom(code)
	if err != nil {
		return nil, err
	}
	return g.visit(r, g.seatIn(r))
}

// Watch is Join for a guest who wants no seat, not even their own.
func (g *Guest) Watch(code string) (*Visit, error) {
	r, err := g.findRoom(code)
	if err != nil {
		return nil, err
	}
	if !r.started() {
		return nil, errNotStarted
	}
	return g.visit(r, noSeat)
}

// Choose is Join for a game from the guest's [Listing].
func (g *Guest) Choose(game Summary) (*Visit, error) {
	r, err := loadRoom(g.club.db.reader, game.id)
	if err != nil {
		return nil, g.club.readError(err)
	}
	r, err = g.takeFreeSeat(r)
	if err != nil {
		return nil, err
	}
	seat := g.seatIn(r)
	if !game.Started && seat == noSeat {
		return nil, errGone // Someone else has accepted the challenge.
	}
	return g.visit(r, seat)
}

// findRoom returns the room that a typed code names. A rejoin code also makes the
// guest that code's player. Wrong codes are limited, but a player always finds
// their own games.
func (g *Guest) findRoom(typed string) (*room, error) {
	c := g.club
	code, err := parseCode(typed)
	if err != nil {
		return nil, err
	}
	r, err := lookUpCode(c.db.reader, code)
	if err != nil {
		return nil, c.readError(err)
	}
	if r != nil && g.belongsIn(r) {
		return r, nil
	}

	player := g.playerID()
	known, err := queryValue[bool](c.db.reader, "SELECT EXISTS (SELECT 1 FROM seats WHERE player = ?)", player)
	if err != nil {
		return nil, c.readError(err)
	}
	err = c.guesses.check(guessBudgets(player, g.origin, g.Authorized, known), r != nil)
	if errors.Is(err, errWrongCode) {
		c.log.Warn("wrong code", "name", g.Name(), "from", g.origin)
	}
	if err != nil {
		return nil, err
	}
	if len(code) == rejoinCodeLength {
		g.rejoin(code)
	}
	return r, nil
}

// lookUpCode returns the room with a game's code, or the latest room of the player
// with a rejoin code. It returns nil if there is none.
func lookUpCode(q *querier, code Code) (*room, error) {
	if len(code) == rejoinCodeLength {
		rooms, err := roomsOfPlayer(q, playerWithRejoinCode(code), 1)
		if len(rooms) == 0 {
			return nil, err
		}
		return rooms[0], nil
	}
	r, err := queryOne(q, scanRoom, selectRooms+"WHERE code = ?", code)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return r, err
}

// rejoin makes the guest the player with a rejoin code.
func (g *Guest) rejoin(code Code) {
	g.club.mu.Lock()
	defer g.club.mu.Unlock()
	hadScreen := g.club.removeScreen(g)
	g.player = playerWithRejoinCode(code)
	if hadScreen {
		g.club.addScreen(g)
	}
	g.rejoinCode = code
	g.rejoined = true
}
