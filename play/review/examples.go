package review

import (
	"bytes"
	"embed"
	"fmt"
	"strings"

	judging "errant/ai/review"
	"errant/rules"
	"errant/saves"
)

// The files were made by errant review --pgn. Their Event tags and opening comments
// were added. Most are games between a deep search and a shallow one.
//
//go:embed examples/*.pgn
var exampleFiles embed.FS

// An Example is a game that the review has annotated.
type Example struct {
	Title, Lesson string
	record        *saves.Record
}

// Examples returns a variant's annotated games.
func Examples(variant rules.Variant) (examples []Example) {
	for record, err := range saves.Read(bytes.NewReader(exampleFile(variant)), saves.ReadOptions{}) {
		if err != nil {
			panic(fmt.Sprintf("the embedded %s examples are damaged: %v", variant, err))
		}
		// The opening comment's first sentence says who played, and its second is the lesson.
		_, rest, _ := strings.Cut(record.Intro, ". ")
		lesson, _, _ := strings.Cut(rest, ". ")
		example := Example{Lesson: strings.TrimSuffix(lesson, ".") + ".", record: record}
		for _, tag := range record.Tags {
			if tag.Name == "Event" {
				example.Title = tag.Value
			}
		}
		examples = append(examples, example)
	}
	return examples
}

// CountExamples counts a variant's annotated games without playing their moves, which
// is too slow for a menu.
func CountExamples(variant rules.Variant) int {
	return bytes.Count(exampleFile(variant), []byte("[Event "))
}

func exampleFile(variant rules.Variant) []byte {
	data, _ := exampleFiles.ReadFile("examples/" + variant.Game().String() + ".pgn") // A game may have none.
	return data
}

// Record returns a copy of the game, with its notes.
func (e Example) Record() *saves.Record { return e.record.Clone() }

// Story returns the game as lines of text, in which runs of moves alternate with their comments.
func (e Example) Story(letters rules.Letters) []string {
	record := e.Record()
	story := []string{record.Intro}
	moves := ""
	for _, i := range judging.Turns(record.Game) {
		entry := record.Game.Entry(i)
		if entry.By == rules.White {
			moves += fmt.Sprintf("%d. ", entry.Number)
		}
		moves += judging.RecordNotation(record.Game, i, letters) + " "
		if comment := record.Note(i).Comment; comment != "" {
			story = append(story, strings.TrimSpace(moves), comment)
			moves = ""
		}
	}
	return append(story, strings.TrimSpace(moves), record.Game.Outcome().String())
}
