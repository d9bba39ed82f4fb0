package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/saves"
)

func TestOpeningsCountsThePlayersOwnGames(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	list := func(input string, args ...string) (int, string) {
		var out strings.Builder
		code := Run(t.Context(), append([]string{"openings"}, args...), strings.NewReader(input), &out, &out)
		return code, out.String()
	}
	type row struct {
		Turn                    string
		Score, Games, Won, Lost int
	}
	rows := func(input string, args ...string) (rows []row) {
		_, out := list(input, append(args, "--json")...)
		for line := range strings.Lines(out) {
			rows = append(rows, row{})
			if err := json.Unmarshal([]byte(line), &rows[len(rows)-1]); err != nil {
				t.Fatalf("%v in %s", err, out)
			}
		}
		return rows
	}
	book := rows("", "knightmate")
	if len(book) < 2 || book[0].Score < book[1].Score || book[0].Games != 0 {
		t.Fatalf("the book begins %+v", book)
	}
	if replies := rows("1. "+book[0].Turn, "knightmate", "-"); len(replies) < 2 || replies[0].Score > replies[1].Score {
		t.Errorf("Black's best is not first in %+v", replies)
	}

	if err := os.MkdirAll(saves.GamesDir(), 0o700); err != nil {
		t.Fatal(err)
	}
	best, computer := " 1. "+book[0].Turn, `[WhiteLevel "3"]`
	for i, game := range []string{best + " 1-0", best + " *", computer + best + " 1-0", " 1. h4 h5 2. Rh2 Rh7 3. Rh1 Rh8 1/2-1/2", " 1. e9"} {
		if err := os.WriteFile(filepath.Join(saves.GamesDir(), fmt.Sprint(i, ".pgn")), []byte(`[Variant "knightmate"]`+game), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := rows("", "knightmate")[0], (row{book[0].Turn, book[0].Score, 3, 1, 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if _, out := list("", "knightmate"); !strings.Contains(strings.Join(strings.Fields(out), " "), "1 (+0 =1 -0)") {
		t.Errorf("the drawn game is not in:\n%s", out)
	}
	if code, out := list("1. e4 Gc6", "ghostrider", "-"); code != exitBadInput || !strings.Contains(out, "no opening book") {
		t.Errorf("exit %d: %s", code, out)
	}
}
