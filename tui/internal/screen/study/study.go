// Package viewer is the screen that steps through a record.
package viewer

import (
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/matchup"
	"errant/rules"
	"errant/saves"
	"errant/tui/internal/screen/newgame"
	"errant/tui/internal/screen/sandbox"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/analysis"
)

// Screen is the viewer.
type Screen struct {
	env      *ui.Env
	source   ui.View
	timeline timeline
	moves    moveList

	at      int // the stop shown
	seat    rules.Seat
	flipped bool
	jump    string // the digits of a move number being typed

	analysing bool
	analysis  analysis.Panel
}

// goTo is a click on a move.
type goTo int

// New returns a viewer at the start of a finished game, or the end of an unfinished one.
func New(env *ui.Env, source ui.View) *Screen {
	record := source.Record
	s := &Screen{env: env, source: source, timeline: newTimeline(record), seat: rules.AllSeeing}
	s.flipped = record.Players[rules.White].Level > 0 && record.Players[rules.Black].Level == 0
	if !record.Game.Outcome().Over() {
		s.at = s.timeline.last()
	}
	return s
}

// Init implements ui.Screen.
func (s *Screen) Init() tea.Cmd { return nil }

// Close implements ui.Closer.
func (s *Screen) Close() { s.analysis.Stop() }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case ui.ShownMsg:
		return s.analyse()
	case goTo:
		return s.show(int(msg))
	case tea.MouseMsg:
		return s.show(s.at + ui.Wheel(msg))
	case tea.KeyMsg:
		return s.key(msg)
	}
	return s.analysis.Update(msg)
}

func (s *Screen) key(k tea.KeyMsg) tea.Cmd {
	const longestNumber, page = 5, 10
	jump := s.jump
	s.jump = ""
	switch {
	case len(k.Runes) == 1 && '0' <= k.Runes[0] && k.Runes[0] <= '9':
		s.jump = (jump + string(k.Runes))[:min(len(jump)+1, longestNumber)]
	case jump != "" && k.Type == tea.KeyBackspace:
		s.jump = jump[:len(jump)-1]
	case jump != "" && ui.Is(k, ui.Enter):
		number, _ := strconv.Atoi(jump) // only digits get in
		return s.show(s.timeline.ofMove(number))
	case ui.Is(k, ui.Back):
		if jump == "" {
			s.env.Pop()
		}
	case ui.Is(k, backKey):
		return s.show(s.at - 1)
	case ui.Is(k, forwardKey):
		return s.show(s.at + 1)
	case ui.Is(k, ui.Up):
		return s.show(s.moves.across(s.at, -1))
	case ui.Is(k, ui.Down):
		return s.show(s.moves.across(s.at, 1))
	case ui.Is(k, ui.PageUp):
		return s.show(s.moves.across(s.at, -page))
	case ui.Is(k, ui.PageDown):
		return s.show(s.moves.across(s.at, page))
	case ui.Is(k, startKey):
		return s.show(0)
	case ui.Is(k, endKey):
		return s.show(s.timeline.last())
	case ui.Is(k, moreKey):
		s.listCommands()
	}
	for _, c := range s.commands() {
		if ui.Is(k, c.key) {
			return c.do()
		}
	}
	return nil
}

func (s *Screen) show(at int) tea.Cmd {
	if at = min(max(at, 0), s.timeline.last()); at == s.at {
		return nil
	}
	s.at = at
	return s.analyse()
}

func (s *Screen) view() *rules.View { return s.timeline.view(s.at, s.seat) }

// prefix is the game as far as the stop shown.
func (s *Screen) prefix() *saves.Record {
	return s.source.Record.Prefix(s.timeline.stops[s.at].actions)
}

func (s *Screen) analyse() tea.Cmd {
	if !s.analysing {
		s.analysis.Stop()
		return nil
	}
	return s.analysis.Start(s.env, s.source.Record.Game.Prefix(s.timeline.stops[s.at].actions))
}

