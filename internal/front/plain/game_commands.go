package plain

import (
	"errors"

	"errant/internal/play/compose"
	"errant/internal/play/table"
	"errant/rules"
)

func (g *game) commands() []compose.Command {
	return []compose.Command{
		telling("status", "say whose turn it is; an empty line does the same", g.sayWhatIsDue),
		{Word: "clock", Does: "read both clocks", Do: g.readClocks},
		{Word: "hint", Does: "suggest a turn", Do: g.hint},
		{Word: "undo", Does: "take back a turn", Do: g.undo},
		{Word: "draw", Does: "offer a draw", Do: g.offerDraw},
		{Word: "resign", Does: "give up, after a question", Do: g.resign},
		{Word: "rematch", Does: "play again with the colours swapped", Do: func() error { return g.seat.Offer(table.Rematch) }},
		telling("help", "list the commands", g.help),
		{Word: "menu", Does: "leave the game, to continue it later", Do: leave},
	}
}

func (g *game) readClocks() error {
	if !g.state.Control.Timed() {
		return errors.New("this game has no clock")
	}
	left := g.seat.State().Clocks.Left
	g.say("White has %s. Black has %s.", spokenTime(left[rules.White]), spokenTime(left[rules.Black]))
	return nil
}

func (g *game) hint() error {
	action, err := g.seat.Hint(g.ctx, g.Shown())
	if err == nil {
		g.say("Hint: %s.", g.View().Describe(action))
	}
	return err
}

// undo takes back a knight step, the user's turn or, between two people, the last turn.
func (g *game) undo() error {
	if _, drafting := g.Step(); drafting {
		return g.stepBack()
	}
	asker := g.seat
	for _, announcement := range g.heard {
		if g.person == nil && announcement.EndsTurn() {
			asker = g.table.Seat(announcement.By)
		}
	}
	return asker.Offer(table.Takeback)
}

func (g *game) offerDraw() error {
	if err := g.seat.Offer(table.Draw); err != nil || g.person != nil {
		return err
	}
	offer := g.seat.State().Offer
	accept, err := g.confirm(offer.String() + ". " + offer.By.Other().Title() + ", do you accept?")
	if err != nil {
		return err
	}
	return g.table.Seat(offer.By.Other()).Answer(offer, accept)
}

func (g *game) resign() error {
	if g.state.Over() {
		return table.ErrOver
	}
	sure, err := g.confirm("Resign as " + g.state.ToAct.Title() + "?")
	if err != nil {
		return err
	}
	if !sure {
		g.sayWhatIsDue()
		return nil
	}
	return g.seat.Resign()
}
