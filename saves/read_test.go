package saves

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"errant/rules"
)

// brief gives each game of a text as "variant: actions, outcome", or its error.
func brief(text string, options ReadOptions) []string {
	var games []string
	for record, err := range Read(strings.NewReader(text), options) {
		if err != nil {
			games = append(games, "refused: "+err.Error())
			continue
		}
		words := []string{record.Game.Variant().String() + ":"}
		for i := range record.Game.Len() {
			words = append(words, record.Game.Entry(i).Text)
		}
		if outcome := record.Game.Outcome(); outcome.Over() {
			words = append(words, outcome.Result.String(), outcome.Reason.String())
		}
		games = append(games, strings.TrimSpace(strings.Join(words, " ")))
	}
	return games
}

func mustRead(t testing.TB, text string) *Record {
	t.Helper()
	var records []*Record
	for record, err := range Read(strings.NewReader(text), ReadOptions{}) {
		if err != nil {
			t.Fatalf("%v\nin: %s", err, text)
		}
		records = append(records, record)
	}
	if len(records) != 1 {
		t.Fatalf("%d games in: %s", len(records), text)
	}
	return records[0]
}

// wantGames checks texts that should all give the same games, one to a line of want.
func wantGames(t *testing.T, want string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got := strings.Join(brief(text, ReadOptions{}), "\n"); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

const italian = "chess: e4 e5 Nf3 Nc6 Bc4 Bc5 O-O"

func TestMoveNumbersAndLayouts(t *testing.T) {
	wantGames(t, italian,
		"e4 e5 Nf3 Nc6 Bc4 Bc5 O-O",
		"1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0",
		"1 e4 e5 2 Nf3 Nc6 3 Bc4 Bc5 4 0-0",
		"1) e4 e5 2) Nf3 Nc6 3) Bc4 Bc5 4) O-O",
		"(1) e4 e5 (2) Nf3 Nc6 (3) Bc4 Bc5 (4) O-O",
		"1: e4 e5 2: Nf3 Nc6 3: Bc4 Bc5 4: O-O",
		"1 - e4 e5\n2 - Nf3 Nc6\n3 - Bc4 Bc5\n4 - O-O",
		"1-e4 e5 2-Nf3 Nc6 3-Bc4 Bc5 4-0-0",
		"1e4 e5 2Nf3 Nc6 3Bc4 Bc5 4O-O",
		"01. e4 e5 02. Nf3 Nc6 03. Bc4 Bc5 04. O-O",
		"#1 e4 e5 #2 Nf3 Nc6 #3 Bc4 Bc5 #4 O-O",
		"1. e4 1... e5 2. Nf3 2. ... Nc6 3. Bc4 3…Bc5 4 . O-O.",
		"1. e4\n\n1. ... e5\n\n2. Nf3\n2. . . Nc6 3. Bc4 ...Bc5 4. O-O",
		"1. e4 2. e5 3. Nf3 4. Nc6 5. Bc4 6. Bc5 7. O-O",
		"1. e4 e5\n1. Nf3 Nc6\n1. Bc4 Bc5\n1. O-O",
		"1\ne4\ne5\n2\nNf3\nNc6\n3\nBc4\nBc5\n4\nO-O",
		"* e4 e5\n* Nf3 Nc6\n* Bc4 Bc5\n* O-O",
		"• e4 e5\n• Nf3 Nc6\n– Bc4 Bc5\n- O-O",
		"1. e4, e5; 2. Nf3, Nc6; 3. Bc4, Bc5; 4. O-O",
		"1. e4 - e5\n2. Nf3 - Nc6\n3. Bc4 - Bc5\n4. O-O",
		"1. e4 e5, 2. Nf3 Nc6, 3. Bc4 Bc5, 4. O-O",
		"| # | White | Black |\n|---|---|---|\n| 1 | e4 | e5 |\n| 2 | Nf3 | Nc6 |\n| 3 | Bc4 | Bc5 |\n| 4 | O-O | |",
		"No,White,Black\n1,e4,e5\n2,Nf3,Nc6\n3,Bc4,Bc5\n4,O-O,",
		"No;White;Black\n1;e4;e5\n2;Nf3;Nc6\n3;Bc4;Bc5\n4;O-O;",
		"1.\te4\te5\r2.\tNf3\tNc6\r3.\tBc4\tBc5\r4.\tO-O\r\x1a",
		"1.\u00a0e4\u2009e5\u202f2.\u200bNf3\u3000N\u00adc6\u20283. Bc4 Bc5 4. O\u2011O",
		"> 1. e4 e5 2. Nf3\n> Nc6 3. Bc4 Bc5 4. O-O",
		"[pgn]1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O[/pgn]",
		"```pgn\n**1. e4** e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O\n```",
		"“1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O”",
	)
}

func TestMoveSpellings(t *testing.T) {
	wantGames(t, italian,
		"e4 e5 nf3 nc6 bc4 bc5 o-o",
		"E4 E5 NF3 NC6 BC4 BC5 OO",
		"♙e4 ♟︎e5 ♘f3 ♞c6 ♗c4 ♝c5 0–0",
		"e2-e4 e7–e5 Ng1-f3 Nb8—c6 Bf1-c4 Bf8-c5 Ke1-g1",
		"1. e2 - e4 e7 – e5 2. Ng1 - f3 Nb8-c6 3. ♗ c4 B c5 4. 0 - 0",
		"e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1",
		"E2-E4 E7-E5 G1-F3 B8-C6 F1-C4 F8-C5 E1-G1",
		"Pe4 e5+ Nf3!! Nc6?! Bc4+- Bc5 ± Kg1#",
		"e4$1 e5 ! Nf3 (!) Nc6 += Bc4N Bc5 ch O-O=",
	)
	wantGames(t, "chess: e4 a6 e5 d5 exd6 Qxd6",
		"e4 a6 e5 d5 exd6 e.p. Qxd6", "e4 a6 e5 d5 exd6e.p.! Q×d6", "e4 a6 e5 d5 e:d6 ep Qd6:", "e4 a6 e5 d5 ed6 (e.p.) Q x d6",
		"e4 a6 e5 d5 exd6\ne. p. Qxd6", "e4 a6 e5 d5 e5xd6 E.P. Qxd6")
	for _, promotion := range []string{"e8=Q", "e8Q", "e8(Q)+", "e8 (Q)", "e8/Q", "e8 = Q", "e7e8q", "e8♕", "e7-e8=q", "e8(♛)"} {
		wantGames(t, "chess: e8=Q+ Kb7", "[FEN \"k7/4P3/8/8/8/8/8/K7 w\"]\n1. "+promotion+" Kb7")
	}
	wantGames(t, "chess: Nf3 Nf6 Ng1", "1. Nf3 Nf6 2. Ng1 (b)")
	const bothTake = "[FEN \"k7/8/8/8/2p5/1P6/8/K4B2 w\"]\n"
	wantGames(t, "chess: bxc4", bothTake+"bxc4")
	wantGames(t, "chess: Bxc4", bothTake+"Bxc4", "[FEN \"k7/7p/8/8/2p5/8/8/K4B2 w\"]\nbxc4")
}

func TestTwoPartTurns(t *testing.T) {
	wantGames(t, "peaceful: Nf3,e4 Nc6,e5",
		"1. Nf3,e4 Nc6,e5", "1. Nf3, e4 Nc6 , e5", "1. Nf3,\ne4 Nc6!, {why} e5", "g1f3,e2e4 b8c6,e7e5", "Ng1 - f3, e2 - e4 Nb8-c6, e7-e5", "1. Nf3, e4, Nc6, e5", "Ｎｆ３，ｅ４ Nc6,e5",
		"[Variant \"peaceful\"]\n1. Nf3 e4 Nc6 e5")
	wantGames(t, "peaceful-event: e4 event Nc6,e5",
		"1. e4 Nc6,e5", "1. e4 {[%event]} Nc6,e5", "[Variant \"peaceful-event\"]\n1. e4 Nc6, e5")
	wantGames(t, "ghostrider: Gf3,G@f3 e5", "1. Gf3,G@f3 e5", "1. Nf3, N@f3 e5", "1. gf3 g@f3, e5")
}

func TestChoiceOfVariant(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4 Gc6":                          "ghostrider: e4 Gc6",
		"1. e4 gc6":                          "ghostrider: e4 Gc6",
		"1. G4 D5 2. G1F3":                   "chess: g4 d5 Nf3",
		"1. Nf3 {[%reveal b8]} e5":           "ghostrider: Gf3 reveal b8 e5",
		"1. b3 b6 2. Mb2":                    "knightmate: b3 b6 Mb2",
		"1. b3 b6 2. mb2":                    "knightmate: b3 b6 Mb2",
		"1. Nf3 Nf6":                         "chess: Nf3 Nf6",
		"1. Nf3 Nf6 2. b3 b6 3. Kb2":         "knightmate: Kf3 Kf6 b3 b6 Mb2",
		"1. ♘d3 b6 2. b3 ♚b7":                "knightmate: Kd3 b6 b3 Mb7",
		"1. Kd3 Kd6":                         "knightmate: Kd3 Kd6",
		"1. b3 b6 2. Kb2":                    "knightmate: b3 b6 Mb2",
		"1. e4 {Gf3 and Mb2, Nf3,e4} e5":     "chess: e4 e5",
		"[Variant \"Standard\"] 1. e4":       "chess: e4",
		"[Variant \"knightmate\"] g4 d5 Kg2": "knightmate: g4 d5 Kg2",
		"7k/8/8/8/8/8/M7/K7 b":               "knightmate:",
		"FEN: 7k/8/8/8/8/8/GR6/K7 w - - 0 1": "ghostrider:",
	} {
		wantGames(t, want, text)
	}
	options := ReadOptions{Variant: new(rules.Knightmate), Letters: new(rules.InventorLetters)}
	if got, want := brief("[Variant \"Crazyhouse\"] g4 d5 Kg2", options), "knightmate: g4 d5 Mg2"; got[0] != want {
		t.Errorf("with options: got %s, want %s", got, want)
	}
}

