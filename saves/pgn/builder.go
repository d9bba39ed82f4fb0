package pgn

import (
	"errors"
	"strings"

	"errant/rules"
	"errant/rules/notation"
)

// A builder is a game being put together from tokens.
type builder struct {
	Game
	seen        map[string]bool // the tags so far, in lower case
	bracketed   bool            // a real tag was among them
	firstWord   token           // of the title
	endsInProse bool            // no tag follows the title
	hasMoves    bool            // the header ended at moves

	number     int    // the last move number
	turns      int    // steps, but for the second parts of turns
	joint      string // what has come since the last move
	lastRemark token  // the comment since the last step, which may give the result

	numberedAt int  // what turns was at the last move number
	ellipsis   bool // that number is Black's, as "12..." is
	moved      bool // a move has come, and not only commands
	loneNs     []loneN
}

func (b *builder) fail(t token, reason error) {
	if !b.Failed() {
		b.Steps = append(b.Steps, Step{Kind: Fault, Line: t.line, Written: t.written, Err: reason})
	}
}

// failAtWord refuses a word that stands where a move should.
func (b *builder) failAtWord(t token) {
	if isNullMove(t.written) {
		b.fail(t, errors.New("this is a null move, and no game here lets a player pass"))
	}
	b.fail(t, errors.New("this is not a move; a remark belongs in {braces}"))
}

// repeats reports whether a tag has been given before, and so begins another game.
func (b *builder) repeats(name string) bool { return b.seen[strings.ToLower(name)] }

func (b *builder) addTag(tag Tag) {
	b.seen[strings.ToLower(tag.Name)] = true
	b.Tags = append(b.Tags, tag)
	b.endsInProse = false
}

func (b *builder) addTitle(line int, title string) {
	words := strings.Fields(title)
	if len(words) == 0 || isDecoration(notation.Fold(strings.Trim(words[0], "=`"))) && len(words) == 1 {
		return
	}
	if b.endsInProse = true; len(b.Title) == 0 {
		b.firstWord = token{line: line, written: words[0]}
	}
	b.Title = append(b.Title, SafeComment(title))
}

// add takes any token but a result.
func (b *builder) add(t token) {
	switch t.kind {
	case tagToken:
		b.addTag(Tag{Name: t.name, Value: t.text, Line: t.line})
		b.bracketed = true
	case commentToken:
		b.addCommands(t)
		b.lastRemark = t
	case remarkToken:
		b.addComment(Comment{Text: t.text, Parenthesised: t.written[0] == '('})
		b.lastRemark = t
	case numberToken:
		b.addNumber(t)
	case moveToken:
		b.addStep(Step{Kind: Move, Line: t.line, Written: t.written, Text: t.text, Joint: b.joint, Note: Note{Glyphs: t.glyphs}})
		b.joint = " "
	case markToken:
		note := b.note()
		note.Glyphs = append(note.Glyphs, t.glyphs...)
		if b.joint == "" && b.number > 0 && (t.written == "." || t.written == "…") { // 12. ...
			b.ellipsis = true
		}
		if b.joint == " " && !t.leads && notation.Fold(t.written) == "-" { // not a list's bullet
			b.joint = Dash
		}
	case loneNToken:
		b.loneNs = append(b.loneNs, loneN{before: len(b.Steps), afterMove: b.joint == " "})
	case commaToken:
		if b.joint != "" {
			b.joint = t.written
		}
	case faultToken:
		b.fail(t, errors.New(t.text))
	default:
		b.failAtWord(t)
	}
}

// addNumber takes a move number on trust, since people misnumber. But a bare
// number that is far from the last is more likely a move in some other notation.
func (b *builder) addNumber(t token) {
	const widestGap, firstAtMost = 10, 999
	gap := t.number - b.number
	if !t.dotted() && (b.number > 0 && (gap < 0 || gap > widestGap) || b.number == 0 && t.number > firstAtMost) {
		b.fail(t, errors.New("this is neither a move nor the next move's number"))
	}
	if b.number == 0 && !b.moved {
		b.FirstNumber = t.number
	}
	if last := len(b.loneNs) - 1; last >= 0 && b.loneNs[last].before == len(b.Steps) {
		b.loneNs[last].numbered = true
	}
	b.number, b.joint, b.numberedAt = t.number, "", b.turns
	b.ellipsis = strings.Contains(t.written, "..") || strings.Contains(t.written, "…")
}

func (b *builder) addStep(step Step) {
	const mostParts = 4 // a move and its reveals, on average
	if b.Failed() {
		return
	}
	if !b.moved {
		b.BlackFirst, b.moved = b.ellipsis, step.Kind == Move
	}
	if !step.AfterComma() {
		b.turns++
	}
	b.joint, b.lastRemark = "", token{}
	if b.turns > MaxActions || len(b.Steps) >= mostParts*MaxActions {
		b.Steps, b.FirstNumber = nil, 0 // so that it is refused without being played
		b.fail(token{line: step.Line, written: step.Written}, ErrTooLong)
		return
	}
	b.Steps = append(b.Steps, step)
}

// note returns the note of the last step, or the introduction.
func (b *builder) note() *Note {
	if len(b.Steps) == 0 {
		return &b.Intro
	}
	return &b.Steps[len(b.Steps)-1].Note
}

func (b *builder) addComment(comment Comment) {
	if strings.TrimSpace(comment.Text) != "" && !b.Failed() {
		note := b.note()
		note.Comments = append(note.Comments, comment)
	}
}

// addCommands takes a comment in braces, whose commands are steps and clocks.
func (b *builder) addCommands(t token) {
	for rest, line := t.text, t.line; ; {
		before, c, after, found := cutCommand(rest)
		b.addComment(Comment{Text: before})
		if !found {
			return
		}
		line += strings.Count(before, "\n")
		kind, isStep := commands[c.name]
		switch clock, isClock := ParseClock(c.argument); {
		case isStep && !c.closed:
			b.fail(token{line: line, written: c.written}, errors.New("this command has no closing ]"))
		case isStep:
			b.addStep(Step{Kind: kind, Line: line, Written: c.written, Text: c.argument})
		case isClock:
			note := b.note()
			note.Clocks = append(note.Clocks, clock)
		default:
			b.addComment(Comment{Text: c.written})
		}
		rest, line = after, line+strings.Count(c.written, "\n")
	}
}

// finish lets a last comment explain the result, as in {Black resigns} 1-0,
// and lets (1-0) be the result.
func (b *builder) finish() *Game {
	b.settleLoneNs()
	b.settleDoubleForfeit()
	said, ok := ParseResult(b.lastRemark.text)
	switch {
	case !ok:
	case b.Ending.Written == "" && strings.HasPrefix(b.lastRemark.written, "("):
		b.Ending, b.Ending.Line = said, b.lastRemark.line
	case b.Ending.Reason == rules.NoReason && (said.MoverLoses || said.Result == b.Ending.Result):
		b.Ending.Reason = said.Reason
	}
	return &b.Game
}
