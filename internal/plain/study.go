package plain

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"errant/play/compose"
	"errant/play/library"
	"errant/play/publish"
	"errant/play/review"
	"errant/play/study"
	"errant/play/trainer"
	"errant/rules"
	"errant/rules/text"
)

// analysisTime is how long the computer thinks before its lines are read out.
const analysisTime = 3 * time.Second

// Open shows a file: a letter in its game by post, and otherwise one of its games or its study.
func (c *Console) Open(source library.Source) error {
	if library.New(c.Profile).IsLetter(source) {
		return c.Receive(source)
	}
	var games []*library.Item
	for game := range source.Games() {
		games = append(games, &game)
	}
	game := games[0]
	if len(games) > 1 && len(library.StudyOf(games, game)) < len(games) {
		chosen, err := c.choose("Which game?", labelsOf(games)...)
		if err != nil {
			return err
		}
		game = games[chosen]
	}
	replay, err := game.OpenAmong(games)
	if err != nil {
		return err
	}
	if source.IsPlainFile() && len(games) == len(replay.Chapters()) {
		replay.Path = source.Path
	}
	return c.study(replay)
}

func labelsOf(games []*library.Item) (labels []string) {
	for _, game := range games {
		if game.Err != nil {
			labels = append(labels, "damaged: "+game.Err.Error())
		} else {
			labels = append(labels, game.Name()+", "+game.Progress())
		}
	}
	return labels
}

// chooseStudy opens one of the user's studies, or a blank one.
func (c *Console) chooseStudy() error {
	all, err := library.New(c.Profile).Latest(0)
	c.Warn(err)
	studies := library.Filter(all, library.Studies, "")
	for _, item := range studies {
		*item = item.Read()
	}
	chosen := len(studies)
	if len(studies) > 0 {
		chosen, err = c.choose("Which study?", append(labelsOf(studies), "New study")...)
		if err != nil {
			return err
		}
	}
	if chosen == len(studies) {
		variant, err := c.chooseVariant(rules.Variants()...)
		if err != nil {
			return err
		}
		return c.study(study.Blank(variant))
	}
	replay, err := studies[chosen].Open()
	if err != nil {
		return err
	}
	return c.study(replay)
}

// A studyDialogue steps through a study, and edits it.
type studyDialogue struct {
	*board
	study *study.Study

	finished chan func() error // the results of the study's jobs
	running  int
	// chapter and position are the last that were announced.
	chapter  study.Chapter
	position string
	saveErr  error // the last that was said
}

func (c *Console) study(replay *study.Replay) error {
	s := study.New(c.ctx, replay, study.Browse, study.Stores{Profile: c.Profile})
	defer func() {
		if notice := s.Close(); notice != "" {
			c.say("%s", notice)
		}
	}()
	// The other commands of a study only change what a screen shows.
	spoken := strings.Fields("go comment mark arrow circle promote main delete undo name chapter tag review summary next previous")
	toggleAnalysis, canAnalyse := s.Command("analyse")
	s.Commands = slices.DeleteFunc(s.Commands, func(command compose.Command) bool { return !slices.Contains(spoken, command.Word) })
	d := &studyDialogue{board: c.newBoard(s.Composer), study: s, finished: make(chan func() error)}
	d.Commands = append(d.commands(), d.Commands...)
	if canAnalyse {
		d.Commands = append(d.Commands, infoCommand("analyse", "read the computer's best lines", func() { d.analyse(toggleAnalysis) }))
	}

	if s.ChapterCount() > 1 {
		d.sayChapters()
	}
	d.say("An empty line steps forward. Type a move, or help for the commands.")
	err := d.finish(nil)
	for err == nil {
		var line string
		line, err = d.readRaw(nil) // a comment may be longer than other lines
		if err == nil {
			err = d.enter(text.Line(line))
		}
	}
	return err
}

