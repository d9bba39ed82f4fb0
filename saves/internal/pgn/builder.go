package pgn

import (
	"strings"

	"errant/rules"
)

// A draft is a game being put together from tokens.
type draft struct {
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
}

func (d *draft) failed() bool {
	return len(d.Steps) > 0 && d.Steps[len(d.Steps)-1].Kind == Fault
}

func (d *draft) fail(t token, reason string) {
	if !d.failed() {
		d.Steps = append(d.Steps, Step{Kind: Fault, Line: t.line, Written: t.written, Text: reason})
	}
}

// repeats reports whether a tag has been given before, and so begins another game.
func (d *draft) repeats(name string) bool { return d.seen[strings.ToLower(name)] }

func (d *draft) addTag(tag Tag) {
	d.seen[strings.ToLower(tag.Name)] = true
	d.Tags = append(d.Tags, tag)
	d.endsInProse = false
}

func (d *draft) addTitle(line int, title string) {
	words := strings.Fields(title)
	if len(words) == 0 || isDecoration(fold(strings.Trim(words[0], "=`"))) && len(words) == 1 {
		return
	}
	if d.endsInProse = true; len(d.Title) == 0 {
		d.firstWord = token{line: line, written: words[0]}
	}
	d.Title = append(d.Title, Inert(title))
}

// add takes any token but a result.
func (d *draft) add(t token) {
	switch t.kind {
	case tagToken:
		d.addTag(Tag{Name: t.name, Value: t.text, Line: t.line})
		d.bracketed = true
	case commentToken:
		d.addCommands(t)
		d.lastRemark = t
	case remarkToken:
		d.addComment(t.text)
		d.lastRemark = t
	case numberToken:
		d.addNumber(t)
	case moveToken:
		d.addStep(Step{Kind: Move, Line: t.line, Written: t.written, Text: t.text, Joint: d.joint, Note: Note{Glyphs: t.glyphs}})
		d.joint = " "
	case markToken:
		note := d.note()
		note.Glyphs = append(note.Glyphs, t.glyphs...)
		if d.joint == " " && !t.leads && fold(t.written) == "-" { // not a list's bullet
			d.joint = Dash
		}
	case commaToken:
		if d.joint != "" {
			d.joint = t.written
		}
	case faultToken:
		d.fail(t, t.text)
	default:
		d.fail(t, notAMove)
	}
}

// addNumber takes a move number on trust, since people misnumber. But a bare
// number that is far from the last is more likely a move in some other notation.
func (d *draft) addNumber(t token) {
	const widestGap, firstAtMost = 10, 999
	gap := t.number - d.number
	if !t.dotted() && (d.number > 0 && (gap < 0 || gap > widestGap) || d.number == 0 && t.number > firstAtMost) {
		d.fail(t, "this is neither a move nor the next move's number")
	}
	if d.number == 0 && d.joint == "" {
		d.FirstNumber = t.number
	}
	d.number, d.joint = t.number, ""
}

func (d *draft) addStep(step Step) {
	const mostParts = 4 // a move and its reveals, on average
	if d.failed() {
		return
	}
	if !step.AfterComma() {
		d.turns++
	}
	d.joint, d.lastRemark = "", token{}
	if d.turns > MaxActions || len(d.Steps) >= mostParts*MaxActions {
		d.Steps, d.FirstNumber = nil, 0 // so that it is refused without being played
		d.fail(token{line: step.Line, written: step.Written}, TooLong)
		return
	}
	d.Steps = append(d.Steps, step)
}

// note returns the note of the last step, or the introduction.
func (d *draft) note() *Note {
	if len(d.Steps) == 0 {
		return &d.Intro
	}
	return &d.Steps[len(d.Steps)-1].Note
}

func (d *draft) addComment(comment string) {
	if comment = Inert(comment); comment != "" && !d.failed() {
		note := d.note()
		note.Comments = append(note.Comments, comment)
	}
}

// addCommands takes a comment in braces, whose commands are steps and clocks.
func (d *draft) addCommands(t token) {
	for rest, line := t.text, t.line; ; {
		before, c, after, found := cutCommand(rest)
		d.addComment(before)
		if !found {
			return
		}
		line += strings.Count(before, "\n")
		kind, isStep := commands[c.name]
		switch clock, isClock := ParseClock(c.argument); {
		case isStep && !c.closed:
			d.fail(token{line: line, written: c.written}, "this command has no closing ]")
		case isStep:
			d.addStep(Step{Kind: kind, Line: line, Written: c.written, Text: c.argument})
		case isClock:
			note := d.note()
			note.Clocks = append(note.Clocks, clock)
		default:
			d.addComment(c.written)
		}
		rest, line = after, line+strings.Count(c.written, "\n")
	}
}

// finish lets a last comment explain the result, as in {Black resigns} 1-0,
// and lets (1-0) be the result.
func (d *draft) finish() *Game {
	said, ok := ParseResult(d.lastRemark.text)
	switch {
	case !ok:
	case d.Ending.Written == "" && strings.HasPrefix(d.lastRemark.written, "("):
		d.Ending, d.Ending.Line = said, d.lastRemark.line
	case d.Ending.Reason == rules.NoReason && (said.MoverLoses || said.Result == d.Ending.Result):
		d.Ending.Reason = said.Reason
	}
	return &d.Game
}
