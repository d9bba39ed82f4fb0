package session

import (
	"context"
	"slices"

	"errant/play/compose"
	"errant/play/matchup"
	"errant/play/table"
	"errant/puzzles"
)

// Front holds the functions with which a front end carries out the commands that show
// something or leave the game. A command whose function is nil is not offered.
type Front struct {
	// Letter shows our letter. A game by post needs it.
	Letter func() error

	Tracker, Review, View, Export           func() error
	Settings, Flip, Moves, FEN, Rules, Help func() error
	Chat, Menu, Quit                        func() error
	// Play leaves this game for another.
	Play func(matchup.Match) error
	// Practise opens puzzles, and returns to this game afterwards.
	Practise func(title string, list []puzzles.Puzzle) error
}

// Attach gives every place its commands.
func (s *Session) Attach(front Front) {
	unsupported := func(c compose.Command) bool { return c.Do == nil && c.DoWith == nil }
	for _, p := range s.places {
		p.Commands = slices.DeleteFunc(s.commands(p, front), unsupported)
		if !s.Local() {
			p.Commands = append(p.Commands, slices.DeleteFunc(p.remoteCommands(front), unsupported)...)
		}
		p.Persistent = s.persistentQuestion(p)
	}
}

func (s *Session) commands(p *Place, front Front) []compose.Command {
	if s.Post != nil {
		return s.postalCommands(front)
	}
	return slices.Concat(s.tableCommands(p), s.commonCommands(p, front))
}

// tableCommands are the commands that act through a seat.
func (s *Session) tableCommands(p *Place) []compose.Command {
	playing := func() bool { return p.State.Playing() }
	// A drafted knight step is not yet part of a turn, so even a tournament lets it be taken back.
	canUndo := func() bool { return p.playsCasually() || playing() && p.Shown() != p.State.View }
	mustAnswer := func() bool { return p.State.MustAnswer() }
	abandoned := func() bool { return p.State.CanClaimWin }
	canHint := func() bool { return playing() && !p.State.NoHints }
	var noHints error
	if p.State.NoHints {
		noHints = table.ErrNoHints
	}
	return []compose.Command{
		{Word: "undo", Help: "take back a turn", When: canUndo, Otherwise: p.tournamentRefusal(), Do: s.undo},
		{Word: "hint", Help: "suggest a turn", When: canHint, Otherwise: noHints, Do: s.hint},
		{Word: "draw", Help: "offer a draw", When: playing, Do: p.offer(table.Draw)},
		{Word: "resign", Help: "give up, after a question", When: playing, Do: p.resign},
		{Word: "rematch", Help: "play again with colours swapped", When: p.playsCasually, Otherwise: p.tournamentRefusal(), Do: p.offer(table.Rematch)},
		{Word: "accept", Help: "accept the offer", When: mustAnswer, Do: p.answer(true)},
		{Word: "decline", Help: "decline the offer", When: mustAnswer, Do: p.answer(false)},
		{Word: "win", Help: "claim the win from an absent opponent", When: abandoned, Do: p.seat.ClaimWin},
		{Word: "hide", Help: "drop the curtain", When: s.HasCurtain, Do: compose.Just(s.DropCurtain)},
	}
}

// commonCommands are the commands of every game, which show something or leave the game.
func (s *Session) commonCommands(p *Place, front Front) []compose.Command {
	hasTracker := func() bool { return p.State.View.HasTracker() }
	over := func() bool { return p.State.HasResult() }
	return []compose.Command{
		{Word: "tracker", Help: "turn the ghost tracker off or on", When: hasTracker, Do: front.Tracker, ReadOnly: true},
		{Word: "review", Help: "find the game's mistakes", When: over, Do: front.Review},
		{Word: "mistakes", Help: "practise the game's mistakes as puzzles", When: func() bool { return s.Local() && over() }, Do: s.mistakesCommand(front.Practise)},
		{Word: "next", Help: "play the next opponent", When: s.hasNextOpponent, Do: s.nextCommand(front.Play)},
		{Word: "view", Help: "step through the game", When: over, Do: front.View},
		{Word: "export", Help: "write the position or the finished game", When: s.Local, Do: front.Export},
		{Word: "settings", Help: "change the theme or the pieces", Do: front.Settings},
		{Word: "flip", Help: "turn the board round", Do: front.Flip, ReadOnly: true},
		{Word: "moves", Help: "list the whole game", Do: front.Moves, ReadOnly: true},
		{Word: "fen", Help: "show the position as FEN", Do: front.FEN},
		{Word: "rules", Help: "read the rules", Do: front.Rules, ReadOnly: true},
		{Word: "help", Help: "list the commands", Do: front.Help, ReadOnly: true},
		{Word: "menu", Help: "leave the game, to continue it later", Do: s.confirmLeaving(front.Menu)},
		{Word: "quit", Help: "leave errant", Do: s.confirmLeaving(front.Quit)},
	}
}

