package lobby

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/boardscene"
	"errant/play/club"
	"errant/rules"
	"errant/tui/ui"
)

// challenge shows a game's terms and its starting position, before the guest accepts it.
type challenge struct {
	*lobby
	game    club.Summary
	buttons buttonRow
}

func (s *challenge) Init() tea.Cmd {
	s.buttons.set(button{label: "Accept", press: func() error { return s.enter(s.guest.Choose(s.game)) }})
	if s.game.Challenged {
		s.buttons.set(append(s.buttons.list, button{label: "Decline", press: s.decline})...)
	}
	return nil
}

func (s *challenge) decline() error {
	err := s.guest.Decline(s.game.Code.String())
	if err == nil {
		s.env.Pop()
	}
	return err
}

func (s *challenge) Update(msg tea.Msg) tea.Cmd {
	if ui.Is(msg, ui.Back) {
		s.env.Pop()
	} else if err := s.buttons.update(msg); err != nil {
		s.env.Tell("Challenge", ui.Sentence(err.Error()))
	}
	return nil
}

func (s *challenge) Draw(c *ui.Canvas) {
	const textWidth = 34
	side := s.game.Challenger.Other()
	start := s.game.Start()
	scene := boardscene.Scene{Pieces: start.Board, Flipped: side == rules.Black}
	title := "A challenge from " + s.game.Names[s.game.Challenger]
	body, hasBoard := c.BoardPage(title, textWidth, s.env.Look, scene, ui.LeftRight.As("move").If(s.game.Challenged), ui.Enter, ui.Back)

	lines := []string{describeTerms(s.game), "You play " + side.Title() + "."}
	switch {
	case s.game.FEN != "" && hasBoard:
		lines = append(lines, start.Turn.Title()+" moves first.")
	case s.game.FEN != "":
		lines = append(lines, start.FENIn(s.env.Letters()))
	}
	words := strings.TrimSpace(strings.Join(append(lines, describeScore(s.game.Score)), "\n"))
	body.CutTop(c.Text(body, c.Styles.Plain, words) + 1)
	s.buttons.draw(c, &body)
}
