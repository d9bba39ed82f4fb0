package graphics

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Support is what is known of a terminal's pictures. The zero value rules them out.
type Support struct {
	// Possible is set unless the terminal is known to have none, or to be behind a multiplexer.
	Possible     bool
	Kitty, Sixel bool
	Cell         CellSize
}

// Guess judges a terminal by its environment, a list of NAME=value.
func Guess(environ []string) Support {
	return Support{Possible: !slices.ContainsFunc(environ, unfitVariable.MatchString)}
}

var (
	// A multiplexer repaints from a copy of the text, which loses or strands a picture.
	unfitVariable = regexp.MustCompile(`^((TMUX|STY|ZELLIJ)=.|TERM=(screen|tmux|linux|dumb|vt[12]))`)
	unfitName     = regexp.MustCompile(`(?i)tmux|screen|zellij`)
)

// Mode chooses by the setting, which is "kitty", "sixel", "off" or else automatic.
func (s Support) Mode(setting string) Mode {
	usual := cmp.Or(s.Cell, CellSize{10, 20}) // the VT340's, which Windows Terminal imitates
	switch {
	case !s.Possible, setting == "off":
		return Mode{}
	case setting == "sixel":
		return Mode{Sixel, usual}
	case setting == "kitty", s.Kitty: // it scales a picture to its cells
		return Mode{Kitty, usual}
	case s.Sixel && s.Cell != CellSize{}:
		return Mode{Sixel, s.Cell}
	}
	return Mode{}
}

// The questions for a terminal. Each ends with the one that every terminal
// answers, so that silence on the others is an answer too.
const (
	// AskCell asks for the size of a cell, which changes with the font.
	AskCell = "\x1b[16t" + ansi.RequestPrimaryDeviceAttributes
	// AskAll asks for Kitty's protocol, the terminal's name, the cell and Sixel.
	// A terminal that does not know the first may print it.
	AskAll = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\" + ansi.RequestNameVersion + AskCell
)

// LongestAnswer bounds what must be kept of an answer that is still arriving.
const LongestAnswer = 200

var (
	answer = regexp.MustCompile(`^\x1b(?:\[\?([\d;]*)c|\[6;(\d*);(\d*)t|_G([ -~]*)\x1b\\|P>\|([ -~]*)\x1b\\)`)
	// opening matches all that can be the start of an answer, and nothing after it.
	opening = regexp.MustCompile(`^\x1b(?:\[(?:[?6][\d;]*)?|_(?:G[ -~]*\x1b?)?|P(?:>(?:\|[ -~]*\x1b?)?)?)?$`)
)

// An Answer is a terminal's reply to one of the questions.
type Answer struct{ attributes, height, width, kitty, name string }

// CutAnswer reads an answer at the start of the input, and returns its length: 0 if there is none.
func CutAnswer(input []byte) (Answer, int) {
	m := answer.FindSubmatch(input[:min(len(input), LongestAnswer)])
	if m == nil {
		return Answer{}, 0
	}
	return Answer{string(m[1]), string(m[2]), string(m[3]), string(m[4]), string(m[5])}, len(m[0])
}

// OpensAnswer reports whether the input could be an answer whose end has yet to arrive.
func OpensAnswer(input []byte) bool { return len(input) < LongestAnswer && opening.Match(input) }

// IsLast reports whether it answers the last of the questions that were asked together.
func (a Answer) IsLast() bool { return a.attributes != "" }

// Cell is the size that the answer gives, if it gives one.
func (a Answer) Cell() CellSize {
	width, _ := strconv.Atoi(a.width) // a bad number is not believed
	height, _ := strconv.Atoi(a.height)
	return CellSize{width, height}.believed()
}

// Hear adds what an answer says.
func (s *Support) Hear(a Answer) {
	const sixelAttribute = "4" // after the first, which is the terminal's class
	s.Sixel = s.Sixel || slices.Contains(strings.Split(a.attributes, ";")[1:], sixelAttribute)
	s.Kitty = s.Kitty || a.kitty == "i=31;OK"
	s.Possible = s.Possible && !unfitName.MatchString(a.name)
	s.Cell = cmp.Or(a.Cell(), s.Cell)
}
