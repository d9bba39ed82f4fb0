package pgn

import "errors"

// A Variation is a comment in parentheses, read as moves. The variations inside it
// stay comments until they are parsed in turn.
type Variation struct {
	Game
	text    string // between the parentheses
	offsets []int  // where each step begins in text, with its move number
}

// ParseVariation reads one of g's comments as moves. It reports false unless the comment
// is in parentheses and begins with a move or a null move. The steps may end in an
// [Unreadable] one.
func (g *Game) ParseVariation(comment Comment) (*Variation, bool) {
	if !comment.Parenthesised {
		return nil, false
	}
	v := parseVariation(comment.Text[1:len(comment.Text)-1], comment.Line, g.spacedLetters)
	if len(v.Steps) == 0 {
		return nil, false
	}
	first := v.Steps[0]
	return v, first.Kind != Unreadable || errors.Is(first.Err, errNullMove)
}

func parseVariation(text string, line int, spacedLetters bool) *Variation {
	l := lexerOf([]byte(text))
	l.text = text
	l.line = line
	l.lineBreaks = 0
	b := builder{Game: Game{Line: line, spacedLetters: spacedLetters}}
	var offsets []int
	start := 0 // of the next step
	for l.skipSpace(); l.has(0) && !b.Failed(); l.skipSpace() {
		if !b.numberIsNew {
			start = l.pos
		}
		t := l.next()
		switch t.kind {
		case tagToken:
			b.failAtWord(t)
		case resultToken, resultWordsToken: // an opinion of the line, which ends no game
			b.addComment(Comment{Text: t.written, Line: t.line})
		default:
			b.add(t)
		}
		for len(offsets) < len(b.Steps) {
			offsets = append(offsets, start)
		}
	}
	b.resolveKnightOrNovelty()
	return &Variation{Game: b.Game, text: text, offsets: offsets}
}

// CutBefore returns the variation without the step at an index and those after it. Their
// text becomes a comment on the last step that is left. It reports false if none is left.
func (v *Variation) CutBefore(index int) (*Variation, bool) {
	at := v.offsets[index]
	cut := parseVariation(v.text[:at], v.Line, v.spacedLetters)
	if len(cut.Steps) == 0 {
		return nil, false
	}
	last := &cut.Steps[len(cut.Steps)-1]
	last.Comments = append(last.Comments, Comment{Text: SafeComment(v.text[at:]), Line: v.Steps[index].Line})
	return cut, true
}

// LooksLikeProse reports whether the text is more likely a remark that begins with a
// move, such as "(e4 was better)", than a variation with a fault.
func (v *Variation) LooksLikeProse() bool {
	return !v.Numbered && v.Failed() && errors.Is(v.Steps[len(v.Steps)-1].Err, errNotAMove)
}
