package study

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"errant/play/compose"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

var errTooManyChapters = fmt.Errorf("a study has at most %d chapters", saves.MaxChapters)

// A Chapter is what a list shows of one of a study's games.
type Chapter struct {
	Name        string
	Start       rules.Setup
	Orientation rules.Color
}

// CanEditChapters is [Study.CanEdit] for chapters and tags, which a server does not keep.
func (s *Study) CanEditChapters() bool { return s.CanEdit() && s.Local() }

// ChapterCount returns the number of chapters. A single game is a study of one.
func (s *Study) ChapterCount() int { return len(s.chapters) }

// ChapterIndex returns the index of the chapter that is shown.
func (s *Study) ChapterIndex() int { return slices.Index(s.chapters, s.disclosed) }

// Chapter describes the chapter with an index.
func (s *Study) Chapter(index int) Chapter {
	source := s.chapters[index].tree.Source()
	return Chapter{
		Name:        cmp.Or(source.Chapter().Name, gameName(source), defaultChapterName(index)),
		Start:       source.Game.Start(),
		Orientation: Orientation(source.Players, source.Chapter()),
	}
}

func defaultChapterName(index int) string { return fmt.Sprint("Chapter ", index+1) }

// gameName names a game by its players or else its event, or returns "" if it has neither.
func gameName(record *saves.Record) string {
	white, black := record.Players[rules.White].Name, record.Players[rules.Black].Name
	if white == "" && black == "" {
		return record.Tag("Event")
	}
	return cmp.Or(white, rules.White.Title()) + " - " + cmp.Or(black, rules.Black.Title())
}

// Title names a study by its first game: by the study's own name, or else by the game's
// name, its players, its event or its first moves. The record must have no secrets to keep.
func Title(first *saves.Record) string {
	const turns = 4
	var moves []string
	for _, heard := range first.Game.ViewAt(min(turns, first.Game.Len()), rules.Public).Log() {
		move := heard.Notation(rules.EngineLetters)
		if heard.By == rules.White {
			move = fmt.Sprintf("%d. %s", heard.Number, move)
		}
		moves = append(moves, move)
	}
	chapter := first.Chapter()
	return cmp.Or(chapter.Study, chapter.Name, gameName(first), strings.Join(moves, " "), first.Game.Variant().Title())
}

// Name returns the study's name, or "" if it has been given none.
func (s *Study) Name() string {
	for _, chapter := range s.chapters {
		if name := chapter.tree.Source().Chapter().Study; name != "" {
			return name
		}
	}
	return ""
}

// IsDocument reports whether the study is more than a game: it has a name, or chapters.
func (s *Study) IsDocument() bool {
	return len(s.chapters) > 1 || s.disclosed != nil && s.replay.record.Chapter().Name+s.Name() != ""
}

// OpenChapter shows the start of a chapter.
func (s *Study) OpenChapter(index int) { s.visit(s.chapters[index].root) }

// enterChapter makes a chapter the one that is shown and edited.
func (s *Study) enterChapter(chapter *Disclosed) {
	s.disclosed = chapter
	s.root = chapter.root
	s.listing = nil
	if s.review != nil {
		s.review.stop()
		s.review = nil
	}
	s.headerChanged()
}

// headerChanged is called when another chapter is shown, or tags have changed.
func (s *Study) headerChanged() {
	s.replay.record = s.disclosed.tree.Source()
}

// editChapters makes a change to the list of chapters or to their tags, as one edit. The
// change returns the functions that undo its changes of tags. After an error nothing has changed.
func (s *Study) editChapters(change func(setTags tagSetter) error) error {
	oldChapters := slices.Clone(s.chapters)
	var undoSteps []func()
	undo := func() {
		for _, step := range slices.Backward(undoSteps) {
			step()
		}
		s.chapters = oldChapters
		s.headerChanged()
	}
	err := change(func(chapter *Disclosed, tags ...saves.Tag) error {
		step, err := chapter.setTags(tags...)
		if err == nil {
			undoSteps = append(undoSteps, step)
		}
		return err
	})
	if err != nil {
		undo()
		return err
	}
	s.headerChanged()
	s.recordEdit(undo)
	return nil
}

