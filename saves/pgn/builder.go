package pgn

import (
	"errors"
	"strings"

	"errant/rules"
	"errant/rules/notation"
	"errant/rules/text"
)

// A builder puts a game together from tokens.
type builder struct {
	Game
	tagIndex        map[string]int // the place in Tags of each name, in lower case
	hasBracketedTag bool           // not every tag came from a bare FEN
	firstTitleWord  token
	endsInProse     bool // no tag follows the title
	hasMoves        bool // the header ended at moves

	sawNumber     bool // there has been a move number
	number        int  // the last move number
	numberIsNew   bool // no step has followed it yet
	blacksNumber  bool // it has Black's dots, as "12..." has
	turnsAtNumber int  // what turns was when it was read

	turns       int    // the steps so far, without the second parts of turns
	sawMove     bool   // there has been a move, and not only commands
	separator   string // what has come since the last move: see Step.Separator
	lastComment token  // the comment since the last step, which may give the result
	loneNs      []loneN
}

// isOnlyText reports whether a header found no game: no tags, moves or faults.
func (b *builder) isOnlyText() bool {
	return !b.hasMoves && len(b.Tags) == 0 && len(b.Steps) == 0
}

// fail ends the game's steps with an unreadable token, unless it has one already.
func (b *builder) fail(t token, reason error) {
	if !b.Failed() {
		b.Steps = append(b.Steps, Step{Kind: Unreadable, Line: t.line, Written: t.written, Err: reason})
	}
}

// failAtWord refuses a word that stands where a move should.
func (b *builder) failAtWord(t token) {
	if isNullMove(t.written) {
		b.fail(t, errNullMove)
	} else {
		b.fail(t, errNotAMove)
	}
}

// warnOfSplit says that the game was ended at a line although it gave no result.
func (b *builder) warnOfSplit(line int) {
	b.warn(line, "the moves begin again at 1, which is read as another game, although this one has no result")
}

func (b *builder) hasTag(name string) bool {
	_, ok := b.tagIndex[strings.ToLower(name)]
	return ok
}

// addTag adds a tag. Of two values for one name, it keeps the first that says anything.
func (b *builder) addTag(tag Tag) {
	b.endsInProse = false
	key := strings.ToLower(tag.Name)
	index, repeated := b.tagIndex[key]
	if !repeated {
		b.tagIndex[key] = len(b.Tags)
		b.Tags = append(b.Tags, tag)
		return
	}
	first := &b.Tags[index]
	switch {
	case IsPlaceholder(tag.Value) || tag.Value == first.Value:
	case IsPlaceholder(first.Value):
		*first = tag
	default:
		first.Conflict = tag.Value
		b.warn(tag.Line, "the tag %s is given twice, so its second value, %s, is dropped", Excerpt(tag.Name), Excerpt(tag.Value))
	}
}

// addTitle adds a line of prose above the moves, unless it is only a ruled line.
func (b *builder) addTitle(line int, title string) {
	words := strings.Fields(title)
	if len(words) == 0 || len(words) == 1 && isDecoration(notation.Fold(strings.Trim(words[0], "=`"))) {
		return
	}
	b.endsInProse = true
	if len(b.Title) == 0 {
		b.firstTitleWord = token{line: line, written: words[0]}
	}
	b.Title = append(b.Title, SafeComment(title))
	if countLine([]byte(title)).moves > 0 {
		b.warn(line, "%s is read as a title, so no move in it is played", Excerpt(title))
	}
	if change := DescribeChange(title); change != "" {
		b.warn(line, "%s", change)
	}
}

// add takes any token but a result.
func (b *builder) add(t token) {
	switch t.kind {
	case tagToken:
		b.addTag(Tag{Name: t.name, Value: t.text, Line: t.line})
		b.hasBracketedTag = true
		if hasUnprintable(t.written) {
			b.warn(t.line, "characters that cannot be shown are dropped from the tag %s", Excerpt(t.name))
		}
	case commentToken:
		b.addCommentWithCommands(t)
		b.lastComment = t
	case remarkToken:
		b.addComment(Comment{Text: t.text, Line: t.line, Parenthesised: t.written[0] == '('})
		b.lastComment = t
	case numberToken:
		b.addNumber(t)
	case moveToken:
		b.addStep(Step{Kind: Move, Line: t.line, Written: t.written, Text: t.text, Separator: b.separator, Annotation: Annotation{Glyphs: t.glyphs}})
		b.separator = " "
	case markToken:
		b.addMark(t)
	case loneNToken:
		if !b.Failed() {
			b.loneNs = append(b.loneNs, loneN{line: t.line, nextStep: len(b.Steps), afterMove: b.separator == " "})
		}
	case commaToken:
		if b.separator != "" {
			b.separator = t.written
		}
	case errorToken:
		b.fail(t, errors.New(t.text))
	default:
		b.failAtWord(t)
	}
}

