package table

import (
	"errant/ai"
	"errant/play/terms"
	"errant/rules"
)

// A Memory returns the raids that have paid in a person's finished games, and what an
// opponent says about them, which may be nothing. It may be slow, and is called on the
// computer's goroutine without the table's lock.
type Memory func(ai.Opponent) (raids []ai.Raid, remark string)

// memory returns the computer's memory in the current game, or nil if it has none. A game
// with a chosen seed has none, so that the same moves always get the same replies.
func (t *Table) memory() Memory {
	hasPerson := !t.record.Players[rules.White].IsComputer() || !t.record.Players[rules.Black].IsComputer()
	if !hasPerson || !t.record.Game.Variant().Hidden() || terms.Of(t.record).Unrated == terms.Seeded {
		return nil
	}
	return t.opts.Memory
}

// sayRemark makes a computer's remark the notice, if the seat has just ended its first turn.
func (s *Seat) sayRemark() {
	if s.computer == nil || s.computer.remark == "" {
		return
	}
	game := s.table.record.Game
	last, _ := game.View(s.side).Last()
	if last.EndsTurn() && last.Number == game.Start().MoveNumber {
		s.table.notice = s.computer.remark
	}
}
