package menu

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/career"
	"errant/tui/ui"
)

// The player's results are read after the first frame, so as not to delay it. They
// arrive in two steps: as they were stored, and then with any uncounted saved games added.
type (
	firstFrameMsg     struct{}
	storedResultsMsg  career.Today
	updatedResultsMsg career.Today
)

// Init implements ui.Starter.
func (s *Screen) Init() tea.Cmd {
	const firstFrameDelay = 30 * time.Millisecond
	return tea.Tick(firstFrameDelay, func(time.Time) tea.Msg { return firstFrameMsg{} })
}

// updateToday takes each step of reading the results, and starts the next.
func (s *Screen) updateToday(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case firstFrameMsg, ui.ShownMsg:
		return s.Run(s.env, func(context.Context) tea.Msg { return storedResultsMsg(s.readToday()) })
	case storedResultsMsg:
		s.today = career.Today(msg)
		s.fillMainPage()
		return s.Run(s.env, func(ctx context.Context) tea.Msg {
			s.career.CatchUp(ctx)
			return updatedResultsMsg(s.career.Today())
		})
	case updatedResultsMsg:
		s.today = career.Today(msg)
		s.fillMainPage()
	}
	return nil
}

func (s *Screen) readToday() career.Today {
	s.career.Load()
	return s.career.Today()
}
