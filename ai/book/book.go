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

// builtIn reads each book when it is first needed, and never at start-up.
var builtIn = map[board.Rules]func() *Book{
	board.Knightmate: loadOnce(board.Knightmate, "knightmate.txt"),
	board.Peaceful:   loadOnce(board.Peaceful, "peaceful.txt"),
}

func loadOnce(rules board.Rules, name string) func() *Book {
	return sync.OnceValue(func() *Book {
		text, err := files.ReadFile(name)
		if err != nil {
			panic("book: " + err.Error())
		}
		b, err := Parse(rules, string(text))
		if err != nil {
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
	Plies       []board.Move
	SearchScore search.Score // for the mover, by the search of its own position
	Score       search.Score // the same, backed up from the leaves
	Next        *Entry       // nil at a leaf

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
	position, err := board.ParseFEN(rules, fields[0])
	if err != nil {
		return nil, err
	}
	depth, err := strconv.Atoi(fields[1])
	if err != nil {
		return nil, err
	}
	entry := &Entry{Position: position, Depth: depth}
	for _, field := range fields[2:] {
		turnText, scoreText, _ := strings.Cut(field, " ")
		plies, err := convert.ReadPlies(position, turnText)
		if err != nil {
			return nil, err
		}
		score, err := strconv.ParseInt(scoreText, 10, 16)
		if err != nil {
			return nil, err
		}
		const maxPlies = 2 // a knight step and a move, in Peaceful Knights
		after := position.AfterAll(plies)
		if len(plies) > maxPlies || after.Turn() == position.Turn() {
			return nil, fmt.Errorf("%.40q is not one whole turn", turnText)
		}
		entry.Turns = append(entry.Turns, Turn{Plies: plies, SearchScore: search.Score(score)})
	}
	return entry, nil
}

// String returns the entry's line of a book's file.
func (e *Entry) String() string {
	fields := []string{e.Position.FEN(), strconv.Itoa(e.Depth)}
	for _, turn := range e.Turns {
		action := convert.Actions(e.Position, turn.Plies)[0]
		fields = append(fields, fmt.Sprintf("%s %d", action.Coordinates(), turn.SearchScore))
	}
	return strings.Join(fields, ";")
}

// Len returns the number of positions.
func (b *Book) Len() int { return len(b.entries) }

// Find returns a position's entry, or nil.
func (b *Book) Find(p *board.Position) *Entry { return b.entries[p.RepetitionHash()] }

// Add adds entries, and backs up all the scores again.
func (b *Book) Add(entries ...*Entry) {
	for _, e := range entries {
		b.entries[e.Position.RepetitionHash()] = e
		for i, turn := range e.Turns {
			after := e.Position.AfterAll(turn.Plies)
			e.Turns[i].leadsTo = after.RepetitionHash()
		}
	}
	latestFirst := func(x, y *Entry) int { return cmp.Compare(turnsPlayed(&y.Position), turnsPlayed(&x.Position)) }
	for _, e := range slices.SortedFunc(maps.Values(b.entries), latestFirst) {
		b.backUp(e)
	}
}

// turnsPlayed is the number of turns that led to a position, counting both sides'.
func turnsPlayed(p *board.Position) int { return 2*(p.MoveNumber()-1) + int(p.Turn()) }

// backUp sets an entry's scores from the entries that its turns lead to, and sorts the turns.
// It follows only a turn that leads to a later entry, so it meets no cycle.
func (b *Book) backUp(e *Entry) {
	for i := range e.Turns {
		turn := &e.Turns[i]
		turn.Score = turn.SearchScore
		turn.Next = nil
		if next := b.entries[turn.leadsTo]; next != nil && turnsPlayed(&next.Position) > turnsPlayed(&e.Position) {
			turn.Score = -next.Turns[0].Score
			turn.Next = next
		}
	}
	slices.SortFunc(e.Turns, func(x, y Turn) int {
		return cmp.Or(cmp.Compare(y.Score, x.Score), slices.Compare(x.Plies, y.Plies))
	})
}

// PickBySoftmax picks at random among turns, which are sorted with the best first. A turn
// that is worse than another by temperature is e times less likely.
func PickBySoftmax(turns []Turn, temperature search.Score, random *rand.Rand) (picked Turn) {
	var total float64
	for _, turn := range turns {
		weight := math.Exp(float64(turn.Score-turns[0].Score) / float64(temperature))
		total += weight
		if random.Float64()*total < weight { // This is weighted reservoir sampling.
			picked = turn
		}
	}
	return picked
}

// Choose picks at random among the turns that score nearly as well as the best. It reports
// false if e is nil or has none. It never picks a leaf, which has had less search than a
// player would give it.
func (e *Entry) Choose(random *rand.Rand) (Turn, bool) {
	const margin, temperature = 15, 10
	if e == nil {
		return Turn{}, false
	}
	good := slices.DeleteFunc(slices.Clone(e.Turns), func(turn Turn) bool {
		return turn.Next == nil || turn.Score < e.Turns[0].Score-margin
	})
	return PickBySoftmax(good, temperature, random), len(good) > 0
}

// MainLine returns a turn's plies, and those of the best turns that follow it.
func (t Turn) MainLine() []board.Move {
	if t.Next == nil {
		return t.Plies
	}
	return slices.Concat(t.Plies, t.Next.Turns[0].MainLine())
}
