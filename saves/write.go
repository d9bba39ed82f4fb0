package saves

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"errant/rules"
	"errant/saves/internal/pgn"
)

// Write writes the whole truth of a record as PGN, followed by a blank line.
func Write(w io.Writer, r *Record) error {
	_, err := w.Write(r.format())
	return err
}

// WritePublic is Write for other eyes. If the record has secrets, it gives in
// place of the moves a comment with what both players have heard.
func WritePublic(w io.Writer, r *Record) error { return Export(w, r, rules.EngineLetters) }

// Export is WritePublic in either of Knightmate's sets of letters. A tag names
// the inventor's, so that the text is read back in them.
func Export(w io.Writer, r *Record, letters rules.Letters) error {
	if !has(r.Game.Variant(), rules.Commoner) {
		letters = rules.EngineLetters
	}
	if !r.HasSecrets() {
		_, err := w.Write(r.formatIn(letters))
		return err
	}
	var p writer
	p.tags(r.header(true, letters))
	heard := []string{"This game is unfinished, so its ghosts stay hidden. Both players have heard:"}
	for _, a := range r.Game.View(rules.Public).Log() {
		heard = append(heard, moveNumber(a.Number, a.By), a.String())
	}
	p.comment(nil, strings.Join(heard, " "))
	_, err := w.Write(p.end(r.Game.Outcome()))
	return err
}

func (r *Record) format() []byte { return r.formatIn(rules.EngineLetters) }

func (r *Record) formatIn(letters rules.Letters) []byte {
	var p writer
	p.tags(r.header(false, letters))
	p.comment(nil, r.Intro)
	turnBegins, afterBareMove := true, false
	for i := 0; i < r.Game.Len(); i++ {
		entry, notes := r.Game.Entry(i), []Note{r.Note(i)}
		if turnBegins && (entry.By == rules.White || !afterBareMove) {
			p.number = moveNumber(entry.Number, entry.By) + " "
		}
		var answer rules.Action // to a move that could be blocked
		if i+1 < r.Game.Len() && isAnswer(r.Game.Entry(i+1).Action) {
			i++
			answer, notes = r.Game.Entry(i).Action, append(notes, r.Note(i))
		}
		if letters != rules.EngineLetters {
			news, _ := r.Game.ViewAt(i+1, rules.Public).Last()
			entry.Text = news.Notation(letters)
		}
		command := commandFor(entry, answer)
		if turnBegins = command == ""; turnBegins {
			p.word(entry.Text)
		}
		afterBareMove = !p.annotate(command, notes, answer.Kind == rules.Block)
	}
	return p.end(r.Game.Outcome())
}

func isAnswer(a rules.Action) bool { return a.Kind == rules.Block || a.Kind == rules.Allow }

func moveNumber(number int, by rules.Color) string {
	return strconv.Itoa(number) + [...]string{rules.White: ".", rules.Black: "..."}[by]
}

// commandFor returns the command that records an action, or "" for a move that
// ends its turn.
func commandFor(entry rules.Entry, answer rules.Action) string {
	switch {
	case entry.Action.Kind == rules.Reveal:
		return fmt.Sprintf("[%%reveal %s]", entry.Action.Square)
	case entry.Action.Kind == rules.StartEvent:
		return "[%event]"
	case entry.Fate == rules.Refused:
		return fmt.Sprintf("[%%try %s]", entry.Text)
	case entry.Fate == rules.Blocked:
		return fmt.Sprintf("[%%try %s blocked %s]", entry.Text, answer.Square)
	case entry.Fate == rules.Pending:
		return fmt.Sprintf("[%%pending %s]", entry.Text)
	}
	return ""
}

// A writer puts PGN together, in lines that fit a terminal.
type writer struct {
	bytes.Buffer
	column int
	number string // a move number, held back to share a line with the next word
}

func (p *writer) tags(tags []Tag) {
	for _, tag := range tags {
		fmt.Fprintf(p, "[%s %s]\n", tag.Name, quote(tag.Value))
	}
	p.WriteByte('\n')
}

func (p *writer) word(word string) {
	const width = 79
	word, p.number = p.number+word, ""
	size := utf8.RuneCountInString(word)
	switch {
	case p.column == 0:
	case p.column+1+size > width && !isRiskyAtMargin(word):
		p.WriteByte('\n')
		p.column = 0
	default:
		p.WriteByte(' ')
		p.column++
	}
	p.WriteString(word)
	p.column += size
}

// isRiskyAtMargin reports a word of a comment that, first on its line, would
// look like a tag or an escaped line.
func isRiskyAtMargin(word string) bool {
	return word[0] == '%' || word[0] == '[' && !strings.HasPrefix(word, "[%")
}

// annotate writes an action's command and notes, and reports whether that
// took a comment. A block's clock follows that of the move that it undoes.
func (p *writer) annotate(command string, notes []Note, blocked bool) bool {
	var clocks, comments []string
	for i, note := range notes {
		if note.Timed && (i == 0 || blocked && notes[0].Timed) {
			clocks = append(clocks, "[%clk "+pgn.FormatClock(note.Clock)+"]")
		}
		comments = append(comments, note.Comment)
	}
	if command != "" {
		p.word("{" + command + "}")
	}
	for _, glyph := range parseGlyphs(notes[0].Glyphs) {
		p.word(formatGlyph(glyph))
	}
	return p.comment(clocks, strings.Join(comments, " ")) || command != ""
}

// comment writes commands, which are never broken across lines, and then text.
func (p *writer) comment(commands []string, text string) bool {
	words := slices.Concat(commands, strings.Fields(pgn.SafeComment(text)))
	if len(words) == 0 {
		return false
	}
	words[0] = "{" + words[0]
	words[len(words)-1] += "}"
	for _, word := range words {
		p.word(word)
	}
	return true
}

func (p *writer) end(outcome rules.Outcome) []byte {
	p.word(outcome.Result.String())
	p.WriteString("\n\n")
	return p.Bytes()
}