// A tagSetter changes a chapter's tags as a part of an edit.
type tagSetter func(chapter *Disclosed, tags ...saves.Tag) error

// nameAll gives every chapter the study's name, and a name of its own if it has none. Those
// tags are what makes the games of a file one study.
func (s *Study) nameAll(setTags tagSetter, name string) error {
	for i, chapter := range s.chapters {
		has := chapter.tree.Source().Chapter()
		if has.Study == name && has.Name != "" {
			continue
		}
		chapterName := text.Shorten(s.Chapter(i).Name, saves.MaxTagLength)
		if err := setTags(chapter, saves.Tag{Name: saves.TagStudyName, Value: name}, saves.Tag{Name: saves.TagChapterName, Value: chapterName}); err != nil {
			return err
		}
	}
	return nil
}

// nameOrTitle returns the study's name or, if it has none, the one that the library lists it by.
func (s *Study) nameOrTitle() string {
	return text.Shorten(cmp.Or(s.Name(), Title(s.chapters[0].tree.Record())), saves.MaxTagLength)
}

// Tags returns the tags of the chapter that can be edited, apart from its names and orientation.
func (s *Study) Tags() []saves.Tag { return s.disclosed.tree.Record().EditableTags() }

// SetTags changes tags of the chapter that is shown, as one edit. An empty value removes a
// tag. A new [saves.TagStudyName] goes to every chapter.
func (s *Study) SetTags(tags ...saves.Tag) error {
	if len(tags) == 0 {
		return nil
	}
	return s.editChapters(func(setTags tagSetter) error {
		name := s.nameOrTitle()
		old := s.replay.record.Chapter()
		if err := setTags(s.disclosed, tags...); err != nil {
			return err
		}
		switch edited := s.disclosed.tree.Source().Chapter(); {
		case edited.Study != old.Study:
			return s.nameAll(setTags, edited.Study)
		case edited.Name != old.Name, edited.Orientation != s.Chapter(s.ChapterIndex()).Orientation:
			return s.nameAll(setTags, name)
		}
		return nil
	})
}

// addChapters adds games after the last chapter, and shows the first of them.
func (s *Study) addChapters(records ...*saves.Record) error {
	first := len(s.chapters)
	if first+len(records) > saves.MaxChapters {
		return errTooManyChapters
	}
	err := s.editChapters(func(setTags tagSetter) error {
		name := s.nameOrTitle()
		for _, record := range records {
			s.chapters = append(s.chapters, disclose(record))
		}
		return s.nameAll(setTags, name)
	})
	if err == nil {
		s.OpenChapter(first)
	}
	return err
}

// askNewChapter asks where a new chapter starts, and adds it. The name may be empty.
func (s *Study) askNewChapter(name string) error {
	if len(s.chapters) == saves.MaxChapters {
		return errTooManyChapters
	}
	orientation := s.replay.Orientation()
	question := &compose.Question{Text: "Which game is the new chapter of?"}
	offer := func(label string, words []string, start rules.Setup) {
		question.Answers = append(question.Answers, compose.Answer{Label: label, Words: words, Do: func() error {
			game, err := rules.NewGame(start)
			if err != nil {
				return err
			}
			record := saves.NewRecord(game)
			record.SetChapter(saves.Chapter{Name: text.Shorten(text.Line(name), saves.MaxTagLength), Orientation: orientation})
			return s.addChapters(record)
		}})
	}
	for i, variant := range slices.Concat(rules.Games(), []rules.Variant{rules.Chess}) {
		label, _, _ := strings.Cut(variant.Title(), " ")
		offer(label, []string{strings.ToLower(label), variant.String()}, variant.Start())
		if variant == s.View().Variant() {
			question.Focus = i
		}
	}
	offer("From here", []string{"here"}, s.Position())
	var choices []string
	for _, answer := range question.Answers {
		choices = append(choices, answer.Words[0])
	}
	question.Advice = "type " + text.List(choices, "or")
	s.Ask(question)
	return nil
}

// Import adds each game of a text as a chapter. If any cannot be added, none is.
func (s *Study) Import(pgn string) error {
	return s.importGames(saves.Read(strings.NewReader(pgn), saves.ReadOptions{}))
}

