package saves

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"errant/rules"
	"errant/saves/pgn"
)

// warningsOf returns the warnings of each game in a text, with a bar between games.
func warningsOf(t *testing.T, text string, options ReadOptions) string {
	t.Helper()
	var games []string
	for record, err := range Read(strings.NewReader(text), options) {
		if err != nil {
			t.Fatalf("%v\nin: %s", err, text)
		}
		games = append(games, strings.Join(record.Reading.Warnings, "; "))
	}
	return strings.Join(games, "|")
}

func TestWhateverIsDroppedOrAssumedGetsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"0. e4 e5 1. d4":                                   `line 1: "e4" is numbered 0, but is read as move 1`,
		"1. e4 e5\n3. Nf3":                                 `line 2: "Nf3" is numbered 3, but is read as move 2`,
		"x e4 e5 1. d3 d6 2. g3":                           `"x e4 e5" is read as a title`,
		"1. e4 e5 2. d4\n1. d4":                            "line 2: the moves begin again at 1",
		"1. e4 e5 2. d4\n\nGame two\n1. d4":                "line 3: the moves begin again at 1",
		"1. e4 *\n\nThanks for reading":                    "line 3: the text below the last game is dropped",
		"1. e4 *\n\n{a last word}":                         "line 3: the text below the last game is dropped",
		"1. e4\n\nWhat should I play now?":                 "line 3: the text below the moves is kept as a comment",
		"1. d4 N f6":                                       `the N before "f6" is read as the mark of a novelty`,
		"[A \"1\"]\n[B \"2\"]\n[B \"3\"]\n*":               `line 3: the tag "B" is given twice, so its second value, "3", is dropped`,
		"[A \"1\"]\n\n[A \"2\"]\n*":                        "line 3: the second A tag is read as the start of another game",
		"[White \"a\u202eb\"] *":                           `characters that cannot be shown are dropped from the tag "White"`,
		"e4 {a\x07}":                                       "characters that cannot be shown are dropped from a comment",
		"e4 {a {b} c}":                                     "braces inside a comment become parentheses",
		"e4 {[%clk soon]}":                                 "a [%clk] command is not understood",
		"e4 {[%clk 1:00] [%clk 2:00]}":                     "a second clock for one move is dropped",
		"{[%clk 1:00]} e4":                                 "a clock before the first move is dropped",
		`[ErrantClocks "1:00 1:00"] e4`:                    "the ErrantClocks tag is dropped",
		`[SetUp "1"] e4`:                                   "the SetUp tag has no FEN tag",
		"7k/8/8/8/8/8/8/RK6":                               "White is taken to move",
		"7k/8/8/8/8/8/8/R3K3 w":                            "castling is allowed where the pieces stand at home",
		"1. b3 b6 2. Mb2":                                  "the game is read as Knightmate",
		`[Variant "knightmate"] b3 b6 Kb2`:                 "K is read as the commoner",
		"f3 e5 g4 Qh4 1-0":                                 "the result 1-0 is overruled by the board: Black wins by checkmate",
		"f3 e5 g4 Qh4 *":                                   "the moves end with *, but the game is over",
		`[Result "1-0"] f3 e5 g4 Qh4 0-1`:                  "the file gives two results",
		`[Result "1-0"] e4 *`:                              "the Result tag says 1-0, which is taken",
		`[Result "*"] e4 1-0`:                              `the moves end with "1-0", which is taken`,
		`[Result "+/-"] e4`:                                `the Result tag "+/-" names no result`,
		"e4 Resigns":                                       `"Resigns" names no side, so Black, who is to move, loses`,
		"e4 White resigns 1-0":                             `the result "1-0" overrules the words "White resigns"`,
		"e4 0-1 White wins":                                `the result "0-1" overrules the words "White wins"`,
		`[Termination "resigned"] e4 1/2-1/2`:              `the reason "resignation" does not fit`,
		"(1. d4) 1. e4":                                    "stands before the first move",
		"1. e4\n(1. d5)":                                   `line 2: a variation is kept as a comment, because of "d5"`,
		"1. e4 (1. d4\nd5 (1... e5\n2. --))":               `line 3: a variation is kept as a comment from "--" on: this is a null move`,
		"1. e4 (7. d4)":                                    "its move number is another turn's",
		"1. e4 (d4 is safer)":                              `the remark that begins with "d4" is kept as a comment`,
		"[White \"Jos\xe9\"] *":                            "--encoding",
		"White: " + strings.Repeat("long ", 9) + "\n1. e4": "White's name is cut to 40 characters",
	} {
		if got := warningsOf(t, text, ReadOptions{}); !strings.Contains(got, want) {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
	got := warningsOf(t, `[Variant "knightmate"] e4`, ReadOptions{Variant: new(rules.Chess)})
	if !strings.Contains(got, `the Variant tag "knightmate" is overruled`) {
		t.Errorf("with a variant, got %q", got)
	}
}

func TestACleanRecordGetsNoWarning(t *testing.T) {
	for _, text := range []string{
		"Sample game\n1. e4 {good} e5 (1... c5 2. Nf3) (a remark) 2. Nf3 1-0",
		"[Event \"a\"]\n[Event \"a\"]\n[Site \"?\"]\n[Site \"b\"]\n[Result \"0-1\"]\n\n1. e4 {[%clk 1:00] [%eval 0.3]} 0-1\n\n---\n",
		"[FEN \"7k/8/8/8/8/8/8/RK6 b - - 0 30\"]\n30... Kg8 31. Ra2",
		"f3 e5 g4 Qh4#",
	} {
		if got := warningsOf(t, text, ReadOptions{}); got != "" {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestWarningsAreLimited(t *testing.T) {
	warnings := mustRead(t, "e4 {Jos\xe9} "+strings.Repeat("(e5) ", 100)).Reading.Warnings
	if len(warnings) != pgn.MaxWarnings+1 || warnings[0] != latin1Warning || !strings.HasPrefix(warnings[pgn.MaxWarnings], "more was") {
		t.Errorf("got %q", warnings)
	}
}

func TestLatin1IsNotedForTheGameThatHasIt(t *testing.T) {
	const plain, latin1 = "[White \"José\"]\r\n\r\n1. e4 *\r\n\r\n", "[White \"a\"]\r\n\r\n1. e4 * {Jos\xe9}\r\n"
	if got, want := warningsOf(t, plain+latin1+plain, ReadOptions{}), "|"+latin1Warning+"|"; got != want {
		t.Errorf("got %q", got)
	}
	russian := contentOf(t, filepath.Join("testdata", "windows-1251.pgn"))
	if got := warningsOf(t, russian, ReadOptions{}); !strings.Contains(got, "--encoding") {
		t.Errorf("with no encoding, got %q", got)
	}
	if got := warningsOf(t, russian, ReadOptions{Encoding: "windows-1251"}); got != "" {
		t.Errorf("with its encoding, got %q", got)
	}
	if got := brief("1. e4 e5 2. \xcaf3", ReadOptions{}); !strings.Contains(got[0], "--encoding") {
		t.Errorf("the refusal is %q", got)
	}
}

func TestZeroBytesAreRefusedWithTheFix(t *testing.T) {
	const utf16 = "1\x00.\x00 \x00e\x004\x00"
	for _, text := range []string{utf16, "\x00" + utf16, "\xff\xfe\x00\x001\x00\x00\x00.\x00\x00\x00", "1. e4 e5 \x00\x00\x00\x00 3. d4"} {
		if _, err := First(Read(strings.NewReader(text), ReadOptions{})); !errors.Is(err, errZeroBytes) {
			t.Errorf("%q gave %v", text, err)
		}
	}
	if got := brief(utf16, ReadOptions{Encoding: "utf-16le"}); got[0] != "chess: e4" {
		t.Errorf("with the encoding, got %q", got)
	}
	wantGames(t, "chess: e4", "1. e4 *\n\x00\x00\x00\n")
}

func TestMovesMayBeNumberedFromZero(t *testing.T) {
	wantGames(t, "chess: e4 e5 d3 d6 g3", "0. e4 e5 1. d3 d6 2. g3", "0.e4 0...e5 1.d3 d6 2.g3", "0) e4 e5\n\n1) d3 d6\n2) g3",
		"Title\n0. e4 e5\n1. d3 d6\n2. g3", "Game 0. e4 e5 1. d3 d6 2. g3", "0.35 at depth 9\n1. e4 e5 2. d3 d6 3. g3")
	wantMovetext(t, mustRead(t, "0. e4 e5 (0... c5 1. d3) 1. d3 (1. d4)"), "1. e4 e5 (1... c5 2. d3) 2. d3 (2. d4) *")
}

func TestARepeatedTagDoesNotSplitAGame(t *testing.T) {
	const variant, event, other = "[Variant \"knightmate\"]\n", "[Event \"a\"]\n", "[Event \"b\"]\n"
	for _, header := range []string{
		variant + variant, variant + event + other, event + variant + other, variant + event + "\n" + other,
		variant + event + variant, "[Variant \"?\"]\n" + variant,
	} {
		wantGames(t, "knightmate: e4", header+"\n1. e4 *")
	}
	const one, two = "[FEN \"7k/8/8/8/8/8/8/RK6 w\"]\n", "[FEN \"7k/8/8/8/8/8/8/RK6 b\"]\n"
	wantGames(t, "knightmate:\nknightmate:", event+variant+one+other+variant+two, variant+one+"\n"+variant+two)
	wantGames(t, "chess:\nchess:", one+two)
	for _, header := range []string{variant + "[Variant \"peaceful\"]", `[Result "1-0"] [Result "0-1"]`} {
		if got := brief(header+"\n1. e4", ReadOptions{}); len(got) != 1 || !strings.Contains(got[0], "delete the wrong one") {
			t.Errorf("%s gave %q", header, got)
		}
	}
}

func TestTheLegalPartOfAVariationIsKept(t *testing.T) {
	for text, want := range map[string]string{
		contentOf(t, filepath.Join("testdata", "null-in-variation.pgn")): "1. e4 e5 2. Nf3 (2. Bc4 {The bishop first} 2... Nf6 (2... Bc5 3. c3) 3. d3 c6 4. Nf3 {-- 5. Nxe5}) 2... Nc6 *",
		"1. e4 (1. d4 d5 2. d5 {bad} e6)":                                "1. e4 (1. d4 d5 {2. d5 (bad) e6}) *",
		"1. e4 (1. d4 {solid} d5 with a quiet game)":                     "1. e4 (1. d4 {solid} 1... d5 {with a quiet game}) *",
		"1. e4 (d4 Z0 c4)":                       "1. e4 (1. d4 {Z0 c4}) *",
		"1. e4 (1. d4 [Event \"x\"])":            "1. e4 (1. d4 {[Event \"x\"]}) *",
		"1. Nf3,e4 (1. Nc3,d4 Nc6,-- 2. Nb1,e4)": "1. Nf3,e4 (1. Nc3,d4 {Nc6,-- 2. Nb1,e4}) *",
		"1. Gf3 (1. Gc3 e5 2. {[%try e4]} d4)":   "1. Gf3 (1. Gc3 e5 {2. ([try e4]) d4}) *",
	} {
		wantMovetext(t, mustRead(t, text), want)
	}
}
