package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"errant/ai/book"
	"errant/ai/search"
	"errant/internal/tools/selfplay"
	"errant/rules/board"
)

// A grower adds positions to a book, one at a time. Each depends only on the
// options and on the book so far, so a run that is resumed makes the same book.
type grower struct {
	positions, nodes int
	seed             uint64
}

func newGrowCommand() *cobra.Command {
	var g grower
	cmd := &cobra.Command{
		Use:   "grow GAME FILE",
		Short: "Add positions to a book, going on from those that it has",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, movement, err := selfplay.ParseVariant(args[0])
			if err != nil {
				return err
			}
			return g.grow(cmd.Context(), movement, args[1])
		},
	}
	cmd.Flags().IntVar(&g.positions, "positions", 2000, "size of the finished book")
	cmd.Flags().IntVar(&g.nodes, "nodes", 200_000, "nodes for a position; the first three turns get more")
	cmd.Flags().Uint64Var(&g.seed, "seed", 1, "seed for the choice of positions")
	return cmd
}

func (g *grower) grow(ctx context.Context, movement board.Rules, path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	text, unread := io.ReadAll(file)
	b, unreadable := book.Parse(movement, string(text))
	if err := cmp.Or(unread, unreadable); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	config := search.Strongest(movement)
	config.Megabytes = 8
	searcher := search.New(config)
	for b.Len() < g.positions {
		game, err := likelyGame(b, board.Start(movement), rand.New(rand.NewPCG(g.seed, uint64(b.Len()))))
		if err != nil {
			return err
		}
		entry := g.search(ctx, searcher, game)
		if ctx.Err() != nil { // A search that was cut short must not be kept.
			return ctx.Err()
		}
		if _, err := fmt.Fprintln(file, entry); err != nil {
			return err
		}
		b.Add(entry)
	}
	return nil
}

// likelyGame plays from the book, as players would who favour its better turns,
// until it reaches a position that the book lacks.
func likelyGame(b *book.Book, start board.Position, random *rand.Rand) ([]board.Position, error) {
	const temperature, tries = 6, 1000
	for range tries {
		game := []board.Position{start}
		for entry := b.Find(&start); entry != nil; {
			turn := book.Draw(entry.Turns, temperature, random)
			game, entry = append(game, entry.Position.AfterAll(turn.Plies)), turn.Next
		}
		// The game may have come round to an earlier position, or to its end.
		if last := &game[len(game)-1]; b.Find(last) == nil && last.Status() == board.Playing {
			return game, nil
		}
	}
	return nil, errors.New("no likely game leaves the book")
}

// effort gives the positions nearest the start more lines and more search, since
// every game passes through them.
var effort = [...]struct{ lines, times int }{{12, 64}, {6, 12}, {5, 3}, {4, 1}}

func (g *grower) search(ctx context.Context, searcher *search.Searcher, game []board.Position) *book.Entry {
	e := effort[min(len(game), len(effort))-1]
	searcher.Reset(search.Handicap{})
	result := searcher.Search(ctx, game, search.Limits{Lines: e.lines, Nodes: e.times * g.nodes}, nil)
	entry := &book.Entry{Position: game[len(game)-1], Depth: result.Depth}
	for _, v := range result.Variations() {
		entry.Turns = append(entry.Turns, book.Turn{Plies: v.Turn(), Searched: v.Score})
	}
	return entry
}
