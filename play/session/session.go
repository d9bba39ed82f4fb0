// Package session runs a game for the people at one keyboard, in the same way for every
// front end. It gives each of them a [Place], passes the keyboard between them behind a
// curtain if they have secrets, and defines the game's commands. A front end draws the
// place that has the keyboard, gives input to its composer, and calls [Session.Refresh].
//
// A session is not safe for concurrent use.
package session

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"

	"errant/play/career"
	"errant/play/compose"
	"errant/play/letters"
	"errant/play/matchup"
	"errant/play/study"
	"errant/play/table"
	"errant/play/terms"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

// State is all that one seat may know at one moment.
type State = table.State

// A Session is one keyboard's part in a game. The game runs at the session's own table, at a
// server's table, or by post.
type Session struct {
	// Opening is the first place's view when the session opened, before the computer could move.
	Opening *rules.View
	// SetUp is true if the game did not begin from the usual position.
	SetUp bool
	// Post is nil unless the game is by post.
	Post *letters.Correspondence

	ctx    context.Context
	cancel context.CancelFunc
	table  *table.Table // nil on a server, and in a game by post
	// places has two entries in hot-seat, and otherwise one.
	places        []*Place
	here          *Place // the place that has the keyboard
	curtain       curtain
	clocksRunning bool // the clocks of the session's own table have been resumed
	noPause       bool // the computer has been told not to pause before it replies

	opts          Options
	result        atomic.Pointer[career.Result] // of the last game to end
	loadingCareer sync.Mutex                    // held by LoadCareer
}

// A Place is one person's seat, with the turn that they are entering.
type Place struct {
	*compose.Composer
	// State is as of the last [Session.Refresh].
	State State

	seat  *table.Seat // nil in a game by post
	acted bool        // the player has made an action since the last Refresh
}

// Options configures a local session.
type Options struct {
	// Games is where a new game is saved, or nil.
	Games *saves.Store
	// Career, if not nil, records the result of each game.
	Career *career.Career
	// ReviewsDir is the folder of saved reviews.
	ReviewsDir string
	// KeepPuzzle saves a puzzle that was made from one of the player's mistakes.
	KeepPuzzle func(puzzles.Puzzle) error
	// Post holds the games by post.
	Post *letters.Box
	// Unpaced lets the computer answer faster than a person could follow.
	Unpaced bool
	// NoCurtain says that the front end cannot hide what it has shown.
	NoCurtain bool
}

// ErrNeedsCurtain refuses a game in which two people at one keyboard have secrets.
var ErrNeedsCurtain = errors.New("one player's ghosts cannot be hidden from the other here: play the computer, or host the game with 'errant serve'")

// Open starts a local session, with a place for each person who plays the match, or for one
// spectator if two computers play. The clocks do not run until [Session.BoardShown].
// The session ends with ctx, and must be closed.
func Open(ctx context.Context, match matchup.Match, opts Options) (*Session, error) {
	if byPost := match.Postal(); byPost != nil {
		return openByPost(ctx, byPost, opts), nil
	}
	record, file := match.Open()
	byPost, err := opts.Post.Claim(record, file)
	switch {
	case err != nil:
		return nil, err
	case byPost != nil:
		return openByPost(ctx, byPost, opts), nil
	}
	return openTable(ctx, record, file, opts)
}

