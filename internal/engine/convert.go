package engine

import (
	"slices"

	"errant/internal/game/board"
	"errant/rules"
)

// Positions returns what the search needs of a view of an open game.
func Positions(v *rules.View) []board.Position {
	var game []board.Position
	for _, p := range v.Positions() {
		game = append(game, board.Position(p))
	}
	return game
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

// Promotion returns what a move promotes to, in the terms of package board.
func Promotion(m rules.Move) board.Role {
	if m.Promotion == rules.Commoner || m.Promotion == rules.Ghost {
		return board.Knight
	}
	return board.Role(max(slices.Index(promotions[:], m.Promotion), 0))
}

// After plays a turn, and reports whether it is legal.
func After(p board.Position, turn rules.Action) (board.Position, bool) {
	play := func(m rules.Move) bool {
		ply := p.Find(m.From, m.To, Promotion(m))
		if ply != board.NoMove {
			p.Play(ply)
		}
		return ply != board.NoMove
	}
	legal := (!turn.HasStep() || play(turn.Step)) && (!turn.HasMove() || play(turn.Move))
	return p, legal
}
