package letters

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxQuoteDepth limits the marks that htmlToText puts before a line, so that its
// output grows no faster than its input.
const maxQuoteDepth = 20

// htmlToText returns the text of a mail in HTML as a plain-text mail would have it:
// a line for each paragraph, and ">" before the lines of a block quote.
func htmlToText(source string) string {
	var w htmlTextWriter
	tokens := html.NewTokenizer(strings.NewReader(source))
	for {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken: // the end of the source
			return w.text.String()
		case html.TextToken:
			w.writeText(string(tokens.Text()))
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			name, _ := tokens.TagName()
			w.writeTag(atom.Lookup(name), kind != html.EndTagToken)
		}
	}
}

// An htmlTextWriter turns HTML tokens into lines of text.
type htmlTextWriter struct {
	text         strings.Builder
	inLine       bool // the current line has some text
	quoteDepth   int
	preformatted bool
	invisible    bool // within a style sheet, a script or the title
}

func (w *htmlTextWriter) writeTag(element atom.Atom, opens bool) {
	switch element {
	case atom.Style, atom.Script, atom.Title:
		w.invisible = opens
	case atom.Blockquote:
		w.endLine()
		if opens {
			w.quoteDepth++
		} else {
			w.quoteDepth = max(0, w.quoteDepth-1)
		}
	case atom.Pre:
		w.endLine()
		w.preformatted = opens
	case atom.Br, atom.P, atom.Div, atom.Hr, atom.Li, atom.Tr, atom.Table, atom.Body,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		w.endLine()
	case atom.Td, atom.Th, atom.S, atom.Del, atom.Strike:
		w.writeText(" ")
	}
}

func (w *htmlTextWriter) writeText(text string) {
	if w.invisible {
		return
	}
	if !w.preformatted {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	for line := range strings.Lines(text) {
		if !w.inLine && strings.TrimSpace(line) == "" {
			continue
		}
		if !w.inLine {
			w.text.WriteString(strings.Repeat(">", min(w.quoteDepth, maxQuoteDepth)))
		}
		w.text.WriteString(line)
		w.inLine = !strings.HasSuffix(line, "\n")
	}
}

func (w *htmlTextWriter) endLine() {
	if w.inLine {
		w.text.WriteByte('\n')
	}
	w.inLine = false
}