func TestTitles(t *testing.T) {
	for _, title := range []string{
		"Sample game\nNOST 1992\n", "1992\n", "1st prize, 25.12.1992\n\n", "# Game 1\n---\n", "B2 group, board 3\n",
		"Kustrin (USA) - Keller :-( ; 1-0\n", "(1) Kustrin - Keller [C50]\n", "3. Offene Meisterschaft\n", "Kustrin - Keller\n1-0\n",
		"1. Kustrin - Keller, NOST\n", "My first game with 1. e4\n", "e4 openings explained\n", "Kustrin - Keller, NOST 1992: ",
		"Moves: ", "% escaped\n; remark\n", "[Event \"x\"]\nA title below the tags\n", "White wins\n", "See https://example.org/a/b/c/d/e/f\n",
	} {
		wantGames(t, italian, title+"1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O")
	}
	record := mustRead(t, "Sample game\nWhite: Aldo Kustrin. Black: Michael Keller\n- g4 d5")
	if want := [2]Player{{Name: "Aldo Kustrin"}, {Name: "Michael Keller"}}; record.Players != want || !strings.HasPrefix(record.Intro, "Sample game") {
		t.Errorf("got players %v and introduction %q", record.Players, record.Intro)
	}
}

func TestTags(t *testing.T) {
	for written, want := range map[string]string{
		`[White "José"]`: "José", `[White “José”]`: "José", `[ white  „José“ ]`: "José", `[White 'José']`: "José",
		`[White José]`: "José", `[White"José"]`: "José", `[White: "José"]`: "José", "[White \"José\nRaúl\"]": "José Raúl",
		`[White "a \"b\" \\"]`: `a "b" \`, `[White "a "b" c"]`: `a "b" c`, `[White "C:\"]`: `C:\`, `[White "a]b"][Black "c"]`: "a]b",
		`[White "O’Neil ['x'] y"]`: "O’Neil ['x'] y", "[White \"\x1b[31mred\x1b[2J\"]": "red[2J", `[White "?"]`: "",
	} {
		if got := mustRead(t, written+"\n\n1. e4 *").Players[rules.White].Name; got != want {
			t.Errorf("%s gave %q, want %q", written, got, want)
		}
	}
	record := mustRead(t, `[Event "Open"] [Date "1992.??.??"] [TimeControl "300+2"] 1. e4 {[%clk 0:04:58.5]} *`)
	if want := []Tag{{"Event", "Open"}, {"Date", "1992.??.??"}}; !reflect.DeepEqual(record.Tags, want) {
		t.Errorf("kept %v", record.Tags)
	}
	if want := [2]time.Duration{298500 * time.Millisecond, 5 * time.Minute}; record.Remaining != want || record.Control.String() != "5+2" {
		t.Errorf("clocks %v of %v", record.Remaining, record.Control)
	}
}

