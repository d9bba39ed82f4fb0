package saves

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/rules"
)

func TestAStatedWinOverrulesAnUnclaimedDraw(t *testing.T) {
	const twice = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"
	wantGames(t, "chess: "+twice+" 1/2-1/2 repetition", twice, twice+" *", twice+" 1/2-1/2", twice+" draw agreed")
	wantGames(t, "chess: "+twice+" 1-0", twice+" 1-0", `[Result "1-0"] `+twice)
	wantGames(t, "chess: "+twice+" 0-1 resignation", twice+" Resigns")
	wantGames(t, "ghostrider: "+strings.ReplaceAll(twice, "N", "G")+" 0-1 time", `[Variant "ghostrider"] `+twice+" White lost on time")
	wantGames(t, "chess: Ra2 0-1", "[FEN \"7k/8/8/8/8/8/8/RK6 w - - 99 80\"] Ra2 0-1")

	record := mustRead(t, twice+" 1-0")
	wantSame(t, record.Clone(), record)
	wantSame(t, mustRead(t, plainPGN(record)), record)
}

func TestMovesAfterADeadPosition(t *testing.T) {
	wantGames(t, "chess: Kxb2 Kg8 Kb3 1/2-1/2 dead-position", "[FEN \"7k/8/8/8/8/8/1p6/K7\"] Kxb2 Kg8 Kb3", "[FEN \"7k/8/8/8/8/8/1p6/K7\"] Kxb2 Kg8 Kb3 1-0")
	wantGames(t, "knightmate: Kb3 Kg6 1/2-1/2 dead-position", "[Variant \"knightmate\"] [FEN \"7k/8/8/8/8/8/8/K7\"] Kb3 Kg6")
	wantGames(t, "peaceful: Nf3,Kb1 Nb6,Kg8 1/2-1/2 dead-position", "[FEN \"n6k/8/8/8/8/8/8/K5N1\"] Nf3,Kb1 Nb6,Kg8")
	wantGames(t, "ghostrider: Gf3 Kg8 1/2-1/2 dead-position", "[FEN \"7k/8/8/8/8/8/8/K5G1\"] Gf3 Kg8")
}

func TestZeroZeroIsCastlingOrAResult(t *testing.T) {
	const ready, moves = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7", "chess: e4 e5 Nf3 Nf6 Be2 Be7"
	const forfeit = "[Result \"0-0\"]\n"
	wantGames(t, moves, forfeit+ready+" 0-0", forfeit+ready+" 0–0 {both left}", forfeit+ready, forfeit+ready+" *", ready+" 0-0", `[Result "*"] `+ready+"\n0-0")
	wantGames(t, moves+" O-O", ready+" 4. 0-0", forfeit+ready+" 4. 0-0", forfeit+ready+" 4. 0-0 0-0", ready+" O-O", "e4 e5 Nf3 Nf6 Be2 Be7 0-0")
	wantGames(t, moves+" O-O O-O", ready+" 4. O-O 0-0", forfeit+ready+" 4. 0-0 0-0 0-0", forfeit+ready+" 4. 0-0 4... 0-0")
	wantGames(t, "chess:\nchess: d4", forfeit+"\n0-0\n\n[Result \"*\"]\n1. d4 *")
	if warnings := mustRead(t, forfeit+"0-0").Reading.Warnings; len(warnings) != 1 {
		t.Errorf("warned %q", warnings)
	}
}

