package entry

import (
	"slices"

	"errant/rules"
)

// Status says what the player must do now. Who names them, as in "Your move" or
// "White to move". It is empty when the board is not waiting for them.
func (e *Entry) Status(who string) Message {
	if !e.playable() {
		return Message{}
	}
	view := e.Shown()
	threat := view.Threat()
	m := Message{Text: who + "."}
	switch {
	case threat.GhostCheck:
		return Message{e.ghostCheck(threat), Warning}
	case e.draft != nil:
		step := e.notation(rules.Action{Step: e.step})
		m = Message{"Knight step: " + step + " " + dueMark + "Now move any other piece.", Good}
	case view.Phase() == rules.KnightStep:
		m.Text = who + ": first step a knight."
	case view.Peaceful():
		m.Text = who + ". No knight can step, so move another piece."
	}
	if !threat.Check {
		return m
	}
	if view.Peaceful() && threat.Through != 0 {
		return Message{"Check, through the knight on " + squareList(threat.Through) + "! " + m.Text, Warning}
	}
	return Message{"Check! " + m.Text, Warning}
}

func (e *Entry) ghostCheck(threat rules.Threat) string {
	text := "Ghost check! "
	if threat.Check {
		text = "Check and ghost check! "
	}
	canGuess := slices.ContainsFunc(e.choices(), func(a rules.Action) bool { return a.Move.From != threat.King })
	switch {
	case !canGuess:
		return text + "Only king moves are open now."
	case e.targets(threat.King) == 0:
		return text + "Your king has no move, so guess: a wrong guess loses."
	default:
		return text + "Move your king, or guess: a wrong guess loses."
	}
}
