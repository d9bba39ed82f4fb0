package saves

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"errant/rules"
)

// extracted is the movetext that pgn-extract makes of a text, with its variations,
// comments and glyphs. It checks every move, and complains of a bad one.
func extracted(t *testing.T, text string) string {
	t.Helper()
	command := exec.Command(installed(t, "pgn-extract", "/usr/games/pgn-extract"), "--quiet", "-s", "--notags")
	var complaints strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(text), &complaints
	out, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%v: %s\nin:\n%s", err, &complaints, text)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

// writeLoosely writes a line in coordinates with no move numbers, and shares
// nothing with the writer that is being tested.
func writeLoosely(text *strings.Builder, first *Node) {
	for n := first; ; n = n.Children()[0] {
		text.WriteString(n.Action().Coordinates() + " " + n.Note.Glyphs + " ")
		if n.Note.Comment != "" {
			text.WriteString("{" + n.Note.Comment + "}\n")
		}
		if siblings := n.Parent().Children(); siblings[0] == n {
			for _, variation := range siblings[1:] {
				text.WriteString("(")
				writeLoosely(text, variation)
				text.WriteString(")\n")
			}
		}
		if len(n.Children()) == 0 {
			return
		}
	}
}

func TestPGNExtractFindsTheSameVariations(t *testing.T) {
	const header = "[Event \"?\"]\n\n"
	inputs := []string{header + `{Before.} 1.e4 e5!? ({Sharper is} 1...c5 2.Nf3 (2.Nc3 Nc6 (2...e6 $14) 3.g3) (2.c3 {Alapin}) d6)
(1...e5 2.f4) 2.Nf3 Nc6 3.Bc4 $1 {Italian} (3.Bb5 a6 4.Ba4 (4.Bxc6 dxc6 5.O-O)) Bc5 1-0`}
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 3))
		tree := NewRecord(randomGame(t, random, rules.Chess.Start(), 60)).Tree()
		for _, n := range growRandomly(t, random, tree, 120)[1:] {
			n.Note = []Note{{Glyphs: "$2"}, {Comment: "a remark"}, {Comment: "both", Glyphs: "$1 $14"}, {}, {}, {}}[random.IntN(6)]
		}
		var text strings.Builder
		writeLoosely(&text, tree.Root().Children()[0])
		inputs = append(inputs, header+text.String()+tree.Record().Game.Outcome().Result.String())
	}
	for _, input := range inputs {
		want, got := extracted(t, input+"\n"), extracted(t, plainPGN(mustRead(t, input)))
		if got != want || strings.Count(got, "(") != strings.Count(input, "(") {
			t.Errorf(" got %s\nwant %s", got, want)
		}
	}
}
