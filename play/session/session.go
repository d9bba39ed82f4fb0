// Package session is a game as the people at one keyboard take part in it, for
// every front end alike. It seats them, hands the keyboard over behind a curtain
// where they have secrets, and holds the commands. A front end draws the [Place]
// that has the keyboard, feeds its composer, and calls [Session.Refresh].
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

// A Session is a table of its own, or one seat at someone else's.
type Session struct {
	// Opening is the first place's view as the session opened, before the computer could move.
	Opening *rules.View
	// SetUp is set if the game did not begin from the usual position.
	SetUp bool
	// Post is nil unless the game is by letter.
	Post *letters.Correspondence

	ctx    context.Context
	cancel context.CancelFunc
	table  *table.Table // nil at someone else's, and in a game by post
	// places has two entries in hot-seat, and otherwise one.
	places  []*Place
	here    *Place
	curtain curtain
	ticking bool // the clocks of a local game may run
	brisk   bool // the computer has been told not to pause

	opts    Options
	result  atomic.Pointer[career.Result] // of the last game to end
	reading sync.Mutex                    // held by ReadRecord
}

// A Place is one person's seat, and the turn that they are putting together.
type Place struct {
	*compose.Composer
	// State is as of the last [Session.Refresh].
	State State

	seat  *table.Seat // nil in a game by post
	acted bool        // since the last Refresh
}

// Options sets up a session at a table of its own.
type Options struct {
	// Games is where a new game is saved, if anywhere.
	Games *saves.Store
	// Career, if set, counts each game as it ends.
	Career *career.Career
	// ReviewsDir is where reviews are kept, and KeepPuzzle keeps a mistake for later.
	ReviewsDir string
	KeepPuzzle func(puzzles.Puzzle) error
	// Post holds the games by letter.
	Post *letters.Box
	// Unpaced lets the computer answer faster than a person could follow.
	Unpaced bool
	// NoCurtain says that the front end cannot hide what it has shown.
	NoCurtain bool
}

// ErrNeedsCurtain refuses a game in which two people at one keyboard have secrets.
var ErrNeedsCurtain = errors.New("one player's ghosts cannot be hidden from the other here: play the computer, or host the game with 'errant serve'")

// Open seats the people of a match, or one spectator if it has none. The clocks
// wait for [Session.Seen]. The session ends with ctx, and must be closed.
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
	var people []rules.Color
	for _, color := range []rules.Color{rules.White, rules.Black} {
		if !record.Players[color].IsComputer() {
			people = append(people, color)
		}
	}
	game, first := record.Game, rules.Public
	if len(people) > 0 {
		first = rules.SeatOf(people[0])
	}
	s := &Session{Opening: game.View(first), SetUp: game.Start() != game.Variant().Start(), opts: opts}
	if s.curtain.used = len(people) == 2 && game.Variant().Hidden(); s.curtain.used && opts.NoCurtain {
		if file != nil {
			file.Close()
		}
		return nil, ErrNeedsCurtain
	}

	running := table.Options{Store: opts.Games, File: file, Paused: true, Pace: table.HumanPace}
	if opts.Unpaced {
		running.Pace = 0
	}
	if opts.Career != nil {
		terms.Begin(record, isOnDisk(file))
		running.Ending = opts.Career.MarkEnded
		running.Ended = s.count
	}
	s.table = table.New(record, running)
	seats := []*table.Seat{s.table.Spectator()}
	for i, color := range people {
		seats = append(seats[:i], s.table.Seat(color))
	}
	s.sit(ctx, seats...)
	return s, nil
}

func isOnDisk(file *saves.File) bool {
	if file == nil {
		return false
	}
	_, err := os.Stat(file.Path())
	return err == nil
}

// Join takes one seat, a player's or a spectator's, at someone else's table.
func Join(ctx context.Context, seat *table.Seat) *Session {
	s := &Session{Opening: seat.State().View}
	s.sit(ctx, seat)
	return s
}

// SetPauses says whether the computer takes a moment over its replies. It is cheap
// unless that changes.
func (s *Session) SetPauses(on bool) {
	if s.Post == nil && s.brisk == on {
		s.brisk = !on
		s.places[0].seat.SetPauses(on)
	}
}

func (s *Session) sit(ctx context.Context, seats ...*table.Seat) {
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

// Here is the place of whoever has the keyboard.
func (s *Session) Here() *Place { return s.here }

// Local reports whether the game is run and saved by this session, and not by a server.
func (s *Session) Local() bool { return s.table != nil || s.Post != nil }

// HotSeat reports whether both players are at this keyboard.
func (s *Session) HotSeat() bool { return len(s.places) == 2 }

// SharedBoard reports whether they are, and have no secrets from each other.
func (s *Session) SharedBoard() bool { return s.HotSeat() && !s.curtain.used }

// Refresh catches up with the table. Call it after all input and before anything
// is shown, since the keyboard may have changed hands.
func (s *Session) Refresh() {
	for _, p := range s.places {
		before := p.State
		p.State = s.currentState(p)
		if p.State.View != before.View {
			p.Stop()
		}
		if p.Said().Tone == compose.Error && !sameTerms(p.State, before) { // Its reason may have gone.
			p.Hush()
		}
		if s.Post == nil { // a game by post keeps its composer up to date
			p.SetView(p.State.View, p.whyNotAct())
		}
		if p.acted = p.acted && s.Local(); !s.Local() && p.follow(before) {
			s.Refresh()
		}
		// A question that is still the same keeps its focus.
		if q := s.persistent(p); q == nil || p.Persistent == nil || q.Text != p.Persistent.Text {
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

// sameTerms reports whether nothing has happened off the board between two states.
func sameTerms(a, b State) bool {
	return a.Offer == b.Offer && a.Players == b.Players && a.CanClaimWin == b.CanClaimWin && a.Warning == b.Warning
}

// Mover names the player in what is due: "Your move", or "White to move".
func (s *Session) Mover() string {
	if s.HotSeat() {
		return s.here.State.ToAct.Title() + " to move"
	}
	return "Your move"
}

// AwaitsOpponent reports whether an action or an answer is due from elsewhere.
func (s *Session) AwaitsOpponent() bool {
	state := s.here.State
	return s.Post == nil && !state.MustAnswer() && (state.Offered() || !state.Over() && !state.MustAct())
}

// Watch returns a function that waits, on any goroutine, for something to happen
// after the last Refresh. That reports false if the session ends first.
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
	s.reading.Lock()
	defer s.reading.Unlock()
}

// Saved says where a game is saved: nowhere if Path is empty.
type Saved struct {
	Path string
	Over bool
	// Warning says why the file may lack the last moves.
	Warning string
	// FileNotice says why the game has moved to another file, if it has.
	FileNotice string
}

// Saved says where a local game is saved. It holds after Close too.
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

// Finished returns the game for study, once it is over and has no secrets left.
func (s *Session) Finished() *study.Replay {
	if record, over := s.finishedRecord(); over {
		return study.NewReplay(record)
	}
	return nil
}

// Public is what both players of a local game know.
func (s *Session) Public() State {
	if s.Post != nil {
		return postalState(s.Post) // such a game has no secrets
	}
	return s.table.Spectator().State()
}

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

func (p *Place) act(action rules.Action) error {
	err := p.seat.Act(p.State.Token, action)
	if p.acted = err == nil; errors.Is(err, table.ErrStale) {
		return nil // It needs no message: the player is about to see what came first.
	}
	return err
}
