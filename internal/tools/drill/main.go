// Drill finds positions for an endgame drill, and prints them for a file in
// puzzles/drills. It places the pieces at random until the solver proves that White forces
// the goal in the given turns, in no fewer, and in few ways.
//
//	go run ./internal/tools/drill [-goal G] [-turns N] [-count N] [-seed N] VARIANT PIECES
//
// PIECES are the letters of a FEN without the kings: RNn is a rook and a knight
// against a knight.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

var (
	goalName = flag.String("goal", "mate", "what White must force")
	turns    = flag.Int("turns", 3, "in how many turns")
	count    = flag.Int("count", 12, "how many positions to find")
	seed     = flag.Uint64("seed", 1, "the seed of the random positions")
	budget   = flag.Int("budget", 2_000_000, "the most positions that a proof may search, so that answers are judged quickly")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("give a variant and the pieces, as in: peaceful RNn")
	}
	if err := run(flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

func run(name, letters string) error {
	variant, err := rules.ParseVariant(name)
	if err != nil {
		return err
	}
	goal, ok := solver.Goals[*goalName]
	if !ok {
		return fmt.Errorf("there is no goal %q", *goalName)
	}
	pieces, err := piecesOf(variant, letters)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	for found := 0; found < *count; {
		game, err := rules.NewGame(randomSetup(random, variant, pieces, goal))
		if err == nil && isGoodDrill(game, goal) {
			found++
			diagram, _, _ := strings.Cut(game.Start().FEN(), " ")
			fmt.Printf("  %q,\n", diagram)
		}
	}
	return nil
}

// piecesOf returns the pieces that some FEN letters stand for.
func piecesOf(variant rules.Variant, letters string) (pieces []rules.Piece, err error) {
	var all []rules.Piece
	for _, role := range variant.Roles()[1:] {
		all = append(all, rules.Piece{Color: rules.White, Role: role}, rules.Piece{Color: rules.Black, Role: role})
	}
	for _, letter := range letters {
		i := slices.IndexFunc(all, func(p rules.Piece) bool { return p.Letter(rules.EngineLetters) == letter })
		if i < 0 {
			return nil, errors.New("no piece has the letter " + string(letter))
		}
		pieces = append(pieces, all[i])
	}
	return pieces, nil
}

// randomSetup puts the pieces where a short win is likely and the knights matter: all
// near a king at the edge for a mate, or else near a pawn that is far advanced.
func randomSetup(random *rand.Rand, variant rules.Variant, pieces []rules.Piece, goal solver.Goal) rules.Setup {
	setup := rules.Setup{Variant: variant, EnPassant: rules.NoSquare, MoveNumber: 1}
	centre := rules.SquareAt(random.IntN(4), 7)
	put := func(piece rules.Piece, within rules.Squares) {
		free := slices.DeleteFunc(slices.Collect(within.All()), func(s rules.Square) bool { return setup.Board[s].Role != rules.NoRole })
		setup.Board[free[random.IntN(len(free))]] = piece
	}
	blackKing := centre.Set()
	if goal != solver.Mate {
		blackKing = around(centre, 4)
	}
	put(rules.Piece{Color: rules.Black, Role: rules.King}, blackKing)
	put(rules.Piece{Color: rules.White, Role: rules.King}, around(centre, 3))
	for _, piece := range pieces {
		switch piece.Role {
		case rules.Pawn:
			put(piece, around(centre, 3)&^board.BackRanks)
		case rules.Knight, rules.Ghost:
			put(piece, around(centre, 4))
		default:
			put(piece, board.AllSquares)
		}
	}
	return setup
}

// around returns the squares that a king reaches in so many moves.
func around(centre rules.Square, moves int) rules.Squares {
	squares := centre.Set()
	for range moves {
		for square := range squares.All() {
			squares |= board.KingAttacks(square)
		}
	}
	return squares
}

// isGoodDrill reports whether the goal takes all the turns, and at most two first moves
// reach it. Nothing may be taken on the way, which would make it another ending.
func isGoodDrill(game *rules.Game, goal solver.Goal) bool {
	if threat := game.View(rules.WhiteSeat).Threat(); game.Outcome().Over() || threat.Check || threat.GhostCheck {
		return false
	}
	b := solver.NewBudget(context.Background(), *budget)
	task, ok := solver.NewTask(game, goal, *turns).Shortest(b)
	if !ok || task.Turns() != *turns {
		return false
	}
	b = solver.NewBudget(context.Background(), *budget*10)
	answers := task.Answers(b)
	if goal != solver.Mate && len(answers) > 2 {
		return false // A pawn that promotes after any step teaches nothing.
	}
	moves := map[rules.Move]bool{}
	for _, answer := range answers {
		if answer.HasMove() {
			moves[answer.Move] = true
		}
	}
	line := strings.Join(task.Write(task.Line(b)), " ")
	return len(moves) <= 2 && !strings.Contains(line, "x") && b.Err() == nil
}
