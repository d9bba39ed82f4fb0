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
	"errant/saves/pgn"
)

// Write writes the whole truth of a record as plain PGN, followed by a blank line.
// Anyone can read the hidden moves in it, so a game that is being played is saved
// through a [File] instead.
func Write(w io.Writer, r *Record) error {
	_, err := w.Write(r.formatIn(rules.EngineLetters))
	return err
}

// Export writes a record for other people, in either of Knightmate's sets of letters.
// A tag names the inventor's, so that the text is read back in them. If the record has
// secrets, a comment with what both players have heard replaces the moves.
func Export(w io.Writer, r *Record, letters rules.Letters) error {
	if r.HasSecrets() {
		_, err := w.Write(r.publicPGN())
		return err
	}
	if !hasRole(r.Game.Variant(), rules.Commoner) {
		letters = rules.EngineLetters
	}
	_, err := w.Write(r.formatIn(letters))
	return err
}

// publicPGN returns a record that has secrets as the text that anyone may read.
func (r *Record) publicPGN() []byte {
	var w writer
	w.tags(r.publicHeader())
	w.comment(nil, heardComment(r.Game.View(rules.Public)))
	return w.end(r.Game.Outcome())
}

const heardIntro = "This game is unfinished, so its ghosts stay hidden. Both players have heard:"

// heardComment lists the announcements of the public view.
func heardComment(public *rules.View) string {
	heard := []string{heardIntro}
	for _, a := range public.Log() {
		heard = append(heard, moveNumber(a.Number, a.By), a.String())
	}
	return strings.Join(heard, " ")
}

// fileContent returns what the file of a game or a study holds. A game's file is
// sealed while the game has secrets.
func (r *Record) fileContent(isStudy bool) []byte {
	if r.HasSecrets() && !isStudy {
		return r.sealedPGN()
	}
	return r.formatIn(rules.EngineLetters)
}

func (r *Record) formatIn(letters rules.Letters) []byte {
	w := writer{tree: r.tree(), letters: letters}
	w.Grow(usualTags + usualTurn*r.Game.Len())
	w.tags(r.header(letters))
	w.comment(nil, r.Intro)
	if first := w.tree.root.children; len(first) > 0 {
		w.line(first[0])
	}
	return w.end(r.Game.Outcome())
}

// line writes the main line or a variation from its first node. A variation stands
// for a whole turn, so one that branches within a turn repeats the earlier actions.
func (w *writer) line(first *Node) {
	for n, interrupted := first, true; ; n = n.children[0] {
		turn := n.turn()
		interrupted = w.turn(turn, notesOf(turn, n.depth), interrupted)
		for _, n = range turn {
			if n.depth < first.depth || n.isVariation() {
				continue // its variations are written with the line that this one leaves
			}
			for _, variation := range n.parent.children[1:] {
				w.variation(variation)
				interrupted = true
			}
		}
		if len(n.children) == 0 {
			return
		}
	}
}

func (w *writer) variation(first *Node) {
	w.prefix = "("
	w.open++
	w.comment(nil, first.Intro)
	w.line(first)
	if w.column >= lineWidth {
		w.newLine()
	}
	w.WriteByte(')')
	w.open--
	w.column++
}

// turn writes a turn, with its number if it is White's or something interrupted
// the moves. It reports whether the turn ends in such a thing.
func (w *writer) turn(turn []*Node, notes []Note, interrupted bool) bool {
	game := w.tree.cursor.Reach(turn[len(turn)-1])
	for i := 0; i < len(turn); i++ {
		entry, first := game.Entry(turn[i].depth-1), i
		if i == 0 && (entry.By == rules.White || interrupted) {
			w.prefix += moveNumber(entry.Number, entry.By) + " "
		}
		if w.letters != rules.EngineLetters {
			news, _ := game.ViewAt(turn[i].depth, rules.Public).Last()
			entry.Text = news.Notation(w.letters)
		}
		var answer rules.Action // to a move that could be blocked
		if i+1 < len(turn) && isAnswer(turn[i+1].action) {
			i++
			answer = turn[i].action
		}
		command := commandFor(entry, answer)
		if command == "" {
			w.word(entry.Text)
		}
		interrupted = w.annotate(command, notes[first:i+1], answer.Kind == rules.Block)
	}
	return interrupted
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

const lineWidth = 79

// The bytes that a record's tags, and a turn with its clock, seldom exceed.
const usualTags, usualTurn = 512, 40

// A writer puts PGN together, in lines that fit a terminal.
type writer struct {
	bytes.Buffer
	tree    *Tree
	letters rules.Letters
	open    int // parentheses
	column  int
	prefix  string // a parenthesis or a move number, held back to share a line with the next word
}

func (w *writer) tags(tags []Tag) {
	for _, tag := range tags {
		fmt.Fprintf(w, "[%s %s]\n", tag.Name, quote(tag.Value))
	}
	w.WriteByte('\n')
}

func (w *writer) word(word string) {
	const mostClosers = 4 // that a line leaves room for
	word, w.prefix = w.prefix+word, ""
	size := utf8.RuneCountInString(word)
	switch {
	case w.column == 0:
	case w.column+1+size+min(w.open, mostClosers) > lineWidth && !isRiskyAtMargin(word):
		w.newLine()
	default:
		w.WriteByte(' ')
		w.column++
	}
	w.WriteString(word)
	w.column += size
}

func (w *writer) newLine() {
	w.WriteByte('\n')
	w.column = 0
}

// isRiskyAtMargin reports a word of a comment that, first on its line, would
// look like a tag or an escaped line.
func isRiskyAtMargin(word string) bool {
	return word[0] == '%' || word[0] == '[' && !strings.HasPrefix(word, "[%")
}

// annotate writes an action's command and notes, and reports whether that
// took a comment. A block's clock follows that of the move that it undoes.
func (w *writer) annotate(command string, notes []Note, blocked bool) bool {
	var clocks []string
	for i, note := range notes {
		if note.Timed && (i == 0 || blocked && notes[0].Timed) {
			clocks = append(clocks, "[%clk "+pgn.FormatClock(note.Clock)+"]")
		}
	}
	if command != "" {
		w.word("{" + command + "}")
	}
	for _, glyph := range parseGlyphs(notes[0].Glyphs) {
		w.word(formatGlyph(glyph))
	}
	return w.comment(clocks, notes[0].Comment) || command != ""
}

// comment writes commands, which are never broken across lines, and then text.
func (w *writer) comment(commands []string, text string) bool {
	words := slices.Concat(commands, strings.Fields(pgn.SafeComment(text)))
	if len(words) == 0 {
		return false
	}
	words[0] = "{" + words[0]
	words[len(words)-1] += "}"
	for _, word := range words {
		w.word(word)
	}
	return true
}

func (w *writer) end(outcome rules.Outcome) []byte {
	w.word(outcome.Result.String())
	w.WriteString("\n\n")
	return w.Bytes()
}
