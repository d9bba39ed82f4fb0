package ghostai

import (
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// sightOf returns what a player knows of the board, in the form that can be searched.
func sightOf(v *rules.View) ghost.Sight {
	player, _ := v.Seat().Color()
	visible := ghost.FromSetupUnchecked(v.Setup().ToBoard()).Visible
	visible.Revealed = [2]board.Bitboard{v.Revealed(rules.White), v.Revealed(rules.Black)}
	visible.GhostCheck = v.Threat().GhostCheck
	return ghost.Sight{Visible: visible, Player: player, Hidden: v.Ghosts(player) &^ v.Revealed(player)}
}

func attemptOf(a rules.Action) ghost.Attempt {
	return ghost.Attempt{
		From: a.Move.From, To: a.Move.To, Promotion: a.Move.Promotion.Orthodox(), Claim: a.Claim, Reveals: a.Reveals,
	}
}

// asOrthodox returns a position with its ghosts as knights, and reports whether that is
// legal in orthodox chess. Where two ghosts share a square it keeps that of the side to
// move, who could claim the other.
func asOrthodox(p *ghost.Position) (board.Position, bool) {
	setup := p.Setup([2]board.Bitboard{p.Ghosts(board.White), p.Ghosts(board.Black)}, p.Turn)
	position, err := setup.Position(board.Orthodox)
	if err != nil { // A knight on the pawn's path makes en passant look impossible.
		setup.EnPassant = board.NoSquare
		position, err = setup.Position(board.Orthodox)
	}
	return position, err == nil
}

// ghostsShareSquare reports whether two ghosts are on one square, as no two knights can be.
func ghostsShareSquare(p *ghost.Position) bool {
	return p.Ghosts(board.White)&p.Ghosts(board.Black) != 0
}

// orthodoxMove returns the move with the same effect as an attempt that stands in p, or
// NoMove if there is none. Root is p as orthodox chess.
func orthodoxMove(root *board.Position, p *ghost.Position, a ghost.Attempt) board.Move {
	joinsEnemyGhost := !a.Claim && p.Mover(a) == board.Knight && p.Hidden[p.Turn.Other()].Has(a.To)
	if joinsEnemyGhost || ghostsShareSquare(p) {
		return board.NoMove
	}
	return root.Find(a.From, a.To, a.Promotion)
}
