package play

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/saves"
	"errant/tui/terminal"
	"errant/tui/ui/uitest"
	"errant/tui/widget/entry"
)

// mouse sends an event of the left button on a square.
func (r *fixture) mouse(action tea.MouseAction, name string) {
	x, y := r.cell(square(name))
	r.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: action})
}

func (r *fixture) drag(from, to string) {
	r.mouse(tea.MouseActionPress, from)
	r.mouse(tea.MouseActionMotion, to)
	r.mouse(tea.MouseActionRelease, to)
}

// pieceOn returns the character in the middle of a square.
func (r *fixture) pieceOn(name string) string {
	x, y := r.cell(square(name))
	line := strings.ReplaceAll(strings.Split(r.Text(), "\n")[y], "\ufe0e", "")
	return string([]rune(line)[x])
}

func (r *fixture) isStill() bool {
	_, animating := r.Root.NextFrame()
	return !animating
}

// framesDuring counts the frames of animation that follow some input.
func (r *fixture) framesDuring(input func()) (frames int) {
	r.HoldsAnimation = true
	input()
	for next, animating := r.Root.NextFrame(); animating; next, animating = r.Root.NextFrame() {
		r.Send(next)
		frames++
	}
	r.HoldsAnimation = false
	return frames
}

func TestADraggedPieceFollowsThePointer(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "", "e4", "e5")
	r.clickSquares("d1") // A piece that is selected already can be dragged too.
	r.mouse(tea.MouseActionPress, "d1")
	for _, name := range []string{"c4", "a6", "h5"} {
		r.mouse(tea.MouseActionMotion, name)
		if r.pieceOn(name) != "♛" || r.pieceOn("d1") == "♛" {
			t.Fatalf("the queen is not on %s:\n%s", name, r.Text())
		}
	}
	if frames := r.framesDuring(func() { r.mouse(tea.MouseActionRelease, "h5") }); frames != 0 {
		t.Errorf("a piece that was dropped slid for %d frames", frames)
	}
	r.wantMoves("e4 e5 Qh5")
}

func TestADragIsCancelled(t *testing.T) {
	for name, cancel := range map[string]func(*fixture){
		"by the right button": func(r *fixture) {
			r.Send(tea.MouseMsg{Button: tea.MouseButtonRight, Action: tea.MouseActionPress})
			r.mouse(tea.MouseActionRelease, "e4")
		},
		"off the board": func(r *fixture) {
			r.Send(tea.MouseMsg{X: entry.Arrange(r.env).Panel.X, Y: 5, Action: tea.MouseActionRelease})
		},
		"on another piece": func(r *fixture) { r.mouse(tea.MouseActionRelease, "d2") },
	} {
		r := hotSeat(t, rules.Knightmate, "")
		r.mouse(tea.MouseActionPress, "e2")
		r.mouse(tea.MouseActionMotion, "e4")
		cancel(r)
		r.wantMoves("")
		if r.scene().Selected != 0 || r.pieceOn("e2") != "♟" {
			t.Errorf("%s: the pawn was not put back:\n%s", name, r.Text())
		}
	}
}

func TestAMoveSlidesFor150Milliseconds(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		r := hotSeat(t, rules.Chess, "4k3/8/8/8/8/8/8/R3K3 w")
		r.HoldsAnimation = true
		r.enter("Ra7")
		r.wantMoves("Ra7")
		start := time.Now()
		var path []string
		r.Until("the rook to arrive", func() bool {
			for rank := '1'; rank <= '7'; rank++ {
				if name := "a" + string(rank); r.pieceOn(name) == "♜" {
					path = append(path, name)
				}
			}
			return r.isStill()
		})
		if took := time.Since(start); took != 150*time.Millisecond {
			t.Errorf("it took %v", took)
		}
		if !slices.IsSorted(path) || len(slices.Compact(path)) < 4 || r.pieceOn("a7") != "♜" {
			t.Errorf("the rook went by %v", path)
		}
	})
}

