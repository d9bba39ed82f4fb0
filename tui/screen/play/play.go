// Package play is the playing screen. It draws a [session.Session] and listens
// for it, whether the opponent is the computer, a friend at the same keyboard or
// a remote player.
package play

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/play/letters"
	"errant/play/session"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/movelist"
)

// pageLines is how far a page key scrolls the move list.
const pageLines = 6

// Screen is a game being played or watched.
type Screen struct {
	env     *ui.Env
	session *session.Session
	places  map[*session.Place]*place
	// here is the place of whoever has the keyboard.
	here   *place
	ticker ticker
	// fileNotice is the last notice about the game's file that was shown.
	fileNotice string
	// letterDue is set if the game opens with a letter yet to be sent.
	letterDue bool
}

// A place is everything on the screen that belongs to one person.
type place struct {
	entry *entry.Entry
	state session.State
	moves movelist.List
	// ago is how many announcements back the board is looking.
	ago  int
	kept kept
}

// changed means that the table has something new to show.
type changed struct{}

// recordRead means that the score and the like can be shown.
type recordRead struct{}

// New shows a session, which it closes. It begins by showing any warnings,
// since the menu that lists them may have been skipped.
func New(env *ui.Env, game *session.Session, warnings ...error) *Screen {
	s := &Screen{env: env, session: game, places: map[*session.Place]*place{}}
	game.Attach(s.front())
	for _, seat := range game.Places() {
		e := entry.New(env, seat.Composer)
		if e.Shortcuts = shortcuts; game.HasCurtain() {
			e.ShareMouse()
		}
		if seat.State.CanChat { // one more, so that too long a message is refused and not cut
			e.Lengthen(len("say ") + session.LongestMessage + 1)
		}
		if game.Post != nil {
			e.Lengthen(len("say ") + letters.MaxMessage + 1)
		}
		s.places[seat] = &place{entry: e}
	}
	s.refresh()
	s.letterDue = game.Post != nil && game.Post.Unsent && len(warnings) == 0 && game.Post.MailText() == nil
	for _, warning := range warnings {
		s.here.entry.Say(compose.Warning, ui.Sentence(warning.Error()))
	}
	return s
}

// Init implements ui.Screen.
func (s *Screen) Init() tea.Cmd {
	if s.letterDue {
		s.showLetter()
	}
	return tea.Batch(s.Update(changed{}), func() tea.Msg {
		s.session.ReadRecord()
		return recordRead{}
	})
}

// Close implements ui.Closer.
func (s *Screen) Close() {
	s.session.Close()
	if s.session.Local() {
		s.tellFileNotice(s.session.Saved().FileNotice)
	}
}

// tellFileNotice says, once, that the game has moved to another file. It uses a dialog,
// because the next move would replace a message.
func (s *Screen) tellFileNotice(notice string) {
	if notice != "" && notice != s.fileNotice {
		s.fileNotice = notice
		s.env.Tell("Two versions", notice)
	}
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) (cmd tea.Cmd) {
	defer s.checkKept(msg)()
	s.session.SetPauses(s.env.Settings.Pause)
	switch msg := msg.(type) {
	case changed, recordRead:
	case tick:
		s.ticker.arrived(msg)
	case ui.SuspendMsg:
		s.session.StopClocks()
		s.session.DropCurtain()
	default:
		cmd = s.input(msg)
	}
	// The session must hear of the turn's end in the same update, or keys typed
	// ahead could reach the next player's board.
	if s.refresh(); msg == (changed{}) {
		cmd = s.watch()
	}
	return tea.Batch(cmd, s.nextTick())
}

func (s *Screen) input(msg tea.Msg) tea.Cmd {
	_, falling := s.session.Falling()
	switch p := s.here; {
	case falling && ui.Is(msg, shortcuts["hide"]):
		s.session.DropCurtain()
	case falling:
	case s.session.Curtained():
		s.inputAtCurtain(msg)
	case ui.Is(msg, ui.PageUp):
		p.moves.Scroll(-pageLines)
	case ui.Is(msg, ui.PageDown):
		p.moves.Scroll(pageLines)
	case ui.Wheel(msg) != 0:
		p.moves.Scroll(ui.Wheel(msg))
	case p.lookBack(msg), s.takesLetter(msg):
	case ui.Is(msg, ui.Back) && !p.entry.Busy():
		p.entry.Say(compose.Quiet, "To leave the game, type menu.")
	default:
		return p.entry.Update(msg)
	}
	return nil
}

// watch waits for what happens away from this keyboard: the opponent, a flag.
func (s *Screen) watch() tea.Cmd {
	wait := s.session.Watch()
	return func() tea.Msg {
		if wait() {
			return changed{}
		}
		return nil
	}
}

// refresh brings the screen up to date with the session.
func (s *Screen) refresh() {
	s.session.Refresh()
	s.here = s.places[s.session.Here()]
	p, before := s.here, s.here.state
	p.state = s.session.Here().State
	// One's own pieces are at the bottom. Two people who share an open board share
	// White's side of it, since a board that spins is hard to read.
	if (before.View == nil || before.Round != p.state.Round) && !s.session.SharedBoard() {
		p.entry.Flipped = p.state.View.Seat() == rules.BlackSeat
	}
	p.entry.Deducing = s.env.Settings.Tracker
	if before.View != p.state.View {
		p.ago = 0
	}
	if err := s.session.Unrecorded(); err != nil && before.View != p.state.View {
		p.entry.Say(compose.Warning, ui.Sentence(err.Error()))
	}
	s.tellFileNotice(p.state.FileNotice)
	if warning := p.state.Warning; warning != "" && warning != before.Warning {
		p.entry.Say(compose.Warning, warning)
	}
}
