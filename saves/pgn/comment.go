package pgn

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"errant/rules/notation"
	"errant/rules/text"
)

// stepCommands are the words after "[%" that stand for a step.
var stepCommands = map[string]StepKind{"try": Try, "pending": Pending, "reveal": Reveal, "event": Event}

// A command is an instruction inside a comment, such as [%clk 0:04:58].
type command struct {
	written, name, argument string
	closed                  bool // it has its "]"
}

const commandMark = "[%"

// findCommand returns the offset and name of the first step or clock command, or -1.
// The commands of other programs count as text.
func findCommand(comment string) (start int, name string) {
	for at := 0; ; {
		offset := strings.Index(comment[at:], commandMark)
		if offset < 0 {
			return -1, ""
		}
		start = at + offset
		at = start + len(commandMark)
		for at < len(comment) && isLetter(comment[at]) {
			at++
		}
		name = strings.ToLower(comment[start+len(commandMark) : at])
		if _, isStep := stepCommands[name]; isStep || name == "clk" {
			return start, name
		}
	}
}

// cutCommand splits a comment around its first command.
func cutCommand(comment string) (before string, c command, after string, found bool) {
	start, name := findCommand(comment)
	if start < 0 {
		return comment, command{}, "", false
	}
	argument, after, closed := strings.Cut(comment[start+len(commandMark)+len(name):], "]")
	c = command{written: comment[start : len(comment)-len(after)], name: name, argument: notation.Fold(text.Line(argument)), closed: closed}
	return comment[:start], c, after, true
}

var bracesToParentheses = strings.NewReplacer("{", "(", "}", ")")

// ParagraphBreak stands between the paragraphs of a comment, and is its only line break.
const ParagraphBreak = "\n\n"

// TidyParagraphs is [text.Line] for each paragraph of a text. A blank line ends a paragraph.
func TidyParagraphs(s string) string {
	var tidy strings.Builder
	separator := ""
	for line := range strings.SplitSeq(s, "\n") {
		line = text.Line(line)
		switch {
		case line != "":
			tidy.WriteString(separator)
			tidy.WriteString(line)
			separator = " "
		case tidy.Len() > 0:
			separator = ParagraphBreak
		}
	}
	return tidy.String()
}

// SafeComment returns a comment that is safe to print and to write between braces:
// it can neither end the comment early nor be read back as a step. It keeps paragraphs.
func SafeComment(comment string) string {
	comment = bracesToParentheses.Replace(TidyParagraphs(comment))
	var safe strings.Builder
	for start, _ := findCommand(comment); start >= 0; start, _ = findCommand(comment) {
		safe.WriteString(comment[:start] + "[")
		comment = comment[start+len(commandMark):]
	}
	return safe.String() + comment
}

// DescribeChange says what [SafeComment] drops from a comment or changes in it, apart
// from spacing. It returns "" if there is nothing.
func DescribeChange(comment string) string {
	if hasUnprintable(comment) {
		return "characters that cannot be shown are dropped from a comment"
	}
	if start, name := findCommand(comment); start >= 0 {
		return fmt.Sprintf("a [%%%s] command is not understood here, and is kept as text", name)
	}
	if strings.ContainsAny(comment, "{}") {
		return "braces inside a comment become parentheses"
	}
	return ""
}

// hasUnprintable reports whether [text.Line] would drop any character of s but a space.
func hasUnprintable(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool {
		printableASCII := ' ' <= r && r <= '~'
		return !printableASCII && !unicode.IsSpace(r) && text.Line(string(r)) == ""
	})
}

// ParseClock reads a time such as 1:04:58, 4:58 or 0:00:09.3.
func ParseClock(written string) (time.Duration, bool) {
	const longest = 10_000 * time.Hour
	fields := strings.Split(written, ":")
	if len(fields) > 3 || strings.Trim(written, "0123456789:.") != "" {
		return 0, false
	}
	seconds := 0.0
	for _, field := range fields {
		n, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return 0, false
		}
		seconds = seconds*60 + n
	}
	if seconds > longest.Seconds() {
		return 0, false
	}
	return time.Duration(seconds * float64(time.Second)).Round(time.Millisecond), true
}

// FormatClock writes a time for ParseClock, to the millisecond.
func FormatClock(d time.Duration) string {
	ms := max(d, 0).Milliseconds()
	clock := fmt.Sprintf("%d:%02d:%02d.%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
	return strings.TrimSuffix(strings.TrimRight(clock, "0"), ".") // without needless decimals
}
