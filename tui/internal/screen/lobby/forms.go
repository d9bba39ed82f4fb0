package lobby

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"errant/ai"
	"errant/internal/front/hall"
	"errant/internal/play/table"
	"errant/rules"
	"errant/saves"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/form"
)

// page is a screen of rows that leads into a room.
type page struct {
	*lobby
	title, verb string
	rows        *form.Form
	changed     func()
	submit      func() (*hall.Visit, error)
}

func (f *page) Init() tea.Cmd { return nil }

func (f *page) Update(msg tea.Msg) tea.Cmd {
	if ui.Is(msg, ui.Back) {
		f.env.Pop()
		return nil
	}
	switch f.rows.Update(msg) {
	case form.Changed:
		f.changed()
	case form.Submitted:
		if err := f.enter(f.submit()); err != nil {
			f.rows.Problem = ui.Sentence(err.Error())
		}
	}
	return nil
}

func (f *page) Draw(c *ui.Canvas) {
	change := ui.Tip("←→", "change")
	change.SetEnabled(f.rows.Focus.Options != nil)
	f.rows.Draw(c, c.Page(f.title, ui.Bind("enter", f.verb), change, ui.Back))
}

func (l *lobby) newCodeForm() ui.Screen {
	code := &form.Row{Label: "Code", Field: ui.NewField(32), Note: "A game's code, or your rejoin code. If both seats are taken, you watch."}
	return &page{
		lobby: l, title: "Join by code", verb: "join",
		rows:    form.New(code, &form.Row{Label: "Join"}),
		changed: func() {},
		submit:  func() (*hall.Visit, error) { return l.guest.Join(code.Field.Value()) },
	}
}

var variants = []rules.Variant{rules.Peaceful, rules.PeacefulEvent, rules.Knightmate, rules.Ghostrider}

// The options of the rows whose choice is not a value of its own.
const (
	randomSide   = 2
	listedGame   = 1
	defaultLevel = 3
)

// termsRows asks for the terms of a game.
type termsRows struct{ game, side, clock, custom, level, listing *form.Row }

func (l *lobby) newForm(computer bool) ui.Screen {
	t := termsRows{
		game:   &form.Row{Label: "Game"},
		side:   &form.Row{Label: "Your side", Options: []string{"White", "Black", "Random"}},
		clock:  &form.Row{Label: "Clock", Options: []string{"None"}, Note: "Minutes for the game + seconds for each turn."},
		custom: &form.Row{Label: "Time", Field: ui.NewField(12), Note: "Minutes + seconds for each turn, such as 7+2."},
		level:  &form.Row{Label: "Level", Chosen: defaultLevel - 1, Hidden: !computer},
		listing: &form.Row{Label: "Opponent", Options: []string{"A friend with the code", "Anyone in the lobby"}, Hidden: computer,
			Note: "Either way, people in the lobby can watch."},
	}
	for _, variant := range variants {
		t.game.Options = append(t.game.Options, variant.Title())
	}
	for _, preset := range table.Presets() {
		t.clock.Options = append(t.clock.Options, preset.Name+" "+preset.Control.String())
	}
	t.clock.Options = append(t.clock.Options, "Custom")
	for level := ai.Level(1); level <= ai.MaxLevel; level++ {
		t.level.Options = append(t.level.Options, fmt.Sprintf("%d %s", int(level), level.Name()))
	}
	t.update()

	f := &page{lobby: l, title: "Create a game", verb: "create", changed: t.update}
	if computer {
		f.title, f.verb = "Play the computer", "start"
	}
	f.rows = form.New(t.game, t.side, t.clock, t.custom, t.level, t.listing, &form.Row{Label: "Start"})
	f.submit = func() (*hall.Visit, error) {
		terms, err := t.terms()
		if err != nil {
			return nil, err
		}
		return l.guest.Create(terms)
	}
	return f
}

func (t termsRows) update() {
	t.game.Note = variants[t.game.Chosen].Goal()
	t.custom.Hidden = t.clock.Chosen != len(t.clock.Options)-1
}

func (t termsRows) terms() (terms hall.Terms, err error) {
	terms = hall.Terms{Variant: variants[t.game.Chosen], RandomSide: t.side.Chosen == randomSide, Open: t.listing.Chosen == listedGame}
	if !terms.RandomSide {
		terms.Side = rules.Color(t.side.Chosen)
	}
	if !t.level.Hidden {
		terms.Level = t.level.Chosen + 1
	}
	switch {
	case !t.custom.Hidden:
		terms.Control, err = saves.ParseTimeControl(t.custom.Field.Value())
	case t.clock.Chosen > 0:
		terms.Control = table.Presets()[t.clock.Chosen-1].Control
	}
	return terms, err
}

func clockName(control saves.TimeControl) string {
	if !control.Timed() {
		return ""
	}
	return control.String()
}
