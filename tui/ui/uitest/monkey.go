package uitest

import (
	"math/rand/v2"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
)

// A Monkey is a user who acts at random, but sensibly often enough to get
// games going. It never types a slash, so it cannot name a path.
type Monkey struct {
	// Events counts the keys, clicks, pastes and resizes so far.
	Events int
	// Pastes are what it may paste.
	Pastes []string

	driver *Driver
	random *rand.Rand
	plan   []tea.Msg // the events still to send of the current action
}

// NewMonkey returns a monkey whose choices follow from the seed.
func NewMonkey(d *Driver, seed uint64) *Monkey {
	return &Monkey{driver: d, random: rand.New(rand.NewPCG(seed, 0)), Pastes: []string{
		"", "e4\re5\r", "1. e4 Gc6 2. e5 Gxe5 3. d4 Gf3+", "1. Nf3,e4 Nc6,e5 {fine}", "\x1b[2J\x00\u202e騎士👻",
		strings.Repeat("騎士 Ωμέγα ", 500),
	}}
}

const (
	monkeyKeys = "up down left right up down left right enter enter enter enter tab tab shift+tab esc esc backspace delete " +
		"home end pgup pgdown shift+left shift+right f1 ctrl+a ctrl+e ctrl+f ctrl+g ctrl+k ctrl+l ctrl+n ctrl+o ctrl+p ctrl+r " +
		"ctrl+t ctrl+u ctrl+w ctrl+x"
	monkeyRunes = "abcdefghijklmnopqrstuvwxyzKQRBNGMO12345678 ?,.=+-@[é騎"
	monkeyWords = "undo hint draw resign rematch accept decline yes no flip moves fen hide tracker help event allow block " +
		"claim reveal view export review settings skip solution chapters details practise more e4 e5 Nf3 Gf3 Gc6 O-O"
)

// Step sends one event, and then whatever results are ready.
func (m *Monkey) Step(width, height int) {
	m.driver.t.Helper()
	if len(m.plan) == 0 {
		m.planNextAction(width, height)
	}
	m.driver.Send(m.plan[0])
	m.driver.Drain()
	m.plan = m.plan[1:]
	m.Events++
}

// planNextAction chooses a key, a command, a move, a click, a paste or a resize.
// The cases are cumulative percentages.
func (m *Monkey) planNextAction(width, height int) {
	r := m.random
	press := func(names ...string) {
		for _, name := range names {
			m.plan = append(m.plan, ui.Key(name))
		}
	}
	switch n := r.IntN(100); {
	case n < 35:
		press(pick(r, strings.Fields(monkeyKeys)))
	case n < 47:
		press(pick(r, strings.Split(monkeyRunes, "")))
	case n < 55:
		press("ctrl+u", pick(r, strings.Fields(monkeyWords)), "enter")
	case n < 70: // Move some piece to one of its targets.
		press("ctrl+u", "tab", pick(r, []string{"tab", "up", "down"}), "tab", "enter", "tab", "enter")
	case n < 92:
		button := pick(r, []tea.MouseButton{tea.MouseButtonWheelUp, tea.MouseButtonWheelDown, tea.MouseButtonRight})
		click := tea.MouseMsg{X: r.IntN(width + 2), Y: r.IntN(height + 2), Button: button}
		if r.IntN(4) > 0 {
			click.Button = tea.MouseButtonLeft
			click.Action = pick(r, []tea.MouseAction{
				tea.MouseActionPress, tea.MouseActionPress, tea.MouseActionPress, tea.MouseActionRelease, tea.MouseActionMotion,
			})
		}
		m.plan = append(m.plan, click)
	case n < 96:
		m.plan = append(m.plan, tea.KeyMsg{Type: tea.KeyRunes, Paste: true, Runes: []rune(pick(r, m.Pastes))})
	default:
		m.plan = append(m.plan, tea.WindowSizeMsg{Width: r.IntN(210), Height: r.IntN(64)})
		if r.IntN(4) > 0 {
			m.plan = append(m.plan, tea.WindowSizeMsg{Width: ui.MinWidth + r.IntN(60), Height: ui.MinHeight + r.IntN(16)})
		}
	}
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }
