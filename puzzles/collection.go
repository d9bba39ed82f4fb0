package puzzles

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"hash/fnv"
	"io/fs"
	"slices"
	"sync"
	"time"

	"errant/rules"
)

// The files are written by internal/tools/mine.
//
//go:embed collection/*.jsonl
var collectionFiles embed.FS

// Games returns the games that have puzzles and lessons.
func Games() []rules.Variant {
	return slices.DeleteFunc(rules.Games(), func(v rules.Variant) bool {
		_, err := fs.Stat(collectionFiles, collectionPath(v))
		return err != nil
	})
}

func collectionPath(v rules.Variant) string { return "collection/" + v.String() + ".jsonl" }

// filedUnder returns the game under which a variant's puzzles are filed. Those of a
// variant with none of its own, such as orthodox chess, go with the first.
func filedUnder(v rules.Variant) rules.Variant {
	games := Games()
	return games[max(slices.Index(games, v.Game()), 0)]
}

// All returns a game's puzzles, the easiest first. Those of Peaceful Knights
// serve for the event too. Their Solution and Themes must not be changed.
func All(v rules.Variant) []Puzzle { return slices.Clone(collection(filedUnder(v))) }

// activePuzzles returns those of a game's puzzles that are not retired.
func activePuzzles(v rules.Variant) []Puzzle {
	return slices.DeleteFunc(All(v), func(p Puzzle) bool { return p.Retired })
}

// oncePerGame returns a function that computes its result for each game once, on
// first use, so that a screen waits only for the game that it shows.
func oncePerGame[T any](compute func(rules.Variant) T) func(rules.Variant) T {
	var results sync.Map
	return func(v rules.Variant) T {
		result, ok := results.Load(v)
		if !ok {
			result, _ = results.LoadOrStore(v, sync.OnceValue(func() T { return compute(v) }))
		}
		return result.(func() T)()
	}
}

var collection = oncePerGame(func(v rules.Variant) []Puzzle {
	puzzles, err := readCollection(v)
	if err != nil {
		panic(fmt.Sprintf("the embedded %s puzzles are damaged: %v", v, err))
	}
	slices.SortStableFunc(puzzles, func(a, b Puzzle) int { return cmp.Compare(a.Rating, b.Rating) })
	return puzzles
})

func readCollection(v rules.Variant) ([]Puzzle, error) {
	data, err := collectionFiles.ReadFile(collectionPath(v))
	if err != nil {
		return nil, err
	}
	var puzzles []Puzzle
	for line := range bytes.Lines(data) {
		var p Puzzle
		if err := p.UnmarshalJSON(line); err != nil {
			return nil, err
		}
		puzzles = append(puzzles, p)
	}
	return puzzles, nil
}

// Daily returns the puzzle of a calendar day, which is the same for everyone.
// The days go through the middle half of the collection before one repeats.
func Daily(v rules.Variant, day time.Time) Puzzle {
	middle := dailyOrder(filedUnder(v))
	const secondsInDay = 24 * 60 * 60
	year, month, date := day.Date()
	days := int(time.Date(year, month, date, 0, 0, 0, 0, time.UTC).Unix() / secondsInDay)
	index := days % len(middle)
	if index < 0 { // The day is before 1970.
		index += len(middle)
	}
	return middle[index]
}

// dailyOrder is the middle half of a game's puzzles by rating, in a fixed shuffled order.
var dailyOrder = oncePerGame(func(v rules.Variant) []Puzzle {
	all := activePuzzles(v)
	middle := all[len(all)/4 : len(all)-len(all)/4]
	slices.SortFunc(middle, func(a, b Puzzle) int { return cmp.Compare(shuffleKey(a.ID), shuffleKey(b.ID)) })
	return middle
})

func shuffleKey(id string) uint32 {
	hash := fnv.New32a()
	hash.Write([]byte(id))
	return hash.Sum32()
}
