package rules

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestNotationAndFENRoundTrip(t *testing.T) {
	for _, variant := range Variants() {
		randomGames(t, variant, 40, func(game *Game, action Action) {
			view := actorView(game)
			for _, letters := range []Letters{EngineLetters, InventorLetters} {
				text := view.Notation(action, letters)
				for _, form := range []string{text, ScreenNotation(text)} {
					if got, err := view.Parse(form, letters); err != nil || got != action {
						t.Fatalf("%s: %q reads as %+v, %v; want %+v", view.FEN(), form, got, err, action)
					}
				}
			}
			if again, _, err := ReadFEN(view.Setup().Variant, view.FEN()); err != nil || again != view.Setup() {
				t.Fatalf("%s reads back as %s, %v", view.FEN(), again.FEN(), err)
			}
		})
	}
}

func TestEntriesReplayTheGame(t *testing.T) {
	for _, variant := range Variants() {
		randomGames(t, variant, 12, func(game *Game, _ Action) {
			if game.Len()%20 != 19 {
				return
			}
			again := game.Prefix(0)
			for i := range game.Len() {
				playOn(t, again, strings.ReplaceAll(game.Entry(i).Text, " ", ":"))
			}
			if again.Truth() != game.Truth() || again.Pending() != game.Pending() {
				t.Fatalf("got %+v, want %+v", again.Truth(), game.Truth())
			}
		})
	}
}

func TestSpellings(t *testing.T) {
	const busy = "r3k3/1P6/8/3pP3/2p5/1P6/4B3/R3K1NR w KQq d6"
	for _, c := range []struct {
		variant   Variant
		fen, want string
		spellings []string
	}{
		{Chess, busy, "Nf3", []string{"nf3", "NF3", "Ng1-f3", "g1f3", "G1 F3", "♘f3", "♞\ufe0ef3", "Nf3!?", "Ng1–f3+"}},
		{Chess, busy, "bxc4", []string{"bc4", "b3xc4", "b3:c4", "b×c4", "Pb3c4", "b3c4:"}},
		{Chess, busy, "Bxc4", []string{"Bc4", "BXC4", "Be2xc4", "be2c4"}},
		{Chess, busy, "Bd3", []string{"bd3"}},
		{Chess, busy, "b4", []string{"B4", "b3b4"}},
		{Chess, busy, "exd6", []string{"exd6 e.p.", "exd6ep", "ed6", "e5d6"}},
		{Chess, busy, "O-O-O", []string{"0-0-0", "o-o-o", "0–0–0", "OOO", "Kc1", "e1c1", "e1a1"}},
		{Chess, busy, "bxa8=Q+", []string{"bxa8Q", "bxa8(Q)", "b7a8q", "ba8/Q", "bxa8=♕ch"}},
		{Chess, busy, "b8=B", []string{"b8b", "b7b8b"}},
		{Chess, "4k3/8/8/8/2p5/1P6/K3B2r/8", "bxc4", []string{"bxc4"}},
		{Chess, "1r2k3/8/8/8/2p5/1P6/4B3/1K6", "Bxc4", []string{"bxc4"}},
		{Peaceful, "", "Nf3,e4", []string{"Nf3, e4", "Nf3 e4", "g1f3,e2e4", "nf3 , E4"}},
		{Knightmate, "4k3/8/8/8/8/8/8/M3K2R", "O-O", []string{"Kg1", "Ng1", "e1g1"}},
		{Ghostrider, "", "Gf3", []string{"Nf3", "gf3", "g1f3"}},
		{Ghostrider, "", "gxf3", []string{"gxf3", "g2f3"}},
		{Ghostrider, "", "Gxf3", []string{"claim f3", "g1xf3", "Nxf3"}},
		{Ghostrider, "", "Gg1xg1", []string{"claim g1", "g1xg1"}},
		{Ghostrider, "", "Gf3,G@b1,G@f3", []string{"Gf3, G@f3, N@b1", "Gf3 @b1 @f3"}},
		{Ghostrider, "", "reveal b1", []string{"Reveal B1", "G@b1"}},
	} {
		view := actorView(play(t, c.variant, c.fen, ""))
		for _, text := range c.spellings {
			action, err := view.Parse(text, EngineLetters)
			if got := view.Notation(action, EngineLetters); err != nil || got != c.want {
				t.Errorf("%s %q reads as %q, %v; want %q", c.variant, text, got, err, c.want)
			}
		}
	}
}

