// Package pgn splits text into games, and games into tags, moves, comments and
// a result. It reads PGN and the looser forms that people print and post, but
// judges no move: what a word means is for the rules to say.
package pgn

import (
	"errors"
	"strings"
	"time"
)

// The limits on one game.
const (
	MaxActions = 20_000
	MaxDepth   = 100 // of parentheses
)

// ErrTooLong is the reason for refusing a game of more than MaxActions.
var ErrTooLong = errors.New("the game has more than 20,000 actions")

// A Game is one record, as written.
type Game struct {
	Line   int // where it begins
	Tags   []Tag
	Title  []string // the lines of prose above the moves
	Intro  Note     // what is said before the first step
	Steps  []Step
	Ending Ending

	// FirstNumber is the move number before the first move, or 0.
	FirstNumber int
	// BlackFirst means that dots follow that number, as in "12...".
	BlackFirst bool
	// EndsInTags means that the text ends with this game's tags, or inside one of them.
	EndsInTags bool
	// EndsText means that no game follows this one.
	EndsText bool

	lettersApart bool // it has "B c4" for "Bc4"
}

// Failed reports whether the game ends in something unreadable.
func (g *Game) Failed() bool {
	return len(g.Steps) > 0 && g.Steps[len(g.Steps)-1].Kind == Fault
}

// A Tag is a pair such as [White "Kustrin"]. Its value is safe to print.
type Tag struct {
	Name, Value string
	Line        int
}

// Tag finds a tag by its name, in any letter case.
func (g *Game) Tag(name string) (Tag, bool) {
	for _, tag := range g.Tags {
		if strings.EqualFold(tag.Name, name) {
			return tag, true
		}
	}
	return Tag{}, false
}

// Kind tells steps apart.
type Kind uint8

// The kinds of step.
const (
	Move    Kind = iota // a move, or one part of a turn such as Nf3,e4
	Try                 // {[%try Kd2]}
	Pending             // {[%pending Bb5]}
	Reveal              // {[%reveal e2]}
	Event               // {[%event]}
	Fault               // something unreadable; no step follows it
)

// A Step is one thing that a record says happened.
type Step struct {
	Kind    Kind
	Line    int
	Written string // exactly as in the file
	Text    string // a move or a command's argument in plain ASCII
	Err     error  // what is wrong with a Fault
	Joint   string // what ties a Move to the one before: ",", ", ", " ", Dash, or "" for a move number
	Note
}

// Dash is the joint in "e2 - e4", which is one move, and in "e4 - e5", which is two.
const Dash = " - "

// AfterComma reports whether the step may be the second part of a turn.
func (s *Step) AfterComma() bool { return strings.Contains(s.Joint, ",") }

// A Note is what a record says about a step.
type Note struct {
	Comments []Comment
	Glyphs   []uint8 // numeric annotation glyphs: 1 for "!", and so on
	Clocks   []time.Duration
}

// A Comment is what stands in braces or brackets, or after a semicolon.
type Comment struct {
	Text string // as written: see SafeComment
	// Parenthesised means that Text is in parentheses, and may be a variation.
	Parenthesised bool
}
