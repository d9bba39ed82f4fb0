package pgn

// LeadingTag reads the tag that a text begins with, and returns its size in bytes.
// The size is 0 if the text does not begin with a complete tag.
func LeadingTag(text string) (tag Tag, size int) {
	l := lexerOf([]byte(text))
	if !l.tagAt(0) {
		return Tag{}, 0
	}
	t := l.readTag()
	if t.kind != tagToken {
		return Tag{}, 0
	}
	return Tag{Name: t.name, Value: t.text, Line: 1}, len(t.written)
}