func TestKnightmateLetters(t *testing.T) {
	view := actorView(play(t, Knightmate, "rkbqnbkr/pppppppp/8/8/8/8/PPPPPP1P/RKBQNBKR", ""))
	for letters, want := range map[Letters]string{EngineLetters: "royal knight e1 to g2", InventorLetters: "commoner g1 to g2"} {
		if action, err := view.Parse("Kg2", letters); err != nil || view.Describe(action) != want {
			t.Errorf("Kg2 is %q, %v; want %q", view.Describe(action), err, want)
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	const promoting = "7k/P7/8/8/8/8/8/4K3"
	for _, c := range []struct {
		variant           Variant
		fen, script, text string
		kind              error
		want              string
	}{
		{Chess, "", "", "hello", ErrUnreadable, `"hello"`},
		{Chess, "", "", "\x1b[2J", ErrUnreadable, `"\x1b[2J"`},
		{Chess, "", "", "Bc4", ErrIllegal, "bishop on f1 is blocked at e2"},
		{Chess, "", "", "e7e5", ErrIllegal, "it is White's turn"},
		{Chess, "", "", "Nxf3", ErrIllegal, "nothing to take on f3"},
		{Chess, "", "", "Nd2", ErrIllegal, "your own pawn"},
		{Chess, "", "", "O-O", ErrIllegal, "blocked at f1"},
		{Chess, "", "e4 e5", "e5", ErrIllegal, "pawns capture diagonally"},
		{Chess, "", "e4 e6 d4 Bb4+", "a3", ErrIllegal, "Black would take your king with the bishop on b4"},
		{Chess, "4k3/8/8/8/8/8/4K3/R6R", "", "Rd1", ErrAmbiguous, "rooks on a1 and h1"},
		{Chess, "4kr2/8/8/8/8/8/8/4K2R", "", "O-O", ErrIllegal, "through or into check"},
		{Chess, promoting, "", "a8", ErrNeedsPromotion, "or knight"},
		{Knightmate, promoting, "", "a8=N", ErrIllegal, "never to a royal knight"},
		{Peaceful, "", "", "e4", ErrIllegal, "knight step"},
		{Peaceful, "", "", "Nf3", ErrNeedsMove, "another piece"},
		{Peaceful, "", "", "Nf3,Nc3", ErrIllegal, "stepped already"},
		{Peaceful, "", "Nf3,e4 Nc6,e5", "Nxe5,d4", ErrIllegal, "knights never capture"},
		{Peaceful, "", "Nf3,e4 Nf6,e6 Ng1,e5 Nc6,a6", "Nf3,exf6", ErrIllegal, "knights cannot be captured here"},
		{Peaceful, "7k/6b1/5n2/8/8/8/7N/K7 w", "", "Nf3,Kb2", ErrIllegal, "Black would step the knight from f6 and take your king with the bishop"},
		{Peaceful, "8/8/8/2kn4/8/1P6/2P5/N3K3", "", "Nb3,Ke2", ErrIllegal, "no knight can step"},
		{PeacefulEvent, "", "", "Nf3,e4", ErrIllegal, "until the event"},
		{PeacefulEvent, "", "event", "event", ErrIllegal, "already"},
		{PeacefulEvent, "4k3/8/8/8/8/8/P7/1N2K3", "", "event", ErrIllegal, "Black has no knight"},
		{PeacefulEvent, "n3k3/8/8/8/4N3/8/4R3/4K3", "", "event", ErrIllegal, "put Black in check"},
		{Ghostrider, "4r2k/8/8/8/8/8/P7/4K1G1", "", "Ge2", ErrNeedsReveal, "reveal e2"},
		{Ghostrider, "", "Gf3 e5", "f3", ErrIllegal, "your own ghost"},
		{Ghostrider, "", "", "Gf3,G@g1", ErrIllegal, "no hidden ghost on g1"},
		{Ghostrider, "", "", "block e4", ErrIllegal, "no move to block"},
		{Ghostrider, "", "exd3", "gxf3", ErrIllegal, "blind capture"},
		{Ghostrider, "", "e4 Gc6 a3 Ge5 e5", "e5", ErrIllegal, "refused already"},
		{Ghostrider, "", "e4 Gc6 e5 Gxe5 d4 Gf3+ Kd2", "gxf3", ErrIllegal, "king"},
		{Ghostrider, "7k/8/8/8/8/8/g7/R3K3", "Ra8", "Kg7", ErrIllegal, "block or allow Ra8"},
	} {
		_, err := actorView(play(t, c.variant, c.fen, c.script)).Parse(c.text, EngineLetters)
		if !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %q: got %q, want %q naming %q", c.variant, c.text, err, c.kind, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	var views []*View
	for _, variant := range Variants() {
		for _, fen := range busyFENs[variant] {
			views = append(views, actorView(play(f, variant, fen, "")))
		}
	}
	for i, text := range []string{"Nf3, e4", "b7xa8=N", "0-0-0", "Gd4,G@c2", "claim f3", "e1h1", "♘f3 e.p.", "block"} {
		f.Add(uint8(i), text)
	}
	f.Fuzz(func(t *testing.T, index uint8, text string) {
		view := views[int(index)%len(views)]
		action, err := view.Parse(text, Letters(index>>7))
		switch {
		case err == nil && !slices.Contains(view.Actions(), action) && action.Reveals.Count() < 2:
			t.Errorf("%q reads as %+v, which is not on offer", text, action)
		case err != nil && strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' }):
			t.Errorf("%q puts a control character in %q", text, err)
		}
	})
}

func FuzzParseFEN(f *testing.F) {
	f.Add(uint8(Knightmate), "rkbqnbkr/pppppppp/8/8/8/8/PPPPPPPP/RKBQNBKR")
	f.Add(uint8(Ghostrider), "4k3/8/3g4/3pP3/8/5n2/8/4K3 w - d6 0 2")
	f.Add(uint8(Peaceful), "n6r/8/8/8/8/8/5k1N/7K w")
	f.Fuzz(func(t *testing.T, variant uint8, fen string) {
		setup, _, err := ReadFEN(Variant(variant%5), fen)
		if err != nil || setup.Validate() != nil {
			return
		}
		game := play(t, setup.Variant, setup.FEN(), "")
		for _, action := range actorView(game).Actions() {
			if err := game.Prefix(0).Apply(action); err != nil {
				t.Errorf("%s: listed action %+v: %v", fen, action, err)
			}
		}
	})
}

func TestOrdinaryFENsAreRead(t *testing.T) {
	const rooks, pawns = "r3k2r/8/8/8/8/8/8/R3K2R", "4k3/8/8/3pP3/8/8/8/4K3"
	for _, c := range []struct {
		variant            Variant
		fen, want, warning string
	}{
		{Chess, rooks + " w HAha - 0 1", rooks + " w KQkq - 0 1", ""},
		{Chess, rooks + " w Ak", rooks + " w Qk - 0 1", ""},
		{Chess, rooks + " w K--q", rooks + " w Kq - 0 1", ""},
		{Chess, rooks + " w GAh", rooks + " w Qk - 0 1", "castle with g1"},
		{Knightmate, "r3n3/8/8/8/8/8/8/R2N3R w KQkq", "r3k3/8/8/8/8/8/8/R2K3R w q - 0 1", "a1, h1 and h8 is dropped: the rook or its royal knight"},
		{Chess, pawns + " w - d6", pawns + " w - d6 0 1", ""},
		{Chess, pawns + " w - e6", pawns + " w - - 0 1", "no black pawn can just have passed e6"},
		{Chess, pawns + " b - d6", pawns + " b - - 0 1", "no white pawn"},
		{Chess, "4k3/8/3n4/3pP3/8/8/8/4K3 w - d6", "4k3/8/3n4/3pP3/8/8/8/4K3 w - - 0 1", "en passant"},
		{Ghostrider, "4k3/8/3n4/3pP3/8/8/8/4K3 w - d6", "4k3/8/3g4/3pP3/8/8/8/4K3 w - d6 0 1", ""},
		{Chess, pawns + "_w_-_d6_0_7", pawns + " w - d6 0 7", ""},
		{Chess, pawns + ` b - - bm Kd7; id "a b; c";`, pawns + " b - - 0 1", ""},
		{Chess, pawns + " b - - bm Kd7", pawns + " b - - 0 1", ""},
		{Chess, pawns + " b - -;", pawns + " b - - 0 1", ""},
		{Chess, pawns + " b - - fmvn 40; hmvc 12;", pawns + " b - - 12 40", ""},
		{Chess, pawns + " b - - 3 9 ;D1 6 ;D2 40", pawns + " b - - 3 9", ""},
	} {
		setup, warnings, err := ReadFEN(c.variant, c.fen)
		warned := strings.Join(warnings, "\n")
		if err != nil || setup.Validate() != nil || setup.FEN() != c.want || !strings.Contains(warned, c.warning) || (warned == "") != (c.warning == "") {
			t.Errorf("%s reads as %s with %q, %v", c.fen, setup.FEN(), warned, err)
		}
	}
}

func TestOnlyARecordOverrulesADraw(t *testing.T) {
	win := Outcome{WhiteWins, Resignation}
	repeated := play(t, Chess, "", strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 2))
	if repeated.Conclude(win) == nil || repeated.ReplayOutcome(Outcome{Draw, Agreement}) == nil || repeated.Outcome().Reason != Repetition {
		t.Errorf("the repetition gave way to %v", repeated.Outcome())
	}
	if err := repeated.ReplayOutcome(win); err != nil || repeated.Outcome() != win {
		t.Errorf("got %v, %v", repeated.Outcome(), err)
	}
	dead := play(t, Chess, "4k3/8/8/8/8/8/8/4K3", "Kd1 Kd8")
	if dead.ReplayOutcome(win) == nil || dead.Apply(Action{Move: Move{From: SquareAt(3, 0), To: SquareAt(3, 1)}}) == nil {
		t.Error("a dead position was won, or played on")
	}
}