func TestComments(t *testing.T) {
	for written, want := range map[string]string{
		"{plain}":                           "plain",
		"{two\nlines} {and more}":           "two lines and more",
		"{ ( [ ; 1-0 \" }":                  `( [ ; 1-0 "`,
		"{a { b}":                           "a ( b",
		"{a {b} c}":                         "a (b) c",
		"{see\n\n[Event \"x\"]\n\n1. d4}":   "see\n\n[Event \"x\"]\n\n1. d4",
		"; to the end } of the line\n":      "to the end ) of the line",
		"(1. d6 {:-)} d5 (1... f5) 1-0)":    "(1. d6 (:-)) d5 (1... f5) 1-0)",
		"(it's b8; or { not)":               "(it's b8; or ( not)",
		"(1. d6 ; smile :)\nd5)":            "(1. d6 ; smile :) d5)",
		"(1. d6 ; frown :(\nd5)":            "(1. d6 ; frown :( d5)",
		"[1. d4 [or not]]":                  "[1. d4 [or not]]",
		"(1. d6 {[%try e5]})":               "(1. d6 ([try e5]))",
		"{[%eval 0.3] [%clk soon] [%tryx]}": "[%eval 0.3] [clk soon] [%tryx]",
		"{\x1b]0;x\x07\u009b2J}":            "]0;x2J",
	} {
		record := mustRead(t, "1. e4 "+written+" e5 {last} *")
		if got := record.Note(0).Comment; got != want || record.Game.Len() != 2 {
			t.Errorf("%q gave %q and %d actions, want %q", written, got, record.Game.Len(), want)
		}
	}
	if got := mustRead(t, "e4!? $14 $200").Note(0); got.Glyphs != "$5 $14 $200" || got.Symbols() != "!? += $200" {
		t.Errorf("got %+v, printed as %q", got, got.Symbols())
	}
}

