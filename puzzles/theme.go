package puzzles

import (
	"slices"

	"errant/rules"
)

// Theme is an idea that a puzzle turns on, such as "mate-in-2".
type Theme string

type themeText struct {
	theme        Theme
	title, about string
}

// themeTexts is in the order in which themes are listed.
var themeTexts = []themeText{
	{"find-the-ghost", "Find the ghost", "Work out from the announcements where a ghost must be, and take it."},
	{"ghost-check", "Survive a ghost check", "Answer a check that you cannot see, without a gamble."},
	{"mate-anywhere", "Mate wherever the ghosts are", "Find the mate that no hidden ghost can spoil."},
	{"reveal-or-block", "Win by a reveal or a block", "A ghost that shows itself stands in the way."},
	{"ambush", "Ambush", "A hidden ghost lies in wait, and then strikes."},
	{"probe", "Probe", "One attempt tells you where a ghost is, and the next is the blow."},
	{"winning-block", "A block that wins", "The defence must pass over your hidden ghost, and you stop it."},
	{"mate-in-1", "Mate in 1", "End the game with one turn."},
	{"mate-in-2", "Mate in 2", "Force mate with two turns, against any defence."},
	{"mate-in-3", "Mate in 3", "Force mate with three turns, against any defence."},
	{"mate-in-4", "Mate in 4", "Force mate with four turns, against any defence."},
	{"commoner-mate", "Mate by a commoner", "A royal knight cannot take what stands next to it."},
	{"commoner-promotion", "Promotion to a commoner", "A commoner wins where a queen would fail."},
	{"uncover", "Uncover a line", "The knight steps aside, and another piece uses its square."},
	{"interference", "Block a defender", "The knight steps into a defender's way, and cannot be taken."},
	{"forced-step", "Force a knight from its post", "The defender must step, even with a knight that is needed where it stands."},
	{"zugzwang", "Zugzwang", "There is no check, but the knight step that must be made loses."},
	{"blockade", "Blockade", "The knight takes a square that the enemy needs, and cannot be driven off."},
	{"self-stalemate", "Self-stalemate", "Save a lost game with a knight step that leaves you no move."},
	{"material", "Win material", "Gain at least two pawns' worth, and keep it."},
	{"fork", "Fork", "One piece attacks two, and only one can be saved."},
	{"royal-fork", "Fork by the royal knight", "The royal knight leaps into the fight, and attacks two men at once."},
	{"royal-target", "Fork or pin the royal knight", "The royal knight must be kept safe, so another man falls."},
	{"pin", "Pin", "A man cannot leave the line, because a greater one stands behind it."},
	{"skewer", "Skewer", "A great piece must step aside, and the one behind it falls."},
	{"discovered-attack", "Discovered attack", "One man moves with a threat, and opens a line for another."},
	{"trapped-piece", "Trapped piece", "Attack a piece that has no safe square."},
	{"defence", "Stop the mate", "The enemy threatens mate, and only one idea holds."},
	{"sacrifice", "Sacrifice", "Give something up to get more."},
	{"quiet-move", "Quiet move", "The first move neither checks nor captures."},
}

// Title returns the theme's name for a person.
func (t Theme) Title() string { return t.text().title }

// About explains the theme in a sentence.
func (t Theme) About() string { return t.text().about }

func (t Theme) text() themeText {
	if i := slices.IndexFunc(themeTexts, func(text themeText) bool { return text.theme == t }); i >= 0 {
		return themeTexts[i]
	}
	return themeText{theme: t, title: string(t)}
}

// Themes returns the themes of a game's puzzles.
func Themes(v rules.Variant) []Theme {
	var themes []Theme
	all := rotation(v)
	for _, text := range themeTexts {
		if slices.ContainsFunc(all, func(p Puzzle) bool { return slices.Contains(p.Themes, text.theme) }) {
			themes = append(themes, text.theme)
		}
	}
	return themes
}
