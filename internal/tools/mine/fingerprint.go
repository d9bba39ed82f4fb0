package main

import (
	"fmt"
	"slices"

	"errant/puzzles"
	"errant/rules"
)

// fingerprint is what makes two puzzles near-duplicates. It is seen from the
// player's side, so that a change of colours does not hide one.
type fingerprint struct {
	board [64]rules.Piece
	// idea is the solution's first and last moves, and the enemy's royal square.
	idea [5]rules.Square
}

// fingerprintOf reads a puzzle's likeness from its record and its solution.
func fingerprintOf(puzzle puzzles.Puzzle) (l fingerprint, err error) {
	game, err := gameOf(puzzle)
	if err != nil {
		return l, err
	}
	task := newTask(game, aim{puzzle.Goal, puzzle.Turns})
	line, err := task.Read(puzzle.Solution)
	if err != nil {
		return l, fmt.Errorf("puzzle %s: %w", puzzle.ID, err)
	}
	player, view := task.Player(), task.View()
	ranks := rules.Square(56 * player)
	for s := range rules.NoSquare {
		piece := view.At(s)
		if piece.Role != rules.NoRole {
			piece.Color ^= player
		}
		l.board[s^ranks] = piece
		if piece == (rules.Piece{Color: rules.Black, Role: view.Variant().Roles()[0]}) {
			l.idea[0] = s ^ ranks
		}
	}
	line = slices.DeleteFunc(line, func(a rules.Action) bool { return a.Kind == rules.Allow })
	for i, action := range []rules.Action{line[0], line[len(line)-1]} {
		move := action.Move
		switch {
		case action.Kind == rules.Block:
			move = rules.Move{From: action.Square, To: action.Square}
		case !action.HasMove():
			move = action.Step
		}
		l.idea[1+2*i], l.idea[2+2*i] = move.From^ranks, move.To^ranks
	}
	return l, nil
}

// resembles reports whether two puzzles have the same idea, or share three
// fifths of their men, as they stand or with the files reversed.
func (l fingerprint) resembles(other fingerprint) bool {
	for _, files := range [...]rules.Square{0, 7} {
		shared, either, sameIdea := 0, 0, true
		for s := range rules.NoSquare {
			a, b := l.board[s], other.board[s^files]
			if a.Role != rules.NoRole || b.Role != rules.NoRole {
				either++
				if a == b {
					shared++
				}
			}
		}
		for i, s := range l.idea {
			sameIdea = sameIdea && s == other.idea[i]^files
		}
		if sameIdea || 5*shared >= 3*either {
			return true
		}
	}
	return false
}
