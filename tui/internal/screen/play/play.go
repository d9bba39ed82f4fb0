// Package play is the playing screen. It draws what one seat at a table may
// know, and acts through that seat, whether the opponent is the computer, a
// friend at the same keyboard or a remote player.
package play

import (
	"context"
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/compose"
	"errant/internal/play/table"
	"errant/rules"
	"errant/saves"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/entry"
)

// Screen is a game being played or watched.
type Screen struct {
	env    *ui.Env
	ctx    context.Context
	cancel context.CancelFunc

	// table is nil unless the game is this screen's own.
	table *table.Table
	// places has two entries in hot-seat, and otherwise one.
	places []*place
	// here is the place of whoever has the keyboard.
	here    *place
	curtain curtain
	ticker  ticker
	hint    *hint
}

// A place is everything that belongs to one person at this terminal.
type place struct {
	seat  *table.Seat
	state table.State
	entry *entry.Entry
	// back is how many lines the move list is scrolled back.
	back int
	// ago is how many announcements back the board is looking.
	ago      int
	moves    laidOut
	standing standing
}

// changed means that the table has something new to show.
type changed struct{}

// Local opens a table for the record, and saves it to the file or, if that is
// nil, to a new one.
func Local(env *ui.Env, record *saves.Record, file *saves.File) *Screen {
	var people []rules.Color
	for _, color := range []rules.Color{rules.White, rules.Black} {
		if record.Players[color].Level == 0 {
			people = append(people, color)
		}
	}
	curtained := len(people) == 2 && record.Game.Variant().Hidden()
	t := table.New(record, table.Options{Store: env.Games, File: file, Paused: curtained, Pace: table.HumanPace})
	seats := []*table.Seat{t.Spectator()}
	for i, color := range people {
		seats = append(seats[:i], t.Seat(color))
	}
	return newScreen(env, t, curtained, seats...)
}

// Seated shows one seat, a player's or a spectator's, at someone else's table.
func Seated(env *ui.Env, seat *table.Seat) *Screen { return newScreen(env, nil, false, seat) }

func newScreen(env *ui.Env, t *table.Table, curtained bool, seats ...*table.Seat) *Screen {
	s := &Screen{env: env, table: t, curtain: curtain{used: curtained}}
	s.ctx, s.cancel = context.WithCancel(env.Context)
	for _, seat := range seats {
		p := &place{seat: seat, entry: entry.New(env, compose.New(func(action rules.Action) error {
			return s.here.entry.Then(func() tea.Cmd { return s.act(action) })()
		}))}
		p.entry.Shortcuts = shortcuts
		if curtained {
			p.entry.ShareMouse()
		}
		s.places = append(s.places, p)
	}
	s.here = s.places[0]
	s.refresh()
	s.dropCurtain()
	for _, warning := range env.Warnings { // errant play skips the menu that shows them
		s.here.entry.Say(compose.Warning, ui.Sentence(warning.Error()))
	}
	return s
}

// Init implements ui.Screen.
func (s *Screen) Init() tea.Cmd { return s.Update(changed{}) }

// Close implements ui.Closer.
func (s *Screen) Close() {
	s.cancel()
	if s.table != nil {
		s.table.Close()
		state := s.here.seat.State()
		s.env.LastGame = ui.SavedGame{Path: s.table.Path(), Over: state.Over(), Warning: state.Warning}
	}
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	cmd := s.update(msg)
	// The curtain must fall in the update that ends the turn, or a frame of the
	// next player's board could be drawn.
	s.refresh()
	return tea.Batch(cmd, s.nextTick())
}

func (s *Screen) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case changed:
		return s.watch()
	case tick:
		s.ticker.arrived(msg)
	case *hint:
		s.showHint(msg)
	case ui.SuspendMsg:
		s.suspend()
	case tea.ResumeMsg:
		s.resume()
	default:
		return s.input(msg)
	}
	return nil
}

func (s *Screen) input(msg tea.Msg) tea.Cmd {
	switch {
	case s.curtain.down:
		s.knock(msg)
	case ui.Is(msg, ui.PageUp):
		s.here.back += pageLines
	case ui.Is(msg, ui.PageDown):
		s.here.back -= pageLines
	case ui.Wheel(msg) != 0:
		s.here.back -= ui.Wheel(msg)
	case s.here.lookBack(msg):
	case ui.Is(msg, ui.Back) && !s.here.entry.Busy():
		s.here.entry.Say(compose.Quiet, "To leave the game, type menu.")
	default:
		return s.here.entry.Update(msg)
	}
	return nil
}

// watch waits for what happens away from this keyboard: the opponent, a flag.
func (s *Screen) watch() tea.Cmd {
	ctx, state := s.ctx, s.places[0].seat.State()
	return func() tea.Msg {
		if state.Wait(ctx) {
			return changed{}
		}
		return nil
	}
}

// refresh brings the screen up to date with the table.
func (s *Screen) refresh() {
	s.handOver()
	p, before := s.here, s.here.state
	p.state = p.seat.State()
	p.entry.SetView(p.state.View, whyNotAct(p.state))
	if before.View == nil || before.Round != p.state.Round {
		s.orient(p)
	}
	if before.View != p.state.View {
		p.back, p.ago = 0, 0
		s.dropHint()
	}
	if warning := p.state.Warning; warning != "" && warning != before.Warning {
		p.entry.Say(compose.Warning, warning)
	}
	p.entry.Commands = s.commands()
	s.stand()
}

// orient puts the player's own pieces at the bottom. Two people who share an
// open board share White's side of it, since a board that spins is hard to read.
func (s *Screen) orient(p *place) {
	color, playing := p.state.Color()
	if s.sharedBoard() {
		return
	}
	p.entry.Flipped = playing && color == rules.Black
}

func whyNotAct(state table.State) error {
	_, playing := state.Color()
	switch {
	case state.Over():
		return table.ErrOver
	case !playing:
		return table.ErrSpectator
	case !state.MustAct():
		return table.ErrNotYourTurn
	default:
		return nil
	}
}

func (s *Screen) act(action rules.Action) tea.Cmd {
	return s.report(s.here.seat.Act(s.here.state.Token, action))
}

// report shows why the table turned a request down, if it did.
func (s *Screen) report(err error) tea.Cmd {
	if err != nil && !errors.Is(err, table.ErrStale) {
		s.here.entry.Refuse(err)
	}
	return nil
}

func (s *Screen) suspend() {
	if s.table != nil {
		s.table.Pause()
	}
	s.dropCurtain()
}

func (s *Screen) resume() {
	if s.table != nil && !s.curtain.down {
		s.table.Resume()
	}
}