func TestResults(t *testing.T) {
	for want, endings := range map[string][]string{
		"":         {"", "*", "{Black resigns} *", "\n\nWhat should I play now?", "*\n-- \nSent from my phone"},
		" 1-0":     {"1-0", "1–0", "1:0", "1 - 0", "\n1-0", "(1-0)", "White wins", "and White won.", "1-0\n\nThanks for reading"},
		" 0-1":     {"0-1", "Black wins", "White lost", "0—1."},
		" 1/2-1/2": {"1/2-1/2", "½-½", "½–½", "½:½", "1/2", "0.5-0.5", "drawn by repetition"},
		" 1-0 resignation": {"Resigns", "resigned.", "Black resigns", ", and Black resigned", "Resigns 1-0", "1-0 Black resigns", "Resigns\n1-0",
			"{Black resigns} 1-0", "1-0 {Black resigns}", "(Black resigns)", "White wins by resignation", "Black\nresigns"},
		" 0-1 resignation":   {"White resigns", "White resigns, Black wins", "Resigns 0-1"},
		" 1/2-1/2 agreement": {"Draw", "Draw agreed", "agreed drawn", "½-½ (draw agreed)", "Drawn."},
		" 1-0 time":          {"1-0 (time)", "White wins on time", "Black lost on time", "{White wins on time} 1-0", "1-0 on time"},
	} {
		for _, ending := range endings {
			wantGames(t, "chess: e4 e5 Nf3"+want, "1. e4 e5 2. Nf3 "+ending)
		}
	}
	wantGames(t, "chess: e4 e5 0-1 resignation", "1. e4 e5 2. Resigns", `[Result "0-1"] [Termination "Keller won by resignation"] 1. e4 e5`)
	wantGames(t, "chess: f3 e5 g4 Qh4# 0-1 checkmate", "f3 e5 g4 Qh4 mate", "f3 e5 g4 Qh4#0-1", "f3 e5 g4 Qh4++ 1-0", "f3 e5 g4 Qh4 checkmate, Black wins")
}

