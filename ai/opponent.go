package ai

import (
	"cmp"
	"fmt"
	"strings"

	"errant/ai/opponents"
	"errant/rules"
)

// A Level is a strength of play, from [MinLevel] to [MaxLevel].
type Level int

// The weakest, the default and the strongest level.
const (
	MinLevel     Level = 1
	DefaultLevel Level = 3
	MaxLevel     Level = 8
)

// Name returns the name of the level's opponent, such as "Squire".
func (l Level) Name() string { return string(l.Opponent()) }

// Opponent returns the opponent that plays at this level, with no style of its own.
// Zero stands for the default level, and a level out of range for the nearest one.
func (l Level) Opponent() Opponent {
	if l == 0 {
		l = DefaultLevel
	}
	l = min(max(l, MinLevel), MaxLevel)
	return Opponent(opponents.AtLevel(int(l)).Name)
}

// An Opponent is one of the computer's characters, by its name. Any other name
// stands for the opponent of the default level.
type Opponent string

// Opponents lists all the opponents, the weakest first. The order is the same in every game.
func Opponents() (all []Opponent) {
	for _, c := range opponents.All() {
		all = append(all, Opponent(c.Name))
	}
	return all
}

// ParseOpponent finds an opponent by its name, in any letter case.
func ParseOpponent(name string) (Opponent, error) {
	if c := opponents.Named(strings.TrimSpace(name)); c != nil {
		return Opponent(c.Name), nil
	}
	var names []string
	for _, c := range opponents.All() {
		names = append(names, c.Name)
	}
	return "", fmt.Errorf("no opponent is called %.40q; choose from %s", name, strings.Join(names, ", "))
}

// OpponentOf returns the opponent that a saved game means by a computer player's
// name and level: the one that has both, or else the level's own.
func OpponentOf(name string, level Level) Opponent {
	if c := opponents.Named(name); c != nil && c.Level == int(level) {
		return Opponent(c.Name)
	}
	return level.Opponent()
}

func (o Opponent) character() *opponents.Character {
	return cmp.Or(opponents.Named(string(o)), opponents.AtLevel(int(DefaultLevel)))
}

// Level returns the highest level that is no stronger than the opponent.
func (o Opponent) Level() Level { return Level(o.character().Level) }

// Description says how the opponent plays, in a sentence of at most 64 characters.
func (o Opponent) Description() string { return o.character().Description }

// Remark returns what the opponent says after a game that it played as this side.
// It has at most 48 characters.
func (o Opponent) Remark(outcome rules.Outcome, side rules.Color) string {
	remarks := o.character().Remarks
	winner, decided := outcome.Winner()
	switch {
	case !decided:
		return remarks.Drew
	case winner == side:
		return remarks.Won
	default:
		return remarks.Lost
	}
}

// Portrait returns five lines of nine ASCII characters each.
func (o Opponent) Portrait() (lines []string) {
	for line := range strings.Lines(o.character().Portrait) {
		lines = append(lines, fmt.Sprintf("%-9s", strings.TrimRight(line, "\r\n")))
	}
	return lines
}

// Rating returns the opponent's rating in a game, and its margin of two standard
// errors. The scale is errant's own, and is not measured against people.
func (o Opponent) Rating(v rules.Variant) (rating, margin int) {
	return o.character().Rating(v)
}
