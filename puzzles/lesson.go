package puzzles

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"errant/rules"
)

//go:embed lessons/*.toml
var lessonFiles embed.FS

// Lesson is one short step from orthodox chess towards a game.
type Lesson struct {
	ID, Title string
	// Text is the rule or idea that it teaches.
	Text string

	variant rules.Variant
	script  *script
}

// script is a lesson as its file has it.
type script struct {
	ID, Title, Text string
	// FEN and Moves are a record to step through, whose comments are shown.
	FEN, Moves string
	Task       []task
	// Done is said at the end.
	Done string
}

// task asks for one action.
type task struct {
	// Say may have {royal} and {commoner}, for the letters that the player uses.
	Say string
	// Accept has patterns, as for [path.Match], for the right actions in record
	// notation, with or without a sign. The first is the one that hints give.
	Accept []string
	// Retry is said after any other action.
	Retry string
	// Reply is the opponent's answer.
	Reply []string
}

// Lessons returns a game's lessons, in order.
func Lessons(v rules.Variant) []Lesson { return slices.Clone(lessons()[gameOf(v)]) }

var lessons = sync.OnceValue(func() map[rules.Variant][]Lesson {
	games := map[rules.Variant][]Lesson{}
	for _, v := range Games() {
		var file struct{ Lesson []*script }
		readEmbedded(lessonFiles, "lessons/"+v.String()+".toml", &file)
		for _, s := range file.Lesson {
			games[v] = append(games[v], Lesson{s.ID, s.Title, s.Text, v, s})
		}
	}
	return games
})

// Start begins the lesson, which must come from [Lessons].
func (l Lesson) Start(letters rules.Letters) (*Session, error) {
	pgn := fmt.Sprintf("[Variant %q]\n", l.variant)
	if l.script.FEN != "" {
		pgn += fmt.Sprintf("[FEN %q]\n", l.script.FEN)
	}
	record, err := readRecord(pgn + "\n" + l.script.Moves + " *\n")
	if err != nil {
		return nil, fmt.Errorf("lesson %s: %w", l.ID, err)
	}
	s := newSession(&scripted{played: record.Game, tasks: l.script.Task, ending: l.script.Done}, letters)
	s.opening, s.notes = 0, map[int]string{}
	for i, note := range record.Notes {
		s.notes[i+1] = note.Comment
	}
	return s, nil
}

// scripted is the exercise of a lesson.
type scripted struct {
	played *rules.Game
	tasks  []task // those that are left
	ending string
}

func (s *scripted) game() *rules.Game { return s.played.Prefix(s.played.Len()) }
func (s *scripted) done() bool        { return len(s.tasks) == 0 }
func (s *scripted) view() *rules.View { return s.played.View(rules.SeatOf(s.played.ToAct())) }

func (s *scripted) prompt(letters rules.Letters) string {
	if s.done() {
		return s.ending
	}
	return strings.NewReplacer(
		"{royal}", string(rules.RoyalKnight.Letter(letters)),
		"{commoner}", string(rules.Commoner.Letter(letters)),
	).Replace(s.tasks[0].Say)
}

func (s *scripted) answer(context.Context) (rules.Action, error) {
	actions := s.view().Actions()
	if i := slices.IndexFunc(actions, func(a rules.Action) bool { return s.matches(a, s.tasks[0].Accept[0]) }); i >= 0 {
		return actions[i], nil
	}
	return rules.Action{}, errNoSolution
}

func (s *scripted) matches(action rules.Action, pattern string) bool {
	text := s.view().Notation(action, rules.EngineLetters)
	signed, _ := path.Match(pattern, text)
	bare, _ := path.Match(pattern, strings.TrimRight(text, "+#="))
	return signed || bare
}

func (s *scripted) judge(_ context.Context, action rules.Action) (ruling, error) {
	task := s.tasks[0]
	if !slices.ContainsFunc(task.Accept, func(pattern string) bool { return s.matches(action, pattern) }) {
		return ruling{text: cmp.Or(task.Retry, "That is legal, but not what this step asks for.")}, nil
	}
	next, player := s.game(), s.played.ToAct()
	err := next.Apply(action)
	if err == nil && next.Pending() && next.ToAct() != player {
		err = next.Apply(rules.Action{Kind: rules.Allow})
	}
	for _, text := range task.Reply {
		if err == nil {
			action, err = next.Parse(text, rules.EngineLetters)
		}
		if err == nil {
			err = next.Apply(action)
		}
	}
	if err != nil {
		return ruling{}, err
	}
	s.played, s.tasks = next, s.tasks[1:]
	return ruling{right: true}, nil
}