func TestSeveralGames(t *testing.T) {
	wantGames(t, "chess: e4 e5 Nf3\nchess: d4 d5",
		"1. e4 e5 2. Nf3 * 1. d4 d5 *",
		"e4 e5 Nf3 *\n\nd4 d5",
		"* * *\ne4 e5 Nf3 *\n\n* * *\n\nd4 d5",
		"1. e4 e5 2. Nf3\n1. d4 d5",
		"Game 1\n1. e4 e5 2. Nf3\nGame 2\n1. d4 d5",
		"Game 1\n- e4 e5\n- Nf3 *\n\nGame 2\n- d4 d5",
		"[Event \"a\"]\n1. e4 e5 2. Nf3\n[Event \"b\"]\n1. d4 d5",
		"[Event \"a\"] 1. e4 e5 2. Nf3 *\ufeff[Event \"b\"] 1. d4 d5 *",
	)
	wantGames(t, "chess:\nchess: d4", "[Event \"a\"]\n\n[Event \"b\"]\n\n1. d4 *")
}

func TestABadGameHidesNoOther(t *testing.T) {
	for _, bad := range []string{
		"1. e5 e5 *", "1. e4 what e5 1-0", "1. e4 e5\nwhat *", "1. e4 e5\nso then Nf3", "1. e4 {open e5 *", "1. e4 (open e5 *", "1. e4 ) e5 *", "1. e4 {[%try e5} *",
		"[Variant \"Atomic\"]\n1. e4 *", "[FEN \"nonsense\"]\n1. e4 *", "[Site \"open\n\n1. e4 *", "[ErrantFormat \"4\"]\n*",
		"1. e4 " + strings.Repeat("(", 200) + " *", "1. e4 " + strings.Repeat("(", 101) + strings.Repeat(")", 101) + " *",
	} {
		for _, tag := range []string{"[Event \"x\"]\n", ""} {
			games := brief(tag+"1. d4 *\n\n"+tag+bad+"\n\n"+tag+"1. c4 {fine} (also) *\n", ReadOptions{})
			if len(games) != 3 || games[0] != "chess: d4" || !strings.HasPrefix(games[1], "refused") || games[2] != "chess: c4" {
				t.Errorf("%q gave %q", tag+bad, games)
			}
		}
	}
}