func TestASlideDoesNotHoldUpTheNextMove(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "")
	r.HoldsAnimation = true
	r.enter("e4", "e5")
	r.clickSquares("d2", "d4")
	r.wantMoves("e4 e5 d4")
}

func TestEachHalfOfATurnSlidesOnce(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		r := hotSeat(t, rules.Peaceful, "")
		r.HoldsAnimation = true
		for _, c := range []struct {
			line  string
			moves time.Duration
		}{{"Nf3,e4", 2}, {"Nf6", 1}, {"Ng8", 1}, {"Nc6", 1}, {"e5", 1}, {"flip", 0}, {"undo", 2}} {
			start := time.Now()
			r.enter(c.line)
			r.Until("the slide to end", r.isStill)
			if took := time.Since(start); took != c.moves*150*time.Millisecond {
				t.Errorf("%s took %v", c.line, took)
			}
		}
		r.env.Settings.Animation = false
		r.enter("Nf6,e5")
		if !r.isStill() {
			t.Error("a turn slides with animation off")
		}
	})
}

func TestTheKnightSlidesBeforeTheOtherPiece(t *testing.T) {
	r := hotSeat(t, rules.Peaceful, "")
	var order []string
	r.Watch = func() {
		if r.pieceOn("f3") == "♞" && r.pieceOn("e2") == "♟" {
			order = append(order, "the knight alone")
		}
		if r.pieceOn("e3") == "♟" && r.pieceOn("f3") == "♞" {
			order = append(order, "then the pawn")
		}
	}
	r.enter("Nf3,e4")
	if got := strings.Join(slices.Compact(order), ", "); got != "the knight alone, then the pawn" {
		t.Errorf("the frames show: %s", got)
	}
}

func TestAHiddenMoveDoesNotSlideForTheOpponent(t *testing.T) {
	ghostTest(t, "", "", func(r *fixture) {
		r.liftCurtain()
		for _, c := range []struct {
			move        string
			own, others bool
		}{{"e4", true, false}, {"Gf6", true, false}, {"d4", true, true}} {
			own := r.framesDuring(func() { r.enter(c.move) })
			others := r.framesDuring(r.liftCurtain)
			if own > 0 != c.own || others > 0 != c.others {
				r.t.Errorf("%s took %d frames for its player, and %d for the other", c.move, own, others)
			}
		}
	})
}

// Peaceful Knights costs the most, with two moves and their arrows in each turn.
func TestAnAnimatedTurnSendsUnder60Kilobytes(t *testing.T) {
	turns := 8
	if *allPictures {
		turns = 40
	}
	for _, protocol := range protocols {
		r := hotSeat(t, rules.Peaceful, "")
		r.Send(terminal.PictureSupport{
			Possible: true, Kitty: protocol == terminal.Kitty, Sixel: protocol == terminal.Sixel,
			Cell: terminal.CellSize{Width: 10, Height: 20},
		})
		var screen terminal.Screen
		sent, most := 0, 0
		r.Watch = func() { sent += len(screen.Update(terminal.Frame{Lines: r.Root.Lines(), Pictures: r.Root.Pictures()})) }
		random := rand.New(rand.NewPCG(1, 1))
		for turn := 0; turn < turns && r.screen.current.entry.Playable(); turn++ {
			view := r.screen.current.state.View
			actions := view.Actions()
			r.Paste(view.Notation(actions[random.IntN(len(actions))], rules.EngineLetters))
			sent = 0
			r.Press("enter")
			most = max(most, sent)
		}
		t.Logf("protocol %d: at most %d bytes", protocol, most)
		if most == 0 || most >= 60_000 {
			t.Errorf("protocol %d: %d bytes", protocol, most)
		}
	}
}

