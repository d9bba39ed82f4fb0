package saves

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"errant/rules"
	"errant/saves/pgn"
)

// Write writes the whole truth of a record as plain PGN, followed by a blank line.
// Anyone can read the hidden moves in it, so a game that is being played is saved
// through a [File] instead.
func Write(w io.Writer, r *Record) error {
	_, err := w.Write(r.plainPGN(rules.EngineLetters))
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
	_, err := w.Write(r.plainPGN(letters))
	return err
}

// publicPGN returns a record that has secrets as the text that anyone may read.
func (r *Record) publicPGN() []byte {
	var w textWriter
	w.writeTags(r.publicHeader())
	w.writeComment(nil, heardComment(r.Game.View(rules.Public)))
	return w.finish(r.Game.Outcome())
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
	return r.plainPGN(rules.EngineLetters)
}

// plainPGN returns the whole record as PGN, in a set of letters.
func (r *Record) plainPGN(letters rules.Letters) []byte {
	w := treeWriter{tree: r.temporaryTree(), letters: letters}
	return w.writeRecord(r, r.header(letters))
}

// Digest returns a hash of all that a record says. Studies are named by it, so it is
// always that of format 2, with each comment as one run of words.
func (r *Record) Digest() [sha256.Size]byte {
	w := treeWriter{tree: r.temporaryTree(), letters: rules.EngineLetters}
	w.forDigest = true
	tags := r.header(w.letters)
	format := slices.IndexFunc(tags, func(tag Tag) bool { return tag.Name == tagFormat })
	tags[format].Value = "2"
	return sha256.Sum256(w.writeRecord(r, tags))
}

// writeRecord writes the record of the writer's tree, under some tags, and returns the text.
func (w *treeWriter) writeRecord(r *Record, tags []Tag) []byte {
	const usualTagBytes, usualActionBytes = 512, 40
	w.Grow(usualTagBytes + usualActionBytes*r.Game.Len())
	w.writeTags(tags)
	w.writeComment(nil, r.Intro)
	if children := w.tree.root.children; len(children) > 0 {
		w.writeLine(children[0])
	}
	return w.finish(r.Game.Outcome())
}

// A treeWriter writes the moves of a tree, with their notes and variations.
type treeWriter struct {
	textWriter
	tree    *Tree
	letters rules.Letters
}

// writeLine writes the main line or a variation from its first node. A variation stands
// for a whole turn, so one that branches within a turn repeats the earlier actions.
func (w *treeWriter) writeLine(first *Node) {
	needsNumber := true
	for next := first; ; {
		turn := next.turn()
		needsNumber = w.writeTurn(turn, notesOf(turn, next.depth), needsNumber)
		for _, n := range turn {
			if n.depth < first.depth || n.isVariation() {
				continue // its alternatives are written with the line that this one branches from
			}
			for _, variation := range n.parent.children[1:] {
				w.writeVariation(variation)
				needsNumber = true
			}
		}
		last := turn[len(turn)-1]
		if len(last.children) == 0 {
			return
		}
		next = last.children[0]
	}
}

func (w *treeWriter) writeVariation(first *Node) {
	w.openParenthesis()
	w.writeComment(nil, first.Intro)
	w.writeLine(first)
	w.closeParenthesis()
}

// writeTurn writes a turn, with its number if it is White's or needsNumber is set. It
// reports whether the turn ends in a comment, after which Black's turn needs a number too.
func (w *treeWriter) writeTurn(turn []*Node, notes []Note, needsNumber bool) (endsInComment bool) {
	game := w.tree.cursor.Reach(turn[len(turn)-1])
	for i := 0; i < len(turn); i++ {
		first := i
		entry := game.Entry(turn[i].depth - 1)
		if i == 0 && (entry.By == rules.White || needsNumber) {
			w.prefix += moveNumber(entry.Number, entry.By) + " "
		}
		if w.letters != rules.EngineLetters {
			announcement, _ := game.ViewAt(turn[i].depth, rules.Public).Last()
			entry.Text = announcement.Notation(w.letters)
		}
		var answer rules.Action // a move that could be blocked is written together with its answer
		if i+1 < len(turn) && isAnswer(turn[i+1].action) {
			i++
			answer = turn[i].action
		}
		command := commandFor(entry, answer)
		if command == "" {
			w.writeWord(entry.Text)
		} else {
			w.writeWord("{" + command + "}")
		}
		wroteComment := w.writeNotes(notes[first:i+1], answer.Kind == rules.Block)
		endsInComment = wroteComment || command != ""
	}
	return endsInComment
}

// writeNotes writes the note of an action, and reports whether that took a comment. A
// second note is that of the action's answer. Only its clock is written, after the
// mover's, and only if the answer is a block.
func (w *treeWriter) writeNotes(notes []Note, blocked bool) bool {
	note := notes[0]
	var clocks []string
	if note.Timed {
		clocks = append(clocks, clockCommand(note))
		if blocked && notes[1].Timed {
			clocks = append(clocks, clockCommand(notes[1]))
		}
	}
	for _, glyph := range parseGlyphs(note.Glyphs) {
		w.writeWord(formatGlyph(glyph))
	}
	return w.writeComment(clocks, note.Comment)
}

func clockCommand(note Note) string { return "[%clk " + pgn.FormatClock(note.Clock) + "]" }

// moveNumber returns "12." for White and "12..." for Black.
func moveNumber(number int, by rules.Color) string {
	if by == rules.Black {
		return strconv.Itoa(number) + "..."
	}
	return strconv.Itoa(number) + "."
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
