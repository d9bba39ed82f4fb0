// Package newgame is the form that sets up a game.
package newgame

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/ai"
	"errant/internal/play/matchup"
	"errant/internal/play/table"
	"errant/internal/sys/text"
	"errant/rules"
	"errant/saves"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/boardview"
	"errant/tui/internal/widget/form"
)

const (
	longestFEN  = 200
	customClock = "Custom"
)

var rulesKey = ui.Bind("ctrl+r", "rules", "f1")

// Screen is the form.
type Screen struct {
	env      *ui.Env
	form     *form.Form
	variants []rules.Variant

	game, event, opponent, level, side, name, guest, clock, minutes, position *form.Row
}

// New returns the form for a game from this position, with the choices that
// were made last time.
func New(env *ui.Env, setup rules.Setup) *Screen {
	s := &Screen{env: env}
	s.gameRows(setup)
	s.playerRows(env.Settings.Settings)
	s.clockRows(env.Settings.Clock)
	s.form = form.New(s.game, s.event, s.opponent, s.level, s.side, s.name, s.guest,
		s.clock, s.minutes, s.position, &form.Row{Label: "Start the game"})
	s.adapt()
	return s
}

func (s *Screen) gameRows(setup rules.Setup) {
	s.variants = []rules.Variant{rules.Peaceful, rules.Knightmate, rules.Ghostrider}
	if setup.Variant == rules.Chess {
		s.variants = append(s.variants, rules.Chess)
	}
	s.game = &form.Row{Label: "Game", Chosen: max(slices.Index(s.variants, setup.Variant), 0)}
	for _, variant := range s.variants {
		s.game.Options = append(s.game.Options, variant.Title())
	}
	s.event = &form.Row{Label: "Begins", Options: []string{"From move one", "As an event"},
		Note: "As an event, the game is orthodox chess until either player starts Peaceful Knights."}
	if setup.Variant == rules.PeacefulEvent || setup == rules.Peaceful.Start() && s.env.Settings.Variant == rules.PeacefulEvent.String() {
		s.event.Chosen = 1
	}
	s.position = fieldRow("Position", longestFEN, "", "the usual start")
	s.position.Note = "Type or paste a FEN to start from another position."
	if setup != setup.Variant.Start() {
		s.position.Field.Set(setup.FEN())
	}
}

func (s *Screen) playerRows(last saves.Settings) {
	s.opponent = &form.Row{Label: "Opponent", Options: []string{"The computer", "A friend here"},
		Chosen: max(slices.Index(matchup.Opponents(), last.Opponent), 0),
		Note:   "A friend shares this keyboard. Where there are secrets, a curtain falls between turns."}
	s.level = &form.Row{Label: "Level", Chosen: int(min(max(ai.Level(last.Level), ai.MinLevel), ai.MaxLevel) - ai.MinLevel),
		Note: "Level 1 is for a first game, and level 8 holds nothing back."}
	for level := ai.MinLevel; level <= ai.MaxLevel; level++ {
		s.level.Options = append(s.level.Options, fmt.Sprintf("%d · %s", int(level), level.Name()))
	}
	s.side = &form.Row{Label: "You play", Options: []string{"White", "Black", "Either, by lot"},
		Chosen: max(slices.Index(matchup.Sides(), last.Side), 0)}
	s.name = fieldRow("Your name", text.MaxName, last.Name, "optional")
	s.guest = fieldRow("Friend", text.MaxName, last.Guest, "optional name")
}

func (s *Screen) clockRows(last string) {
	s.clock = &form.Row{Label: "Clock", Options: []string{"None"}, Note: "Minutes for each player, plus the seconds added with each turn."}
	for _, preset := range table.Presets() {
		if preset.Control.String() == last {
			s.clock.Chosen = len(s.clock.Options)
		}
		s.clock.Options = append(s.clock.Options, preset.Control.String()+" · "+preset.Name)
	}
	if last != "" && s.clock.Chosen == 0 {
		s.clock.Chosen = len(s.clock.Options)
	}
	s.clock.Options = append(s.clock.Options, customClock)
	s.minutes = fieldRow("Time", len("1000.5+1000"), last, "such as 7+2")
	s.minutes.Note = s.clock.Note
}

