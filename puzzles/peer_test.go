package puzzles

import (
	"bufio"
	"flag"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"errant/rules"
)

var peer = flag.String("peer", "", "the `path` of Fairy-Stockfish, to check Knightmate's mates against")

func TestFairyStockfishAgreesOnMateLengths(t *testing.T) {
	if *peer == "" {
		t.Skip("give the engine's path with -peer")
	}
	engine := exec.CommandContext(t.Context(), *peer)
	input, err := engine.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	output, err := engine.StdoutPipe()
	if err == nil {
		err = engine.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Wait() }) // It has been killed with the context.
	fmt.Fprintln(input, "uci\nsetoption name UCI_Variant value knightmate")

	lines, score := bufio.NewScanner(output), regexp.MustCompile(`score (\w+ -?\d+)`)
	ask := func(fen string, lineCount int, limits string) (verdict string) {
		fmt.Fprintf(input, "ucinewgame\nsetoption name MultiPV value %d\nposition fen %s\ngo %s\n", lineCount, fen, limits)
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "bestmove") {
			if found := score.FindStringSubmatch(lines.Text()); found != nil && strings.Contains(lines.Text(), " multipv 1 ") {
				verdict = found[1]
			}
		}
		return verdict
	}
	agreed, retried := 0, 0
	for _, p := range All(rules.Knightmate) {
		if p.Goal != Mate {
			continue
		}
		// The search goes far past the mate, so that it can find a shorter one.
		fen, want := taskOf(t, p, p.Turns).View().FEN(), fmt.Sprint("mate ", p.Turns)
		verdict := ask(fen, 1, fmt.Sprint("depth ", 8+4*p.Turns))
		if verdict != want {
			// Once it has a mate the engine prunes quiet keys, unless it must score every move.
			retried++
			verdict = ask(fen, 250, want+" nodes 10000000")
		}
		if verdict != want {
			t.Errorf("%s is %s, but the engine says %q", p.ID, want, verdict)
			continue
		}
		agreed++
	}
	t.Logf("the engine agrees on %d mates, %d of them only when it scores every move", agreed, retried)
}
