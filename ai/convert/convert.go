// Package convert translates between the terms of package rules and those of
// package board, in which the solver and the search work.
package convert

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/board"
)

// Movement returns the one way in which a variant's pieces move from start to
// end. Only such a variant can be given to a bare search, or to another engine.
func Movement(v rules.Variant) (board.Rules, error) {
	d := v.Description()
	if d.Hidden || d.Event {
		return 0, fmt.Errorf("%v is not an open game with fixed rules", v)
	}
	return d.Movement, nil
}

// TruePosition returns a game's true position, with any ghosts as knights. It reports
// false if orthodox chess cannot hold that, as when two ghosts share a square.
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
	if err != nil { // A knight on the pawn's path makes en passant look impossible.
		setup.EnPassant = board.NoSquare
		position, err = setup.Position(board.Orthodox)
	}
	return position, err == nil && truth.Ghosts[rules.White]&truth.Ghosts[rules.Black] == 0
}

// Actions groups a line of plies into turns. It drops a last knight step that
// still lacks its move.
func Actions(p board.Position, line []board.Move) []rules.Action {
	var actions []rules.Action
	var turn rules.Action
	for _, ply := range line {
		if ply.IsStep() {
			turn.Step = move(p.Rules(), ply)
		} else {
			turn.Move = move(p.Rules(), ply)
		}
		if p.Play(ply); !p.Stepped() || p.Status() != board.Playing {
			actions, turn = append(actions, turn), rules.Action{}
		}
	}
	return actions
}

var promotions = [board.RoleCount]rules.Role{
	board.Knight: rules.Knight, board.Bishop: rules.Bishop, board.Rook: rules.Rook, board.Queen: rules.Queen,
}

func move(r board.Rules, m board.Move) rules.Move {
	promotion := promotions[m.Promotion()]
	if r == board.Knightmate && promotion == rules.Knight {
		promotion = rules.Commoner
	}
	return rules.Move{From: m.From(), To: m.To(), Promotion: promotion}
}

// Plies finds the plies of a turn, or returns nil if it is not legal.
func Plies(p board.Position, turn rules.Action) (plies []board.Move) {
	for _, m := range [...]rules.Move{turn.Step, turn.Move} {
		if ply := p.Find(m.From, m.To, m.Promotion.Orthodox()); ply != board.NoMove {
			p.Play(ply)
			plies = append(plies, ply)
		} else if m.From != m.To {
			return nil
		}
	}
	return plies
}

// After plays a turn, and reports whether it is legal.
func After(p board.Position, turn rules.Action) (board.Position, bool) {
	plies := Plies(p, turn)
	return p.AfterAll(plies), plies != nil
}

// ReadPlies plays plies in coordinates, parted by commas, as in "g1f3,e2e4".
func ReadPlies(p board.Position, text string) ([]board.Move, error) {
	var plies []board.Move
	var list board.MoveList
	for word := range strings.SplitSeq(strings.ToLower(text), ",") {
		p.Generate(&list, board.AllMoves)
		i := slices.IndexFunc(list.Moves(), func(m board.Move) bool {
			return strings.HasPrefix(word, m.From().String()) && m.Coordinates(p.Rules()) == word
		})
		if i < 0 {
			return nil, fmt.Errorf("the move %.20q is not legal in %s", word, p.FEN())
		}
		plies = append(plies, list.Moves()[i])
		p.Play(list.Moves()[i])
	}
	return plies, nil
}
