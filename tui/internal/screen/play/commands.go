package play

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/table"
	"errant/saves"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/entry"
)

var (
	helpKey  = ui.Bind("?", "help")
	rulesKey = ui.Bind("ctrl+r", "rules", "f1")
	undoKey  = ui.Bind("ctrl+t", "undo")
	hintKey  = ui.Bind("ctrl+g", "hint")
	flipKey  = ui.Bind("ctrl+f", "flip")
	hideKey  = ui.Bind("ctrl+x", "hide")
	menuKey  = ui.Bind("ctrl+o", "menu")
)

// commands are the words that the prompt takes in this game.
func (s *Screen) commands() []entry.Command {
	state := s.here.state
	var all []entry.Command
	add := func(when bool, commands ...entry.Command) {
		if when {
			all = append(all, commands...)
		}
	}
	_, playing := state.Color()
	add(playing,
		entry.Command{Word: "undo", Does: "take back a turn", Key: undoKey, Do: s.undo},
		entry.Command{Word: "hint", Does: "suggest a turn", Key: hintKey, Do: s.askHint},
		entry.Command{Word: "draw", Does: "offer a draw", Do: s.offer(table.Draw)},
		entry.Command{Word: "resign", Does: "give up, after a question", Do: s.resign},
		entry.Command{Word: "rematch", Does: "play again with colours swapped", Do: s.offer(table.Rematch)})
	add(state.MustAnswer(),
		entry.Command{Word: "accept", Does: "accept the offer", Do: s.answer(true)},
		entry.Command{Word: "decline", Does: "decline the offer", Do: s.answer(false)})
	add(state.CanClaimWin, entry.Command{Word: "win", Does: "claim the win from an absent opponent", Do: s.claimWin})
	add(s.curtain.used, entry.Command{Word: "hide", Does: "drop the curtain", Key: hideKey, Do: just(s.dropCurtain)})
	add(state.View.Tracker() != nil, entry.Command{Word: "tracker", Does: "turn the ghost tracker off or on", Do: s.toggleTracker})
	add(s.table != nil && state.Over(),
		entry.Command{Word: "review", Does: "find the game's mistakes", Do: just(s.review)},
		entry.Command{Word: "view", Does: "step through the game", Do: just(s.view)})
	add(s.table != nil, entry.Command{Word: "export", Does: "write the position or the finished game", Do: just(s.export)})
	add(true,
		entry.Command{Word: "settings", Does: "change the theme or the pieces", Do: s.open(ui.Settings{})},
		entry.Command{Word: "flip", Does: "turn the board round", Key: flipKey, Do: just(s.flip)},
		entry.Command{Word: "moves", Does: "list the whole game", Do: just(s.showMoves)},
		entry.Command{Word: "fen", Does: "show the position as FEN", Do: just(s.showFEN)},
		entry.Command{Word: "rules", Does: "read the rules", Key: rulesKey, Do: s.open(ui.Rules{Variant: state.View.Variant()})},
		entry.Command{Word: "help", Does: "show this page", Key: helpKey, Do: just(s.showHelp)},
		entry.Command{Word: "menu", Does: "leave the game, to continue it later", Key: menuKey, Do: s.leave(s.env.Home)},
		entry.Command{Word: "quit", Does: "leave errant", Do: s.leave(s.env.Quit)})
	return all
}

func just(do func()) func() tea.Cmd {
	return func() tea.Cmd {
		do()
		return nil
	}
}

func (s *Screen) open(route ui.Route) func() tea.Cmd { return just(func() { s.env.Open(route) }) }

func (s *Screen) offer(kind table.OfferKind) func() tea.Cmd {
	return func() tea.Cmd { return s.report(s.here.seat.Offer(kind)) }
}

func (s *Screen) answer(accept bool) func() tea.Cmd {
	offer := s.here.state.Offer
	return func() tea.Cmd { return s.report(s.here.seat.Answer(offer, accept)) }
}

func (s *Screen) claimWin() tea.Cmd { return s.report(s.here.seat.ClaimWin()) }

// undo takes back the asker's turn or, on a shared board, simply the last one.
func (s *Screen) undo() tea.Cmd {
	if s.here.entry.TakeStepBack() {
		return nil
	}
	asker := s.here.seat
	if last, ok := s.here.state.View.Last(); ok && s.sharedBoard() {
		asker = s.table.Seat(last.By)
	}
	return s.report(asker.Offer(table.Takeback))
}

func (s *Screen) resign() tea.Cmd {
	if s.here.state.Over() {
		return s.report(table.ErrOver)
	}
	color, _ := s.here.state.Color()
	s.here.entry.Ask(entry.Confirm("Resign this game as "+color.Title()+"?", "Resign", func() tea.Cmd {
		return s.report(s.here.seat.Resign())
	}))
	return nil
}

// leave asks first if leaving would lose the game.
func (s *Screen) leave(exit func()) func() tea.Cmd {
	return just(func() {
		if s.table == nil || s.here.state.Warning == "" {
			exit()
			return
		}
		s.here.entry.Ask(entry.Confirm("This game may not be saved. Leave it anyway?", "Leave", just(exit)))
	})
}

func (s *Screen) flip() {
	flipped := !s.here.entry.Flipped
	for _, p := range s.places {
		if p == s.here || s.sharedBoard() {
			p.entry.Flipped = flipped
		}
	}
}

func (s *Screen) showFEN() { s.here.entry.Say(entry.Plain, s.here.state.View.FEN()) }

func (s *Screen) toggleTracker() tea.Cmd {
	on := !s.env.Settings.Tracker
	return s.report(s.env.Change(func(settings *saves.Settings) { settings.Tracker = on }))
}

func (s *Screen) view() {
	if record, over := s.here.seat.Record(); over {
		s.env.Open(ui.View{Record: record, Path: s.table.Path()})
	}
}

func (s *Screen) review() {
	if record, over := s.here.seat.Record(); over {
		s.env.Open(ui.Review{Record: record})
	}
}

// export takes the spectators' position, which holds no secret.
func (s *Screen) export() {
	record, _ := s.here.seat.Record()
	s.env.Open(ui.Export{Record: record, Position: s.table.Spectator().State().View.Setup()})
}