func (d *studyDialogue) commands() []compose.Command {
	s := d.study
	notDrafting := func() bool {
		_, drafting := d.Step()
		return !drafting
	}
	return []compose.Command{
		{Word: "forward", Example: "3", Help: "step forward; an empty line does the same", DoWith: d.stepper(1)},
		{Word: "back", Example: "3", Help: "step back", When: notDrafting, DoWith: d.stepper(-1)},
		{Word: "start", Help: "go to the start", Do: compose.Just(func() { s.Step(-math.MaxInt) })},
		{Word: "end", Help: "go to the end of the line", Do: compose.Just(func() { s.Step(math.MaxInt) })},
		infoCommand("status", "repeat the move, with its comment and arrows", func() { d.position = "" }),
		infoCommand("list", "read all the moves, with their variations", d.sayMoves),
		infoCommand("info", "read the tags, and the review's summary", d.sayInfo),
		{Word: "chapters", Help: "list the chapters", When: s.CanEditChapters, Do: compose.Just(d.sayChapters)},
		{Word: "practise", Example: "black", Help: "play a side's moves of this chapter from memory", When: s.CanEditChapters, DoWith: d.practise},
		{Word: "export", Example: "study.pgn", Help: "write the study to a new file or, with no name, here. A name in .html gives a web page, and one in .svg or .png a diagram", DoWith: d.export, Verbatim: true},
		infoCommand("help", "list the commands", d.help),
		{Word: "menu", Help: "go to the menu", Do: leave},
	}
}

// stepper returns the command that steps a typed number of moves in a direction.
func (d *studyDialogue) stepper(direction int) func(string) error {
	return func(typed string) error {
		moves, err := strconv.Atoi(cmp.Or(typed, "1"))
		if err != nil || moves < 1 {
			return errors.New("give a number of moves, or nothing for one")
		}
		before := d.study.Place()
		d.study.Step(direction * moves)
		if d.study.Place() == before {
			return errors.New("there is no move that way")
		}
		return nil
	}
}

// enter handles a line. It returns only an error that ends the dialogue.
func (d *studyDialogue) enter(line string) error {
	switch line {
	case "":
		line = "forward"
	case "?":
		line = "help"
	}
	return d.finish(d.Enter(line))
}

// finish follows a call to the study that returned err. It waits for the jobs that the call
// started, and says what has changed.
func (d *studyDialogue) finish(err error) error {
	d.runJobs(nil)
	if err := d.finishRequest(err); err != nil {
		return err
	}
	if _, err := d.study.Saved(); err != nil && !errors.Is(err, d.saveErr) {
		d.saveErr = err
		d.Warn(fmt.Errorf("not saved: %w", err))
	}
	d.sayChanges()
	_, drafting := d.Step()
	switch q := d.Asked(); {
	case q != nil && q.Advice != "" && !q.YesOrNo():
		d.say("%s %s", q.Text, text.Sentence(q.Advice))
	case q != nil || drafting:
		d.sayPrompt("")
	}
	return nil
}

// runJobs runs the study's jobs side by side, as it requires, until there are no more or
// the deadline comes. The deadline may be nil.
func (d *studyDialogue) runJobs(deadline <-chan time.Time) {
	for {
		for job := d.TakeJob(); job != nil; job = d.TakeJob() {
			d.running++
			go func() { d.finished <- job() }()
		}
		if d.running == 0 {
			return
		}
		select {
		case apply := <-d.finished:
			d.running--
			d.Refuse(apply())
		case <-deadline:
			return
		}
	}
}

// sayChanges announces the chapter and the position, unless they are as they were.
func (d *studyDialogue) sayChanges() {
	s := d.study
	if s.IsDocument() && s.Chapter(s.ChapterIndex()) != d.chapter {
		d.chapter = s.Chapter(s.ChapterIndex())
		d.position = ""
		d.say("Chapter %d of %d: %s. %s, from %s's side.", s.ChapterIndex()+1, s.ChapterCount(),
			d.chapter.Name, d.chapter.Start.Variant.Title(), d.chapter.Orientation.Title())
	}
	news := s.News(nil)
	if place := s.Place(); place > 0 {
		news = fmt.Sprintf("Move %d. %s %s", s.Listing().Moves[place-1].Number, news, s.Symbols())
	}
	lines := slices.Concat([]string{news, s.Opinion()}, strings.Split(s.Comment(), "\n"), []string{s.Annotations()})
	for _, line := range s.ReviewLines() {
		lines = append(lines, strings.TrimSpace(line.Title+" "+line.Supposing)+": "+numbered(line.Moves))
	}
	if s.AtSummary() {
		lines = append(lines, review.Lines(s.Summary())...)
	}
	if next := s.Continuations(); len(next) > 1 {
		lines = append(lines, "The line goes on with "+next[0]+". Variations: "+text.List(next[1:], "and")+".")
	}
	position := fmt.Sprint(s.Place(), lines)
	if position == d.position {
		return
	}
	d.position = position
	for _, line := range lines {
		if line != "" {
			d.say("%s", line)
		}
	}
}

