package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/saves"
)

// runningSave returns the file that errant keeps for an unfinished game, in a format.
func runningSave(t *testing.T, pgn string, format int) string {
	t.Helper()
	record, err := saves.ReadAsReferee([]byte(pgn))
	if err != nil {
		t.Fatal(err)
	}
	if format < 3 {
		var plain strings.Builder
		if err := saves.Write(&plain, record); err != nil {
			t.Fatal(err)
		}
		return strings.Replace(plain.String(), `[ErrantFormat "3"]`, fmt.Sprintf(`[ErrantFormat "%d"]`, format), 1)
	}
	file := saves.NewStore(t.TempDir()).Create(record)
	defer file.Close()
	if err := file.Save(record); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(file.Path())
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// transcript runs a command line on a file's content, which is in game.pgn and on
// standard input, and returns the exit code and all that was printed.
func transcript(t *testing.T, content, line string) string {
	t.Helper()
	if err := os.WriteFile("game.pgn", []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	code := Run(t.Context(), strings.Fields(line), strings.NewReader(content), &out, &out)
	return fmt.Sprintf("exit %d\n%s", code, &out)
}

// In these games White knows the same, and so does an onlooker. White's last move is
// pending in the first.
const (
	runningGame = `[ErrantSeed "11"] [TimeControl "300"] 1. e4 Gc6 {to c6 [%clk 4:00]} 2. Gf3 Ga5 (2... Gb4 3. Ke3) 3. a4 Gc4 {[%pending Bb5]}`
	runningTwin = `[ErrantSeed "2222"] [TimeControl "300"] 1. e4 Gf6 2. Gf3 Gh5 3. a4 Gf4 4. Bb5`
)

func TestNoCommandTellsTwoRunningGamesApart(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	var lines []string
	for _, command := range []string{
		"replay FILE", "replay FILE --json", "replay FILE --pgn", "replay FILE --as white", "replay FILE --as white --pgn",
		"best FILE", "best FILE --as white", "review FILE", "review FILE --pgn", "puzzles --plain --file FILE", "post FILE", "post FILE --move e5",
	} {
		for _, rest := range []string{"game.pgn", "-", "game.pgn --variant chess", "game.pgn --letters inventor --encoding koi8-r"} {
			lines = append(lines, strings.Replace(command, "FILE", rest, 1))
		}
	}
	lines = append(lines, "openings knightmate game.pgn", "openings peaceful - --json")
	for format := 1; format <= 3; format++ {
		game, twin := runningSave(t, runningGame, format), runningSave(t, runningTwin, format)
		for _, line := range lines {
			if one, other := transcript(t, game, line), transcript(t, twin, line); one != other {
				t.Errorf("format %d, %s:\n%s\n%s", format, line, one, other)
			}
		}
	}
}

func TestNoCommandTellsTwoDamagedGamesApart(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	for name, damage := range map[string]func(string) string{
		"cut":          func(s string) string { return s[:len(s)-12] },
		"a lost move":  func(s string) string { return strings.Replace(s, "e4", "", 1) },
		"a wrong game": func(s string) string { return strings.Replace(s, "ghostrider", "knightmate", 1) },
	} {
		for format := 1; format <= 3; format++ {
			game, twin := damage(runningSave(t, runningGame, format)), damage(runningSave(t, runningTwin, format))
			for _, line := range []string{"replay -", "open game.pgn", "open - --variant chess", "resume game.pgn --plain", "resume - --plain --variant chess", "post game.pgn"} {
				one, other := transcript(t, game, line), transcript(t, twin, line)
				if one != other || !strings.HasPrefix(one, "exit 1") {
					t.Errorf("%s in format %d, %s:\n%s\n%s", name, format, line, one, other)
				}
			}
		}
	}
}

func TestASideMayAskForItsOwnSeat(t *testing.T) {
	t.Chdir(t.TempDir())
	save := runningSave(t, runningGame, 3)
	for line, want := range map[string]string{
		"replay - --json":              `"ghosts":{},`,
		"replay -":                     "bishop f1 to b5",
		"replay - --json --as black":   `"ghosts":{"black":["c4","g8"]}`,
		"replay - --json --as white":   `"ghosts":{"white":["b1","f3"]}`,
		"best -":                       "--as white or --as black",
		"best - --as white":            "it is not White's turn",
		"best - --as black --nodes 99": "exit 0\n",
	} {
		if got := transcript(t, save, line); !strings.Contains(got, want) {
			t.Errorf("%s: want %s in:\n%s", line, want, got)
		}
	}
}

func TestACopyOfARunningGameResumesByItself(t *testing.T) {
	t.Chdir(t.TempDir())
	const game = `[Black "Page"] [BlackLevel "1"] 1. Gf3 Gc6`
	for _, flags := range []string{"", "--variant chess", "--encoding utf-8"} {
		t.Setenv("ERRANT_HOME", t.TempDir())
		if err := os.WriteFile("copy.pgn", []byte(runningSave(t, game, 3)), 0o600); err != nil {
			t.Fatal(err)
		}
		runLine(t, "Gh4\nresign\nyes\n", strings.Fields("resume copy.pgn --plain "+flags)...)
		paths, _ := filepath.Glob(filepath.Join(saves.GamesDir(), "*.pgn"))
		if len(paths) != 1 {
			t.Fatalf("with %q the games are %v", flags, paths)
		}
		if content, _ := os.ReadFile(paths[0]); !strings.Contains(string(content), "1. Gf3 Gc6 2. Gh4") {
			t.Errorf("with %q the finished game is:\n%s", flags, content)
		}
	}
}