var (
	backKey    = key.NewBinding(key.WithKeys("left"), key.WithHelp("←", "back"))
	forwardKey = key.NewBinding(key.WithKeys("right", " "), key.WithHelp("→", "next"))
	startKey   = ui.Bind("home", "start")
	endKey     = ui.Bind("end", "end")
	moreKey    = ui.Bind("?", "more")
)

// A command is something to do with the game or the position shown.
type command struct {
	key key.Binding
	do  func() tea.Cmd
}

// commands lists what can be done with this record, the most wanted first.
func (s *Screen) commands() []command {
	var commands []command
	add := func(offered bool, name, does string, do func()) {
		if offered {
			commands = append(commands, command{ui.Bind(name, does), func() tea.Cmd { do(); return nil }})
		}
	}
	record, local := s.source.Record, !s.env.Remote
	open, secret := !record.Game.Variant().Hidden(), record.HasSecrets()
	add(local && !secret, "p", "play on", s.playOn)
	add(local && secret && !s.source.ReadOnly, "p", "continue", s.resume)
	if local && open {
		commands = append(commands, command{ui.Bind("a", "analyse"), s.toggleAnalysis})
	}
	add(!open && !secret, "w", "watch as", s.nextSeat)
	add(local && open, "t", "try moves", func() { s.cover(sandbox.New(s.env, s.prefix(), s.flipped)) })
	add(local && !secret, "r", "review", func() { s.open(ui.Review{Record: record}) })
	add(local, "e", "export", func() { s.open(ui.Export{Record: record, Position: s.view().Setup()}) })
	add(true, "f", "flip", func() { s.flipped = !s.flipped })
	add(true, "i", "info", func() { s.cover(newInfo(s.env, record, s.timeline.note(s.at).Comment)) })
	add(local, "b", "edit board", func() { s.open(ui.Edit{Setup: s.timeline.view(s.at, rules.AllSeeing).Setup()}) })
	return commands
}

// listCommands offers them all, for a window too narrow for the help line.
func (s *Screen) listCommands() {
	dialog := &ui.Dialog{Title: "Keys", Text: "Arrows step. A number and enter jumps."}
	for _, c := range s.commands() {
		help := c.key.Help()
		dialog.Choices = append(dialog.Choices, ui.Choice{Label: help.Key + " " + help.Desc, Key: help.Key, Do: c.do})
	}
	s.env.Ask(dialog)
}

func (s *Screen) cover(screen ui.Screen) {
	s.analysis.Stop()
	s.env.Push(screen)
}

func (s *Screen) open(route ui.Route) {
	s.analysis.Stop()
	s.env.Open(route)
}

func (s *Screen) toggleAnalysis() tea.Cmd {
	s.analysing = !s.analysing
	return s.analyse()
}

func (s *Screen) nextSeat() {
	s.seat = map[rules.Seat]rules.Seat{
		rules.AllSeeing: rules.WhiteSeat, rules.WhiteSeat: rules.BlackSeat, rules.BlackSeat: rules.AllSeeing,
	}[s.seat]
	s.flipped = s.seat == rules.BlackSeat
}

func (s *Screen) playOn() {
	prefix := s.prefix()
	if prefix.Game.Outcome().Over() {
		s.env.Tell("The game is over here", "Step back to a position with moves left in it.")
		return
	}
	s.cover(newgame.Local(s.env, matchup.PlayOn(matchup.MatchOf(prefix, nil), s.env.Settings)))
}

// resume is the only way on for a game with secrets: a copy of it, with other
// players, would show them.
func (s *Screen) resume() {
	if s.source.Path != "" {
		s.env.Redirect(ui.Resume{Path: s.source.Path})
	} else {
		s.env.Redirect(ui.Play{Match: matchup.MatchOf(s.source.Record.Clone(), nil)})
	}
}
