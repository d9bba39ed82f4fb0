package club

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"errant/play/matchup"
	"errant/rules/text"
	"errant/saves"
)

var (
	errWrongCode    = errors.New("no game has that code")
	errTooManyWrong = fmt.Errorf("too many wrong codes; please wait %d seconds", guessInterval/time.Second)
	errGone         = errors.New("that game is no longer on offer")
	errNotStarted   = errors.New("that game has not started yet")
	errUnfinished   = errors.New("that game is not over yet")
	errFull         = errors.New("the server has as many games as it can hold; please try again later")
	errTooManyGames = errors.New("you have too many unfinished games; please finish or withdraw one first")
	errManyOffered  = errors.New("the lobby has as many challenges as it can list; invite a friend by code, or please try again later")
	errOwnChallenge = errors.New("that is your own challenge: give the code to your opponent")
	errTaken        = errors.New("someone else has accepted that challenge")
	errClosed       = errors.New("the server is stopping")
)

// Guest is one connection to the hall.
type Guest struct {
	// Address is for the commands that the guest is given. Set it before the screens start.
	Address Address
	// Brief is set for a guest who only runs a command, and so never counts as present.
	Brief bool

	hall   *Hall
	name   string
	origin Origin

	// The rest is guarded by the hall's lock.
	id       identity
	rejoin   Code // empty for a guest who is known by a key
	rejoined bool
	visits   map[*Visit]bool
	last     *room // where the guest last had a seat
}

// Enter admits a guest. One who has proved no public key is given a rejoin code
// to be known by instead. The caller must Leave.
func (h *Hall) Enter(name string, publicKey []byte, origin Origin) *Guest {
	g := &Guest{hall: h, name: cmp.Or(text.Name(name), "Guest"), origin: origin, visits: map[*Visit]bool{}}
	if publicKey != nil {
		g.id = identityOf("key", publicKey)
	} else {
		g.rejoin = newCode(rejoinCodeLength)
		g.id = identityOf("code", []byte(g.rejoin))
	}
	return g
}

// Leave ends all the guest's visits.
func (g *Guest) Leave() {
	g.hall.mu.Lock()
	visits := slices.Collect(maps.Keys(g.visits))
	g.hall.mu.Unlock()
	for _, visit := range visits {
		visit.Leave()
	}
}

// Name returns the guest's name, safe to print.
func (g *Guest) Name() string { return g.name }

// RejoinCode returns the code that leads back to the guest's seats, or false if a key does.
func (g *Guest) RejoinCode() (Code, bool) {
	g.hall.mu.Lock()
	defer g.hall.mu.Unlock()
	return g.rejoin, g.rejoin != ""
}

// Rejoined reports whether the guest has come back by typing a rejoin code.
func (g *Guest) Rejoined() bool {
	g.hall.mu.Lock()
	defer g.hall.mu.Unlock()
	return g.rejoined
}

// LastGame returns the game in which this connection last had a seat.
func (g *Guest) LastGame() (Summary, bool) {
	g.hall.mu.Lock()
	defer g.hall.mu.Unlock()
	if g.last == nil || !g.hall.has(g.last) {
		return Summary{}, false
	}
	return g.summarise(g.last), true
}

// Create opens a room and seats the guest in it.
func (g *Guest) Create(terms matchup.Choices) (*Visit, error) {
	visit, err := g.enter(func() (*Visit, error) { return g.create(terms) })
	if err == nil {
		g.hall.log.Info("game created", "game", visit.room.ID, "by", g.name)
	}
	return visit, err
}

func (g *Guest) create(terms matchup.Choices) (*Visit, error) {
	side, players := terms.Seats()
	opponent := players[side.Other()]
	h := g.hall
	if h.full() {
		h.expire(true)
	}
	if err := cmp.Or(checkLevel(opponent.Level), checkDays(terms.Days), g.checkRoomFor(terms)); err != nil {
		return nil, err
	}
	r := &room{hall: h, origin: g.origin, made: time.Now(), ticket: ticket{
		Variant: terms.Variant, Control: terms.Control, Days: terms.Days, Open: terms.Opponent == matchup.Anyone, Private: terms.Private,
	}}
	r.ID = fmt.Sprintf("%s-%s-%s", time.Now().Format(time.DateOnly), terms.Variant, strings.ToLower(string(newCode(10))))
	for r.Code == "" || h.rooms[r.Code] != nil {
		r.Code = newCode(gameCodeLength)
	}
	r.Places[side] = place{Name: g.name, Holder: g.id}
	if opponent.IsComputer() {
		r.Places[side.Other()] = place{Name: opponent.Name, Level: opponent.Level}
	}
	visit, err := g.visit(r, int(side))
	if err != nil {
		return nil, err
	}
	h.add(r)
	r.touch()
	r.keep()
	return visit, nil
}

// CanCreate reports whether the hall has room for such a game now.
func (g *Guest) CanCreate(terms matchup.Choices) (bool, Change) {
	g.hall.mu.Lock()
	defer g.hall.mu.Unlock()
	return g.checkRoomFor(terms) == nil, g.hall.changed
}

func (g *Guest) checkRoomFor(terms matchup.Choices) error {
	h := g.hall
	switch {
	case h.full():
		return errFull
	case !g.origin.IsLoopback() && h.byOrigin[g.origin] >= h.limits.GamesPerAddress:
		return errTooManyGames
	case terms.Opponent == matchup.Anyone && terms.Days > 0 && len(h.offered) >= h.limits.Challenges:
		return errManyOffered
	case terms.Opponent == matchup.Computer && h.computerBusy():
		return errComputerBusy
	}
	return g.checkRoomForSeat()
}

