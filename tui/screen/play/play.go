// Package play is the playing screen. It draws a [session.Session] and passes
// it the player's input, whether the opponent is the computer, a friend at the same keyboard or
// a remote player.
package play

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/play/letters"
	"errant/play/session"
	"errant/rules"
	"errant/tui/screen/post"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/movelist"
)

// pageRows is how far a page key scrolls the move list.
const pageRows = 6

// Screen is a game being played or watched.
type Screen struct {
	env     *ui.Env
	session *session.Session
	seats   map[*session.Place]*seat
	// current is the seat of whoever has the keyboard.
	current    *seat
	ticker     ticker
	background ui.Background // Closing the session ends its jobs.
	// fileNotice is the last notice about the game's file that was shown.
	fileNotice string
	// letterDue is true if the game opens with a letter that has not been sent.
	letterDue bool
	// endedAt is when the game ended, if that was on this screen.
	endedAt time.Time
}

// A seat holds everything on the screen that belongs to one person. Two players at
// one keyboard have one each, since any of it could give away a hidden ghost.
type seat struct {
	entry *entry.Entry
	state session.State
	moves movelist.List
	// stepsBack is how many announcements ago the position on the board is. It is 0 in normal play.
	stepsBack int
	cache     panelCache
	// openedAt is the move number at which the game was opened, and stakesChangedAt
	// the one at which the text in stakes became true.
	openedAt, stakesChangedAt int
	stakes                    string
}

// sessionChangedMsg says that the game has changed, for example by a move of the opponent.
type sessionChangedMsg struct{}

// recordReadMsg says that the player's rating and scores have been read, and can be shown.
type recordReadMsg struct{}

// New returns the screen of a session, and will close the session. It shows any warnings first,
// since the menu that lists them may have been skipped.
func New(env *ui.Env, game *session.Session, warnings ...error) *Screen {
	s := &Screen{env: env, session: game, seats: map[*session.Place]*seat{}}
	game.Attach(s.frontEnd())
	for _, place := range game.Places() {
		e := entry.New(env, place.Composer)
		if game.HasCurtain() {
			e.HidePointerFromOpponent()
		}
		// The prompt takes one character too many, so that a long message is refused and not cut.
		if place.State.CanChat {
			e.SetMaxLineLength(len("say ") + session.LongestMessage + 1)
		}
		if game.Post != nil {
			e.SetMaxLineLength(len("say ") + letters.MaxMessage + 1)
		}
		s.seats[place] = &seat{entry: e}
	}
	if places := game.Places(); game.SharedBoard() {
		s.seats[places[1]].entry.ShareBoardWith(s.seats[places[0]].entry)
	}
	s.refresh()
	s.letterDue = game.Post != nil && game.Post.Unsent && len(warnings) == 0 && game.Post.MailText() == nil
	for _, warning := range warnings {
		s.current.entry.Say(compose.Warning, ui.Sentence(warning.Error()))
	}
	return s
}

// Init implements ui.Starter.
func (s *Screen) Init() tea.Cmd {
	if s.letterDue {
		s.showLetter()
	}
	readRecord := s.background.Run(s.env, func(context.Context) tea.Msg {
		s.session.LoadCareer()
		return recordReadMsg{}
	})
	return tea.Batch(s.Update(sessionChangedMsg{}), readRecord)
}

// Close implements ui.Closer.
func (s *Screen) Close() {
	s.session.Close()
	s.ticker.timer.Cancel()
	for _, seat := range s.seats {
		seat.entry.Close()
	}
	if s.session.Local() {
		s.tellFileNotice(s.session.Saved().FileNotice)
	}
}

// WindowTitle implements ui.Titler.
func (s *Screen) WindowTitle() string {
	return s.session.Headline() + " · " + s.current.state.View.Variant().Title()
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
	seatBefore := s.current
	stateBefore := seatBefore.state
	isMinor := seatBefore.stepsBack == 0 && isMinorUpdate(msg)

	s.session.SetPauses(s.env.Settings.Pause)
	switch msg := msg.(type) {
	case ui.FrameMsg, sessionChangedMsg, recordReadMsg:
	case tickMsg:
		s.ticker.arrived(msg)
	case ui.SuspendMsg:
		s.session.StopClocks()
		s.session.DropCurtain()
	default:
		cmd = s.handleInput(msg)
	}
	// The session must learn of the turn's end in this same update, or keys typed
	// ahead could reach the next player's board.
	s.refresh()
	if s.session.CallsPlayer(stateBefore) {
		s.env.Alert(s.WindowTitle())
	}
	if msg == (sessionChangedMsg{}) {
		cmd = s.waitForChange()
	}
	seatBefore.cache.afterUpdate(msg, isMinor && s.current == seatBefore && equalButForClocks(stateBefore, seatBefore.state))
	return tea.Batch(cmd, s.nextTick())
}