func (b *builder) addMark(t token) {
	annotation := b.lastAnnotation()
	annotation.Glyphs = append(annotation.Glyphs, t.glyphs...)
	if b.separator == "" && b.sawNumber && (t.written == "." || t.written == "…") { // as in "12. ..."
		b.blacksNumber = true
	}
	if b.separator == " " && !t.startsLine && notation.Fold(t.written) == "-" { // a dash that starts a line is a bullet
		b.separator = Dash
	}
}

// addNumber accepts any move number with a dot, since people misnumber. But a bare
// number that is far from the last is more likely a move in some other notation.
func (b *builder) addNumber(t token) {
	const widestGap, highestFirst = 10, 999
	plausible := t.number <= highestFirst
	if b.sawNumber {
		plausible = b.number <= t.number && t.number <= b.number+widestGap
	}
	if !t.hasDot() && !plausible {
		b.fail(t, errors.New("this is neither a move nor the next move's number"))
	}
	if !b.sawNumber && !b.sawMove {
		b.Numbered = true
		b.FirstNumber = t.number
	}
	if last := len(b.loneNs) - 1; last >= 0 && b.loneNs[last].nextStep == len(b.Steps) {
		b.loneNs[last].beforeNumber = true
	}
	b.sawNumber = true
	b.number = t.number
	b.numberIsNew = true
	b.blacksNumber = strings.Contains(t.written, "..") || strings.Contains(t.written, "…")
	b.turnsAtNumber = b.turns
	b.separator = ""
}

func (b *builder) addStep(step Step) {
	const mostPartsPerTurn = 4 // a move and its reveals, on average
	if b.Failed() {
		return
	}
	if !b.sawMove {
		b.BlackFirst = b.blacksNumber
		b.sawMove = step.Kind == Move
	}
	if b.numberIsNew {
		step.Numbered = true
		step.Number = b.number
		b.numberIsNew = false
	}
	if !step.AfterComma() {
		b.turns++
	}
	b.separator = ""
	b.lastComment = token{}
	if b.turns > MaxActions || len(b.Steps) >= mostPartsPerTurn*MaxActions {
		// Forget the moves, so that the game is refused without being played.
		b.Steps, b.loneNs = nil, nil
		b.Numbered, b.FirstNumber = false, 0
		b.fail(token{line: step.Line, written: step.Written}, ErrTooLong)
		return
	}
	b.Steps = append(b.Steps, step)
}

// lastAnnotation returns the annotation of the last step, or the introduction.
func (b *builder) lastAnnotation() *Annotation {
	if len(b.Steps) == 0 {
		return &b.Intro
	}
	return &b.Steps[len(b.Steps)-1].Annotation
}

func (b *builder) addComment(comment Comment) {
	if strings.TrimSpace(comment.Text) != "" && !b.Failed() {
		annotation := b.lastAnnotation()
		annotation.Comments = append(annotation.Comments, comment)
	}
}

// addCommentWithCommands takes a comment in braces. The commands in it become steps
// and clocks, and the text around them stays a comment.
func (b *builder) addCommentWithCommands(t token) {
	rest := t.text
	line := t.line
	for {
		before, c, after, found := cutCommand(rest)
		b.addComment(Comment{Text: before, Line: line})
		if !found {
			return
		}
		line += strings.Count(before, "\n")
		kind, isStep := stepCommands[c.name]
		clock, isClock := ParseClock(c.argument)
		switch {
		case isStep && !c.closed:
			b.fail(token{line: line, written: c.written}, errors.New("this command has no closing ]"))
		case isStep:
			b.addStep(Step{Kind: kind, Line: line, Written: c.written, Text: c.argument})
		case isClock:
			annotation := b.lastAnnotation()
			annotation.Clocks = append(annotation.Clocks, clock)
		default:
			b.addComment(Comment{Text: c.written, Line: line})
		}
		rest = after
		line += strings.Count(c.written, "\n")
	}
}

// finish decides what needed the whole game to be read, and returns the game. A last
// comment may explain the result, as in {Black resigns} 1-0, and (1-0) may be the result.
func (b *builder) finish() *Game {
	b.resolveKnightOrNovelty()
	b.resolveDoubleForfeit()
	if b.Ending.overruled != "" {
		b.warn(b.Ending.Line, "the result %s overrules the words %s", Excerpt(b.Ending.Written), Excerpt(b.Ending.overruled))
	}
	inComment, ok := ParseResult(b.lastComment.text)
	switch {
	case !ok:
	case b.Ending.Written == "" && strings.HasPrefix(b.lastComment.written, "("):
		b.Ending = inComment
		b.Ending.Line = b.lastComment.line
	case b.Ending.Reason == rules.NoReason && (inComment.MoverLoses || inComment.Result == b.Ending.Result):
		b.Ending.Reason = inComment.Reason
	}
	return &b.Game
}

// Excerpt quotes a piece of a file for a message, shortened and safe to print.
func Excerpt(s string) string {
	const longest = 60
	return `"` + text.Shorten(text.Line(s), longest) + `"`
}
