package saves

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"errant/rules"
	"errant/saves/pgn"
)

const lineWidth = 79

// A textWriter lays out PGN in lines that fit a terminal.
type textWriter struct {
	bytes.Buffer
	forDigest       bool // comments are laid out as bare words: see Record.Digest
	openParentheses int
	column          int
	prefix          string // a parenthesis or a move number, held back to share a line with the next word
}

// writeTags writes a header and the blank line below it.
func (w *textWriter) writeTags(tags []Tag) {
	for _, tag := range tags {
		fmt.Fprintf(w, "[%s %s]\n", tag.Name, quote(tag.Value))
	}
	w.WriteByte('\n')
}

// writeWord writes a word after a space, or on a new line if it would not fit.
func (w *textWriter) writeWord(word string) {
	const mostReserved = 4 // the most closing parentheses that a line leaves room for
	word = w.prefix + word
	w.prefix = ""
	size := utf8.RuneCountInString(word)
	fits := w.column+1+size+min(w.openParentheses, mostReserved) <= lineWidth
	switch {
	case w.column == 0:
	case fits || cannotStartLine(word):
		w.WriteByte(' ')
		w.column++
	default:
		w.newLine()
	}
	w.WriteString(word)
	w.column += size
}

// cannotStartLine reports whether a word of a comment would look like a tag or one of
// PGN's escaped lines if it came first on its line.
func cannotStartLine(word string) bool {
	return word[0] == '%' || word[0] == '[' && !strings.HasPrefix(word, "[%")
}

func (w *textWriter) newLine() {
	w.WriteByte('\n')
	w.column = 0
}

func (w *textWriter) openParenthesis() {
	w.prefix = "("
	w.openParentheses++
}

func (w *textWriter) closeParenthesis() {
	if w.column >= lineWidth {
		w.newLine()
	}
	w.WriteByte(')')
	w.openParentheses--
	w.column++
}

// writeComment writes commands and then text in one pair of braces, and reports whether
// there was anything to write. A command is never broken across lines.
func (w *textWriter) writeComment(commands []string, text string) bool {
	text = pgn.SafeComment(text)
	if text == "" && len(commands) == 0 {
		return false
	}
	paragraphs := []string{text}
	if !w.forDigest {
		paragraphs = strings.Split(text, pgn.ParagraphBreak)
	}
	for i, paragraph := range paragraphs {
		words := strings.Fields(paragraph)
		if !w.forDigest {
			words = joinCommands(words)
		}
		if i == 0 {
			words = slices.Concat(commands, words)
			words[0] = "{" + words[0]
		} else {
			w.startParagraph(words[0])
		}
		if i == len(paragraphs)-1 {
			words[len(words)-1] += "}"
		}
		for _, word := range words {
			w.writeWord(word)
		}
	}
	return true
}

// joinCommands makes one word of each command that has a single argument, such as
// [%cal Ge2e4], so that it is not broken across lines.
func joinCommands(words []string) (joined []string) {
	for i := 0; i < len(words); i++ {
		word := words[i]
		if strings.HasPrefix(word, "[%") && !strings.Contains(word, "]") && i+1 < len(words) && strings.HasSuffix(words[i+1], "]") {
			i++
			word += " " + words[i]
		}
		joined = append(joined, word)
	}
	return joined
}

// startParagraph writes a blank line in a comment. If the next word could be taken for
// the start of another game there, it is put in a second pair of braces.
func (w *textWriter) startParagraph(firstWord string) {
	w.newLine()
	w.newLine()
	if firstWord[0] == '[' || firstWord[0] == '%' || strings.HasPrefix(firstWord, "1.") {
		w.prefix = "} {"
	}
}

// finish writes the result and a blank line, and returns all the text.
func (w *textWriter) finish(outcome rules.Outcome) []byte {
	w.writeWord(outcome.Result.String())
	w.WriteString("\n\n")
	return w.Bytes()
}