func TestALoneNIsTheNoveltyMarkUnlessLettersStandApart(t *testing.T) {
	wantGames(t, "chess: d4 d5 c4 f6 Nc3", "1. d4 d5 2. c4 N f6 3. Nc3", "1. d4 d5 2. c4 N\nf6 3. Nc3", "1. d4 d5 2. c4 f6 N 3. Nc3", "1. d4 d5 2. c4! N {new} 2... f6 3. Nc3 N")
	wantGames(t, "chess: d4 d5 c4 dxc4", "1. d4 d5 2. c4 N dxc4")
	wantGames(t, "chess: d4 d5 c4 Nf6", "1. d4 d5 2. c4 N Nf6", "1. d4 d5 2. c4 ♞ f6", "1. d4 d5 2. c4 2... N f6")
	wantGames(t, "chess: d4 d5 Bf4 Nf6", "1. d4 d5 2. B f4 N f6", "1. d4 d5 2. B f4 N\nf6")
	wantGames(t, "chess: Nf3 Nf6 d4 d5 Nbd2", "1. N f3 N f6 2. d4 d5 3. N bd2", "N f3 N f6 d4 d5 N bd2")
	wantGames(t, "chess: e4 Nf6 d4 Nxe4", "1. e4 Nf6 2. d4 N x e4")
	if got := mustRead(t, "1. d4 N f6").Note(0).Glyphs; got != "$146" {
		t.Errorf("the mark is kept as %q", got)
	}
}

func TestAnEditorsMarkIsKept(t *testing.T) {
	wantGames(t, "chess: d4 d5 c4", "1. d4 RR1...d5 RR 2. c4")
	if note := mustRead(t, "1. d4 RR d5").Note(0); note.Glyphs != "$145" || note.Symbols() != "RR" {
		t.Errorf("got %+v", note)
	}
}

