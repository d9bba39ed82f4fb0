package pgn

// Variation reads a comment of g's as moves, and reports whether it holds those
// and nothing unreadable. The variations inside it stay comments until they are
// asked for in turn.
func (g *Game) Variation(comment Comment) (*Game, bool) {
	if !comment.Parenthesised {
		return nil, false
	}
	inside := comment.Text[1 : len(comment.Text)-1]
	l := lexerOf([]byte(inside))
	l.text, l.breaks = inside, 0
	b := builder{Game: Game{lettersApart: g.lettersApart}}
	for t := l.next(); t.kind != endToken && !b.Failed(); t = l.next() {
		switch t.kind {
		case tagToken:
			return nil, false
		case resultToken, resultWordsToken: // a verdict on the line, which ends no game
			b.addComment(Comment{Text: t.written})
		default:
			b.add(t)
		}
	}
	b.settleLoneNs()
	return &b.Game, len(b.Steps) > 0 && !b.Failed()
}