func TestRefusalsSayWhereAndWhy(t *testing.T) {
	const ghosts = "[Variant \"ghostrider\"]\n"
	for text, want := range map[string]string{
		"1. e4 e5\n2. Nf3 ♝c4!?":                          `line 2, Black's move 2, "♝c4!?": `,
		"1. e4 e5\r2. d4\r\nfoo 3. c3":                    `line 3, Black's move 2, "foo": this is not a move`,
		"1. e4 e5\n\nA fine opening.\n\n2. Nf3":           `line 3, White's move 2, "A": this is not a move`,
		"e4 e5\n\nA fine opening.\n\nNf3 Nc6":             `line 3, White's move 2, "A": this is not a move`,
		"1. e4 e5 2. Nf3\nfoo":                            `line 2, Black's move 2, "foo"`,
		"1. xx yy\n2. d4 d5":                              `line 1, White's move 1, "xx"`,
		"1. e9 e5\n2. d4 d5":                              `line 1, White's move 1, "e9"`,
		"exx e5\nd4 d5":                                   `line 1, White's move 1, "exx"`,
		"1. Sf3 Sf6":                                      `"Sf3"`,
		"1. e4 -- 2. d4":                                  `Black's move 1, "--"`,
		"1. e4 5755 2. e5":                                `"5755"`,
		"1. e4 draw offered e5":                           `"draw"`,
		"k7/8/8/8/8/8/7R/K7 w\nso I went Rh3 Kb8\n2. Rh4": "the move before this one is missing",
		"1. e4 e5\n\nwhat now Nf3":                        `line 3, White's move 2, "what"`,
		"12. e4 e5":                                       "start in mid-game",
		"[Event \"x\"]\n\nhello":                          `line 3, White's move 1, "hello"`,
		"Dear editor,\nno moves here":                     `line 1, White's move 1, "Dear"`,
		" \n{only a comment}\n":                           "empty",
		"[FEN \"k7/8/8/8/8/8/R7/K7 b - - 0 1\"]\n23... Kb7 24. Rb3": `line 2, White's move 24, "Rb3"`,
		"[Variant \"peaceful\"]\n1. Nf3, Nc3":                       `White's move 1, "Nf3, Nc3"`,
		"f3 e5 g4 Qh4 a3":                                           `White's move 3, "a3": the game is over`,
		"[Result \"1-0\"]\n1. e4 0-1":                               `line 1, Result "1-0": the moves end with another result`,
		"[ErrantFormat \"1\"]\n\n1. e4 e5":                          "cut short",
		"[ErrantFormat \"4\"]\n\n1. e4 *":                           "newer errant",
		ghosts + "1. e4 Gc6 2. a3 Ge5 3. e5":                        `White's move 3, "e5": the referee refuses`,
		ghosts + "1. {[%try e4 blocked e3]}":                        "cannot be blocked",
		ghosts + "1. {[%pending e4]}":                               "cannot be blocked",
		ghosts + "1. {[%reveal e4]}":                                `"[%reveal e4]"`,
		ghosts + "e4 Gc6 a3 Ga5 a4 Gc4 {[%pending Bb5]} h6":         "must be the last",
		ghosts + "e4 Gc6 a3 Ga5 a4 Gc4 {[%try Bb5 blocked d3]}":     "only on c4",
	} {
		if got := brief(text, ReadOptions{}); len(got) != 1 || !strings.HasPrefix(got[0], "refused") || !strings.Contains(got[0], want) {
			t.Errorf("%q\n got %q\nwant %s", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	shuffle := func(actions int) string { return strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", actions/4) }
	if got := mustRead(t, shuffle(20_000)).Game.Len(); got != 20_000 {
		t.Errorf("read %d actions", got)
	}
	nest := func(depth int) string { return "e4 " + strings.Repeat("(a ", depth) + strings.Repeat(")", depth) }
	mustRead(t, nest(100))
	for text, want := range map[string]string{
		shuffle(20_000) + "e4":                         "more than 20,000 actions",
		strings.ReplaceAll(shuffle(20_004), " ", ", "): "more than 20,000 actions",
		nest(101): "more than 100 deep",
		"e4 " + strings.Repeat("(", 1000) + " unclosed*": "more than 100 deep",
	} {
		if got := brief(text, ReadOptions{}); !strings.Contains(got[0], want) {
			t.Errorf("got %.200q, want %s", got, want)
		}
	}
}

func TestATooLargeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.pgn")
	if err := errors.Join(os.WriteFile(path, []byte("1. e4 *"), 0o600), os.Truncate(path, MaxFileSize+1)); err != nil {
		t.Fatal(err)
	}
	for record, err := range ReadFile(path, ReadOptions{}) {
		if want := path + ": the file is larger than 64 MB"; record != nil || fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	stream := &sizeLimiter{r: strings.NewReader("12345"), remaining: 4}
	if _, err := io.ReadAll(stream); !errors.Is(err, errTooLarge) {
		t.Errorf("a stream past its limit gave %v", err)
	}
}

func TestGamesArriveBeforeTheTextEnds(t *testing.T) {
	broken := errors.New("the disk failed")
	text := io.MultiReader(strings.NewReader(strings.Repeat("[Event \"x\"]\n1. e4 *\n\n", 100)+"1. d4 d5"), iotest.ErrReader(broken))
	games, last := 0, error(nil)
	for _, last = range Read(iotest.OneByteReader(text), ReadOptions{}) {
		if last == nil {
			games++
		}
	}
	if games != 100 || !errors.Is(last, broken) {
		t.Errorf("got %d games and then %v; want the 100 whole ones, and the failure", games, last)
	}
}

// BenchmarkAwkwardText reads texts that tempt a scanner to go over the same
// bytes again. Each should take about ten times as long at ten times the size.
func BenchmarkAwkwardText(b *testing.B) {
	for name, shape := range map[string]struct{ head, unit, tail string }{
		"comments": {"e4", " {a} (b) $1", ""}, "nested-braces": {"e4 ", "{ { } ", ""}, "open-commands": {"e4 (", "[%try ", ")"},
		"open-remarks": {"", "[A \"b\"]\n1. e4 (\n\n", ""}, "one-line": {"", "e4 * ", ""}, "titles": {"", "a title\n", "e4"},
		"repeated-tags": {"[A \"a\"]\n", "[B \"b\"]\n", "e4"}, "cut-variations": {"e4", " (d4 d5 --)", ""},
	} {
		b.Run(name, func(b *testing.B) {
			var took [2]time.Duration
			for b.Loop() {
				for i, size := range []int{100_000, 1_000_000} {
					text, start := shape.head+strings.Repeat(shape.unit, size/len(shape.unit))+shape.tail, time.Now()
					brief(text, ReadOptions{})
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(took[1].Seconds()/took[0].Seconds(), "times-as-long")
		})
	}
}
