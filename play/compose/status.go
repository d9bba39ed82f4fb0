package compose

import (
	"fmt"

	"errant/rules"
	"errant/rules/text"
)

// Status says what the player must do now. who is the phrase that addresses them, such as
// "Your move" or "White to move". The message is empty when the board is not waiting for their move.
func (c *Composer) Status(who string) Message {
	if !c.Playable() {
		return Message{}
	}
	view := c.Shown()
	threat := view.Threat()
	m := Message{Text: who + "."}
	switch {
	case threat.GhostCheck:
		return Message{Text: c.ghostCheckText(threat, who), Tone: Warning}
	case c.draft != nil && c.Spoken:
		m.Text = fmt.Sprintf("Knight %s to %s. Now move any other piece, or type back.", c.step.From, c.step.To)
	case c.draft != nil:
		m = Message{Text: "Knight step: " + c.Notation(rules.Action{Step: c.step}), Tone: Good, Next: "Now move any other piece."}
	case view.Phase() == rules.KnightStep:
		m.Text = who + ": first step a knight."
	case view.Peaceful():
		m.Text = who + ". No knight can step, so move another piece."
	case c.Spoken && c.canStartEvent():
		m.Text += " You may type event first."
	}
	if threat.Check {
		m.Text = c.checkText(threat) + " " + m.Text
		m.Tone = Warning
	}
	return m
}

func (c *Composer) canStartEvent() bool {
	return c.view.Check(rules.Action{Kind: rules.StartEvent}) == nil
}

// checkText announces a check by visible pieces.
func (c *Composer) checkText(threat rules.Threat) string {
	var checkers []string
	for sq := range threat.Checkers.All() {
		checkers = append(checkers, fmt.Sprintf("the %s on %s", c.Shown().At(sq).Role, sq))
	}
	through := ""
	if c.view.Peaceful() && threat.Through != 0 {
		through = ", through the knight on " + ListSquares(threat.Through, "and")
	}
	return c.wording("Check"+through+"!", "Check from "+text.List(checkers, "and")+through+".")
}

// ghostCheckText announces a check by a hidden ghost, and says how the player can answer it.
func (c *Composer) ghostCheckText(threat rules.Threat, who string) string {
	words := "Ghost check! "
	if threat.Check {
		words = c.wording("Check and ghost check! ", c.checkText(threat)+" And ghost check! ")
	}
	risk := c.wording(": a wrong guess loses.", " the ghost's square and take it. A wrong guess loses.")
	switch {
	case c.Movable().Without(threat.King) == 0:
		words += "Only king moves are open now."
	case c.Targets(threat.King) == 0:
		words += "Your king has no move, so guess" + risk
	default:
		words += "Move your king, or guess" + risk
	}
	return c.wording(words, words+" "+who+".")
}

// DrawWarning warns of a draw by repetition or by the fifty-move rule, in a
// sentence and in two or three words. Both are empty if neither draw is near.
func (c *Composer) DrawWarning() (sentence, brief string) {
	const fiftyMoves, warnWithin = 100, 20 // in half-moves
	left := fiftyMoves - c.view.Setup().HalfMoves
	switch {
	case c.view.Outcome().Over():
	case c.view.Repetitions() > 1 && c.view.Variant().Hidden():
		return "Seen before: if the ghosts agree, three times is a draw.", "seen before"
	case c.view.Repetitions() > 1:
		return "Repeated: once more is a draw.", "repeated"
	case left <= warnWithin:
		turns := (left + 1) / 2
		return "Fifty-move draw in " + text.Count(turns, "turn") + ".", fmt.Sprint("draw in ", turns)
	}
	return "", ""
}