// openTable starts a session with a table of its own. It takes over the file, which may be nil.
func openTable(ctx context.Context, record *saves.Record, file *saves.File, opts Options) (*Session, error) {
	var people []rules.Color
	for _, color := range []rules.Color{rules.White, rules.Black} {
		if !record.Players[color].IsComputer() {
			people = append(people, color)
		}
	}
	game := record.Game
	needsCurtain := len(people) == 2 && game.Variant().Hidden()
	if needsCurtain && opts.NoCurtain {
		if file != nil {
			file.Close()
		}
		return nil, ErrNeedsCurtain
	}
	firstSeat := rules.Public
	if len(people) > 0 {
		firstSeat = rules.SeatOf(people[0])
	}
	s := &Session{
		Opening: game.View(firstSeat),
		SetUp:   game.Start() != game.Variant().Start(),
		curtain: curtain{used: needsCurtain},
		opts:    opts,
	}

	tableOptions := table.Options{Store: opts.Games, File: file, Paused: true, Pace: table.HumanPace}
	if opts.Unpaced {
		tableOptions.Pace = 0
	}
	if opts.Career != nil {
		terms.Begin(record, isOnDisk(file))
		tableOptions.Memory = opts.Career.Raids
		tableOptions.Ending = opts.Career.MarkEnded
		tableOptions.Ended = s.recordResult
	}
	s.table = table.New(record, tableOptions)
	var seats []*table.Seat
	for _, color := range people {
		seats = append(seats, s.table.Seat(color))
	}
	if len(seats) == 0 {
		seats = append(seats, s.table.Spectator())
	}
	s.addPlaces(ctx, seats...)
	return s, nil
}

func isOnDisk(file *saves.File) bool {
	if file == nil {
		return false
	}
	_, err := os.Stat(file.Path())
	return err == nil
}

// Join starts a session with one seat, a player's or a spectator's, at a server's table.
func Join(ctx context.Context, seat *table.Seat) *Session {
	s := &Session{Opening: seat.State().View}
	s.addPlaces(ctx, seat)
	return s
}

// SetPauses sets whether the computer pauses before it replies. It locks the table only if
// the setting changes, so it can be called on every update.
func (s *Session) SetPauses(on bool) {
	noPause := !on
	if s.Post != nil || noPause == s.noPause {
		return
	}
	s.noPause = noPause
	s.places[0].seat.SetPauses(on)
}

// addPlaces makes a place for each seat, and gives the keyboard to whoever is next.
func (s *Session) addPlaces(ctx context.Context, seats ...*table.Seat) {
	s.ctx, s.cancel = context.WithCancel(ctx)
	for _, seat := range seats {
		p := &Place{seat: seat}
		p.Composer = compose.New(p.act)
		s.places = append(s.places, p)
	}
	s.here = s.places[0]
	s.Refresh()
	s.DropCurtain()
}

// Places lists the places at this keyboard.
func (s *Session) Places() []*Place { return s.places }

// Here returns the place of whoever has the keyboard.
func (s *Session) Here() *Place { return s.here }

// Local reports whether the game is run and saved by this session, and not by a server.
func (s *Session) Local() bool { return s.table != nil || s.Post != nil }

// HotSeat reports whether both players are at this keyboard.
func (s *Session) HotSeat() bool { return len(s.places) == 2 }

// SharedBoard reports whether both players are at this keyboard, and have no secrets from each other.
func (s *Session) SharedBoard() bool { return s.HotSeat() && !s.curtain.used }

// Refresh brings every place up to date with the game. Call it after all input and before
// anything is shown, because the keyboard may have changed hands.
func (s *Session) Refresh() {
	for _, p := range s.places {
		before := p.State
		p.State = s.currentState(p)
		if p.State.View != before.View {
			p.Stop()
		}
		if p.Said().Tone == compose.Error && !sameOffBoard(p.State, before) { // the error may no longer be true
			p.Hush()
		}
		if s.Post == nil { // a game by post keeps its composer up to date
			p.SetView(p.State.View, p.whyNotAct())
		}
		if !s.Local() {
			p.showNewMessage(before)
		}
		if s.Post == nil && !s.HotSeat() {
			p.acted = false
			playedPremove := p.updatePremove(before)
			if playedPremove {
				s.Refresh()
			}
		}
		// A question that is still the same keeps its focus.
		if q := s.persistentQuestion(p); q == nil || p.Persistent == nil || q.Text != p.Persistent.Text {
			p.Persistent = q
		}
	}
	s.handOver()
}

