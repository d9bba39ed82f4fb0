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
	line         int
	nextStep     int  // the index of the step after it
	afterMove    bool // it follows a move, and not a move number or a comma
	beforeNumber bool // a move number comes between it and the next step
}

// resolveKnightOrNovelty decides what each lone N is. After a move it is the novelty mark,
// unless the record puts a space after its other piece letters too.
func (b *builder) resolveKnightOrNovelty() {
	b.spacedLetters = b.spacedLetters || b.mostLettersAreSpaced()
	for _, n := range b.loneNs {
		if b.mayBeKnight(n) && (b.spacedLetters || !n.afterMove) {
			step := &b.Steps[n.nextStep]
			step.Written = "N " + step.Written
			step.Text = "N" + step.Text
			continue
		}
		if b.mayBeKnight(n) {
			b.warn(n.line, "the N before %s is read as the mark of a novelty, and not as a knight", Excerpt(b.Steps[n.nextStep].Written))
		}
		marked := &b.Intro
		if n.nextStep > 0 {
			marked = &b.Steps[n.nextStep-1].Annotation
		}
		marked.Glyphs = append(marked.Glyphs, noveltyGlyph)
	}
}

// mayBeKnight reports whether a move with no piece letter comes directly after the N.
func (b *builder) mayBeKnight(n loneN) bool {
	if n.beforeNumber || n.nextStep == len(b.Steps) || b.Steps[n.nextStep].Kind != Move {
		return false
	}
	move := b.Steps[n.nextStep].Text
	return isFile(move[0]) && (move[0] >= 'a' || len(move) == len("F3"))
}

// mostLettersAreSpaced reports whether at least half of the letters that are certainly
// pieces have a space after them, as in "B c4".
func (b *builder) mostLettersAreSpaced() bool {
	spaced, unspaced := 0, 0
	for _, n := range b.loneNs {
		if !n.afterMove && b.mayBeKnight(n) {
			spaced++
		}
	}
	for _, step := range b.Steps {
		letter, size := utf8.DecodeRuneInString(step.Written)
		next, _ := utf8.DecodeRuneInString(step.Written[size:])
		switch {
		case step.Kind != Move || !strings.ContainsRune(pieceLetters, notation.FoldRune(letter)):
		case isBlank(next):
			spaced++
		default:
			unspaced++
		}
	}
	return spaced > 0 && spaced >= unspaced
}

// resolveDoubleForfeit decides whether a last "0-0" is castling or the result in which
// both sides lose. With a move number of its own it is castling. It is the result if the
// Result tag says so, or says nothing and "0-0" stands where White's move number is due.
func (b *builder) resolveDoubleForfeit() {
	tag, _ := b.Tag("Result")
	b.Ending.BothLose = isDoubleZero(tag.Value) && b.Ending.Result == rules.Unfinished
	if b.Ending.Written != "" || len(b.Steps) == 0 {
		return
	}
	last := b.Steps[len(b.Steps)-1]
	if !isDoubleZero(last.Written) || last.AfterComma() || last.Numbered {
		return
	}
	const afterBothSides = 3 // the third word after "12." follows White's move and Black's
	numberIsDue := b.sawNumber && !b.blacksNumber && b.turns-b.turnsAtNumber == afterBothSides
	if b.Ending.BothLose || IsPlaceholder(tag.Value) && numberIsDue {
		b.Steps = b.Steps[:len(b.Steps)-1]
		b.Ending = Ending{Line: last.Line, Written: last.Written, Marked: true, BothLose: true}
		annotation := b.lastAnnotation()
		annotation.Comments = append(annotation.Comments, last.Comments...)
	}
}

func isDoubleZero(written string) bool {
	folded := strings.ReplaceAll(notation.Fold(written), " ", "")
	return folded == "0-0" || folded == "0:0"
}
