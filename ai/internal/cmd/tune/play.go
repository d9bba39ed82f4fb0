package main

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"errant/ai/internal/search"
	"errant/internal/game/board"
)

func newPlayCommand() *cobra.Command {
	var games, nodes int
	var seed uint64
	cmd := &cobra.Command{
		Use:   "play GAME",
		Short: "Play games against itself, and print their calm positions",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			rules, err := parseRules(args[0])
			if err != nil {
				return err
			}
			p := newSelfPlay(rules, nodes, seed)
			for range games {
				var text bytes.Buffer // written whole, so that an interrupted run leaves a sound file
				for _, s := range p.game(cmd.Context()) {
					fmt.Fprintln(&text, &s)
				}
				text.WriteByte('\n')
				if _, err := text.WriteTo(cmd.OutOrStdout()); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().IntVar(&games, "games", 10000, "number of games")
	cmd.Flags().IntVar(&nodes, "nodes", 1500, "nodes a move")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "seed for the openings")
	return cmd
}

type selfPlay struct {
	rules    board.Rules
	searcher *search.Searcher
	limits   search.Limits
	random   *rand.Rand
}

func newSelfPlay(rules board.Rules, nodes int, seed uint64) *selfPlay {
	return &selfPlay{rules, search.New(search.Config{Rules: rules}), search.Limits{Nodes: nodes}, rand.New(rand.NewPCG(seed, 0))}
}

// start is the usual position. In Peaceful Knights it often lacks a knight, as
// it may after the event: play alone would never show what one is worth.
func (p *selfPlay) start() board.Position {
	pos := board.Start(p.rules)
	if p.rules != board.Peaceful {
		return pos
	}
	setup := pos.Setup()
	for _, c := range [...]board.Color{board.White, board.Black} {
		if p.random.IntN(4) == 0 {
			setup.Board[board.Relative(c, [...]board.Square{board.B1, board.G1}[p.random.IntN(2)])] = board.NoPiece
		}
	}
	pos, _ = setup.Position(p.rules) // It is as valid as it was.
	return pos
}

// opening plays a few random turns.
func (p *selfPlay) opening() board.Position {
	pos := p.start()
	var list board.MoveList
	for turns := 4 + p.random.IntN(8); turns > 0; {
		if pos.Generate(&list, board.AllMoves); list.Len() == 0 {
			return p.opening()
		}
		if pos.Play(list.Moves()[p.random.IntN(list.Len())]); !pos.Stepped() {
			turns--
		}
	}
	return pos
}

// game plays until the result is plain: one side has been far ahead for some
// turns, or a long game has been level for many.
func (p *selfPlay) game(ctx context.Context) []sample {
	const (
		winScore, winTurns             = 900, 4
		drawScore, drawTurns, drawFrom = 15, 10, 60
		longest                        = 200
	)
	p.searcher.Reset(search.Handicap{})
	game := []board.Position{p.opening()}
	var samples []sample
	var winning, level, score int
	for winning < winTurns && level < drawTurns && len(game) < longest {
		pos := game[len(game)-1]
		result := p.searcher.Search(ctx, game, p.limits, nil)
		if score = int(result.Score); pos.Turn() == board.Black {
			score = -score
		}
		if len(result.Line) == 0 || result.Score.IsMate() {
			break
		}
		next, calm := playTurn(pos, result.Turn())
		if calm {
			samples = append(samples, sample{position: pos, score: score})
		}
		winning = streak(winning, max(score, -score) >= winScore)
		level = streak(level, max(score, -score) <= drawScore && len(game) > drawFrom)
		if game = append(game, next); next.Stepped() || isDrawn(game) {
			score = 0
			break
		}
	}
	points := 0.5
	if score >= winScore {
		points = 1
	} else if score <= -winScore {
		points = 0
	}
	for i := range samples {
		samples[i].points = points
	}
	return samples
}

// playTurn also reports whether the turn was calm: no check to answer, and no
// capture or promotion.
func playTurn(pos board.Position, turn []board.Move) (board.Position, bool) {
	calm := !pos.InCheck()
	for _, m := range turn {
		calm = calm && pos.Captured(m) == board.NoRole && m.Promotion() == board.NoRole
		pos.Play(m)
	}
	return pos, calm
}

func isDrawn(game []board.Position) bool {
	last, seen := &game[len(game)-1], 0
	for i := range game {
		if game[i].Hash() == last.Hash() {
			seen++
		}
	}
	return seen >= 3 || last.HalfMoves() >= 100 || last.Dead()
}

func streak(length int, continues bool) int {
	if continues {
		return length + 1
	}
	return 0
}