func (g *Guest) checkRoomForSeat() error {
	unfinished := 0
	for _, r := range g.hall.byPlayer[g.id] {
		if !r.Finished {
			unfinished++
		}
	}
	if unfinished >= g.hall.limits.GamesPerPlayer {
		return errTooManyGames
	}
	return nil
}

func (g *Guest) holdsSeat(r *room) bool { return r.placeOf(g.id) >= 0 }

// Join enters the game that a code names: in the guest's own seat, else in a
// free one, else to watch. A rejoin code makes the guest that code's player
// and leads to their latest game.
func (g *Guest) Join(code string) (*Visit, error) {
	return g.join(func() (*room, error) { return g.find(code) }, true)
}

// Accept is Join for one who wants only to take up a challenge. Accepting twice is harmless.
func (g *Guest) Accept(code string) (*Visit, error) {
	return g.join(func() (*room, error) {
		switch r, err := g.find(code); {
		case err != nil:
			return nil, err
		case g.holdsSeat(r) && !r.started():
			return nil, errOwnChallenge
		case !g.holdsSeat(r) && r.started():
			return nil, errTaken
		default:
			return r, nil
		}
	}, true)
}

// Return is Join for one who does not want a free seat: a stranger only watches.
func (g *Guest) Return(code string) (*Visit, error) {
	return g.enter(func() (*Visit, error) {
		r, err := g.find(code)
		if err != nil {
			return nil, err
		}
		return g.visit(r, r.placeOf(g.id))
	})
}

// Watch is Join for one who wants no seat at all.
func (g *Guest) Watch(code string) (*Visit, error) {
	return g.enter(func() (*Visit, error) {
		r, err := g.find(code)
		if err != nil {
			return nil, err
		}
		if !r.started() {
			return nil, errNotStarted
		}
		return g.visit(r, watching)
	})
}

// Choose is Join for a game out of the guest's Listing.
func (g *Guest) Choose(game Summary) (*Visit, error) {
	return g.join(func() (*room, error) {
		r := game.room
		if !g.hall.has(r) || !game.Started && r.started() && !g.holdsSeat(r) {
			return nil, errGone
		}
		return r, nil
	}, false)
}

func (g *Guest) join(find func() (*room, error), wantsSeat bool) (*Visit, error) {
	newcomer := false
	visit, err := g.enter(func() (*Visit, error) {
		r, err := find()
		if err != nil {
			return nil, err
		}
		if newcomer = !g.holdsSeat(r) && !r.started(); newcomer {
			if err := g.checkRoomForSeat(); err != nil {
				return nil, err
			}
			g.hall.change(r, func() { r.Places[r.vacancy()] = place{Name: g.name, Holder: g.id} })
			r.Unsettled = true
			r.touch()
			r.keep()
		}
		return g.visit(r, r.placeOf(g.id))
	})
	if err != nil {
		return nil, err
	}
	if visit.wantedSeat = wantsSeat; newcomer {
		g.hall.log.Info("game joined", "game", visit.room.ID, "by", g.name)
	}
	return visit, nil
}

// find looks a code up. An origin that has guessed too often is refused even a
// right code, or it could go on guessing; but a key always finds its own games.
func (g *Guest) find(text string) (*room, error) {
	h := g.hall
	code, err := parseCode(text)
	if err != nil {
		return nil, err
	}
	r := h.rooms[code]
	if r != nil && g.holdsSeat(r) {
		return r, nil
	}
	if h.guesses.exhausted(g.origin) {
		return nil, errTooManyWrong
	}
	if len(code) == rejoinCodeLength {
		id := identityOf("code", []byte(code))
		if rooms := h.roomsOf(id); len(rooms) > 0 {
			r, g.id, g.rejoin, g.rejoined = rooms[0], id, code, true
		}
	}
	if r == nil {
		h.guesses.miss(g.origin)
		return nil, errWrongCode
	}
	return r, nil
}

// WritePGN writes the finished games of the room that a code names.
func (g *Guest) WritePGN(w io.Writer, code string) error {
	id, err := g.findID(code)
	if err != nil {
		return err
	}
	written := 0
	for round := range g.hall.folder.rounds(id) {
		record, err := g.hall.folder.readGame(id, round)
		if err != nil {
			g.hall.log.Error("game not loaded", "game", id, "error", err)
			return errUnreadable
		}
		if !record.Game.Outcome().Over() {
			continue
		}
		if err := saves.Write(w, record); err != nil {
			return err
		}
		written++
	}
	if written == 0 {
		return errUnfinished
	}
	return nil
}

// findID holds the lock only for the look-up: a slow reader must not stall the hall.
func (g *Guest) findID(code string) (string, error) {
	g.hall.mu.Lock()
	r, err := g.find(code)
	if err == nil && r.Private && !g.holdsSeat(r) {
		err = errPrivate
	}
	g.hall.mu.Unlock()
	if errors.Is(err, errWrongCode) {
		g.logWrongCode()
	}
	if err != nil {
		return "", err
	}
	return r.ID, nil
}

func (g *Guest) logWrongCode() { g.hall.log.Warn("wrong code", "name", g.name, "from", g.origin) }
