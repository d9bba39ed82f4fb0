package main

import (
	"fmt"
	"slices"

	"errant/puzzles"
	"errant/rules"
)

// Squares are reflected by XOR with these masks.
const (
	mirrorFiles rules.Square = 7
	mirrorRanks rules.Square = 56
)

// A fingerprint is what is compared to find near-duplicate puzzles. It has the player
// as White, so that a change of colours does not hide one.
type fingerprint struct {
	board [64]rules.Piece
	// idea has the enemy's royal square, and both ends of the solution's first and last moves.
	idea [5]rules.Square
}

func fingerprintOf(puzzle puzzles.Puzzle) (f fingerprint, err error) {
	game, err := readGame(puzzle)
	if err != nil {
		return f, err
	}
	task := newTask(game, objective{goal: puzzle.Goal, turns: puzzle.Turns})
	line, err := task.Read(puzzle.Solution)
	if err != nil {
		return f, fmt.Errorf("puzzle %s: %w", puzzle.ID, err)
	}
	view := task.View()
	swapsColours := task.Player() == rules.Black
	var mirror rules.Square
	if swapsColours {
		mirror = mirrorRanks
	}
	enemyRoyal := rules.Piece{Color: rules.Black, Role: view.Variant().Roles()[0]}
	for s := range rules.NoSquare {
		piece := view.At(s)
		if swapsColours && piece.Role != rules.NoRole {
			piece.Color = piece.Color.Other()
		}
		f.board[s^mirror] = piece
		if piece == enemyRoyal {
			f.idea[0] = s ^ mirror
		}
	}
	line = slices.DeleteFunc(line, func(a rules.Action) bool { return a.Kind == rules.Allow })
	first, last := mainMove(line[0]), mainMove(line[len(line)-1])
	for i, square := range []rules.Square{first.From, first.To, last.From, last.To} {
		f.idea[1+i] = square ^ mirror
	}
	return f, nil
}

// mainMove returns an action's move or, if it has none, its knight step or the square of its block.
func mainMove(action rules.Action) rules.Move {
	switch {
	case action.Kind == rules.Block:
		return rules.Move{From: action.Square, To: action.Square}
	case !action.HasMove():
		return action.Step
	default:
		return action.Move
	}
}

// resembles reports whether two puzzles have the same idea, or share three fifths
// of their pieces, as they stand or with the files mirrored.
func (f fingerprint) resembles(other fingerprint) bool {
	for _, mirror := range [...]rules.Square{0, mirrorFiles} {
		var shared, occupied int
		for s := range rules.NoSquare {
			a, b := f.board[s], other.board[s^mirror]
			if a.Role != rules.NoRole || b.Role != rules.NoRole {
				occupied++
				if a == b {
					shared++
				}
			}
		}
		sameIdea := true
		for i, s := range f.idea {
			sameIdea = sameIdea && s == other.idea[i]^mirror
		}
		if sameIdea || 5*shared >= 3*occupied {
			return true
		}
	}
	return false
}
