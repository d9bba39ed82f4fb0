package table

import (
	"time"

	"errant/ai/convert"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/catalog"
)

// HumanPace is the Options.Pace at which a person can follow the computer.
const HumanPace = 400 * time.Millisecond

// SetPauses says whether the computer takes a moment over its replies, as it does
// by default. In Ghostrider the shortest pause stays, since it hides the time that
// a decision to block takes.
func (s *Seat) SetPauses(on bool) {
	t := s.table
	_ = s.asPlayer(func(rules.Color) error { // a spectator has no say
		if t.brisk = !on; t.task != nil { // It was given its pauses when it began.
			t.task.cancel()
			t.task = nil
			t.drive()
		}
		return nil
	})
}

// pauses returns how long after its turn began the computer starts to look for a
// move, and how long after it the move is played at the earliest. Both follow from
// what a spectator knows, so neither gives away a ghost or a pending move.
func (t *Table) pauses() (look, reply time.Duration) {
	public := t.spectator.view
	switch look = t.opts.Pace; {
	case look == 0 || t.brisk && !public.Variant().Hidden():
		return 0, 0
	case !t.brisk:
		reply = time.Duration(float64(look) * hardness(public))
	}
	if t.record.Control.Timed() { // Neither may cost a noticeable part of the clock.
		left := t.clocks.left[t.record.Game.ToAct()]
		return min(look, left/100), min(reply, left/200)
	}
	return look, reply
}

// hardness is about how many times longer a person would think over a position than
// over an obvious move. It grows with the pieces that stand attacked.
func hardness(v *rules.View) float64 {
	const (
		obvious, quiet, hardest = 1, 2, 6
		openingMoves            = 4
	)
	setup := v.Setup()
	p, err := new(convert.ToBoard(setup)).Position(catalog.Of(setup.Variant).Movement)
	if err != nil {
		return quiet
	}
	var plies board.MoveList
	p.Generate(&plies, board.AllMoves)
	us, them := p.Turn(), p.Turn().Other()
	ours, theirs := p.Attacked(us), p.Attacked(them)
	last, _ := v.Last()
	if plies.Len() <= 1 || last.Captured != rules.NoRole && ours.Has(last.Move.To) {
		return obvious // There is one move, or a piece to take back.
	}
	attacked := ours&p.Side(them) | theirs&p.Side(us)
	if p.Rules() == board.Peaceful {
		attacked &^= p.ByRole(board.Knight)
	}
	think := quiet + 0.3*float64(attacked.Count()) + 0.6*float64((attacked&^p.ByRole(board.Pawn)).Count())
	if p.MoveNumber() <= openingMoves {
		think /= quiet
	}
	whim := 0.8 + 0.004*float64(uint64(board.Scramble(uint64(p.Hash())))%100) // No one keeps time exactly.
	return min(think*whim, hardest)
}
