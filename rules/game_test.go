package rules

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestOutcomes(t *testing.T) {
	const shuffle = "Nf3 Nf6 Ng1 Ng8 "
	for _, c := range []struct {
		name        string
		variant     Variant
		fen, script string
		want        Outcome
	}{
		{"a second occurrence", Chess, "", shuffle, Outcome{}},
		{"a third occurrence", Chess, "", shuffle + shuffle, Outcome{Draw, Repetition}},
		{"a record plays past it", Chess, "", shuffle + shuffle + "e4", Outcome{}},
		{"en passant makes a position differ", Chess, "", "e4 a6 e5 d5 " + shuffle + shuffle, Outcome{}},
		{"unless it is illegal", Chess, "4r1nk/3p4/8/4P3/8/8/8/4K1N1 b", "d5 " + shuffle + shuffle, Outcome{Draw, Repetition}},
		{"a reveal makes a position differ", Ghostrider, "", shuffle + "reveal:b1 " + shuffle, Outcome{}},
		{"refusals do not count", Ghostrider, "", "exd3 " + shuffle + "exd3", Outcome{}},
		{"mate comes before fifty moves", Chess, "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", Outcome{WhiteWins, Checkmate}},
		{"a wrong claim resets nothing", Ghostrider, "r6k/8/8/8/8/8/8/1K4G1 w - - 99 80", "Gxf3", Outcome{Draw, FiftyMoves}},
		{"a pending move is not judged", Ghostrider, "7k/6pp/8/8/8/8/g7/R3K3", "Ra8", Outcome{}},
		{"until it is allowed", Ghostrider, "7k/6pp/8/8/8/8/g7/R3K3", "Ra8 allow", Outcome{WhiteWins, Checkmate}},
		{"one ghost cannot mate", Ghostrider, "7k/8/8/8/8/8/1g6/K6G", "Kxb2", Outcome{Draw, DeadPosition}},
		{"the event can kill a position", PeacefulEvent, "n6k/8/8/8/8/8/8/K6N", "event", Outcome{Draw, DeadPosition}},
		{"a step can mate its player", Peaceful, "n6r/8/8/8/8/8/5k1N/7K", "Ng4", Outcome{BlackWins, Checkmate}},
	} {
		if got := play(t, c.variant, c.fen, c.script).Outcome(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPlayStopsAtRepetition(t *testing.T) {
	game := play(t, Chess, "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")
	if action, _ := game.Parse("e4", EngineLetters); game.Apply(action) == nil {
		t.Error("a move was played after the draw")
	}
	if got := game.View(Public).Repetitions(); got != 3 {
		t.Errorf("the view counts %d occurrences", got)
	}
}

func TestOnlyTurnsCountAsRepetitions(t *testing.T) {
	for _, game := range []*Game{
		play(t, Ghostrider, "", "Gf3 Gf6 exd3"),
		play(t, PeacefulEvent, "", "Nf3 Nf6 event"),
	} {
		if got := actorView(game).Repetitions(); got != 1 {
			t.Errorf("%s: %d occurrences", game.Variant(), got)
		}
	}
}

func TestTimeOut(t *testing.T) {
	for _, c := range []struct {
		variant Variant
		fen     string
		want    Result
	}{
		{Chess, "7k/8/8/8/8/8/P7/K7", Draw},
		{Peaceful, "nn5k/8/8/8/8/8/P7/KN6", Draw},
		{Chess, "n6k/8/8/8/8/8/P7/K7", BlackWins},
		{Ghostrider, "g6k/8/8/8/8/8/P7/K7", BlackWins},
		{Knightmate, "m6k/8/8/8/8/8/P7/K7", BlackWins},
	} {
		game := play(t, c.variant, c.fen, "")
		game.TimeOut(White)
		if game.Outcome() != (Outcome{c.want, Time}) {
			t.Errorf("%s %s: %s", c.variant, c.fen, game.Outcome())
		}
	}
}

func TestUndoPoint(t *testing.T) {
	const passing = "e4 Gc6 a3 Ga5 a4 Gc4 "
	for _, c := range []struct {
		script string
		asker  Color
		want   int // or -1
	}{
		{"", White, -1},
		{"exd3", White, -1},
		{"e4", Black, -1},
		{"e4 e5", White, 0},
		{"e4 e5 exd5", White, 0},
		{"e4 exd6 reveal:b8 e5 a3", Black, 1},
		{passing + "Bb5", White, 6},
		{passing + "Bb5 allow", White, 6},
		{passing + "Bb5", Black, 5},
		{passing + "Bb5 block", White, 4},
		{"e4 Gc6 e5 Gxe5 d4 Gf3+ f4", White, -1},
	} {
		got, ok := play(t, Ghostrider, "", c.script).UndoPoint(c.asker)
		if ok != (c.want >= 0) || ok && got != c.want {
			t.Errorf("%q, %s: got %d, %v; want %d", c.script, c.asker, got, ok, c.want)
		}
	}
}

func TestPrefixIsSeparate(t *testing.T) {
	game := play(t, Ghostrider, "", "e4 e5")
	before := game.View(WhiteSeat).FEN()
	prefix := game.Prefix(1)
	playOn(t, prefix, "d5")
	if game.View(WhiteSeat).FEN() != before || prefix.View(WhiteSeat).FEN() == before {
		t.Errorf("the games are at %s and %s", game.View(WhiteSeat).FEN(), prefix.View(WhiteSeat).FEN())
	}
}

func TestDraft(t *testing.T) {
	view := actorView(play(t, Peaceful, "", ""))
	step, _ := view.Parse("Nf3", EngineLetters)
	draft, err := view.Draft(step.Step)
	if err != nil {
		t.Fatal(err)
	}
	turn, err := draft.Parse("e4", EngineLetters)
	if err != nil || view.Notation(turn, EngineLetters) != "Nf3,e4" || draft.Notation(turn, EngineLetters) != "Nf3,e4" {
		t.Errorf("e4 after the step is %+v, %v", turn, err)
	}
	if view.Phase() != KnightStep || draft.Phase() != OrdinaryMove || draft.At(step.Step.To).Role != Knight {
		t.Error("the draft does not show the step, or the view does")
	}
}

func TestThreatThroughKnight(t *testing.T) {
	threat := actorView(play(t, Peaceful, "7k/6b1/5n2/8/8/8/7N/K7", "")).Threat()
	if threat.Checkers.String() != "g7" || threat.Through.String() != "f6" || threat.Line.Count() != 5 {
		t.Errorf("got %+v", threat)
	}
}

// Whatever a program passes in, it is refused or is on offer: never a panic.
func TestArbitraryActions(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	move := func() Move {
		return Move{Square(random.IntN(67)), Square(random.IntN(67)), Role(random.IntN(12) * random.IntN(2))}
	}
	for _, variant := range Variants() {
		randomGames(t, variant, 4, func(game *Game, legal Action) {
			view := actorView(game)
			offered := view.Actions()
			for range 60 {
				action := legal
				switch random.IntN(4) {
				case 0:
					action.Step = move()
				case 1:
					action.Move = move()
				case 2:
					action.Move.To, action.Claim = move().To, random.IntN(4) == 0
				default:
					action.Kind, action.Square = ActionKind(random.IntN(6)), move().To
				}
				validated, err := view.state.validate(action)
				if err == nil && validated.Reveals.Count() < 2 && !slices.Contains(offered, validated) {
					t.Fatalf("%s accepts %+v", view.FEN(), action)
				}
			}
		})
	}
}

func TestBadSetups(t *testing.T) {
	for _, c := range []struct {
		variant   Variant
		fen, want string
	}{
		{Peaceful, "4k3/8/8/8/8/8/8/1N2K2R", "Black has no knight"},
		{Peaceful, "n3k3/8/8/8/4N3/8/4R3/4K3", "Black is in check"},
		{Knightmate, "8/8/8/8/8/5k2/8/4K3", "in check"},
		{Knightmate, "8/8/8/8/8/8/8/M3K3", "Black has no royal knight"},
		{Ghostrider, "4k3/8/8/8/8/3g1g2/8/4K3", "only one may"},
		{Ghostrider, "4k3/4g3/8/8/8/8/4R3/4K3", "Black is in check"},
		{Ghostrider, "4k3/8/3G4/8/8/8/8/4K3", "Black is in check"},
	} {
		setup, _, err := ReadFEN(c.variant, c.fen)
		if err == nil {
			err = setup.Validate()
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %q", c.variant, c.fen, err, c.want)
		}
	}
}

func TestParseVariant(t *testing.T) {
	for _, variant := range Variants() {
		for _, name := range []string{variant.String(), strings.ToUpper(variant.Title())} {
			if got, err := ParseVariant(name); got != variant || err != nil {
				t.Errorf("%q is %s, %v", name, got, err)
			}
		}
	}
	if _, err := ParseVariant("Crazyhouse"); err == nil || !strings.Contains(err.Error(), "Crazyhouse") {
		t.Errorf("got %v", err)
	}
}