// currentState returns what a place may know now, which may be newer than its State.
func (s *Session) currentState(p *Place) State {
	if s.Post != nil {
		return postalState(s.Post)
	}
	return p.seat.State()
}

// finishedRecord returns a copy of the game, and false unless the game is over.
func (s *Session) finishedRecord() (*saves.Record, bool) {
	if s.Post != nil {
		return s.Post.Record(), s.Post.Over
	}
	return s.here.seat.Record()
}

// sameOffBoard reports whether two states agree in all that is not on the board.
func sameOffBoard(a, b State) bool {
	return a.Offer == b.Offer && a.Players == b.Players && a.CanClaimWin == b.CanClaimWin && a.Warning == b.Warning
}

// Mover returns the phrase that tells the player to move: "Your move", or "White to move".
func (s *Session) Mover() string {
	if s.HotSeat() {
		return s.here.State.ToAct.Title() + " to move"
	}
	return "Your move"
}

// AwaitsOpponent reports whether the game waits for the computer or a remote player to
// move or to answer an offer. A game by letter never waits, since its player enters the reply.
func (s *Session) AwaitsOpponent() bool {
	state := s.here.State
	if s.Post != nil || state.MustAnswer() {
		return false
	}
	isOpponentsTurn := !state.Over() && !state.MustAct()
	return isOpponentsTurn || state.Offered()
}

// Watch returns a function that waits, on any goroutine, until the game has changed
// since the last Refresh. The function returns false if the session ends first.
func (s *Session) Watch() func() bool {
	state := s.places[0].State
	return func() bool { return state.Wait(s.ctx) }
}

// Close leaves the game. At a table of its own, it saves the time used.
func (s *Session) Close() {
	s.cancel()
	switch {
	case s.table != nil:
		s.table.Close()
	case s.Post != nil:
		s.Post.Close()
	}
	// Taking the lock waits for LoadCareer to finish.
	s.loadingCareer.Lock()
	defer s.loadingCareer.Unlock()
}

// Saved describes the file of a game.
type Saved struct {
	// Path is empty if the game has not been saved.
	Path string
	Over bool
	// Warning says why the file may lack the last moves.
	Warning string
	// FileNotice says why the game has moved to another file, if it has.
	FileNotice string
}

// Saved says where a local game is saved. It may be called after Close.
func (s *Session) Saved() Saved {
	state := s.currentState(s.here)
	saved := Saved{Over: state.Over(), Warning: state.Warning, FileNotice: state.FileNotice}
	if s.Post != nil {
		saved.Path = s.Post.Path()
	} else {
		saved.Path = s.table.Path()
	}
	return saved
}

// Finished returns the game for study, or nil until it is over and has no secrets left.
func (s *Session) Finished() *study.Replay {
	if record, over := s.finishedRecord(); over {
		return study.NewReplay(record)
	}
	return nil
}

// Exportable is Finished, but it also returns an unfinished game by post, whose moves are
// in every letter anyway.
func (s *Session) Exportable() *study.Replay {
	if s.Post != nil {
		return study.NewReplay(s.Post.Record())
	}
	return s.Finished()
}

// Public returns what both players of a local game know.
func (s *Session) Public() State {
	if s.Post != nil {
		return postalState(s.Post) // such a game has no secrets
	}
	return s.table.Spectator().State()
}

// whyNotAct returns the reason why the place's player may not act now, or nil.
func (p *Place) whyNotAct() error {
	switch {
	case p.State.Over():
		return table.ErrOver
	case !p.State.Playing():
		return table.ErrSpectator
	case !p.State.MustAct():
		return table.ErrNotYourTurn
	default:
		return nil
	}
}

// act sends an action from the composer to the table.
func (p *Place) act(action rules.Action) error {
	err := p.seat.Act(p.State.Token, action)
	p.acted = err == nil
	if errors.Is(err, table.ErrStale) {
		return nil // The game changed first. The player is about to see how, so no message is needed.
	}
	return err
}