func (s *Screen) handleInput(msg tea.Msg) tea.Cmd {
	_, falling := s.session.Falling()
	p := s.current
	switch {
	case falling && ui.Is(msg, ui.HideKey):
		s.session.DropCurtain()
	case falling: // The turn is over, and the next player does not have the keyboard yet.
	case s.session.Curtained():
		s.handleCurtainInput(msg)
	case s.isStrayEnter(msg):
	case ui.Is(msg, ui.PageUp):
		p.moves.Scroll(-pageRows)
	case ui.Is(msg, ui.PageDown):
		p.moves.Scroll(pageRows)
	case ui.Wheel(msg) != 0:
		p.moves.Scroll(ui.Wheel(msg))
	default:
		return s.handleBoardInput(msg)
	}
	return nil
}

// PasteRule implements ui.PasteCollector, for a letter that is pasted at the prompt.
func (s *Screen) PasteRule() terminal.PasteRule {
	if s.session.Post == nil || s.current.entry.Typing() {
		return terminal.NeverPaste
	}
	return terminal.PasteIfManyLines
}

// receiveReply takes a reply that was pasted in a game by post.
func (s *Screen) receiveReply(pasted string) {
	s.current.cache.valid = false // The panel shows the reply's words, which are not in the state.
	post.Receive(s.env, s.session.Post, pasted)
}

// handleBoardInput handles looking back and pasted letters, and gives the rest to the board and prompt.
func (s *Screen) handleBoardInput(msg tea.Msg) tea.Cmd {
	p := s.current
	if p.lookBack(msg) {
		return nil
	}
	if reply, ok := post.PastedReply(msg); ok && s.session.Post != nil {
		s.receiveReply(reply)
		return nil
	}
	if ui.Is(msg, ui.Back) && !p.entry.Busy() {
		p.entry.Say(compose.Quiet, "To leave the game, type menu or press Ctrl+O.")
		return nil
	}
	return p.entry.Update(msg)
}

// waitForChange returns a command that waits for something to happen away from
// this keyboard, such as the opponent's move or a clock running out.
func (s *Screen) waitForChange() tea.Cmd {
	wait := s.session.Watch()
	return s.background.Run(s.env, func(context.Context) tea.Msg {
		if changed := wait(); changed {
			return sessionChangedMsg{}
		}
		return nil
	})
}

// refresh brings the screen up to date with the session.
func (s *Screen) refresh() {
	s.session.Refresh()
	s.current = s.seats[s.session.Here()]
	p := s.current
	before := p.state
	p.state = s.session.Here().State
	// The player's own pieces start at the bottom. Two people who share one board both
	// see it from White's side, since a board that keeps turning is hard to read.
	isNewGame := before.View == nil || before.Round != p.state.Round
	if isNewGame {
		p.entry.ResetCursor()
	}
	if isNewGame && !s.session.SharedBoard() {
		p.entry.Flipped = p.state.View.Seat() == rules.BlackSeat
	}
	p.updateNotes(isNewGame, s.session.Stakes().Text)
	if before.View != nil && !before.Over() && p.state.Over() {
		s.endedAt = time.Now()
	}
	p.entry.Deducing = s.env.Settings.Tracker
	if before.View != p.state.View {
		p.stepsBack = 0
	}
	if err := s.session.CareerWarning(); err != nil && before.View != p.state.View {
		p.entry.Say(compose.Warning, ui.Sentence(err.Error()))
	}
	s.tellFileNotice(p.state.FileNotice)
	if warning := p.state.Warning; warning != "" && warning != before.Warning {
		p.entry.Say(compose.Warning, warning)
	}
}
