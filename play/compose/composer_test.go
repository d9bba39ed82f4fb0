package compose

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
)

// A bench is a composer for whoever must act in a game, which plays what it composes.
type bench struct {
	*Composer
	game   *rules.Game
	played []string
}

func newBench(t testing.TB, variant rules.Variant, fen, moves string) *bench {
	b := &bench{game: gametest.New(t, variant, fen, strings.Fields(moves)...)}
	b.Composer = New(func(action rules.Action) error {
		b.played = append(b.played, b.View().Notation(action, rules.EngineLetters))
		if err := b.game.Apply(action); err != nil {
			t.Fatalf("%v was composed, but %v", action, err)
		}
		b.look()
		return nil
	})
	b.look()
	return b
}

func (b *bench) look() { b.SetView(b.game.View(rules.SeatOf(b.game.ToAct())), nil) }

// do takes inputs parted by semicolons: "@e2" picks a square, "esc" cancels, and the rest are typed.
func (b *bench) do(inputs string) {
	for input := range strings.SplitSeq(inputs, ";") {
		if sq, ok := rules.ParseSquare(strings.TrimPrefix(input, "@")); ok && input[0] == '@' {
			b.Refuse(b.Pick(sq))
		} else if input == "esc" {
			b.Cancel()
		} else if input != "" {
			b.Refuse(b.Enter(input))
		}
	}
}

// says is all that a front end would show.
func (b *bench) says() string {
	warning, _ := b.DrawWarning()
	words := b.Said().Text + " " + b.Status("Your move").Text + " " + warning
	if q := b.Asked(); q != nil {
		words += " " + q.Text
	}
	return words
}

func TestComposing(t *testing.T) {
	const (
		castles   = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq"
		promotion = "4k3/P7/8/8/8/8/8/4K3 w"
		shield    = "4r2k/8/8/8/8/8/P7/4K1G1 w"
		checked   = "e4 Gc6 e5 Gxe5 d4 Gf3"
	)
	for _, c := range []struct {
		name                             string
		variant                          rules.Variant
		fen, moves, inputs, played, says string
	}{
		{"a step is only a draft", rules.Peaceful, "", "", "Nf3", "", "Knight step: Nf3"},
		{"typed and picked halves", rules.Peaceful, "", "", "@g1;f3;e4", "Nf3,e4", "first step a knight"},
		{"cancel lets go, then takes the step back", rules.Peaceful, "", "", "Nf3;@e2;esc;e4;Nf6;esc;Nc6;e5", "Nf3,e4 Nc6,e5", ""},
		{"a whole turn replaces a draft", rules.Peaceful, "", "", "Nf3;Nc3, e4", "Nc3,e4", ""},
		{"and so gives its own reason", rules.Peaceful, "", "", "Nf3;Nc3, e5", "", "No pawn can move to e5"},
		{"a promotion in a turn that replaces a draft", rules.Peaceful, "8/1P6/7k/7n/8/8/8/K6N w", "", "Nf2;Ng3, b8;r", "Ng3,b8=R", ""},
		{"a step that stalemates asks", rules.Peaceful, "n3k3/8/8/8/8/8/2N2q2/7K w", "", "Nd4", "", "stalemate, a draw"},
		{"a knight that is moved back has not stepped", rules.Peaceful, "", "", "@g1;@f3;@f3;@g1;Nc3;e4", "Nc3,e4", ""},
		{"nor has one that is typed back", rules.Peaceful, "", "", "Nf3;Ng1;Nh3;h3g1;Na3;knight to b1;Nc3;e4", "Nc3,e4", ""},
		{"it can go nowhere else", rules.Peaceful, "", "", "Nf3;@f3;@e5", "", "can only go back to g1"},
		{"another piece may take its place", rules.Peaceful, "", "", "Nf3;Rg1", "Nf3,Rg1", ""},
		{"a piece is offered on the promotion square", rules.Chess, promotion, "", "@a7;@a8;@a8", "a8=Q+", ""},
		{"and the others below it", rules.Knightmate, promotion, "", "a8;@a5", "a8=M", ""},
		{"or above it for Black", rules.Chess, "4k3/8/8/8/8/8/p7/4K3 b", "", "@a2;@a1;@a2", "a1=R+", ""},
		{"any other square cancels the promotion", rules.Chess, promotion, "", "@a7;@a8;@d4;@a8;@e1;@e2", "Ke2", ""},
		{"castling onto either rook", rules.Knightmate, castles, "", "@e1;@h1;@e8;@a8", "O-O O-O-O", ""},
		{"castling after a step", rules.Peaceful, "n3k3/8/8/8/8/8/8/4KN1R w K", "", "@f1;@g3;@e1;@h1", "Ng3,O-O", ""},
		{"a rook that may not castle is picked up", rules.Chess, "4k3/8/8/8/8/8/8/R3K2R w Q", "", "@e1;@h1;@h5", "Rh5", ""},
		{"only the king castles", rules.Chess, "7k/8/8/8/8/8/8/R1Q1K3 w Q", "", "@c1;@a1;@a5", "Ra5", ""},
		{"a slip keeps the question", rules.Knightmate, promotion, "", "a8;zz", "", "Name the piece"},
		{"a letter of either set answers it", rules.Knightmate, promotion, "", "@a7;@a8;k", "a8=M", ""},
		{"a move takes the question back", rules.Knightmate, promotion, "", "a8;Kf3", "Kf3", ""},
		{"a reveal is offered", rules.Ghostrider, shield, "", "@g1;@e2;yes", "Ge2,G@e2", ""},
		{"a guess asks first", rules.Ghostrider, "", checked, "Qd3", "", "Qd3 is a guess"},
		{"a king's move does not", rules.Ghostrider, "", checked, "Kd2", "Kd2", "Only king moves are open"},
		{"a picked ghost claims its square", rules.Ghostrider, "", "Gf3 Gc6 Gd4 Gd4", "@d4;claim", "Gd4xd4", ""},
		{"a block is asked for", rules.Ghostrider, "", "e4 Gc6 a3 Ga5 a4 Gc4 Bb5", "", "", "Bb5 passes through your ghost"},
		{"a repetition", rules.Knightmate, "", "e4 e5 Qe2 Qe7 Qd1 Qd8", "", "", "once more is a draw"},
		{"a repetition that ghosts may spoil", rules.Ghostrider, "", "Gf3 Gf6 Gg1 Gg8", "", "", "if the ghosts agree"},
		{"the fifty-move rule", rules.Chess, "4k3/8/8/8/8/8/8/R3K3 w - - 95 80", "", "", "", "Fifty-move draw in 3 turns"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newBench(t, c.variant, c.fen, c.moves)
			b.do(c.inputs)
			if got := strings.Join(b.played, " "); got != c.played || !strings.Contains(b.says(), c.says) {
				t.Errorf("played %q and says %q, want %q and %q", got, b.says(), c.played, c.says)
			}
		})
	}
}

