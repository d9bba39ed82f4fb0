package puzzles

import (
	"slices"
	"strings"

	"errant/rules"
)

// A Theme is an idea that a puzzle depends on, such as "mate-in-2".
type Theme string

const (
	// anyTheme selects every puzzle.
	anyTheme  Theme = ""
	mateInOne Theme = "mate-in-1"
)

// A themeText has the words for a theme: its name, what it is, and what to look for.
type themeText struct {
	theme                Theme
	title, about, advice string
}

// themeTexts is in the order in which themes are listed.
var themeTexts = []themeText{
	{
		theme: "find-the-ghost", title: "Find the ghost",
		about:  "Work out from the announcements where a ghost must be, and take it.",
		advice: "Follow each ghost from its first square. A capture or a check places it, and a quiet move rules out every square from which it would have checked.",
	},
	{
		theme: "ghost-check", title: "Survive a ghost check",
		about:  "Answer a check that you cannot see, without a gamble.",
		advice: "A king's move is never a gamble: at worst it is refused. If the king has none, work out the one square that the check can come from.",
	},
	{
		theme: "mate-anywhere", title: "Mate wherever the ghosts are",
		about:  "Find the mate that no hidden ghost can spoil.",
		advice: "A hidden ghost may take your checker, or show itself on the line. So check from close by, on a square that no ghost can reach.",
	},
	{
		theme: "reveal-or-block", title: "Win by a reveal or a block",
		about:  "A ghost that shows itself stands in the way.",
		advice: "Everything passes over a hidden ghost. Shown at the right moment, it shields your king, or undoes the enemy's only defence.",
	},
	{
		theme: "ambush", title: "Ambush",
		about:  "A hidden ghost lies in wait, and then strikes.",
		advice: "The enemy sees no threat in a ghost's quiet move. Look two leaps ahead, for the square from which it can check, fork or mate.",
	},
	{
		theme: "probe", title: "Probe",
		about:  "One attempt tells you where a ghost is, and the next makes use of that.",
		advice: "A refusal costs no turn, and it tells you something. Look for the attempt that helps you whether it is played or refused.",
	},
	{
		theme: "winning-block", title: "A block that wins",
		about:  "The defence must pass over your hidden ghost, and you stop it.",
		advice: "Find the enemy's only defence, and the squares that it passes over. With your ghost hidden on one of them, that defence is gone.",
	},
	{
		theme: "mate-in-1", title: "Mate in 1",
		about:  "End the game with one turn.",
		advice: "List your checks. For each, ask whether the enemy can take the checker, stand in between, or get away.",
	},
	{
		theme: "mate-in-2", title: "Mate in 2",
		about:  "Force mate with two turns, against any defence.",
		advice: "Find the mate that nearly works, and the one thing that spoils it. The first turn takes that thing away.",
	},
	{
		theme: "mate-in-3", title: "Mate in 3",
		about:  "Force mate with three turns, against any defence.",
		advice: "Picture the final mate first. Then look at the turns that leave the enemy fewest answers: checks, captures and threats.",
	},
	{
		theme: "mate-in-4", title: "Mate in 4",
		about:  "Force mate with four turns, against any defence.",
		advice: "A long mate is a chase. Keep count of the squares that the enemy has left, and bring up one more piece when the checks run out.",
	},
	{
		theme: "commoner-mate", title: "Mate by a commoner",
		about:  "A royal knight cannot take what stands next to it.",
		advice: "So a commoner can check from the next square with no guard, and nothing can come between. Your other pieces need only cover the leaps.",
	},
	{
		theme: "commoner-promotion", title: "Promotion to a commoner",
		about:  "A commoner wins where a queen would fail.",
		advice: "A queen reaches far, and may leave the royal knight no move at all. Before you promote, look for stalemate.",
	},
	{
		theme: "uncover", title: "Uncover a line",
		about:  "The knight steps aside, and another piece uses its square.",
		advice: "The step comes first, so your own knight is never really in the way. Look along each line as if it were not there.",
	},
	{
		theme: "interference", title: "Block a defender",
		about:  "The knight steps into a defender's way, and cannot be taken.",
		advice: "Find the move that would win but for one defender. Then find the square on that defender's line that your knight can reach.",
	},
	{
		theme: "forced-step", title: "Force a knight from its post",
		about:  "The defender must step, even with a knight that is needed where it stands.",
		advice: "An enemy knight that is alone in being able to step must leave. Aim at the square that it holds, or through it.",
	},
	{
		theme: "zugzwang", title: "Zugzwang",
		about:  "There is no check, but the knight step that must be made loses.",
		advice: "A knight cannot pass. List the enemy's steps, and find the quiet turn after which each of them spoils something.",
	},
	{
		theme: "blockade", title: "Blockade",
		about:  "The knight takes a square that the enemy needs, and cannot be driven off.",
		advice: "A knight cannot be taken, so it is a perfect wall for one turn. Put it where the king would flee, or where a defender would land.",
	},
	{
		theme: "self-stalemate", title: "Self-stalemate",
		about:  "Save a lost game with a knight step that leaves you no move.",
		advice: "You may choose any step, even one after which nothing else can move. Look for the square that your last free piece needs.",
	},
	{
		theme: "material", title: "Win material",
		about:  "Gain at least two pawns' worth, and keep it.",
		advice: "Look for pieces that are unguarded, or guarded by a piece with other duties. Count the recaptures before you take.",
	},
	{
		theme: "fork", title: "Fork",
		about:  "One piece attacks two, and only one can be saved.",
		advice: "Pick two targets, such as the royal piece and an unguarded piece, and look for a safe square that reaches both.",
	},
	{
		theme: "royal-fork", title: "Fork by the royal knight",
		about:  "The royal knight leaps into the fight, and attacks two pieces at once.",
		advice: "It attacks as any knight does. It can only take what is unguarded, so look for two unguarded pieces a leap from one safe square.",
	},
	{
		theme: "royal-target", title: "Fork or pin the royal knight",
		about:  "The royal knight must be kept safe, so another piece falls.",
		advice: "It cannot step along a line as a king does, nor take what is next to it. So a check from close by is safe, and may attack something else too.",
	},
	{
		theme: "pin", title: "Pin",
		about:  "A piece cannot leave the line, because a more valuable one stands behind it.",
		advice: "A pinned piece neither guards nor runs. Attack it again, or take what it only seems to protect.",
	},
	{
		theme: "skewer", title: "Skewer",
		about:  "A valuable piece must step aside, and the one behind it falls.",
		advice: "It is a pin turned round. Look for two enemy pieces on one line, with the more valuable in front.",
	},
	{
		theme: "discovered-attack", title: "Discovered attack",
		about:  "One piece moves with a threat, and opens a line for another.",
		advice: "Find your piece that stands between a bishop, rook or queen and its target. Move it with a check or a capture, and there are two things to answer.",
	},
	{
		theme: "trapped-piece", title: "Trapped piece",
		about:  "Attack a piece that has no safe square.",
		advice: "Count the squares of a piece that has strayed or is hemmed in. If you cover them all, any attack wins it.",
	},
	{
		theme: "defence", title: "Stop the mate",
		about:  "The enemy threatens mate, and only one idea holds.",
		advice: "First find the threat: what would the enemy play now? Then try to take the attacker, stand in its way, guard the square, or run.",
	},
	{
		theme: "sacrifice", title: "Sacrifice",
		about:  "Give something up to get more.",
		advice: "Look at the checks and captures that seem to lose a piece. Taking it may draw a guard away, or put a piece on the wrong square.",
	},
	{
		theme: "quiet-move", title: "Quiet move",
		about:  "The first move neither checks nor captures.",
		advice: "When every check lets the enemy out, stop checking. Take away a square or make a threat that cannot be met.",
	},
}

// Title returns the theme's name for a person.
func (t Theme) Title() string { return t.text().title }

// About explains the theme in a sentence.
func (t Theme) About() string { return t.text().about }

// Introduction says what the theme is, and what to look for.
func (t Theme) Introduction() string { return strings.TrimSpace(t.About() + " " + t.text().advice) }

func (t Theme) text() themeText {
	if i := slices.IndexFunc(themeTexts, func(text themeText) bool { return text.theme == t }); i >= 0 {
		return themeTexts[i]
	}
	return themeText{theme: t, title: string(t)}
}

// Themes returns the themes of a game's puzzles.
func Themes(v rules.Variant) []Theme {
	var themes []Theme
	all := activePuzzles(v)
	for _, text := range themeTexts {
		if slices.ContainsFunc(all, func(p Puzzle) bool { return slices.Contains(p.Themes, text.theme) }) {
			themes = append(themes, text.theme)
		}
	}
	return themes
}
