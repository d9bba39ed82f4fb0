package plain

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/internal/testkit/gametest"
	"errant/play/matchup"
	"errant/play/profile"
	"errant/play/session"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

// ambush has Black to move, with a ghost that can go to a4 or d5.
const ambush = "4k3/7p/1n6/8/8/8/7P/R3K3 b"

func options(t *testing.T) Options {
	home := t.TempDir()
	return Options{Profile: &profile.Profile{Settings: profile.Guest().Settings, Games: saves.NewStore(home), ProgressPath: filepath.Join(home, "progress")}}
}

// talk holds a dialogue on the lines, which are parted by semicolons, and returns what was said.
func talk(t *testing.T, opts Options, dialogue func(*Console) error, lines string) string {
	t.Helper()
	var out strings.Builder
	opts.In, opts.Out = strings.NewReader(strings.ReplaceAll(lines, ";", "\n")), &out
	if err := Run(t.Context(), opts, dialogue); err != nil {
		t.Fatalf("%v after:\n%s", err, &out)
	}
	if strings.ContainsFunc(out.String(), func(r rune) bool { return r < ' ' && r != '\n' || r == 0x7f }) {
		t.Errorf("a control character in %q", &out)
	}
	return out.String()
}

// record starts a game from a FEN, or the usual start, with the computer as Black at a level.
func record(t *testing.T, variant rules.Variant, fen string, level int, played ...string) *saves.Record {
	t.Helper()
	r := saves.NewRecord(gametest.New(t, variant, fen, played...))
	r.Players[rules.Black].Level, r.Seed = level, 1
	return r
}

