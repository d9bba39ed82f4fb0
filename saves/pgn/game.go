// Package pgn splits text into games, and games into tags, moves, comments and
// a result. It reads PGN and the looser forms that people print and post, but
// does not check any move: what a word means is for the rules to say.
package pgn

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// The limits on one game.
const (
	MaxActions = 20_000
	MaxDepth   = 100 // of parentheses
)

var (
	// ErrTooLong is the reason for refusing a game of more than MaxActions.
	ErrTooLong = errors.New("the game has more than 20,000 actions")

	errNullMove = errors.New("this is a null move, and no game here lets a player pass")
	errNotAMove = errors.New("this is not a move; a remark belongs in {braces}")
)

// A Game is one record, as written.
type Game struct {
	Line     int // where it begins
	LastLine int // where it ends
	Tags     []Tag
	Title    []string   // the lines of prose above the moves
	Intro    Annotation // what is written before the first step
	Steps    []Step
	Ending   Ending

	// Warnings say what the scanner dropped or assumed.
	Warnings []string

	// Numbered means that a move number, FirstNumber, comes before the first move.
	Numbered    bool
	FirstNumber int
	// BlackFirst means that dots follow that number, as in "12...".
	BlackFirst bool
	// EndsText means that no game follows this one.
	EndsText bool
	// EndsInTags means that the text ends with this game's tags, or inside one of them.
	EndsInTags bool

	spacedLetters bool // the game writes "B c4" for "Bc4"
}

// Failed reports whether the game's last step is [Unreadable].
func (g *Game) Failed() bool {
	return len(g.Steps) > 0 && g.Steps[len(g.Steps)-1].Kind == Unreadable
}

// MaxWarnings is the most warnings that are worth showing for one game.
const MaxWarnings = 10

// warn adds a warning about a line. It keeps one more than MaxWarnings, so that the
// caller can tell that some are missing.
func (g *Game) warn(line int, format string, args ...any) {
	if len(g.Warnings) <= MaxWarnings {
		g.Warnings = append(g.Warnings, fmt.Sprintf("line %d: ", line)+fmt.Sprintf(format, args...))
	}
}

// A Tag is a pair such as [White "Kustrin"]. Its value is safe to print.
type Tag struct {
	Name, Value string
	Line        int

	// Conflict is the other value of a tag that the game gives twice, or "".
	Conflict string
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

// StepKind says what sort of thing a step is.
type StepKind uint8

// The kinds of step.
const (
	Move       StepKind = iota // a move, or one part of a turn such as Nf3,e4
	Try                        // {[%try Kd2]}
	Pending                    // {[%pending Bb5]}
	Reveal                     // {[%reveal e2]}
	Event                      // {[%event]}
	Unreadable                 // no step follows it
)

// A Step is one thing that a record says happened.
type Step struct {
	Kind    StepKind
	Line    int
	Written string // exactly as in the file
	Text    string // a move or a command's argument, in plain ASCII
	Err     error  // why the step is Unreadable

	// Separator is what stands between a Move and the move before it: ",", ", ", " "
	// or Dash. It is empty after a move number or a command.
	Separator string
	// Numbered means that a move number, Number, comes directly before the step.
	Numbered bool
	Number   int

	Annotation
}

// Dash is the separator in "e2 - e4", which is one move, and in "e4 - e5", which is two.
const Dash = " - "

// AfterComma reports whether the step may be the second part of a turn.
func (s *Step) AfterComma() bool { return strings.Contains(s.Separator, ",") }

// An Annotation is what a record says about a step.
type Annotation struct {
	Comments []Comment
	Glyphs   []uint8 // numeric annotation glyphs: 1 for "!", and so on
	Clocks   []time.Duration
}

// A Comment is what stands in braces or brackets, or after a semicolon.
type Comment struct {
	Text string // as written, and so not safe to print: see SafeComment
	Line int
	// Parenthesised means that Text is in parentheses, and may be a variation.
	Parenthesised bool
}
