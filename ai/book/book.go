// Package book holds the opening books, which internal/tools/openings makes.
//
// A book's file has a line for each position that was searched: its FEN, the
// depth reached, and its best turns with the search's scores for the mover.
//
//	rmbqkbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w KQkq - 0 1;16;e2e4 31;d2d4 25
//
// A turn that leads to another of the book's positions takes its score from there
// instead, so scores are backed up from the leaves by minimax.
package book

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules/board"
)

//go:embed *.txt
var files embed.FS

// Each book is read when it is first needed.
var builtIn = map[board.Rules]func() *Book{
	board.Knightmate: loader(board.Knightmate, "knightmate.txt"),
	board.Peaceful:   loader(board.Peaceful, "peaceful.txt"),
}

func loader(rules board.Rules, name string) func() *Book {
	return sync.OnceValue(func() *Book {
		text, err := files.ReadFile(name)
		b, unreadable := Parse(rules, string(text))
		if err = cmp.Or(err, unreadable); err != nil {
			panic("book: " + name + ": " + err.Error())
		}
		return b
	})
}

// Find returns a position's entry in its game's built-in book, or nil. The entry
// must not be changed.
func Find(p *board.Position) *Entry {
	if load, ok := builtIn[p.Rules()]; ok && !p.Stepped() {
		return load().Find(p)
	}
	return nil
}

// A Book is a set of searched positions of one game.
type Book struct{ entries map[board.Hash]*Entry }

// An Entry is one searched position.
type Entry struct {
	Position board.Position
	Depth    int    // of its search
	Turns    []Turn // the best first; there is at least one
}

// A Turn is one that the search found among the best.
type Turn struct {
	Plies    []board.Move
	Searched search.Score // for the mover, by the search of its own position
	Score    search.Score // the same, backed up from the leaves
	Next     *Entry       // nil at a leaf

	leadsTo board.Hash
}

// Parse reads a book's file.
func Parse(rules board.Rules, text string) (*Book, error) {
	var entries []*Entry
	for line := range strings.Lines(text) {
		entry, err := parseEntry(rules, strings.TrimSpace(line))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", len(entries)+1, err)
		}
		entries = append(entries, entry)
	}
	b := &Book{entries: map[board.Hash]*Entry{}}
	b.Add(entries...)
	return b, nil
}

func parseEntry(rules board.Rules, line string) (*Entry, error) {
	fields := strings.Split(line, ";")
	if len(fields) < 3 {
		return nil, fmt.Errorf("%.80q is not FEN;depth;turns", line)
	}
	position, badFEN := board.ParseFEN(rules, fields[0])
	depth, badDepth := strconv.Atoi(fields[1])
	if err := cmp.Or(badFEN, badDepth); err != nil {
		return nil, err
	}
	entry := &Entry{Position: position, Depth: depth}
	for _, field := range fields[2:] {
		text, number, _ := strings.Cut(field, " ")
		plies, illegal := convert.ReadPlies(position, text)
		score, badScore := strconv.ParseInt(number, 10, 16)
		if err := cmp.Or(illegal, badScore); err != nil {
			return nil, err
		}
		if after := position.AfterAll(plies); len(plies) > 2 || after.Turn() == position.Turn() {
			return nil, fmt.Errorf("%.40q is not one whole turn", text)
		}
		entry.Turns = append(entry.Turns, Turn{Plies: plies, Searched: search.Score(score)})
	}
	return entry, nil
}

// String returns the entry's line of a book's file.
func (e *Entry) String() string {
	fields := []string{e.Position.FEN(), strconv.Itoa(e.Depth)}
	for _, turn := range e.Turns {
		fields = append(fields, fmt.Sprint(convert.Actions(e.Position, turn.Plies)[0].Coordinates(), " ", turn.Searched))
	}
	return strings.Join(fields, ";")
}

// Len is the number of positions.
func (b *Book) Len() int { return len(b.entries) }

// Find returns a position's entry, or nil.
func (b *Book) Find(p *board.Position) *Entry { return b.entries[p.RepetitionHash()] }

// Add takes in entries, and backs up all the scores again.
func (b *Book) Add(entries ...*Entry) {
	for _, e := range entries {
		b.entries[e.Position.RepetitionHash()] = e
		for i, turn := range e.Turns {
			e.Turns[i].leadsTo = new(e.Position.AfterAll(turn.Plies)).RepetitionHash()
		}
	}
	latestFirst := func(x, y *Entry) int { return cmp.Compare(Age(&y.Position), Age(&x.Position)) }
	for _, e := range slices.SortedFunc(maps.Values(b.entries), latestFirst) {
		b.backUp(e)
	}
}

// Age is the number of turns that led to a position, counting both sides'.
func Age(p *board.Position) int { return 2*(p.MoveNumber()-1) + int(p.Turn()) }

// backUp follows only the turns that lead to a later entry, so it meets no cycle.
func (b *Book) backUp(e *Entry) {
	for i := range e.Turns {
		turn := &e.Turns[i]
		turn.Score, turn.Next = turn.Searched, nil
		if next := b.entries[turn.leadsTo]; next != nil && Age(&next.Position) > Age(&e.Position) {
			turn.Score, turn.Next = -next.Turns[0].Score, next
		}
	}
	slices.SortFunc(e.Turns, func(x, y Turn) int {
		return cmp.Or(cmp.Compare(y.Score, x.Score), slices.Compare(x.Plies, y.Plies))
	})
}

// Draw picks one of some turns, the best first, at random. A turn that is worse
// than another by temperature is e times less likely.
func Draw(turns []Turn, temperature search.Score, random *rand.Rand) (drawn Turn) {
	var total float64
	for _, turn := range turns {
		weight := math.Exp(float64(turn.Score-turns[0].Score) / float64(temperature))
		if total += weight; random.Float64()*total < weight {
			drawn = turn
		}
	}
	return drawn
}

// Choose picks a sound turn to play, if e is not nil and has one. A leaf will
// not do: it has had less search than a player would give it.
func (e *Entry) Choose(random *rand.Rand) (Turn, bool) {
	const margin, temperature = 15, 10
	if e == nil {
		return Turn{}, false
	}
	sound := slices.DeleteFunc(slices.Clone(e.Turns), func(turn Turn) bool {
		return turn.Next == nil || turn.Score < e.Turns[0].Score-margin
	})
	return Draw(sound, temperature, random), len(sound) > 0
}

// MainLine returns a turn's plies, and those of the best turns that follow it.
func (t Turn) MainLine() []board.Move {
	if t.Next == nil {
		return t.Plies
	}
	return slices.Concat(t.Plies, t.Next.Turns[0].MainLine())
}
