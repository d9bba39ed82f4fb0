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

// A Lesson teaches an orthodox player one rule or idea of a variant.
type Lesson struct {
	ID, Title string
	// Text is the rule or idea that it teaches.
	Text string
	// Further marks one that a first game does not need, such as a rare ending. Those come last.
	Further bool

	variant rules.Variant
	spec    *lessonSpec
}

// A lessonSpec is a lesson as its file has it.
type lessonSpec struct {
	ID, Title, Text string
	Further         bool
	// FEN and Moves are a record to step through, whose comments are shown.
	FEN, Moves string
	Task       []lessonTask
	// Done is said at the end.
	Done string
}

// A lessonTask asks for one action.
type lessonTask struct {
	// Say is the prompt. It may have {royal} and {commoner}, for the letters that the player uses.
	Say string
	// Accept has patterns, as for [path.Match], for the right actions in record
	// notation, with or without a final +, # or =. The first is the one that hints give.
	Accept []string
	// Retry is said after any other action.
	Retry string
	// Reply is the opponent's answer.
	Reply []string
}

// Lessons returns a game's lessons, in order.
func Lessons(v rules.Variant) []Lesson { return slices.Clone(lessons()[filedUnder(v)]) }

var lessons = sync.OnceValue(func() map[rules.Variant][]Lesson {
	games := map[rules.Variant][]Lesson{}
	for _, v := range Games() {
		var file struct{ Lesson []*lessonSpec }
		readEmbedded(lessonFiles, "lessons/"+v.String()+".toml", &file)
		for _, s := range file.Lesson {
			games[v] = append(games[v], Lesson{ID: s.ID, Title: s.Title, Text: s.Text, Further: s.Further, variant: v, spec: s})
		}
	}
	return games
})

// Start begins the lesson, which must come from [Lessons].
func (l Lesson) Start(letters rules.Letters) (*Session, error) {
	pgn := fmt.Sprintf("[Variant %q]\n", l.variant)
	if l.spec.FEN != "" {
		pgn += fmt.Sprintf("[FEN %q]\n", l.spec.FEN)
	}
	record, err := readRecord(pgn + "\n" + l.spec.Moves + " *\n")
	if err != nil {
		return nil, fmt.Errorf("lesson %s: %w", l.ID, err)
	}
	s := newSession(&lessonRun{played: record.Game, tasks: l.spec.Task, doneText: l.spec.Done}, letters)
	s.firstFrame = 0
	s.comments = map[int]string{}
	for i, note := range record.Notes {
		s.comments[i+1] = note.Comment
	}
	return s, nil
}

// lessonRun is the exercise of a lesson: its tasks, one after another.
type lessonRun struct {
	played   *rules.Game
	tasks    []lessonTask // those that are left
	doneText string
}

func (s *lessonRun) game() *rules.Game { return copyGame(s.played) }
func (s *lessonRun) done() bool        { return len(s.tasks) == 0 }
func (s *lessonRun) view() *rules.View { return viewToAct(s.played) }

func (s *lessonRun) prompt(letters rules.Letters) string {
	if s.done() {
		return s.doneText
	}
	return strings.NewReplacer(
		"{royal}", string(rules.RoyalKnight.Letter(letters)),
		"{commoner}", string(rules.Commoner.Letter(letters)),
	).Replace(s.tasks[0].Say)
}

func (s *lessonRun) rightAnswer(context.Context) (rules.Action, error) {
	actions := s.view().Actions()
	if i := slices.IndexFunc(actions, func(a rules.Action) bool { return s.matches(a, s.tasks[0].Accept[0]) }); i >= 0 {
		return actions[i], nil
	}
	return rules.Action{}, errNoSolution
}

// matches reports whether an action fits one of the patterns of [lessonTask.Accept].
func (s *lessonRun) matches(action rules.Action, pattern string) bool {
	text := s.view().Notation(action, rules.EngineLetters)
	signed, _ := path.Match(pattern, text)
	bare, _ := path.Match(pattern, strings.TrimRight(text, "+#="))
	return signed || bare
}

func (s *lessonRun) judge(_ context.Context, action rules.Action) (judgement, error) {
	task := s.tasks[0]
	if !slices.ContainsFunc(task.Accept, func(pattern string) bool { return s.matches(action, pattern) }) {
		return judgement{text: cmp.Or(task.Retry, "That is legal, but not what this step asks for.")}, nil
	}
	next := s.game()
	if err := playWithReply(next, action, task.Reply); err != nil {
		return judgement{}, err
	}
	s.played = next
	s.tasks = s.tasks[1:]
	return judgement{right: true}, nil
}

// playWithReply plays the player's action, which the opponent does not block, and
// then the opponent's actions, given in record notation.
func playWithReply(game *rules.Game, action rules.Action, reply []string) error {
	player := game.ToAct()
	if err := game.Apply(action); err != nil {
		return err
	}
	if game.Pending() && game.ToAct() != player {
		if err := game.Apply(rules.Action{Kind: rules.Allow}); err != nil {
			return err
		}
	}
	for _, notation := range reply {
		action, err := game.Parse(notation, rules.EngineLetters)
		if err != nil {
			return err
		}
		if err := game.Apply(action); err != nil {
			return err
		}
	}
	return nil
}
