package cli

import (
	"io"
	"strings"
	"testing"
)

func TestPerftDividesIntoItsTotal(t *testing.T) {
	const selfMate = "n6r/8/8/8/8/8/5k1N/7K w"
	for _, c := range []struct {
		args        []string
		line, total string
	}{
		{[]string{"Knightmate", "3"}, "e1f3: ", "6765"},
		{[]string{"peaceful", "2"}, "g1f3,e2e4: 60\n", "3600"},
		{[]string{"peaceful", "1", "--fen", selfMate}, "h2g4: 1\n", "3"},
		{[]string{"peaceful", "2", "--fen", selfMate}, "h2g4: 0\n", "0"},
	} {
		args := append([]string{"perft"}, c.args...)
		plain, divided := runLine(t, "", args...), runLine(t, "", append(args, "--divide")...)
		if plain != c.total+"\n" || !strings.HasSuffix(divided, "\n"+plain) || !strings.Contains(divided, c.line) {
			t.Errorf("%v: got %q and\n%s", c.args, plain, divided)
		}
	}
}

func TestExitCodes(t *testing.T) {
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"perft", "chess", "1", "--fen", "8/8/8/8/8/8/8/K7"}, exitBadInput, "Black has no king"},
		{[]string{"perft", "chess", "1", "--fen", ""}, exitBadInput, "empty"},
		{[]string{"perft", "ghostrider", "1"}, exitBadUsage, "no perft"},
		{[]string{"perft", "shogi", "1"}, exitBadUsage, "shogi"},
		{[]string{"perft", "chess", "deep"}, exitBadUsage, "deep"},
		{[]string{"perft", "chess"}, exitBadUsage, "errant perft --help"},
		{[]string{"perft", "--wide"}, exitBadUsage, "--wide"},
		{[]string{"dance"}, exitBadUsage, "dance"},
	} {
		var stderr strings.Builder
		if code := Run(t.Context(), c.args, strings.NewReader(""), io.Discard, &stderr); code != c.code || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("%v: exit %d, %q; want %d, naming %q", c.args, code, &stderr, c.code, c.want)
		}
	}
}
