package uci

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"errant/internal/game/board"
	"errant/internal/game/catalog"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

const (
	knightmate = "setoption name UCI_Variant value knightmate\n"
	peaceful   = "setoption name UCI_Variant value Peaceful\n"
)

func TestConversations(t *testing.T) {
	for name, c := range map[string]struct{ input, want string }{
		"greeting":                {"uci\r\nisready\r\n", `(?s)id name errant.*var knightmate var peaceful\nuciok\nreadyok\n$`},
		"unknown option":          {"setoption name Move Overhead value 0\nisready", `^readyok\n$`},
		"bad option":              {"setoption name Hash value lots\ngo depth 1", `(?s)Hash is "lots".*bestmove \w{4}`},
		"threads":                 {"setoption name Threads value 2\nsetoption name Hash value 1\ngo depth 4", `info depth 4 score cp .*\nbestmove`},
		"a commoner is no knight": {knightmate + "position startpos moves e2e4 e7e5 g1e2", `"g1e2" is not legal`},
		"commoner promotion":      {knightmate + "position fen 7k/P7/8/8/8/8/8/K7 w - - 0 1 moves a7a8m\ngo perft 1", "^Nodes searched: 2\n"},
		"inventor's letters":      {knightmate + "position fen n7/8/8/8/8/8/6N1/1Q6 w\ngo movetime 5000", `score mate 1 `},
		"castling":                {knightmate + "position fen k7/p7/8/8/8/8/8/4K2R w K - 0 1 moves e1g1\ngo depth 1", `bestmove a[78]`},
		"peaceful turns":          {peaceful + "position startpos moves g1f3,e2e4\ngo depth 2", `bestmove [bg]8\w\w,\w{4}\n$`},
		"after a step":            {peaceful + "position startpos moves g1f3\ngo depth 2", `bestmove \w[12]\w\w\n$`},
		"mated":                   {"position fen R5k1/5ppp/8/8/8/8/8/4K3 b\ngo depth 3", `^info depth 0 score mate 0\nbestmove 0000\n$`},
		"no stale position":       {"position startpos moves e2e5\ngo depth 1", `(?s)"e2e5" is not legal.*bestmove 0000\n$`},
		"clocks":                  {"go wtime 100 btime 999999999 winc 0 movestogo 5", `bestmove \w{4}\n$`},
		"a flag that has fallen":  {"go wtime -20 btime 5", `bestmove \w{4}\n$`},
		"bad limit":               {"go depth deep", `(?s)depth is "deep".*bestmove 0000`},
		"end of input":            {"go infinite", `bestmove \w{4}\n$`},
		"quit":                    {"go movetime 9999999\nquit\nuci", `bestmove \w{4}\n$`},
	} {
		var out strings.Builder
		if err := Serve(t.Context(), strings.NewReader(c.input), &out); err != nil || !regexp.MustCompile(c.want).MatchString(out.String()) {
			t.Errorf("%s: got %v and\n%s", name, err, &out)
		}
	}
}

func TestInfiniteAnswersOnlyAfterStop(t *testing.T) {
	in, commands := io.Pipe()
	answers, out := io.Pipe()
	go func() { out.CloseWithError(Serve(t.Context(), in, out)) }()
	defer commands.Close()
	lines := bufio.NewScanner(answers)
	await := func(command, prefix string) {
		t.Helper()
		go fmt.Fprintln(commands, command)
		for lines.Scan() && !strings.HasPrefix(lines.Text(), prefix) {
			if strings.HasPrefix(lines.Text(), "bestmove") {
				t.Fatalf("it answered before %q", prefix)
			}
		}
	}
	await("position fen 7k/8/8/8/8/8/8/KB6 w\ngo infinite", "info depth 100")
	await("isready", "readyok")
	await("stop", "bestmove")
	if !strings.HasPrefix(lines.Text(), "bestmove") {
		t.Error("it never answered")
	}
}

func TestEachSideReadsItsOwnClock(t *testing.T) {
	args := strings.Fields("wtime 1000 btime 600000 winc 0 binc 0")
	white, _ := readLimits(args, board.White)
	black, _ := readLimits(args, board.Black)
	if white.Clock.Remaining != time.Second || black.Clock.Remaining != 10*time.Minute {
		t.Errorf("White has %+v, and Black %+v", white, black)
	}
}

func FuzzCommands(f *testing.F) {
	for _, seed := range []string{"startpos moves g1f3,e2e4 b8c6", "fen 7k/8/8/8/8/8/8/KR6 w - - 0 1 moves b1b2", "wtime 5 movetime", "moves ,"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		args := strings.Fields(text)
		if l, err := readLimits(args, board.White); err == nil && (l.MoveTime < 0 || l.Clock.Remaining < 0 || l.Nodes < 0 || l.Depth < 0) {
			t.Errorf("the limits are %+v", l)
		}
		for _, v := range variants() {
			if game, err := readPosition(v, args); (err == nil) == (len(game) == 0) {
				t.Errorf("%d positions, and the error %v", len(game), err)
			}
		}
	})
}

func TestANewVariantIsOffered(t *testing.T) {
	gametest.Register(t, rules.Knightmate, catalog.Description{Name: "tourney", Title: "Tourney", Movement: board.Knightmate})
	var out strings.Builder
	err := Serve(t.Context(), strings.NewReader("uci\nsetoption name UCI_Variant value tourney\ngo perft 1"), &out)
	if err != nil || !strings.Contains(out.String(), "var tourney") || !strings.Contains(out.String(), "Nodes searched: 18") {
		t.Errorf("got %v and\n%s", err, &out)
	}
}
