package review

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"errant/ai"
	"errant/rules"
	"errant/saves"
)

// The files are games between a deep search and a shallow one, as printed by
// errant review --pgn. Their Event tags and opening comments were added.
//
//go:embed examples/*.pgn
var exampleFiles embed.FS

// An Example is a computer game that the review has annotated.
type Example struct {
	Title, Lesson string
	record        *saves.Record
}

// Examples returns a game's annotated games.
func Examples(variant rules.Variant) []Example { return examples()[variant.Game()] }

var examples = sync.OnceValue(func() map[rules.Variant][]Example {
	games := map[rules.Variant][]Example{}
	paths, _ := fs.Glob(exampleFiles, "examples/*.pgn") // The pattern is well formed.
	for _, path := range paths {
		data, _ := exampleFiles.ReadFile(path)
		for record, err := range saves.Read(bytes.NewReader(data), saves.ReadOptions{}) {
			if err != nil {
				panic(fmt.Sprintf("the embedded %s is damaged: %v", path, err))
			}
			example := Example{record: record}
			example.Lesson, _, _ = strings.Cut(strings.TrimPrefix(record.Intro, "A computer game. "), ". ")
			example.Lesson = strings.TrimSuffix(example.Lesson, ".") + "."
			for _, tag := range record.Tags {
				if tag.Name == "Event" {
					example.Title = tag.Value
				}
			}
			games[record.Game.Variant()] = append(games[record.Game.Variant()], example)
		}
	}
	return games
})

// Record returns a copy of the game, with its notes.
func (e Example) Record() *saves.Record { return e.record.Clone() }

// Story tells the game in lines, each of which ends at a turn with a comment.
func (e Example) Story(letters rules.Letters) []string {
	record := e.Record()
	story, moves := []string{record.Intro}, ""
	for _, i := range ai.JudgedTurns(record.Game) {
		entry := record.Game.Entry(i)
		if entry.By == rules.White {
			moves += fmt.Sprintf("%d. ", entry.Number)
		}
		moves += AsRecorded(record.Game, i, letters) + " "
		if comment := record.Note(i).Comment; comment != "" {
			story, moves = append(story, strings.TrimSpace(moves), comment), ""
		}
	}
	return append(story, strings.TrimSpace(moves), record.Game.Outcome().String())
}
