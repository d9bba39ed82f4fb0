package pgn

import (
	"strings"
	"unicode/utf8"

	"errant/rules"
	"errant/rules/notation"
)

// A loneN is the letter N as a word. In "c4 N e6" it marks a novelty, and in
// "c4 N f6" it may be the knight.
type loneN struct {
	before    int  // the index of the next step
	afterMove bool // and not after a move number or a comma
	numbered  bool // a move number comes between it and the next step
}

// settleLoneNs takes a lone N after a move for the mark, unless the record sets
// its other piece letters apart too.
func (b *builder) settleLoneNs() {
	if b.Failed() {
		return
	}
	b.lettersApart = b.lettersApart || b.setsLettersApart()
	for _, n := range b.loneNs {
		switch i := n.before; {
		case b.mayBeKnight(n) && (b.lettersApart || !n.afterMove):
			b.Steps[i].Written, b.Steps[i].Text = "N "+b.Steps[i].Written, "N"+b.Steps[i].Text
		case i > 0:
			b.Steps[i-1].Glyphs = append(b.Steps[i-1].Glyphs, novelty)
		}
	}
}

// mayBeKnight reports whether a move with no piece letter comes straight after the N.
func (b *builder) mayBeKnight(n loneN) bool {
	if n.numbered || n.before == len(b.Steps) || b.Steps[n.before].Kind != Move {
		return false
	}
	move := b.Steps[n.before].Text
	return isFile(move[0]) && (move[0] >= 'a' || len(move) == len("F3"))
}

// setsLettersApart reports whether at least half of the sure piece letters have
// a space after them, as in "B c4".
func (b *builder) setsLettersApart() bool {
	apart, together := 0, 0
	for _, n := range b.loneNs {
		if !n.afterMove && b.mayBeKnight(n) {
			apart++
		}
	}
	for _, step := range b.Steps {
		letter, size := utf8.DecodeRuneInString(step.Written)
		next, _ := utf8.DecodeRuneInString(step.Written[size:])
		switch {
		case step.Kind != Move || !strings.ContainsRune(pieceLetters, notation.FoldRune(letter)):
		case isBlank(next):
			apart++
		default:
			together++
		}
	}
	return apart > 0 && apart >= together
}

// settleDoubleForfeit decides whether a last "0-0" is castling or the result in
// which both sides lose. With a number of its own it is castling. It is the result
// if the Result tag says so, or says nothing and White's move would have a number.
func (b *builder) settleDoubleForfeit() {
	tag, _ := b.Tag("Result")
	b.Ending.BothLose = isDoubleZero(tag.Value) && b.Ending.Result == rules.Unfinished
	last, sinceNumber := len(b.Steps)-1, b.turns-b.numberedAt
	if b.Ending.Written != "" || last < 0 || !isDoubleZero(b.Steps[last].Written) || b.Steps[last].AfterComma() || b.number > 0 && sinceNumber == 1 {
		return
	}
	if b.Ending.BothLose || strings.Trim(tag.Value, "*?") == "" && b.number > 0 && !b.ellipsis && sinceNumber == 3 {
		result := b.Steps[last]
		b.Steps, b.Ending = b.Steps[:last], Ending{Line: result.Line, Written: result.Written, Marked: true, BothLose: true}
		b.note().Comments = append(b.note().Comments, result.Comments...)
	}
}

func isDoubleZero(written string) bool {
	folded := strings.ReplaceAll(notation.Fold(written), " ", "")
	return folded == "0-0" || folded == "0:0"
}
