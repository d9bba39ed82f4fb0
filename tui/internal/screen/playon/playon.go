// Package playon is the form that starts a new game from part of an old one.
// The new game keeps the moves so far, and with them what each player has heard.
package playon

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/ai"
	"errant/internal/play/matchup"
	"errant/internal/play/table"
	"errant/rules"
	"errant/saves"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/form"
)

const levels = 8

// Screen is the form.
type Screen struct {
	env  *ui.Env
	from *saves.Record
	form *form.Form

	knights, opponent, level, side, clock *form.Row
}

// The ways in which an orthodox game can go on.
const (
	asBefore = iota
	peacefulNow
	peacefulLater
)

// New returns the form for going on from the end of a record, which it takes over.
func New(env *ui.Env, from *saves.Record) *Screen {
	s := &Screen{env: env, from: from}
	s.knights = &form.Row{
		Label: "Rules", Hidden: from.Game.Variant() != rules.Chess,
		Options: []string{asBefore: "Orthodox chess", peacefulNow: "Peaceful Knights, now", peacefulLater: "Peaceful, when called"},
		Note:    "An orthodox game can go on as Peaceful Knights: at once, or when either player calls the event.",
	}
	s.opponent = &form.Row{
		Label: "Opponent", Options: []string{"The computer", "A friend here"},
		Chosen: max(slices.Index(matchup.Opponents(), env.Settings.Opponent), 0),
		Note:   "This starts a new game, and leaves the old one as it is.",
	}
	s.level = &form.Row{Label: "Level", Chosen: min(max(env.Settings.Level, 1), levels) - 1}
	for level := range ai.Level(levels) {
		s.level.Options = append(s.level.Options, fmt.Sprintf("%d · %s", int(level+1), (level+1).Name()))
	}
	s.side = &form.Row{Label: "You play", Options: []string{"White", "Black"}, Chosen: int(from.Game.ToAct())}
	s.side.Options[s.side.Chosen] += ", to move"
	s.clock = &form.Row{Label: "Clock", Options: []string{"None"}}
	for _, preset := range table.Presets() {
		s.clock.Options = append(s.clock.Options, preset.Control.String()+" · "+preset.Name)
	}
	s.form = form.New(s.knights, s.opponent, s.level, s.side, s.clock, &form.Row{Label: "Play"})
	if s.knights.Hidden {
		s.form.Focus = s.opponent
	}
	s.adapt()
	return s
}

func (s *Screen) adapt() {
	s.level.Hidden = matchup.Opponents()[s.opponent.Chosen] != matchup.Computer
}

// Init implements ui.Screen.
func (s *Screen) Init() tea.Cmd { return nil }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case s.form.Update(msg) == form.Submitted:
		s.start()
	}
	s.adapt()
	return nil
}

func (s *Screen) start() {
	game := s.from.Game
	if s.knights.Chosen != asBefore {
		var err error
		if game, err = withEvent(game, s.knights.Chosen == peacefulNow); err != nil {
			s.form.Focus, s.form.Problem = s.knights, ui.Sentence(err.Error())
			return
		}
	}
	choices := matchup.Choices{
		Opponent: matchup.Opponents()[s.opponent.Chosen], Side: matchup.Sides()[s.side.Chosen],
		Name: s.env.Settings.Name, Guest: s.env.Settings.Guest,
		Level: ai.Level(s.level.Chosen + 1), Seed: matchup.NewSeed(),
	}
	if s.clock.Chosen > 0 {
		choices.Control = table.Presets()[s.clock.Chosen-1].Control
	}
	s.env.Redirect(ui.Play{Record: choices.Record(game)})
}

// withEvent replays an orthodox game under the rules that allow the event.
func withEvent(orthodox *rules.Game, started bool) (*rules.Game, error) {
	setup := orthodox.Start()
	setup.Variant = rules.PeacefulEvent
	game, err := rules.NewGame(setup)
	for i := 0; i < orthodox.Len() && err == nil; i++ {
		err = game.Replay(orthodox.Entry(i).Action)
	}
	if err == nil && started {
		err = game.Apply(rules.Action{Kind: rules.StartEvent})
	}
	return game, err
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	title := fmt.Sprintf("Play on from move %d", s.from.Summary().MoveNumber)
	s.form.Draw(c, c.Page(title, ui.Bind("enter", "play"), ui.Tip("←→", "change"), ui.Tip("↑↓", "move"), ui.Back))
}