// undo takes back a drafted knight step, or else asks to take back the player's last turn. On
// a shared board it asks on behalf of whoever made the last whole turn.
func (s *Session) undo() error {
	if s.here.TakeStepBack() {
		s.here.Say(compose.Quiet, "The step is taken back.")
		return nil
	}
	asker := s.here.seat
	for _, announcement := range s.here.State.View.Log() {
		if s.SharedBoard() && announcement.EndsTurn() {
			asker = s.table.Seat(announcement.By)
		}
	}
	return asker.Offer(table.Takeback)
}

// hint starts a search for a good turn, which continues from any drafted knight step.
func (s *Session) hint() error {
	p := s.here
	if err := p.whyNotAct(); err != nil {
		return err
	}
	if p.Working() {
		return nil
	}
	view := p.Shown()
	p.Start(s.ctx, func(ctx context.Context) func() error {
		action, err := p.seat.Hint(ctx, view)
		return func() error {
			if err == nil {
				p.Suggest(action)
			}
			return err
		}
	})
	return nil
}

func (p *Place) offer(kind table.OfferKind) func() error {
	return func() error { return p.seat.Offer(kind) }
}

func (p *Place) answer(accept bool) func() error {
	return func() error { return p.seat.Answer(p.State.Offer, accept) }
}

func (p *Place) resign() error {
	if p.State.Over() {
		return table.ErrOver
	}
	color, _ := p.State.Color()
	p.Ask(compose.Confirm("Resign this game as "+color.Title()+"?", "Resign", p.seat.Resign))
	return nil
}

// confirmLeaving wraps exit so that it asks first if the game could not be saved. It returns
// nil if exit is nil.
func (s *Session) confirmLeaving(exit func() error) func() error {
	if exit == nil {
		return nil
	}
	return func() error {
		if !s.Local() || s.here.State.Warning == "" {
			return exit()
		}
		s.here.Ask(compose.Confirm("This game may not be saved. Leave it anyway?", "Leave", exit))
		return nil
	}
}

// persistentQuestion returns the question that the state of the game puts to a place, or nil:
// an offer, what to do after the game, or whether to claim the win. Only the ending has a
// default answer, so that an extra Enter cannot give any other.
func (s *Session) persistentQuestion(p *Place) *compose.Question {
	var text string
	var answers []compose.Answer
	switch offer := p.State.Offer; {
	case s.Post != nil && !p.State.Over():
		return s.Post.DrawQuestion()
	case p.State.MustAnswer():
		text = offer.String() + ". Do you accept?"
		if s.HotSeat() {
			text = offer.String() + ". " + offer.By.Other().Title() + ", do you accept?"
		}
		answers = []compose.Answer{
			{Label: "Accept", Words: compose.Yes, Do: p.answer(true)},
			{Label: "Decline", Words: compose.No, Do: p.answer(false)},
		}
	case p.State.Over():
		return s.endingQuestion(p)
	case p.State.CanClaimWin:
		text = "Your opponent has gone. Wait, or type win to claim the game."
		answers = []compose.Answer{{Label: "Claim the win", Do: p.seat.ClaimWin}}
	default:
		return nil
	}
	return &compose.Question{Text: text, Answers: answers, Tone: compose.Warning, Focus: compose.NoFocus}
}