func (s *Study) importGames(games iter.Seq2[*saves.Record, error]) error {
	var records []*saves.Record
	var warnings []string
	for record, err := range games {
		switch {
		case err != nil:
			return err
		case record.HasSecrets() && record.Chapter().Name == "":
			return errors.New("an unfinished game with hidden moves cannot be a chapter: that would give its secrets away")
		case len(s.chapters)+len(records) == saves.MaxChapters:
			return errTooManyChapters
		}
		records = append(records, record)
		warnings = append(warnings, record.Reading.Warnings...)
	}
	if err := s.addChapters(records...); err != nil {
		return err
	}
	s.Say(compose.Good, "Added "+text.Count(len(records), "chapter")+".")
	s.sayNotes(warnings)
	return nil
}

// MoveChapter gives the chapter that is shown another index.
func (s *Study) MoveChapter(to int) error {
	from := s.ChapterIndex()
	if to < 0 || to >= len(s.chapters) {
		return fmt.Errorf("the chapters run from 1 to %d", len(s.chapters))
	}
	if to == from {
		return nil
	}
	return s.editChapters(func(setTags tagSetter) error {
		err := s.nameAll(setTags, s.nameOrTitle()) // first, since a default name goes by the order
		s.chapters = slices.Insert(slices.Delete(s.chapters, from, from+1), to, s.disclosed)
		return err
	})
}

// DeleteChapter removes the chapter that is shown, and shows its neighbour.
func (s *Study) DeleteChapter() error {
	if len(s.chapters) == 1 {
		return errors.New("a study keeps at least one chapter; delete the whole study in Saved games")
	}
	index := s.ChapterIndex()
	err := s.editChapters(func(setTags tagSetter) error {
		err := s.nameAll(setTags, s.nameOrTitle())
		s.chapters = slices.Delete(s.chapters, index, index+1)
		return err
	})
	if err == nil {
		s.OpenChapter(min(index, len(s.chapters)-1))
		s.Say(compose.Plain, "The chapter is deleted. Undo brings it back.")
	}
	return err
}

const chapterUsage = "chapter takes a number, next, previous, add NAME, rename NAME, move NUMBER, import FILE or delete"

func (s *Study) chapterCommand(typed string) error {
	word, rest, _ := strings.Cut(strings.TrimSpace(typed), " ")
	rest = strings.TrimSpace(rest)
	word = strings.ToLower(word)
	switch {
	case word == "add":
		return s.askNewChapter(rest)
	case word == "rename":
		return s.SetTags(saves.Tag{Name: saves.TagChapterName, Value: rest})
	case word == "import" && rest != "":
		return s.importGames(saves.ReadFile(rest, saves.ReadOptions{}))
	case word == "move":
		number, _ := strconv.Atoi(rest) // 0 is refused
		return s.MoveChapter(number - 1)
	case rest != "":
		return errors.New(chapterUsage)
	case word == "delete":
		return s.DeleteChapter()
	case word == "next":
		return s.openNumbered(s.ChapterIndex() + 2)
	case word == "previous":
		return s.openNumbered(s.ChapterIndex())
	}
	number, err := strconv.Atoi(word)
	if err != nil {
		return errors.New(chapterUsage)
	}
	return s.openNumbered(number)
}

// openNumbered opens a chapter by its number, which counts from 1.
func (s *Study) openNumbered(number int) error {
	if number < 1 || number > len(s.chapters) {
		return fmt.Errorf("the study has %s", text.Count(len(s.chapters), "chapter"))
	}
	s.OpenChapter(number - 1)
	return nil
}

func (s *Study) nameCommand(typed string) error {
	return s.SetTags(saves.Tag{Name: saves.TagStudyName, Value: typed})
}

func (s *Study) tagCommand(typed string) error {
	name, value, _ := strings.Cut(strings.TrimSpace(typed), " ")
	value = strings.TrimSpace(value)
	switch {
	case value == "":
		return errors.New("give a tag and its value, as in: tag Event Club night. The value none removes it")
	case strings.EqualFold(value, "none"):
		value = ""
	}
	name = strings.ToUpper(name[:1]) + name[1:]
	if err := s.SetTags(saves.Tag{Name: name, Value: value}); err != nil {
		return err
	}
	s.Say(compose.Good, "The tag "+name+" is changed.")
	return nil
}