func TestANullMoveIsRefusedByName(t *testing.T) {
	for _, text := range []string{
		"1. e4 -- 2. d4", "1. e4 Z0 2. d4", "1. e4 e5 2.-- Nf6", "1. e4 1...-- 2. d4", "1. -- e5", "1. e4\n-- 2. d4", "e2e4 0000 d2d4",
		"1. e4 –– 2. d4", "[Variant \"peaceful\"] 1. Nf3,-- Nc6,e5",
	} {
		if got := brief(text, ReadOptions{}); len(got) != 1 || !strings.Contains(got[0], "null move") {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestPositionsOnLinesOfTheirOwn(t *testing.T) {
	const board = "7k/8/8/6pP/8/8/8/2R3K1"
	wantGames(t, "chess:\nchess:", board+" w - - bm Rc8+; id \"one\";\n"+board+" b - - c0 \""+strings.Repeat("long ", 100)+"\";\n")
	wantGames(t, "chess: hxg6", board+"_w_-_g6_0_1\nhxg6", "[FEN \""+board+"_w_-_g6_0_1\"] hxg6")
	record := mustRead(t, board+` w - - bm Rc8+; fmvn 30; id "one";`)
	if record.Intro != `bm Rc8+; fmvn 30; id "one";` || record.Game.Start().MoveNumber != 30 {
		t.Errorf("got %q at move %d", record.Intro, record.Game.Start().MoveNumber)
	}
	if warnings := mustRead(t, board+" w KQ e6").Reading.Warnings; len(warnings) != 2 {
		t.Errorf("warned %q", warnings)
	}
}

func TestANamedEncoding(t *testing.T) {
	path := filepath.Join("testdata", "windows-1251.pgn")
	record, err := First(ReadFile(path, ReadOptions{Encoding: "Windows-1251"}))
	if err != nil || record.Players[rules.Black].Name != "Чёрные" || record.Note(0).Comment != "Хороший ход" {
		t.Errorf("got %+v, %v", record, err)
	}
	if got := brief("1. e4", ReadOptions{Encoding: "klingon"}); !strings.Contains(got[0], `unknown encoding "klingon"`) {
		t.Errorf("got %q", got)
	}
}

func TestASaveCutAnywhereIsDamaged(t *testing.T) {
	store := NewStore(t.TempDir())
	path := filepath.Join(store.Dir(), "game.pgn")
	for version, names := range map[string][]string{
		"v1": {"ghostrider.pgn", "peaceful.pgn"},
		"v2": {"ghostrider.pgn", "peaceful.pgn", "peaceful-event.pgn"},
		"v3": {"ghostrider.pgn"},
	} {
		for _, name := range names {
			whole := strings.TrimSpace(sample(t, version, name))
			for size := range len(whole) {
				cut := whole[:size]
				if _, err := ReadAsReferee([]byte(cut)); err == nil || size > len("[Event \"?\"]") && !strings.Contains(err.Error(), "cut short") {
					t.Fatalf("%s/%s gave %v when cut to:\n%s", version, name, err, cut)
				}
				if (version == "v3" || name == "peaceful-event.pgn") && size%100 != 0 {
					continue // writing files is slow, and the other samples cover every byte
				}
				if err := os.WriteFile(path, []byte(cut), 0o600); err != nil {
					t.Fatal(err)
				}
				_, _, resumed := store.Resume(path)
				_, listed := Listing{Path: path}.Summarize()
				if resumed == nil || listed == nil {
					t.Fatalf("%s/%s gave %v and %v when cut to:\n%s", version, name, resumed, listed, cut)
				}
			}
		}
	}
	wantGames(t, "knightmate:", `[Variant "knightmate"]`, "[Event \"x\"]\n[Variant \"knightmate\"]")
	wantGames(t, "chess:", "[Event \"x\"]\n[FEN \"7k/8/8/8/8/8/8/RK6\"]", "[Event \"x\"]\n\n*")
}

func TestASaveIsReadInItsOwnLetters(t *testing.T) {
	for _, moves := range []string{"1. g4 d5 2. Kg2", "1. g4 d5 2. Mg2", "[FEN \"4k3/1P6/8/8/8/8/8/M3K2R\"] 1. b8=M Kd6 2. Mb2 Kb5 3. O-O"} {
		record := mustRead(t, `[Variant "knightmate"] `+moves)
		for _, letters := range []rules.Letters{rules.EngineLetters, rules.InventorLetters} {
			var exported strings.Builder
			if err := Export(&exported, record, letters); err != nil || letters == rules.InventorLetters && strings.Contains(exported.String(), "M") {
				t.Fatalf("%v:\n%s", err, &exported)
			}
			for _, asked := range []*rules.Letters{nil, new(rules.EngineLetters), new(rules.InventorLetters)} {
				for back, err := range Read(strings.NewReader(exported.String()), ReadOptions{Letters: asked}) {
					if err != nil || !back.Reading.Saved || back.Reading.Ambiguous || len(back.Reading.Warnings) > 0 {
						t.Fatalf("%v, or a doubt, in:\n%s", err, &exported)
					}
					wantSame(t, back, record)
				}
			}
		}
	}
}

func TestATaggedRecordThatReadsBothWaysSaysSo(t *testing.T) {
	for moves, want := range map[string]bool{"g4 d5 Kg2": true, "g4 d5": false, "Kf3 d5": false, "g4 b6 Kg2 Mb7": false} {
		reading := mustRead(t, `[Variant "knightmate"] `+moves).Reading
		if reading.Ambiguous != want || strings.Contains(strings.Join(reading.Warnings, ""), "--letters inventor") != want {
			t.Errorf("%s: %+v", moves, reading)
		}
	}
}

func TestEndingsAndClocksAreWrittenAsTheStandardHasThem(t *testing.T) {
	for text, want := range map[string]string{
		"e4 Resigns":                       "[Termination \"normal\"]\n[ErrantReason \"resignation\"]",
		"e4 Draw agreed":                   "[Termination \"normal\"]\n[ErrantReason \"agreement\"]",
		"f3 e5 g4 Qh4":                     "[Termination \"normal\"]\n[ErrantReason \"checkmate\"]",
		"e4 Black lost on time":            "[Termination \"time forfeit\"]\n[ErrantReason \"time\"]",
		`[Termination "abandoned"] e4 1-0`: "[Termination \"abandoned\"]\n[ErrantReason \"abandoned\"]",
		`[Termination "abandoned"] e4 *`:   `[Termination "abandoned"]`,
		`[TimeControl "600+0"] e4`:         `[TimeControl "600"]`,
		`[TimeControl "600+10"] e4`:        `[TimeControl "600+10"]`,
	} {
		if got := string(mustRead(t, text).fileContent(false)); !strings.Contains(got, want) {
			t.Errorf("want %s in:\n%s", want, got)
		}
	}
}