func fieldRow(label string, limit int, value, placeholder string) *form.Row {
	field := ui.NewField(limit)
	field.Placeholder = placeholder
	field.Set(value)
	return &form.Row{Label: label, Field: field}
}

// adapt shows only the rows that matter to the choices so far.
func (s *Screen) adapt() {
	s.event.Hidden = s.variants[s.game.Chosen] != rules.Peaceful
	s.level.Hidden = matchup.Opponents()[s.opponent.Chosen] != matchup.Computer
	s.guest.Hidden = !s.level.Hidden
	s.minutes.Hidden = s.clock.Options[s.clock.Chosen] != customClock
	s.game.Note = s.variant().Goal()
}

func (s *Screen) variant() rules.Variant {
	if !s.event.Hidden && s.event.Chosen == 1 {
		return rules.PeacefulEvent
	}
	return s.variants[s.game.Chosen]
}

// Init implements ui.Screen.
func (*Screen) Init() tea.Cmd { return nil }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case ui.Is(msg, rulesKey):
		s.env.Open(ui.Rules{Variant: s.variant()})
	case s.form.Update(msg) == form.Submitted:
		s.start()
	}
	s.adapt()
	return nil
}

func (s *Screen) start() {
	control, err := s.control()
	if err != nil {
		s.refuse(s.minutes, err)
		return
	}
	game, err := s.newGame()
	if err != nil {
		s.refuse(s.position, err)
		return
	}
	choices := matchup.Choices{
		Opponent: matchup.Opponents()[s.opponent.Chosen], Side: matchup.Sides()[s.side.Chosen],
		Name: s.name.Field.Value(), Guest: s.guest.Field.Value(),
		Level: ai.MinLevel + ai.Level(s.level.Chosen), Control: control, Seed: matchup.NewSeed(),
	}
	s.remember(choices)
	s.env.Redirect(ui.Play{Record: choices.Record(game)})
}

func (s *Screen) refuse(row *form.Row, err error) {
	s.form.Focus, s.form.Problem = row, ui.Sentence(err.Error())
}

func (s *Screen) control() (saves.TimeControl, error) {
	switch {
	case !s.minutes.Hidden:
		return saves.ParseTimeControl(s.minutes.Field.Value())
	case s.clock.Chosen == 0:
		return saves.TimeControl{}, nil
	default:
		return table.Presets()[s.clock.Chosen-1].Control, nil
	}
}

func (s *Screen) newGame() (*rules.Game, error) {
	fen := strings.TrimSpace(s.position.Field.Value())
	if fen == "" {
		return rules.NewGame(s.variant().Start())
	}
	setup, err := rules.ParseFEN(s.variant(), fen)
	if err != nil {
		return nil, err
	}
	return rules.NewGame(setup)
}

func (s *Screen) remember(c matchup.Choices) {
	// Failing to keep these defaults is no reason to hold up a game, and a folder
	// that cannot be written is reported with the first move.
	_ = s.env.Change(func(last *saves.Settings) {
		last.Variant, last.Opponent, last.Side, last.Level = s.variant().String(), c.Opponent, c.Side, int(c.Level)
		last.Name, last.Guest, last.Clock = text.Name(c.Name), text.Name(c.Guest), ""
		if c.Control.Timed() {
			last.Clock = c.Control.String()
		}
	})
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	const formWidth = 42
	body, _ := c.BoardPage("New game", formWidth, s.env.Look, s.preview(),
		ui.Bind("enter", "start"), ui.Tip("←→", "change"), ui.Tip("↑↓", "move"), rulesKey, ui.Back)
	s.form.Draw(c, body)
}

// preview is the start position, or an empty board while that is not valid.
func (s *Screen) preview() boardview.Scene {
	game, err := s.newGame()
	if err != nil {
		return boardview.Scene{}
	}
	if matchup.Sides()[s.side.Chosen] != matchup.Black {
		return boardview.SceneOf(game.View(rules.WhiteSeat))
	}
	scene := boardview.SceneOf(game.View(rules.BlackSeat))
	scene.Flipped = true
	return scene
}
