package cli

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// exported runs errant export on some games, and returns the path of the file that it writes.
func exported(t *testing.T, pgn, name string, flags ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	inHome(t)(exitOK, pgn, append([]string{"export", "-", "-o", path}, flags...)...)
	return path
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestADiagramIsOfTheMoveAndSideAskedFor(t *testing.T) {
	const game = "1. e4 Gc6 2. Gf3 e5 1-0"
	for _, c := range []struct{ flags, want, unwanted string }{
		{"", "hidden black ghost: c6, g8.", "enemy"},
		{"--move 0", "white pawn: a2, b2, c2, d2, e2,", "e4"},
		{"--move 1", "hidden black ghost: b8, g8.", "e2"},
		{"--move 1...", "hidden white ghost: b1, g1.", "b8"},
		{"--move 2 --as white", "likely an enemy ghost: a6, c6, f6, h6, b8, g8.", "black ghost"},
		{"--as black", `<use href="#from-black"/>`, "white ghost"},
	} {
		svg := contentOf(t, exported(t, game, "x.svg", strings.Fields(c.flags)...))
		_, description, _ := strings.Cut(svg, "<desc>")
		description, _, _ = strings.Cut(description, "</desc>")
		if !strings.Contains(svg, c.want) || strings.Contains(description, c.unwanted) {
			t.Errorf("%s: want %s and no %s, got %s", c.flags, c.want, c.unwanted, description)
		}
	}
	picture, err := png.DecodeConfig(strings.NewReader(contentOf(t, exported(t, game, "X.PNG"))))
	if err != nil || picture.Width != 872 || picture.Height != 872 {
		t.Errorf("got %+v, %v", picture, err)
	}
}

func TestExportSaysWhatItCannotDo(t *testing.T) {
	t.Chdir(t.TempDir())
	run := inHome(t)
	for _, c := range []struct {
		pgn, flags string
		code       int
		want       string
	}{
		{"1. e4", "", exitBadUsage, `"output" not set`},
		{"1. e4", "-o x.pgn", exitBadUsage, "must end in .html, .svg or .png"},
		{"1. e4", "-o x.svg --move -1", exitBadUsage, "not a move number"},
		{"1. e4", "-o x.html --move 1...", exitBadInput, "has no move 1..."},
		{"1. e4", "-o missing/x.html", exitBadInput, "cannot write"},
		{"1. e5", "-o x.html", exitBadInput, "e5"},
		{"", "-o x.html", exitBadInput, "errant:"},
		{"1. e4 *\n\n1. d4 *", "-o x.png", exitBadInput, "holds several"},
		{strings.Repeat("[Variant \"chess\"]\n\n*\n\n", 2001), "-o x.html", exitBadInput, "at most 2,000 games"},
	} {
		_, stderr := run(c.code, c.pgn, strings.Fields("export - "+c.flags)...)
		wantAll(t, stderr, c.want)
		if files, _ := os.ReadDir("."); len(files) > 0 {
			t.Fatalf("%s left %s", c.flags, files[0].Name())
		}
	}
}

func TestAPageHasTheGoodGamesAndCanBeWrittenAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	run := inHome(t)
	run(exitBadInput, "1. e4 *\n\n1. e5 *\n\n1. d4 *\n", "export", "-", "-o", "x.html")
	wantAll(t, contentOf(t, "x.html"), "<title>2 games of Orthodox Chess</title>", "<b>e4</b>", "<b>d4</b>")
	run(exitOK, "1. c4 *", "export", "-", "-o", "x.html")
	wantAll(t, contentOf(t, "x.html"), "<b>c4</b>")
}

func TestAPageHasTheStoredReview(t *testing.T) {
	const game = "1. f3 e5 2. g4 Qh4# 0-1"
	t.Chdir(t.TempDir())
	run := inHome(t)
	run(exitOK, game, "export", "-", "-o", "before.html")
	run(exitOK, game, "review", "-")
	run(exitOK, game, "export", "-", "-o", "after.html")
	if strings.Contains(contentOf(t, "before.html"), "accuracy") {
		t.Error("a game that was not reviewed has a review")
	}
	wantAll(t, contentOf(t, "after.html"), "White: accuracy", "<b>g4</b>??", "Better was", `<button value="3">Show</button>`)
}

func TestNoExportTellsTwoRunningGamesApart(t *testing.T) {
	for format := 1; format <= 3; format++ {
		game, twin := runningSave(t, runningGame, format), runningSave(t, runningTwin, format)
		for _, line := range []string{"x.html", "x.html --as black", "x.svg --as white", "x.svg --move 2... --as black"} {
			args := strings.Fields(line)
			one := contentOf(t, exported(t, game, args[0], args[1:]...))
			if other := contentOf(t, exported(t, twin, args[0], args[1:]...)); one != other || strings.Contains(one, "hidden white") {
				t.Errorf("format %d: %s gives a ghost away", format, line)
			}
		}
	}
}

// tournamentGame returns a game of a round robin, as a server writes it.
func tournamentGame(round int, white, black, result string) string {
	return fmt.Sprintf("[Event \"Winter\"]\n[Round \"%d\"]\n[White %q]\n[Black %q]\n[Result %q]\n\n1. e4 e5 %[4]s\n\n", round, white, black, result)
}

func TestATournamentsCrosstableStandsAboveItsGames(t *testing.T) {
	pgn := tournamentGame(1, "north", "south", "0-1") + tournamentGame(2, "south", "east", "1/2-1/2") + tournamentGame(3, "east", "north", "*")
	top, _, _ := strings.Cut(contentOf(t, exported(t, pgn, "x.html")), "<article")
	wantAll(t, top, ">Winter</h1>", `south</th><td class="self"></td><td>½</td><td>1</td><td>1.5</td>`)
	casual := strings.ReplaceAll(pgn, "[Round", "[Board")
	if strings.Contains(contentOf(t, exported(t, casual, "x.html")), "<table") {
		t.Error("games that have no rounds have a crosstable")
	}
}

func BenchmarkExport(b *testing.B) {
	b.Setenv("ERRANT_HOME", b.TempDir())
	games := longGames(b, 12)
	for _, times := range []int{1, 8, 84} {
		b.Run(fmt.Sprint(12*times, " games"), func(b *testing.B) {
			in, out := repeatedFile(b, games, times), filepath.Join(b.TempDir(), "games.html")
			for b.Loop() {
				if Run(b.Context(), []string{"export", in, "-o", out}, nil, os.Stdout, os.Stderr) != exitOK {
					b.Fatal("export failed")
				}
			}
			if info, err := os.Stat(out); err == nil {
				b.ReportMetric(float64(info.Size()), "bytes")
			}
		})
	}
}
