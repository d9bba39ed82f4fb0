package boardscene

import (
	"fmt"
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
)

const testFrames = 5

// scenesAround returns what a seat sees before and after the last of some moves.
func scenesAround(t *testing.T, variant rules.Variant, seat rules.Seat, fen, moves string) (before, after Scene) {
	game := gametest.New(t, variant, fen, strings.Fields(moves)...)
	return SceneOf(game.Prefix(game.Len() - 1).View(seat)), SceneOf(game.View(seat))
}

// slidingPieces lists the pieces that float in each move of a slide.
func slidingPieces(old, next Scene) string {
	var pieces []string
	slide := SlideBetween(&old, &next, rules.Move{}, testFrames)
	for frame := 0; frame < slide.Frames(); frame += slide.framesPerMove {
		scene := next
		slide.Apply(&scene, frame)
		for _, f := range scene.Floating {
			if f.Piece.Role != rules.NoRole {
				pieces = append(pieces, f.Piece.Role.String())
			}
		}
	}
	return fmt.Sprint(pieces)
}

func TestWhichPiecesSlide(t *testing.T) {
	for _, c := range []struct {
		variant                     rules.Variant
		fen, moves, forwards, backs string
	}{
		{rules.Peaceful, "", "Nf3,e4", "[knight pawn]", "[pawn knight]"},
		{rules.Knightmate, "4k3/8/8/8/8/8/8/R3K3 w Q", "O-O-O", "[royal knight rook]", "[royal knight rook]"},
		{rules.Chess, "4k3/P7/8/8/8/8/8/4K3 w", "a8=Q", "[pawn]", "[]"},
		{rules.Ghostrider, "", "Gf3", "[ghost]", "[ghost]"},
		{rules.Ghostrider, "", "e4 Gf6", "[]", "[]"},
		{rules.Ghostrider, "", "e4 Gf6 a3 Gxe4", "[]", "[]"},
	} {
		before, after := scenesAround(t, c.variant, rules.WhiteSeat, c.fen, c.moves)
		if forwards, backs := slidingPieces(before, after), slidingPieces(after, before); forwards != c.forwards || backs != c.backs {
			t.Errorf("%s slides %s, and taken back %s; want %s and %s", c.moves, forwards, backs, c.forwards, c.backs)
		}
	}
}

func TestACapturedPieceStaysUntilTheSlideEnds(t *testing.T) {
	before, after := scenesAround(t, rules.Chess, rules.WhiteSeat, "", "e4 d5 exd5")
	slide := SlideBetween(&before, &after, rules.Move{}, testFrames)
	slide.Apply(&after, testFrames-1)
	if d5 := rules.SquareAt(3, 4); after.Pieces[d5] != before.Pieces[d5] {
		t.Errorf("d5 has a %v", after.Pieces[d5])
	}
}

func TestAPieceSnapsToTheSquaresOnItsWay(t *testing.T) {
	for _, flipped := range []bool{false, true} {
		before, after := scenesAround(t, rules.Chess, rules.WhiteSeat, "4k3/8/8/8/8/8/8/R3K3 w", "Ra7")
		after.Flipped = flipped
		SlideBetween(&before, &after, rules.Move{}, 2).Apply(&after, 0)
		after.SnapToSquares()
		if a3 := rules.SquareAt(0, 2); after.Pieces[a3].Role != rules.Rook || after.Floating != [2]FloatingPiece{} {
			t.Errorf("flipped %v: a3 has a %v, and %v float", flipped, after.Pieces[a3], after.Floating)
		}
	}
}

func TestPlayGivesThePiecesOfTheNextView(t *testing.T) {
	game := gametest.New(t, rules.Peaceful, "n3k3/1P6/8/8/8/8/8/R3K1NR w KQ")
	view := game.View(rules.WhiteSeat)
	for _, action := range view.Actions() {
		scene := SceneOf(view)
		scene.Play(action)
		next := game.Prefix(0)
		if err := next.Apply(action); err != nil {
			t.Fatal(err)
		}
		if scene.Pieces != SceneOf(next.View(rules.WhiteSeat)).Pieces {
			t.Errorf("%s is not played", view.Notation(action, rules.EngineLetters))
		}
	}
}
