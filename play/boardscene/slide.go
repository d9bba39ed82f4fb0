package boardscene

import (
	"cmp"
	"slices"
	"time"

	"errant/rules"
	"errant/themes/vectorart"
)

// moveTime is how long a piece takes to slide to its square.
const moveTime = 150 * time.Millisecond

// maxFrames limits the frames of a whole turn, and so the bytes that its pictures take.
const maxFrames = 6

// A Slide is the animation that leads from one scene to the next. It is made from
// those two scenes alone, so it cannot show anything that they do not. The zero value
// has no frames.
type Slide struct {
	moves         []slidingMove
	framesPerMove int
}

// A slidingMove is a move, and what its two squares showed before it.
type slidingMove struct {
	rules.Move
	piece, captured             rules.Piece
	pieceHidden, capturedHidden bool
}

// SlideBetween returns the slide of the new scene's last turn, or that of the old
// scene's backwards if it has been taken back. It leaves out a piece that the old scene
// did not show at the start of its move, and the move by which a piece was dropped.
func SlideBetween(old, next *Scene, dropped rules.Move, framesPerMove int) Slide {
	moves := movesBetween(old, next, next.turn[0], next.turn[1])
	if moves == nil {
		reversed := func(m rules.Move) rules.Move { return rules.Move{From: m.To, To: m.From} }
		moves = movesBetween(old, next, reversed(old.turn[1]), reversed(old.turn[0]))
	}
	wasDropped := func(m slidingMove) bool { return dropped != rules.Move{} && m.From == dropped.From }
	moves = slices.DeleteFunc(moves, wasDropped)
	if len(moves) > 0 {
		framesPerMove = min(framesPerMove, maxFrames/len(moves))
	}
	return Slide{moves: moves, framesPerMove: framesPerMove}
}

// movesBetween returns those of the moves that the difference between two scenes shows.
func movesBetween(old, next *Scene, candidates ...rules.Move) (moves []slidingMove) {
	for _, move := range candidates {
		if move.From == move.To {
			continue
		}
		piece, arrived := old.Pieces[move.From], next.Pieces[move.To]
		hasLeft := piece.Role != rules.NoRole && next.Pieces[move.From] != piece
		isPromotion := piece.Role == rules.Pawn && move.Promotion != rules.NoRole && arrived.Role == move.Promotion
		if !hasLeft || arrived != piece && !isPromotion {
			continue
		}
		sliding := slidingMove{Move: move, piece: piece, pieceHidden: old.Hidden.Has(move.From)}
		if captured := old.Pieces[move.To]; captured.Color != piece.Color {
			sliding.captured = captured
			sliding.capturedHidden = old.Hidden.Has(move.To)
		}
		moves = append(moves, sliding)
	}
	return moves
}

// Frames returns the length of the slide.
func (slide Slide) Frames() int { return len(slide.moves) * slide.framesPerMove }

// FrameTime returns how long each frame is shown. The slide must have frames.
func (slide Slide) FrameTime() time.Duration { return moveTime / time.Duration(slide.framesPerMove) }

// Apply turns the scene that the slide leads to into one of its frames, counted from 0.
func (slide Slide) Apply(s *Scene, frame int) {
	// The turn's arrows wait for its end. Otherwise each frame would send parts of them again.
	s.arrows[vectorart.Stepped] = [2]rules.Move{}
	s.arrows[vectorart.Played] = [2]rules.Move{}
	current := frame / slide.framesPerMove
	for i, m := range slices.Backward(slide.moves[current:]) {
		s.place(m.To, m.captured, m.capturedHidden)
		if i > 0 { // It waits for the first half of the turn.
			s.place(m.From, m.piece, m.pieceHidden)
		}
	}
	m := slide.moves[current]
	// The piece slows as it arrives: the distance that is left goes with the square of the time.
	timeLeft := 100 - 100*(2*(frame%slide.framesPerMove)+1)/(2*slide.framesPerMove+2)
	progress := 100 - timeLeft*timeLeft/100
	s.Floating[0] = s.between(m, progress)
	if rook, isCastling := m.castlingRook(); isCastling {
		s.remove(rook.To)
		s.Floating[1] = s.between(rook, progress)
	}
}

// Play makes an action's knight step and move on the board, and shows them as the last turn.
// It is for an action whose view has yet to come, and leaves a pawn that is taken en passant.
func (s *Scene) Play(action rules.Action) {
	s.Played(action)
	for _, move := range s.turn {
		if move.From == move.To {
			continue
		}
		m := slidingMove{Move: move, piece: s.Pieces[move.From], pieceHidden: s.Hidden.Has(move.From)}
		m.piece.Role = cmp.Or(move.Promotion, m.piece.Role)
		s.remove(m.From)
		s.place(m.To, m.piece, m.pieceHidden)
		if rook, isCastling := m.castlingRook(); isCastling {
			s.remove(rook.From)
			s.place(rook.To, rook.piece, false)
		}
	}
}

// place puts a piece on a square.
func (s *Scene) place(sq rules.Square, piece rules.Piece, hidden bool) {
	s.remove(sq)
	s.Pieces[sq] = piece
	if hidden {
		s.Hidden = s.Hidden.With(sq)
	}
}

// between returns a piece that has made so many percent of its move.
func (s *Scene) between(m slidingMove, percent int) FloatingPiece {
	from, to := s.corner(m.From), s.corner(m.To)
	return FloatingPiece{Piece: m.piece, Hidden: m.pieceHidden, At: from.Add(to.Sub(from).Mul(percent).Div(100))}
}

// castlingRook returns the rook's part in a move, if that is castling or takes it back.
func (m slidingMove) castlingRook() (rook slidingMove, isCastling bool) {
	const royalFile = 4
	isRoyal := m.piece.Role == rules.King || m.piece.Role == rules.RoyalKnight
	from, to, rank := m.From.File(), m.To.File(), m.From.Rank()
	if !isRoyal || m.To.Rank() != rank || max(from-to, to-from) != 2 {
		return rook, false
	}
	rook.piece = rules.Piece{Color: m.piece.Color, Role: rules.Rook}
	rook.From = rules.SquareAt(0, rank)
	if max(from, to) > royalFile {
		rook.From = rules.SquareAt(7, rank)
	}
	rook.To = rules.SquareAt((from+to)/2, rank)
	if to == royalFile {
		rook.From, rook.To = rook.To, rook.From
	}
	return rook, true
}
