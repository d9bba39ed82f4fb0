package letters

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A likeness is how well a letter with no id fits a game.
type likeness int

const (
	unlike  likeness = iota
	altered          // it is the game but for a few moves, or is as long as the friend's answer
	earlier          // it is the game as it was, or is
	next             // it is the game and the friend's answer
)

// addressee finds a letter's game by its id or, where that was dropped, by its moves.
func addressee(entries []Entry, m *Mail, known bool) (entry Entry, found bool, err error) {
	if m.id != "" {
		entry, found = withID(entries, m.id)
		return entry, found, nil
	}
	var fitting, waiting []Entry
	best := altered
	for _, entry := range entries {
		switch like := entry.game.likeness(m); {
		case like > best:
			best, fitting = like, []Entry{entry}
		case like == best:
			fitting = append(fitting, entry)
		}
		if entry.Waiting() {
			waiting = append(waiting, entry)
		}
	}
	if len(fitting) == 0 && known && m.hasGame() && !m.isOpening() {
		fitting = waiting // to be told what is wrong with it
	}
	if named := slices.DeleteFunc(slices.Clone(fitting), func(e Entry) bool { return !m.names(e) }); len(named) > 0 {
		fitting = named
	}
	switch len(fitting) {
	case 0:
		return Entry{}, false, nil
	case 1:
		return fitting[0], true, nil
	}
	var ids []string
	for _, entry := range fitting {
		ids = append(ids, entry.ID)
	}
	return Entry{}, false, fmt.Errorf("the letter has lost its id, and may belong to game %s: paste it in its game, or name that with 'errant post --game'", text.List(ids, "or"))
}

func (m *Mail) names(entry Entry) bool {
	friend := entry.Mine.Other()
	name := entry.Players[friend].Name
	return m.hasGame() && name != "" && tagIn(m.passages[0].tags, friend.Title()) == name
}

// isOpening reports whether the letter could be a game's first.
func (m *Mail) isOpening() bool {
	letter, err := m.passages[0].read(len(m.passages[0].words), nil)
	return err == nil && len(turnsOf(letter.Game)) <= 1
}

func (g Game) likeness(m *Mail) likeness {
	const telling = 4 // turns; fewer are the start of many games
	if !m.hasGame() {
		if _, ok := g.bareMove(m); ok {
			return next
		}
		return unlike
	}
	p := m.passages[0]
	letter, fault := p.readPart(g.record.Game)
	if letter == nil || letter.Game.Start() != g.record.Game.Start() || g.isBetweenOthers(letter.Players[rules.White].Name, letter.Players[rules.Black].Name) {
		return unlike
	}
	ours, theirs := turnsOf(g.record.Game), turnsOf(letter.Game)
	err, same := g.compare(letter, fault), shared(ours, theirs)
	_, stale := errors.AsType[StaleError](err)
	switch over := g.record.Game.Outcome().Over(); {
	case len(theirs) == 0 && !g.isDueReply(p, letter, fault):
		return unlike
	case err == nil:
		return next
	case stale && !over && (len(theirs) >= len(ours)-1 || len(theirs) >= telling), stale && letter.Game.Outcome().Over():
		return earlier
	case over || len(theirs) > len(ours)+2:
		return unlike
	case same == len(ours) && same > 0:
		return altered
	}
	for i := same; i < min(len(ours), len(theirs)); i++ {
		if ours[i].Action == theirs[i].Action {
			same++
		}
	}
	// A finished game is most often an ordinary record, so its length alone says too little.
	if same >= max(telling, len(ours)-2) || g.isDueReply(p, letter, fault) && (p.result == "" || p.result == "*" || 2*same >= len(ours)) {
		return altered
	}
	return unlike
}

// isDueReply reports whether a passage stops just where the friend's answer would,
// whatever its moves. Of one that cannot be played through, its numbers must tell.
func (g Game) isDueReply(p passage, letter *saves.Record, fault error) bool {
	switch {
	case !g.Status().Waiting():
		return false
	case fault != nil:
		return p.lastNumber() == g.record.Game.View(rules.Public).MoveNumber()
	default:
		return len(turnsOf(letter.Game)) == len(turnsOf(g.record.Game))+1
	}
}

// lastNumber is that of the passage's last move, or 0.
func (p passage) lastNumber() int {
	for _, word := range slices.Backward(p.words) {
		digits, _, _ := strings.Cut(word, ".")
		if number, err := strconv.Atoi(digits); err == nil {
			return number
		}
	}
	return 0
}

// isBetweenOthers reports names that are both known to be not our players'.
func (g Game) isBetweenOthers(names ...string) bool {
	for side, name := range names {
		if ours := g.record.Players[side].Name; name == "" || ours == "" || ours == name {
			return false
		}
	}
	return true
}