func playing(r *saves.Record) func(*Console) error {
	return func(c *Console) error { return c.Play(matchup.MatchOf(r, nil)) }
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantInOrder looks for each text after the one before.
func wantInOrder(t *testing.T, said string, texts ...string) {
	t.Helper()
	rest := said
	for _, text := range texts {
		_, after, found := strings.Cut(rest, text)
		if !found {
			t.Fatalf("no %q in its place in:\n%s", text, said)
		}
		rest = after
	}
}

func TestGames(t *testing.T) {
	const promotion = "4k3/P7/8/8/8/8/8/4K3 w"
	for _, c := range []struct {
		name    string
		variant rules.Variant
		fen     string
		level   int
		played  []string
		lines   string
		want    []string
	}{
		{
			name: "Knightmate in hot-seat", variant: rules.Knightmate, lines: "royal knight to f3;e5;Qe1;queen f6;e4",
			want: []string{"White: royal knight e1 to f3.", "Black to move.", "Black wins by checkmate.", "The game is over.", "is saved in"},
		},
		{
			name: "the two steps of a peaceful turn", variant: rules.Peaceful, lines: "e4;Nf3;square f3;back;square f3;Nc3;Nh3, f3;Nc6;e5",
			want: []string{"first step a knight", "f3: white knight.", "taken back", "f3: empty.", "White: knight g1 to h3, then pawn f2 to f3.", "Black: knight b8 to c6, then pawn e7 to e5."},
		},
		{
			name: "no knight can step", variant: rules.Peaceful, fen: "n3k3/8/8/8/8/1P6/2P5/N3K3 w", lines: "Ke2",
			want: []string{"No knight can step", "White: king e1 to e2."},
		},
		{
			name: "a step that ends the game asks first", variant: rules.Peaceful, fen: "n3k3/8/8/8/8/8/2N2q2/7K w", lines: "Nd4;no;Nd4;maybe;yes",
			want: []string{"stalemate, a draw. Play it?", "Not played.", "Please answer first.", "Draw by stalemate."},
		},
		{
			name: "a check through a knight", variant: rules.Peaceful, fen: "4r2k/8/8/4n3/8/8/8/N3K3 w",
			want: []string{"Check from the rook on e8, through the knight on e5."},
		},
		{
			name: "the event", variant: rules.PeacefulEvent, lines: "event",
			want: []string{"You may type event first.", "White starts Peaceful Knights.", "first step a knight"},
		},
		{
			name: "promotion asks for the piece", variant: rules.Knightmate, fen: promotion, lines: "a8;knight;commoner",
			want: []string{"White: royal knight e1; pawn a7.", "Promote to queen, rook, bishop or commoner?", "Name the piece", "promoting to a commoner"},
		},
		{
			name: "undo and a draw in hot-seat", variant: rules.Knightmate, lines: "e4;e5;undo;square e4;draw;no;d5;draw;yes",
			want: []string{"Black's turn is taken back.", "e4: white pawn.", "White, do you accept?", "White declines", "Draw by agreement."},
		},
		{
			name: "reading the board", variant: rules.Knightmate, played: []string{"e4", "d5", "exd5"},
			lines: "rank 5;file e;white;captured;moves c7;moves d4;rank 9;board x",
			want: []string{
				"Rank 5: d5 white pawn.", "File e: e1 white royal knight, e7 black pawn, e8 black royal knight.",
				"White: royal knight e1; queen d1; rooks a1 and h1; bishops c1 and f1; commoners b1 and g1; pawns a2, b2, c2, d2, d5, f2, g2 and h2.",
				"White has taken 1 pawn.", "Black has taken nothing.", "Pawn c7 to c5 or c6.", "Nothing on d4", "Name a rank", "takes nothing after it",
			},
		},
		{
			name: "against the computer", variant: rules.Knightmate, level: 1, lines: "e4;hint;undo;resign;y;rematch",
			want: []string{"You are White", "Black: ", "Your move.", "Hint: ", "taken back", "Black wins by resignation.", "You are Black", "White: ", "Your move."},
		},
		{
			name: "an offer to block", variant: rules.Ghostrider, level: 1, played: []string{"Gh3", "e5", "Gg5", "Qh4"}, lines: "e4;block",
			want: []string{"Black's queen from d8 to h4 passes over your hidden ghost on g5. Type block g5 or allow.", "White blocks Qh4 with a ghost on g5."},
		},
		{
			name: "a guess under ghost check asks first", variant: rules.Ghostrider, level: 1, fen: "4k3/p7/8/4n3/8/8/P7/4K3 b", played: []string{"Gd3"}, lines: "ghosts;a3;n;a3;y",
			want: []string{"A wrong guess loses.", "Possible squares: d3 and f3.", "That is a guess", "Not played.", "Black wins", "hidden ghost on d3"},
		},
		{
			name: "a move that needs a reveal offers it", variant: rules.Ghostrider, level: 1, fen: "4r2k/8/8/8/8/8/8/4K1N1 w", lines: "Ge2;yes",
			want: []string{"only if you reveal your ghost on e2", "revealing a ghost on e2"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantInOrder(t, talk(t, options(t), playing(record(t, c.variant, c.fen, c.level, c.played...)), c.lines), c.want...)
		})
	}
}

func TestNothingSaidDependsOnHiddenGhosts(t *testing.T) {
	const lines = "board;black;ghosts;square a4;square d5;moves;fen;diagram;history;last;captured;Ra9;claim a4;Kd1"
	said := func(ghostMove string) string {
		all := talk(t, options(t), playing(record(t, rules.Ghostrider, ambush, 1, ghostMove)), lines)
		before, _, found := strings.Cut(all, "White: king e1 to d1.")
		if !found {
			t.Fatalf("the dialogue did not reach its end:\n%s", all)
		}
		return before
	}
	if one, other := said("Ga4"), said("Gd5"); one != other {
		t.Errorf("with the ghost on a4:\n%s\nwith it on d5:\n%s", one, other)
	}
}

func TestGhostsCaptureIsHeardWithTheReply(t *testing.T) {
	for live, want := range map[bool]string{
		true:  "White: rook a1 to a4.\nYour move took a ghost on a4.\nBlack: ",
		false: "White: rook a1 to a4, taking a ghost on a4.\nBlack: ",
	} {
		synctest.Test(t, func(t *testing.T) {
			wantInOrder(t, talk(t, Options{Live: live, Profile: profile.Guest()}, playing(record(t, rules.Ghostrider, ambush, 1, "Ga4")), "Ra4"), want)
		})
	}
}

func TestGhostriderHasNoHotSeat(t *testing.T) {
	opts := Options{In: strings.NewReader(""), Out: io.Discard, Profile: profile.Guest()}
	if err := Run(t.Context(), opts, playing(record(t, rules.Ghostrider, "", 0))); !errors.Is(err, session.ErrNeedsCurtain) {
		t.Errorf("error = %v", err)
	}
}

func TestFlagIsAnnouncedWithoutInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := record(t, rules.Knightmate, "", 0)
		r.Control = saves.TimeControl{Base: 90 * time.Second}
		silence, hangUp := io.Pipe()
		time.AfterFunc(time.Hour, func() { hangUp.Close() })
		var out strings.Builder
		must(t, Run(t.Context(), Options{In: silence, Out: &out, Profile: profile.Guest()}, playing(r)))
		wantInOrder(t, out.String(), "1 minute 30 seconds left.", "Black wins on time.")
	})
}

func TestARushEndsWithoutInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keys := io.Pipe()
		go func() {
			for _, lines := range []string{"knightmate\nrush\n", "next\n"} {
				_, _ = io.WriteString(keys, lines) // The dialogue shows whether they came.
				time.Sleep(time.Hour)
			}
			keys.Close()
		}()
		var out strings.Builder
		must(t, Run(t.Context(), Options{In: in, Out: &out, Profile: profile.Guest()}, (*Console).ChoosePuzzles))
		wantInOrder(t, out.String(), "180 seconds left.", "Time is up.", "checkmate", "The rush ends at 0", "180 seconds left.", "Time is up.")
	})
}

func TestMenuStartsSavesAndContinues(t *testing.T) {
	opts := options(t)
	said := talk(t, opts, (*Console).Menu, "70;friend;knightmate;1;soon;10+5;e4;menu;quit")
	wantInOrder(t, said, "Answer with a number", "Which clock?", "Which clock?", "10 minutes", "White: pawn e2 to e4.", "1, Continue Knightmate at move 1.")
	wantInOrder(t, talk(t, opts, (*Console).Menu, "continue;e5"), "Move 1. White: pawn e2 to e4.", "Black to move.", "Black: pawn e7 to e5.")
}

func TestOddInputStaysText(t *testing.T) {
	r := record(t, rules.Knightmate, "", 0)
	r.Players[rules.White].Name = "a\x1b[2Jb"
	said := talk(t, options(t), playing(r), "\ufeffe4\r;\x1b[A\x00%s;"+strings.Repeat("x", 1<<20)+";  E5  ")
	wantInOrder(t, said, "pawn e2 to e4", "Cannot read", "Cannot read", "pawn e7 to e5")
}

func TestPuzzles(t *testing.T) {
	list, err := puzzles.FromRecords(saves.Read(strings.NewReader(`[Variant "chess"][FEN "6k1/5ppp/8/8/8/8/8/R3K3 w"] 1. Ra8# 1-0`), saves.ReadOptions{}))
	must(t, err)
	said := talk(t, options(t), func(c *Console) error { return c.PuzzleList("Mine", list) }, "Ra2;hint;rook to a8;Kd1;next")
	wantInOrder(t, said, "White: king e1; rook a1.", "Try again", "a1", "Checkmate", "This one is over", "That was the last puzzle.")

	for _, variant := range puzzles.Games() {
		opts := options(t)
		said := talk(t, opts, func(c *Console) error { return c.Puzzles(variant) }, "help;solution;next")
		wantInOrder(t, said, "A puzzle in", "solution: give up", "Your rating: ", "(-", "Type next", "A puzzle in")
		progress, err := puzzles.OpenProgress(opts.ProgressPath)
		must(t, err)
		if _, tried, _ := progress.CountPuzzles(variant, ""); tried != 1 {
			t.Errorf("%s: %d tries were saved", variant, tried)
		}
	}
	wantInOrder(t, talk(t, options(t), (*Console).ChoosePuzzles, "1;lessons;solution;;"), "Lesson 1 of", "Type next", "Lesson 2 of")
}

func FuzzDialogue(f *testing.F) {
	f.Add("knight to f3;pawn takes d5;castle kingside;rank 4;undo;draw;y;rematch;moves e2")
	f.Fuzz(func(t *testing.T, lines string) {
		if strings.Contains(strings.ToLower(lines), "menu") {
			t.Skip("the menu needs a store")
		}
		talk(t, Options{Profile: profile.Guest()}, playing(record(t, rules.Peaceful, "", 0)), lines)
	})
}

func TestTheClockWaitsUntilTheGameHasBeenRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := record(t, rules.Knightmate, "", 0)
		r.Control = saves.TimeControl{Base: 15 * time.Second}
		out := &slowReader{}
		must(t, Run(t.Context(), Options{In: strings.NewReader("e4"), Out: out, Profile: profile.Guest()}, playing(r)))
		wantInOrder(t, out.String(), "15 seconds left.", "White: pawn e2 to e4.")
	})
}

// A slowReader takes five seconds over each line that it is given.
type slowReader struct{ strings.Builder }

func (r *slowReader) Write(line []byte) (int, error) {
	time.Sleep(5 * time.Second)
	return r.Builder.Write(line)
}
