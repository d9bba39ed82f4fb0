package uci

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"errant/ai/convert"
	"errant/rules"
	"errant/rules/board"
)

const (
	knightmate = "setoption name UCI_Variant value knightmate\n"
	peaceful   = "setoption name UCI_Variant value Peaceful\n"
)

func TestConversations(t *testing.T) {
	for name, c := range map[string]struct{ input, want string }{
		"greeting":                 {"uci\r\nisready\r\n", `(?s)id name errant.*var knightmate var peaceful\nuciok\nreadyok\n$`},
		"unknown option":           {"setoption name Move Overhead value 0\nisready", `^readyok\n$`},
		"bad option":               {"setoption name Hash value lots\ngo depth 1", `(?s)Hash is "lots".*bestmove \w{4}`},
		"threads":                  {"setoption name Threads value 2\nsetoption name Hash value 1\ngo depth 4", `info depth 4 score cp .*\nbestmove`},
		"a commoner is no knight":  {knightmate + "position startpos moves e2e4 e7e5 g1e2", `"g1e2" is not legal`},
		"commoner promotion":       {knightmate + "position fen 7k/P7/8/8/8/8/8/K7 w - - 0 1 moves a7a8m\ngo perft 1", "^h8\\w\\d: 1\nh8\\w\\d: 1\n\nNodes searched: 2\n$"},
		"inventor's letters":       {knightmate + "position fen n7/8/8/8/8/8/6N1/1Q6 w\ngo movetime 5000", `score mate 1 `},
		"castling":                 {knightmate + "position fen k7/p7/8/8/8/8/8/4K2R w K - 0 1 moves e1g1\ngo depth 1", `bestmove a[78]`},
		"peaceful turns":           {peaceful + "position startpos moves g1f3,e2e4\ngo depth 2", `bestmove [bg]8\w\w,\w{4}\n$`},
		"after a step":             {peaceful + "position startpos moves g1f3\ngo depth 2", `bestmove \w[12]\w\w\n$`},
		"mated":                    {"position fen R5k1/5ppp/8/8/8/8/8/4K3 b\ngo depth 3", `^info depth 0 score mate 0\nbestmove 0000\n$`},
		"no stale position":        {"position startpos moves e2e5\ngo depth 1", `(?s)"e2e5" is not legal.*bestmove 0000\n$`},
		"clocks":                   {"go wtime 100 btime 999999999 winc 0 movestogo 5", `bestmove \w{4}\n$`},
		"a flag that has fallen":   {"go wtime -20 btime 5", `bestmove \w{4}\n$`},
		"bad limit":                {"go depth deep", `(?s)depth is "deep".*bestmove 0000`},
		"end of input":             {"go infinite", `bestmove \w{4}\n$`},
		"unknown leading words":    {"joho \t isready", `^readyok\n$`},
		"no known word":            {"joho on", `unknown command "joho"`},
		"perft of whole turns":     {peaceful + "go perft 2\nquit", `(?s)\ng1f3,e2e4: \d+\n.*\n\nNodes searched: \d+\n$`},
		"searchmoves":              {"go depth 6 searchmoves h2h4 A2A3", `pv (h2h4|a2a3) .*\nbestmove (h2h4|a2a3)\n$`},
		"searchmoves, then limits": {"position fen 6k1/5ppp/8/8/8/8/8/R3K3 w -\ngo searchmoves a1a2 nodes 5000", `bestmove a1a2\n$`},
		"searchmoves of turns":     {peaceful + "go searchmoves g1h3,a2a3 depth 3", `bestmove g1h3,a2a3\n$`},
		"searchmoves of steps":     {peaceful + "go searchmoves b1a3 depth 3", `bestmove b1a3,\w{4}\n$`},
		"searchmoves after a step": {peaceful + "position startpos moves g1f3\ngo searchmoves h2h3 depth 3", `bestmove h2h3\n$`},
		"some searchmoves illegal": {"go depth 2 searchmoves e2e5 e2e3,e7e5 h2h3", `(?s)"e2e5" is not legal.*more than one turn.*bestmove h2h3\n$`},
		"all searchmoves illegal":  {"go depth 2 searchmoves e2e5", `searchmoves has no legal move\nbestmove 0000\n$`},
		"MultiPV":                  {"setoption name MultiPV value 3\ngo depth 4", `depth 4 multipv 1 .*\n.*depth 4 multipv 2 .*\n.*depth 4 multipv 3 .*\nbestmove`},
		"more lines than moves":    {"setoption name MultiPV value 9\ngo depth 3 searchmoves e2e4 d2d4", `multipv 2 .*\nbestmove`},
		"a move to ponder on":      {"setoption name Ponder value true\ngo depth 4", `bestmove \w{4} ponder \w{4}\n$`},
		"stray words":              {"stop\nponderhit\nisready", `^readyok\n$`},
		"searches in order":        {"go depth 7\nposition startpos moves e2e4\ngo depth 6", `(?s)depth 7 [^\n]*\nbestmove \w[12].*depth 6 [^\n]*\nbestmove \w[78]\w\w\n$`},
		"one search ends another":  {"go infinite\ngo ponder\ngo depth 2", `(?s)(bestmove.*){3}`},
		"quit":                     {"go movetime 9999999\nquit\nuci", `bestmove \w{4}\n$`},
	} {
		var out strings.Builder
		if err := Serve(t.Context(), strings.NewReader(c.input), &out); err != nil || !regexp.MustCompile(c.want).MatchString(out.String()) {
			t.Errorf("%s: got %v and\n%s", name, err, &out)
		}
	}
}

