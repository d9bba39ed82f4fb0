package cli

import (
	"strings"
	"testing"
)

func TestNoErrorEchoesAnEscapeCode(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	const code = "\x1b]0;title\a\u009b2J"
	for _, line := range []string{
		"--X", "-X", "X", "help X", "completion X", "replay X", "replay - --X", "replay - --json=X", "replay - --as X", "replay - --encoding X",
		"replay - --letters X", "play X", "play chess --level X", "play chess --clock X", "play chess --fen X", "play chess --opponent X",
		"best - --movetime X", "perft chess X", "rules X", "stats X", "solve X", "open X", "resume X --plain", "post X", "post --game X",
		"post --move X", "puzzles --file X", "puzzles export X", "openings knightmate X", "man X",
	} {
		args := strings.Fields(line)
		for i := range args {
			args[i] = strings.Replace(args[i], "X", code, 1)
		}
		var out strings.Builder
		Run(t.Context(), args, strings.NewReader(""), &out, &out)
		if out.Len() == 0 || strings.ContainsAny(out.String(), "\x1b\a\u009b") {
			t.Errorf("%s printed %q", line, &out)
		}
	}
}
