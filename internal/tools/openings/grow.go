package main

import (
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
		Use:   "grow VARIANT FILE",
		Short: "Add positions to a book, continuing from those that it has",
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

// grow appends entries to a book's file until it has enough.
func (g *grower) grow(ctx context.Context, movement board.Rules, path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	b, err := book.Parse(movement, string(text))
	if err != nil {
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
		entry := g.searchEntry(ctx, searcher, game)
		if ctx.Err() != nil { // A search that was cut short must not be saved.
			return ctx.Err()
		}
		if _, err := fmt.Fprintln(file, entry); err != nil {
			return err
		}
		b.Add(entry)
	}
	return nil
}

// likelyGame plays the book's turns at random, favouring the better ones, until it
// reaches a position that the book lacks.
func likelyGame(b *book.Book, start board.Position, random *rand.Rand) ([]board.Position, error) {
	const temperature, tries = 6, 1000
	for range tries {
		game := []board.Position{start}
		entry := b.Find(&start)
		for entry != nil {
			turn := book.PickBySoftmax(entry.Turns, temperature, random)
			game = append(game, entry.Position.AfterAll(turn.Plies))
			entry = turn.Next
		}
		// The game may have returned to an earlier position, or have ended.
		if last := &game[len(game)-1]; b.Find(last) == nil && last.Status() == board.Playing {
			return game, nil
		}
	}
	return nil, errors.New("no likely game leaves the book")
}

// effortByTurn gives the positions nearest the start more lines and more nodes, since every
// game passes through them. Its last row is for all later positions.
var effortByTurn = [...]struct{ lines, nodeMultiple int }{
	{lines: 12, nodeMultiple: 64},
	{lines: 6, nodeMultiple: 12},
	{lines: 5, nodeMultiple: 3},
	{lines: 4, nodeMultiple: 1},
}

// searchEntry makes the book's entry for the last of a game's positions.
func (g *grower) searchEntry(ctx context.Context, searcher *search.Searcher, game []board.Position) *book.Entry {
	effort := effortByTurn[min(len(game), len(effortByTurn))-1]
	searcher.Reset(search.Handicap{})
	result := searcher.Search(ctx, game, search.Limits{Lines: effort.lines, Nodes: effort.nodeMultiple * g.nodes}, nil)
	entry := &book.Entry{Position: game[len(game)-1], Depth: result.Depth}
	for _, v := range result.Variations() {
		entry.Turns = append(entry.Turns, book.Turn{Plies: v.Turn(), SearchScore: v.Score})
	}
	return entry
}