// converse returns a function that sends commands, and reads as far as a line
// that begins with a prefix. A best move before that line fails the test.
func converse(t *testing.T) func(commands, prefix string) string {
	in, commands := io.Pipe()
	answers, out := io.Pipe()
	go func() { out.CloseWithError(Serve(context.Background(), in, out)) }()
	hung := time.AfterFunc(time.Minute, func() { answers.Close() })
	t.Cleanup(func() {
		hung.Stop()
		commands.Close()
		answers.Close()
	})
	lines := bufio.NewScanner(answers)
	return func(command, prefix string) string {
		t.Helper()
		go fmt.Fprintln(commands, command)
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), prefix) {
				return lines.Text()
			} else if strings.HasPrefix(lines.Text(), "bestmove") {
				t.Fatalf("it answered before %q", prefix)
			}
		}
		t.Fatalf("it never said %q", prefix)
		return ""
	}
}

const deadPosition = "position fen 7k/8/8/8/8/8/8/KB6 w\n"

func TestInfiniteAnswersOnlyAfterStop(t *testing.T) {
	await := converse(t)
	await(deadPosition+"go infinite", "info depth 100")
	await("position startpos\nisready", "readyok")
	await("stop", "bestmove")
}

func TestPonderingAnswersOnlyAfterHitOrStop(t *testing.T) {
	await := converse(t)
	for _, end := range []string{"ponderhit", "stop"} {
		await(deadPosition+"go ponder wtime 1 btime 1", "info depth 100")
		await("isready", "readyok")
		await(end, "bestmove")
	}
	await("position startpos\ngo ponder depth 2 searchmoves a2a3", "info depth 5")
	await("ponderhit", "bestmove a2a3")
	await("go ponder infinite", "info depth 5")
	await("ponderhit\nisready", "readyok")
	await("stop", "bestmove")
}

func TestKeepsReadingWhileItThinks(t *testing.T) {
	await := converse(t)
	await("go movetime 9999999", "info depth 1")
	await("ucinewgame\nsetoption name Hash value 1\nposition startpos moves e2e4\ngo movetime 9999999\nisready", "readyok")
	if white, black := await("stop", "bestmove"), await("", "bestmove"); white[10] > '2' || black[10] < '7' {
		t.Errorf("the answers are %q and %q", white, black)
	}
}

func TestEachSideReadsItsOwnClock(t *testing.T) {
	args := strings.Fields("wtime 1000 btime 600000 winc 0 binc 0")
	white, _ := readLimits(args, board.White)
	black, _ := readLimits(args, board.Black)
	if white.Time <= 0 || white.Time >= time.Second || black.SoftTime <= 10*time.Second || black.Time >= 10*time.Minute {
		t.Errorf("White has %+v, and Black %+v", white, black)
	}
}

func FuzzCommands(f *testing.F) {
	for _, seed := range []string{"startpos moves g1f3,e2e4 b8c6", "fen 7k/8/8/8/8/8/8/KR6 w - - 0 1 moves b1b2", "wtime 5 movetime", "moves ,", "g1f3,e2e4"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		args := strings.Fields(text)
		if l, err := readLimits(args, board.White); err == nil && (l.Time < 0 || l.SoftTime < 0 || l.Nodes < 0 || l.Depth < 0) {
			t.Errorf("the limits are %+v", l)
		}
		for _, v := range variants() {
			if game, err := readPosition(v, args); (err == nil) == (len(game) == 0) {
				t.Errorf("%d positions, and the error %v", len(game), err)
			}
			start := board.Start(v.rules)
			if turn, err := readTurn(start, text); err == nil && convert.Plies(start, turn) == nil {
				t.Errorf("%q is read as %+v", text, turn)
			}
		}
	})
}

func TestEveryOpenVariantWithFixedRulesIsOffered(t *testing.T) {
	var out strings.Builder
	if err := Serve(t.Context(), strings.NewReader("uci\n"), &out); err != nil {
		t.Fatal(err)
	}
	for _, v := range rules.Variants() {
		_, err := convert.Movement(v)
		if offered := strings.Contains(out.String(), "var "+v.String()); offered != (err == nil) {
			t.Errorf("%s is offered: %t, in\n%s", v, offered, &out)
		}
	}
}