func TestEveryChoiceCanBePicked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, variant := range rules.Variants() {
		b := newBench(t, variant, "", "")
		for range 120 {
			choices := b.Shown().Choices()
			if len(choices) == 0 || !b.Playable() {
				break
			}
			choice, before := choices[random.IntN(len(choices))], b.Shown()
			move := choice.Move
			if before.Phase() == rules.KnightStep {
				move = choice.Step
			}
			if move.From == move.To {
				continue
			}
			b.do("@" + move.From.String() + ";@" + move.To.String())
			for b.Question() != nil {
				b.Refuse(b.Answer(b.Question(), 0))
			}
			if b.View().Phase() == rules.BlockOffer {
				b.do("allow")
			}
			if b.Shown() == before {
				t.Fatalf("%s: %v did nothing in %s: %s", variant, move, before.FEN(), b.says())
			}
		}
	}
}

func TestCommandsApplyOnlyWhenOnOffer(t *testing.T) {
	b, offered, runs := newBench(t, rules.Chess, "4k3/P7/8/8/8/8/8/4K3 w", ""), false, 0
	b.Commands = []Command{
		{Word: "look", Do: Just(func() {}), ReadOnly: true},
		{Word: "go", When: func() bool { return offered }, Do: Just(func() { runs++ })},
	}
	b.do("go;a8;look")
	if runs != 0 || b.Question() == nil {
		t.Errorf("%d runs, and the question is %v", runs, b.Question())
	}
	offered = true
	b.do("GO;go far")
	if runs != 1 || b.Question() != nil || b.Said().Text != "Go takes nothing after it." {
		t.Errorf("%d runs, and it says %q", runs, b.says())
	}
}

func TestALockedComposerPlaysNothing(t *testing.T) {
	b := newBench(t, rules.Chess, "", "")
	b.SetView(b.View(), errors.New("wait"))
	b.do("e4;@e2;@e4")
	if b.played != nil || b.Said().Text != "Wait." {
		t.Errorf("played %v and says %q", b.played, b.says())
	}
}

func TestOnlyTheLatestJobFinishes(t *testing.T) {
	c, finished := New(nil), ""
	start := func(name string) Job {
		c.Start(t.Context(), func(context.Context) func() error { return Just(func() { finished += name }) })
		return c.TakeJob()
	}
	stale, latest := start("stale")(), start("latest")()
	_ = stale()
	if !c.Working() {
		t.Error("a stale job ended the latest")
	}
	_ = latest()
	if finished != "latest" || c.Working() || c.TakeJob() != nil {
		t.Errorf("finished: %q", finished)
	}
}

func TestAStreamReportsInOrderUntilItIsCancelled(t *testing.T) {
	c := New(nil)
	var got []int
	cancel := c.Stream(t.Context(), func(ctx context.Context, report func(func())) {
		for n := 0; ctx.Err() == nil; n++ {
			report(func() { got = append(got, n) })
		}
	})
	go c.TakeJob()()
	c.Stop() // it stops only the work of Start
	for range 3 {
		finish := c.TakeJob()()
		c.Refuse(finish())
	}
	late := c.TakeJob()()
	cancel()
	c.Refuse(late())
	if !slices.Equal(got, []int{0, 1, 2}) || c.TakeJob() != nil {
		t.Errorf("the reports were %v", got)
	}
}

func FuzzComposer(f *testing.F) {
	f.Add(uint8(1), "knight to f3;@e2;esc;pawn takes d5;castle kingside;Nc3, e4;yes")
	f.Add(uint8(4), "@g1;@g1;move+claim;f3;reveal;G@b8;claim e5;allow")
	f.Fuzz(func(t *testing.T, variant uint8, inputs string) {
		b := newBench(t, rules.Variants()[int(variant)%len(rules.Variants())], "", "")
		b.do(inputs) // The bench fails on any action that the game refuses.
		b.Preview(inputs)
	})
}
