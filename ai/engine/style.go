package engine

import (
	"slices"

	"errant/ai/opponents"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// styleBonus is what a style adds to the evaluation of a position, for the side us.
func styleBonus(s opponents.Style, p *board.Position, us board.Color) search.Score {
	them := us.Other()
	pawns, theirPawns := p.Pieces(us, board.Pawn), p.Pieces(them, board.Pawn)
	pieces := nonPawnPieces(p, us)
	blockaded := theirPawns & board.Forward(us, p.Side(us))
	sum := s.Greed*(pawns.Count()-theirPawns.Count()) -
		s.Trades*(pieces|nonPawnPieces(p, them)).Count() +
		s.Blockade*blockaded.Count() +
		s.Ambush*(p.Pieces(us, board.Knight)&firstRanks(them, 4)).Count() +
		s.Sortie*(p.Pieces(us, board.Queen)&^firstRanks(us, 2)).Count()
	if s.March != 0 {
		for pawn := range pawns.All() {
			sum += s.March * (board.Relative(us, pawn).Rank() - 1)
		}
	}
	if s.Attack != 0 {
		royal := p.Royal(them)
		for piece := range pieces.All() {
			files, ranks := piece.File()-royal.File(), piece.Rank()-royal.Rank()
			distance := max(files, -files, ranks, -ranks)
			sum += s.Attack * (7 - distance)
		}
	}
	return search.Score(sum)
}

// firstRanks returns so many ranks from a side's own end of the board.
func firstRanks(c board.Color, count int) (squares board.Bitboard) {
	for rank := range count {
		squares |= board.RelativeRank(c, rank)
	}
	return squares
}

// moveBias returns the bonus that the player gives a ply of its own turn, whatever that
// leads to. It dislikes taking back a recent move, and likes its opening moves and what its
// style favours. The first two grow with the noise, which would otherwise hide them.
func (s Settings) moveBias(v *rules.View, us board.Color, noise search.Score) func(*board.Position, board.Move) search.Score {
	const openingMoves, minWeight, maxWeight = 8, 25, 150
	character := s.character()
	reversals := recentReversals(v, us)
	weight := min(minWeight+noise, maxWeight)
	return func(p *board.Position, m board.Move) (bias search.Score) {
		move := opponents.Move{From: m.From(), To: m.To()}
		if slices.Contains(reversals, move) && !capturesOrEscapes(p, m) {
			return -weight
		}
		if p.MoveNumber() <= openingMoves && character.LikesOpeningMove(us, move) {
			// Each game's seed gives it other favourites among these moves.
			random := uint64(board.Scramble(s.Seed<<16 + uint64(m)))
			bias = search.Score(random % uint64(weight+1))
		}
		if character.Style.Checks != 0 && !m.IsStep() && new(p.After(m)).InCheck() {
			bias += search.Score(character.Style.Checks)
		}
		if p.Captured(m) > board.Pawn { // With styleBonus alone, it would put off a trade that can wait.
			bias += search.Score(character.Style.Trades)
		}
		return bias
	}
}

// recentReversals lists the moves and knight steps that would take back one of a side's
// last three turns. A piece that captured is free to go back.
func recentReversals(v *rules.View, c board.Color) (reversals []opponents.Move) {
	const recentTurns = 3
	for turns := 0; turns < recentTurns && v.Earlier() != nil; v = v.Earlier() {
		last, _ := v.Last()
		if last.By != c || !last.EndsTurn() {
			continue
		}
		turns++
		if !captured(last) {
			reversals = append(reversals, opponents.Move{From: last.Move.To, To: last.Move.From})
		}
		reversals = append(reversals, opponents.Move{From: last.Step.To, To: last.Step.From})
	}
	return reversals
}

// capturesOrEscapes reports whether a ply captures, answers check or moves an attacked piece.
func capturesOrEscapes(p *board.Position, m board.Move) bool {
	isAttacked := !m.IsStep() && p.Attacked(p.Turn().Other()).Has(m.From())
	return p.Captured(m) != board.NoRole || isAttacked || p.InCheck()
}
