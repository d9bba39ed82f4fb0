package letters

import (
	"fmt"
	"slices"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A fit is how well a mail with no id matches one of our games.
type fit int

const (
	noFit      fit = iota
	alteredFit     // the game with a few moves changed, or any game as long as the awaited reply
	staleFit       // the game as it is, or as it was earlier
	replyFit       // the game and the friend's reply
)

// findByMoves returns the game that a mail with no id belongs to, and reports whether
// there is one. If the user has said that the mail is a reply, and it fits no game, it
// belongs to the game that waits for one, where the user can be told what is wrong.
func findByMoves(entries []Entry, m *Mail, isReply bool) (Entry, bool, error) {
	var best, waiting []Entry
	bestFit := alteredFit
	for _, entry := range entries {
		fit := entry.game.fit(m)
		if fit > bestFit {
			bestFit = fit
			best = nil
		}
		if fit == bestFit {
			best = append(best, entry)
		}
		if entry.Waiting() {
			waiting = append(waiting, entry)
		}
	}
	if len(best) == 0 && isReply && !m.mayBeFirstLetter() {
		best = waiting
	}
	named := slices.DeleteFunc(slices.Clone(best), func(entry Entry) bool { return !m.namesFriendOf(entry) })
	if len(named) > 0 {
		best = named
	}
	switch len(best) {
	case 0:
		return Entry{}, false, nil
	case 1:
		return best[0], true, nil
	}
	var ids []string
	for _, entry := range best {
		ids = append(ids, entry.ID)
	}
	return Entry{}, false, fmt.Errorf("the letter has lost its id, and may belong to game %s: paste it in its game, or name that with 'errant post --game'", text.List(ids, "or"))
}

// namesFriendOf reports whether the mail's letter has the name of a game's friend on the friend's side.
func (m *Mail) namesFriendOf(entry Entry) bool {
	friend := entry.Mine.Other()
	name := entry.Players[friend].Name
	return m.hasGame() && name != "" && m.passages[0].tag(friend.Title()) == name
}

// mayBeFirstLetter reports whether the mail holds a game of at most one turn.
func (m *Mail) mayBeFirstLetter() bool {
	if !m.hasGame() {
		return false
	}
	letter, err := m.passages[0].read(nil)
	return err == nil && len(turnsOf(letter.Game)) <= 1
}

// distinctiveTurns is how many turns must match to identify a game. Fewer are the
// opening of many games.
const distinctiveTurns = 4

func (c Copy) fit(m *Mail) fit {
	if !m.hasGame() {
		if _, err := c.interpret(m); err == nil {
			return replyFit
		}
		return noFit
	}
	p := m.passages[0]
	letter, readErr := p.readLegalPart(c.record.Game)
	if letter == nil || letter.Game.Start() != c.record.Game.Start() || c.hasOtherPlayers(letter) {
		return noFit
	}
	ours, theirs := turnsOf(c.record.Game), turnsOf(letter.Game)
	hasReplyLength := c.hasReplyLength(p, letter, readErr)
	over := c.record.Game.Outcome().Over()
	err := c.compare(letter, readErr)
	isRecentOrLong := len(theirs) >= min(len(ours)-1, distinctiveTurns)
	switch {
	case len(theirs) == 0 && !hasReplyLength:
		return noFit
	case err == nil:
		return replyFit
	case isStale(err) && (!over && isRecentOrLong || letter.Game.Outcome().Over()):
		return staleFit
	case over || len(theirs) > len(ours)+2:
		return noFit
	case len(ours) > 0 && commonTurns(ours, theirs) == len(ours):
		return alteredFit
	}

	equalTurns := 0
	for i := range min(len(ours), len(theirs)) {
		if ours[i].Action == theirs[i].Action {
			equalTurns++
		}
	}
	const maxChangedTurns = 2
	nearlyEqual := equalTurns >= max(distinctiveTurns, len(ours)-maxChangedTurns)
	// A finished game is most often an ordinary record, so its length alone is too little.
	unfinished := p.result == "" || p.result == "*"
	if nearlyEqual || hasReplyLength && (unfinished || 2*equalTurns >= len(ours)) {
		return alteredFit
	}
	return noFit
}

// hasReplyLength reports whether a passage ends just where the friend's reply would,
// whatever its moves are. If it cannot be played through, its move numbers decide.
func (c Copy) hasReplyLength(p passage, letter *saves.Record, readErr error) bool {
	switch {
	case !c.Status().Waiting():
		return false
	case readErr != nil:
		return p.lastMoveNumber() == c.record.Game.View(rules.Public).MoveNumber()
	default:
		return len(turnsOf(letter.Game)) == len(turnsOf(c.record.Game))+1
	}
}

// hasOtherPlayers reports whether both names in a letter are known to differ from our game's.
func (c Copy) hasOtherPlayers(letter *saves.Record) bool {
	for side, player := range letter.Players {
		ours := c.record.Players[side].Name
		if player.Name == "" || ours == "" || ours == player.Name {
			return false
		}
	}
	return true
}

// isOrdinaryRecord reports whether a text that was opened as a record is surely no reply.
func (m *Mail) isOrdinaryRecord() bool {
	if !m.hasGame() {
		return m.id == ""
	}
	isOtherSave := m.id == "" && m.passages[0].tag("ErrantFormat") != ""
	return isOtherSave || m.isCollection()
}

// isCollection reports whether the text holds several games, and not several letters of one game.
func (m *Mail) isCollection() bool {
	withoutID := 0
	for _, p := range m.passages {
		id := p.id()
		switch {
		case id != "" && id != m.id:
			return true
		case id == "" && (m.id == "" || p.isWhole()): // beside a letter, a sentence may begin with a move
			withoutID++
		}
	}
	// A reply from another program may have lost the id, but then it comes first.
	return withoutID > 1 || withoutID == 1 && m.passages[0].id() != ""
}
