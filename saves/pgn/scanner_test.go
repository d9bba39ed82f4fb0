package pgn

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"errant/rules"
)

func scanAll(r io.Reader) []*Game {
	var games []*Game
	scanner := NewScanner(r)
	for game, ok := scanner.Next(); ok; game, ok = scanner.Next() {
		games = append(games, game)
	}
	return games
}

func scanOne(t *testing.T, text string) *Game {
	t.Helper()
	games := scanAll(strings.NewReader(text))
	if len(games) != 1 {
		t.Fatalf("%d games in %q", len(games), text)
	}
	return games[0]
}

// outline gives the steps of each game in a text, with a bar between games.
func outline(text string) string {
	var games []string
	for _, game := range scanAll(strings.NewReader(text)) {
		var words []string
		for _, step := range game.Steps {
			switch step.Kind {
			case Move:
				words = append(words, step.Text)
			case Unreadable:
				words = append(words, fmt.Sprintf("fault(%d:%s)", step.Line, step.Written))
			default:
				words = append(words, step.Written)
			}
		}
		games = append(games, strings.Join(words, " "))
	}
	return strings.Join(games, " | ")
}

func TestScannerSplitsGamesIntoSteps(t *testing.T) {
	for text, want := range map[string]string{
		"1.e4 1…e5 2) ♘f3!? N×c6+ 0–0–0 e8(Q) E2-E4": "e4 e5 Nf3 Nxc6 O-O-O e8=Q e2-e4",
		"1. Sf3 e9":               "Sf3 e9",
		"1. Q x d6 ♗ c4 2. 0 - 0": "Qxd6 Bc4 O-O",
		"1. {[%reveal b1] [%try Kd2]} e4 {[%event]}":              "[%reveal b1] [%try Kd2] e4 [%event]",
		"1. e4 {d4} (d4) [d4] ; d4\ne5":                           "e4 e5",
		"A title with 1. e4\n\n1. d4 d5":                          "d4 d5",
		"1. e4 * 1. d4 1-0\n[Event \"x\"]\n1. c4 c5 2. a3\n1. b3": "e4 | d4 | c4 c5 a3 | b3",
		"1. e4\nwhat e5 *\n1. d4 *":                               "e4 fault(2:what) | d4",
		"1. e4 {open\n\n[Event \"x\"]\n1. d4 *":                   "e4 fault(1:{open) | d4",
		"1. e4 ) e5":                                              "e4 fault(1:))",
		"1. e4 $256":                                              "e4 fault(1:$256)",
		" \n{no game}":                                            "",
	} {
		if got := outline(text); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestScannerKeepsWhatIsSaidAroundTheMoves(t *testing.T) {
	got := scanOne(t, "\n[White “Ada”]\nA title\n{first} 12. Nf3, e4!? {good [%clk 4:58]}\nNc6 - d4 {Black resigns} 1-0")
	want := &Game{
		Line: 2, LastLine: 5, EndsText: true, Numbered: true, FirstNumber: 12,
		Tags:  []Tag{{Name: "White", Value: "Ada", Line: 2}},
		Title: []string{"A title"},
		Intro: Annotation{Comments: []Comment{{Text: "first", Line: 4}}},
		Steps: []Step{
			{Line: 4, Written: "Nf3", Text: "Nf3", Numbered: true, Number: 12},
			{Line: 4, Written: "e4!?", Text: "e4", Separator: ", ", Annotation: Annotation{
				Comments: []Comment{{Text: "good ", Line: 4}}, Glyphs: []uint8{5}, Clocks: []time.Duration{298 * time.Second},
			}},
			{Line: 5, Written: "Nc6", Text: "Nc6", Separator: " "},
			{Line: 5, Written: "d4", Text: "d4", Separator: Dash, Annotation: Annotation{Comments: []Comment{{Text: "Black resigns", Line: 5}}}},
		},
		Ending: Ending{Line: 5, Written: "1-0", Marked: true, Result: rules.WhiteWins, Reason: rules.Resignation},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf(" got %+v\nwant %+v", got, want)
	}
}

func TestParseResult(t *testing.T) {
	for written, want := range map[string]rules.Outcome{
		"1:0":                {Result: rules.WhiteWins},
		"(½–½)":              {Result: rules.Draw},
		"White lost on time": {Result: rules.BlackWins, Reason: rules.Time},
		"draw agreed":        {Result: rules.Draw, Reason: rules.Agreement},
		"draw offered":       {},
		"1-0 or so":          {},
	} {
		if got, ok := ParseResult(written); ok != want.Over() || got.Result != want.Result || got.Reason != want.Reason {
			t.Errorf("%q gave %+v, %t", written, got, ok)
		}
	}
}

func TestClocks(t *testing.T) {
	for written, want := range map[string]string{"1:04:58": "1:04:58", "4:58": "0:04:58", "9.30": "0:00:09.3", "-1": "", "1:2:3:4": "", "1e9": ""} {
		if clock, ok := ParseClock(written); ok != (want != "") || ok && FormatClock(clock) != want {
			t.Errorf("%q gave %v, %t", written, clock, ok)
		}
	}
}

func TestAFailedReadIsNotTakenForTheEnd(t *testing.T) {
	broken := errors.New("the disk failed")
	scanner := NewScanner(io.MultiReader(strings.NewReader("1. e4 e5"), iotest.ErrReader(broken)))
	if _, ok := scanner.Next(); ok || !errors.Is(scanner.Err(), broken) {
		t.Errorf("got a game: %t, and %v", ok, scanner.Err())
	}
}

// FuzzScanner checks that the games do not depend on how the text arrives, and
// that nothing follows a fault.
func FuzzScanner(f *testing.F) {
	f.Add("[Event \"x\"]\nTitle: 1. e2 - e4, e5; 2) ♘f3!? (a ; b\n{c}) $3 {[%try e4]} ½-½ (time)\n\n* e4 }")
	f.Add("8/8/8/8/8/8/8/8 w\n1. e4 {open\n\n1. d4 Resigns")
	f.Fuzz(func(t *testing.T, text string) {
		games := scanAll(strings.NewReader(text))
		if trickled := scanAll(iotest.OneByteReader(strings.NewReader(text))); !reflect.DeepEqual(games, trickled) {
			t.Errorf("read whole: %+v\nbyte by byte: %+v", games, trickled)
		}
		for _, game := range games {
			for i, step := range game.Steps {
				if step.Kind == Unreadable && (step.Err == nil || i != len(game.Steps)-1) {
					t.Errorf("step %d of %d is %+v", i, len(game.Steps), step)
				}
			}
		}
	})
}