func (d *studyDialogue) sayChapters() {
	var names []string
	for i := range d.study.ChapterCount() {
		names = append(names, fmt.Sprintf("%d, %s.", i+1, d.study.Chapter(i).Name))
	}
	d.say("%s has %s. %s", cmp.Or(d.study.Name(), "The study"), text.Count(len(names), "chapter"), strings.Join(names, " "))
}

// sayMoves reads the move list, with a line for each stretch of the main line or of a variation.
func (d *studyDialogue) sayMoves() {
	moves := d.study.Listing().Moves
	if len(moves) == 0 {
		d.say("There are no moves.")
	}
	for len(moves) > 0 {
		first := moves[0]
		length := 1
		for length < len(moves) && moves[length].Depth == first.Depth && !moves[length].Branches {
			length++
		}
		heading := "Main line"
		if first.Depth > 0 {
			heading = fmt.Sprint("Variation, level ", first.Depth)
		}
		d.say("%s: %s", heading, numbered(moves[:length]))
		moves = moves[length:]
	}
}

// numbered writes the moves of one line with their numbers.
func numbered(moves []study.Move) string {
	var words []string
	for i, move := range moves {
		switch {
		case move.By == rules.White && (i == 0 || moves[i-1].By == rules.Black):
			words = append(words, fmt.Sprintf("%d.", move.Number))
		case i == 0:
			words = append(words, fmt.Sprintf("%d...", move.Number))
		}
		words = append(words, move.Text+move.Glyph)
	}
	return strings.Join(words, " ")
}

func (d *studyDialogue) sayInfo() {
	summary := d.study.Replay().Summary()
	d.say("%s. %s", library.Players(summary.Players), library.Sentence(summary))
	for _, tag := range d.study.Replay().Details() {
		d.say("%s: %s", tag.Name, tag.Value)
	}
	for _, line := range review.Lines(d.study.Summary()) {
		d.say("%s", line)
	}
}

// analyse runs the study's live analysis for a moment, and reads out what it has found.
func (d *studyDialogue) analyse(toggle compose.Command) {
	d.Refuse(toggle.Do())
	d.runJobs(time.After(analysisTime))
	analysis, _ := d.study.Analysis()
	d.Warn(analysis.Err)
	for _, line := range analysis.Lines {
		d.say("%s: %s", line.Title, numbered(line.Moves))
	}
	if len(analysis.Lines) == 0 {
		d.say("The computer has no line to give here.")
	}
	d.Refuse(toggle.Do())
}

func (d *studyDialogue) practise(typed string) error {
	side := d.study.Replay().Orientation()
	switch typed {
	case side.Other().String():
		side = side.Other()
	case "", side.String():
	default:
		return errors.New("practise takes white or black, or nothing for the chapter's own side")
	}
	lines, err := d.study.LinesToPractise(side)
	if err != nil {
		return err
	}
	d.position = "" // so that it is announced again afterwards
	return d.newTrainer().Visit(trainer.Lines(d.study.Chapter(d.study.ChapterIndex()).Name, lines))
}

func (d *studyDialogue) export(path string) error {
	content, err := d.exported(path)
	if err != nil {
		return err
	}
	if path == "" {
		d.write(strings.TrimSpace(string(content)))
		return nil
	}
	if err := library.New(d.Profile).Export(path, string(content), false); err != nil {
		return err
	}
	d.say("Written to %s.", path)
	return nil
}

// exported returns what a file's name asks for: a page, a diagram of the board, or else PGN.
func (d *studyDialogue) exported(path string) ([]byte, error) {
	edited := d.study.Edited()
	format, ok := publish.FormatOf(path)
	if !ok {
		return []byte(edited.StudyPGN(rules.EngineLetters)), nil
	}
	settings := d.Settings
	theme, _ := settings.Themes().Find(settings.Theme) // A built-in one replaces a damaged one.
	if diagram := publish.StudyDiagram(d.study, edited.Orientation()); diagram != nil && format != publish.HTML {
		return diagram.File(format, theme)
	}
	return publish.File(edited, format, library.New(d.Profile).PublishOptions(theme, settings.PieceLetters()))
}
