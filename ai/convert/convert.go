// Package convert translates games and turns from package rules into the positions and
// plies of package board, which the solver and the search use, and back.
package convert

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/board"
)

// Movement returns the rules of movement of a variant in which they never change and
// nothing is hidden. Only such a variant can be searched directly, or given to another
// engine. For any other it returns an error.
func Movement(v rules.Variant) (board.Rules, error) {
	d := v.Description()
	if d.Hidden || d.Event {
		return 0, fmt.Errorf("%v is not an open game with fixed rules", v)
	}
	return d.Movement, nil
}

// TruePosition returns a game's true position, with any ghosts as orthodox knights. It
// reports false if that is not a valid position, as when two ghosts share a square.
func TruePosition(game *rules.Game) (board.Position, bool) {
	if !game.Variant().Hidden() {
		return game.View(rules.Public).Position(), true
	}
	truth := game.Truth()
	setup := truth.Setup.ToBoard()
	for side, ghosts := range truth.Ghosts {
		for square := range ghosts.All() {
			setup.Board[square] = board.MakePiece(board.Color(side), board.Knight)
		}
	}
	position, err := setup.Position(board.Orthodox)
	if err != nil { // The cause may be a ghost on the pawn's path, which as a knight rules out en passant.
		setup.EnPassant = board.NoSquare
		position, err = setup.Position(board.Orthodox)
	}
	return position, err == nil && truth.Ghosts[rules.White]&truth.Ghosts[rules.Black] == 0
}

// Actions groups a sequence of plies from p into turns. It drops a final knight step
// that still lacks its move.
func Actions(p board.Position, line []board.Move) []rules.Action {
	var actions []rules.Action
	var turn rules.Action
	for _, ply := range line {
		if ply.IsStep() {
			turn.Step = moveOf(p.Rules(), ply)
		} else {
			turn.Move = moveOf(p.Rules(), ply)
		}
		p.Play(ply)
		// A step is a whole turn if it ends the game.
		if !p.Stepped() || p.Status() != board.Playing {
			actions = append(actions, turn)
			turn = rules.Action{}
		}
	}
	return actions
}

// moveOf converts a ply. The rules decide whether a promotion to the minor piece gives
// a knight or a commoner.
func moveOf(r board.Rules, m board.Move) rules.Move {
	variant := rules.Chess
	if r == board.Knightmate {
		variant = rules.Knightmate
	}
	return rules.Move{From: m.From(), To: m.To(), Promotion: variant.Role(m.Promotion())}
}

// Plies returns the plies of a turn in p, or nil if one of them is illegal.
func Plies(p board.Position, turn rules.Action) (plies []board.Move) {
	for _, m := range [...]rules.Move{turn.Step, turn.Move} {
		if m.From == m.To {
			continue // The turn lacks this part.
		}
		ply := p.Find(m.From, m.To, m.Promotion.Orthodox())
		if ply == board.NoMove {
			return nil
		}
		p.Play(ply)
		plies = append(plies, ply)
	}
	return plies
}

// After returns the position after a turn. It reports false if the turn is illegal.
func After(p board.Position, turn rules.Action) (board.Position, bool) {
	plies := Plies(p, turn)
	return p.AfterAll(plies), plies != nil
}

// ReadPlies reads a sequence of plies from p, in coordinates and separated by commas:
// "g1f3,e2e4".
func ReadPlies(p board.Position, text string) ([]board.Move, error) {
	var plies []board.Move
	var list board.MoveList
	for word := range strings.SplitSeq(strings.ToLower(text), ",") {
		p.Generate(&list, board.AllMoves)
		// Comparing the squares first saves writing out each move, in files of millions.
		from, _ := board.ParseSquare(word[:min(len(word), 2)])
		to, _ := board.ParseSquare(word[min(len(word), 2):min(len(word), 4)])
		i := slices.IndexFunc(list.Moves(), func(m board.Move) bool {
			return m.From() == from && m.To() == to && m.Coordinates(p.Rules()) == word
		})
		if i < 0 {
			return nil, fmt.Errorf("the move %.20q is not legal in %s", word, p.FEN())
		}
		plies = append(plies, list.Moves()[i])
		p.Play(list.Moves()[i])
	}
	return plies, nil
}