// A round is a new terminal that is sent the first 20 turns of a game.
func BenchmarkAnimatedMove(b *testing.B) {
	turns := strings.Fields("e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5")
	for _, protocol := range protocols {
		for _, name := range []string{"off", "economical", "smooth"} {
			b.Run([]string{"text", "kitty", "sixel"}[protocol]+"/"+name, func(b *testing.B) {
				for b.Loop() {
					env := newEnv()
					env.Settings.Animation = name != "off"
					env.Economical = name == "economical"
					d := uitest.Show(b, env, open(b, env, newRecord(b, rules.Chess, ""), nil))
					if protocol != terminal.NoPictures {
						d.ShowPictures(protocol)
					}
					var screen terminal.Screen
					d.Watch = func() { screen.Update(terminal.Frame{Lines: d.Root.Lines(), Pictures: d.Root.Pictures()}) }
					d.Type(strings.Join(turns, "\n") + "\n")
					d.Want("pawn c6 to b5")
				}
			})
		}
	}
}

func TestPromotionIsChosenOnTheBoard(t *testing.T) {
	const fen = "7k/P7/8/8/8/8/8/4K3 w"
	r := hotSeat(t, rules.Chess, fen)
	r.drag("a7", "a8")
	if got := r.pieceOn("a8") + r.pieceOn("a7") + r.pieceOn("a6") + r.pieceOn("a5"); got != "♛♜♝♞" {
		t.Fatalf("the board offers %s", got)
	}
	r.clickSquares("a7")
	r.wantMoves("a8=R+")

	r = hotSeat(t, rules.Chess, fen)
	r.enter("flip", "a8")
	r.Press("up", "up")
	if cursor := r.scene().Cursor; cursor != square("a6").Set() {
		t.Errorf("the cursor is on %v", cursor)
	}
	r.Press("enter")
	r.wantMoves("a8=B")
}

func TestTheKnightsThatCanStepAreMarked(t *testing.T) {
	r := hotSeat(t, rules.Peaceful, "n3k3/8/8/8/8/1P6/2P5/N3K1N1 w")
	if got := r.scene().Steppers; got != square("g1").Set() {
		t.Errorf("%v are marked", got)
	}
	r.drag("g1", "f3")
	if got := r.scene().Steppers; got != 0 {
		t.Errorf("after the step, %v are marked", got)
	}
	r.drag("f3", "g1")
	r.Want("first step a knight")
}

func TestTheCursorStartsOnAPieceThatMayMove(t *testing.T) {
	for _, c := range []struct {
		variant   rules.Variant
		fen, want string
	}{
		{rules.Knightmate, "", "e2"},
		{rules.Peaceful, "", "g1"},
		{rules.Chess, "k3r3/8/8/8/8/8/4N3/4K3 w", "e1"},
		{rules.Chess, "7k/8/8/8/8/8/P7/K7 b", "h8"},
	} {
		r := hotSeat(t, c.variant, c.fen)
		r.Press("enter")
		if scene := r.scene(); scene.Selected != square(c.want).Set() || scene.Targets == 0 {
			t.Errorf("in %v %q, Enter picked %q, want %s", c.variant, c.fen, scene.Selected, c.want)
		}
	}
}

func TestAPremoveIsPlayedAgainstTheComputer(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		record := newRecord(t, rules.Knightmate, "")
		record.Players[rules.White] = saves.Player{Name: "Page", Level: 1}
		r := local(t, record)
		r.drag("e7", "e6")
		r.Want("Premove: e7e6")
		r.Until("the premove", func() bool { return len(r.screen.current.state.View.Log()) >= 2 })
		if got := r.screen.current.state.View.Log()[1].Notation(rules.EngineLetters); got != "e6" {
			t.Errorf("Black played %s", got)
		}
	})
}

func TestNothingSlidesWhileTheServerIsBusy(t *testing.T) {
	busy := true
	r := hotSeat(t, rules.Knightmate, "")
	r.env.Busy = func() bool { return busy }
	if frames := r.framesDuring(func() { r.Type("e4\n") }); frames != 0 {
		t.Errorf("a move on a busy server took %d frames", frames)
	}
	busy = false
	if frames := r.framesDuring(func() { r.Type("e5\n") }); frames == 0 {
		t.Error("a move did not slide once the server was no longer busy")
	}
}
