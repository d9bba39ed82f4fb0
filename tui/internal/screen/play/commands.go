package play

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/compose"
	"errant/internal/play/table"
	"errant/saves"
	"errant/tui/internal/ui"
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
func (s *Screen) commands() []compose.Command {
	state := s.here.state
	var all []compose.Command
	add := func(when bool, commands ...compose.Command) {
		if when {
			all = append(all, commands...)
		}
	}
	_, playing := state.Color()
	add(playing,
		compose.Command{Word: "undo", Does: "take back a turn", Do: s.here.entry.Then(s.undo)},
		compose.Command{Word: "hint", Does: "suggest a turn", Do: s.here.entry.Then(s.askHint)},
		compose.Command{Word: "draw", Does: "offer a draw", Do: s.here.entry.Then(s.offer(table.Draw))},
		compose.Command{Word: "resign", Does: "give up, after a question", Do: s.here.entry.Then(s.resign)},
		compose.Command{Word: "rematch", Does: "play again with colours swapped", Do: s.here.entry.Then(s.offer(table.Rematch))})
	add(state.MustAnswer(),
		compose.Command{Word: "accept", Does: "accept the offer", Do: s.here.entry.Then(s.answer(true))},
		compose.Command{Word: "decline", Does: "decline the offer", Do: s.here.entry.Then(s.answer(false))})
	add(state.CanClaimWin, compose.Command{Word: "win", Does: "claim the win from an absent opponent", Do: s.here.entry.Then(s.claimWin)})
	add(s.curtain.used, compose.Command{Word: "hide", Does: "drop the curtain", Do: s.here.entry.Then(just(s.dropCurtain))})
	add(state.View.Tracker() != nil, compose.Command{Word: "tracker", Does: "turn the ghost tracker off or on", Do: s.here.entry.Then(s.toggleTracker)})
	add(s.table != nil && state.Over(),
		compose.Command{Word: "review", Does: "find the game's mistakes", Do: s.here.entry.Then(just(s.review))},
		compose.Command{Word: "view", Does: "step through the game", Do: s.here.entry.Then(just(s.view))})
	add(s.table != nil, compose.Command{Word: "export", Does: "write the position or the finished game", Do: s.here.entry.Then(just(s.export))})
	add(true,
		compose.Command{Word: "settings", Does: "change the theme or the pieces", Do: s.here.entry.Then(s.open(ui.Settings{}))},
		compose.Command{Word: "flip", Does: "turn the board round", Do: s.here.entry.Then(just(s.flip))},
		compose.Command{Word: "moves", Does: "list the whole game", Do: s.here.entry.Then(just(s.showMoves))},
		compose.Command{Word: "fen", Does: "show the position as FEN", Do: s.here.entry.Then(just(s.showFEN))},
		compose.Command{Word: "rules", Does: "read the rules", Do: s.here.entry.Then(s.open(ui.Rules{Variant: state.View.Variant()}))},
		compose.Command{Word: "help", Does: "show this page", Do: s.here.entry.Then(just(s.showHelp))},
		compose.Command{Word: "menu", Does: "leave the game, to continue it later", Do: s.here.entry.Then(s.leave(s.env.Home))},
		compose.Command{Word: "quit", Does: "leave errant", Do: s.here.entry.Then(s.leave(s.env.Quit))})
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
	s.here.entry.Ask(compose.Confirm("Resign this game as "+color.Title()+"?", "Resign", s.here.seat.Resign))
	return nil
}

// leave asks first if leaving would lose the game.
func (s *Screen) leave(exit func()) func() tea.Cmd {
	return just(func() {
		if s.table == nil || s.here.state.Warning == "" {
			exit()
			return
		}
		s.here.entry.Ask(compose.Confirm("This game may not be saved. Leave it anyway?", "Leave", compose.Just(exit)))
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

func (s *Screen) showFEN() { s.here.entry.Say(compose.Plain, s.here.state.View.FEN()) }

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

var shortcuts = map[string]key.Binding{"undo": undoKey, "hint": hintKey, "hide": hideKey, "flip": flipKey, "rules": rulesKey, "help": helpKey, "menu": menuKey}
