package saves

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"errant/rules"
)

func mustReferee(t testing.TB, text string) *Record {
	t.Helper()
	record, err := ReadAsReferee([]byte(text))
	if err != nil {
		t.Fatalf("%v\nin: %s", err, text)
	}
	return record
}

// inEveryFormat returns the file of a running game as each format has it.
func inEveryFormat(t *testing.T, moves string) map[int]string {
	t.Helper()
	record := mustRead(t, moves)
	files := map[int]string{sealedFormat: string(record.fileContent(false))}
	for _, format := range []int{1, plainFormat} {
		files[format] = strings.Replace(plainPGN(record), `[ErrantFormat "3"]`, fmt.Sprintf(`[ErrantFormat "%d"]`, format), 1)
	}
	return files
}

func TestARunningGameGivesNoRecord(t *testing.T) {
	for format, file := range inEveryFormat(t, "1. e4 Gc6 (1... Gf6 2. Ke3) 2. Gf3") {
		for _, options := range []ReadOptions{{}, {Variant: new(rules.Chess)}, {Letters: new(rules.InventorLetters)}, {Encoding: "windows-1251"}} {
			record, err := First(Read(strings.NewReader(file), options))
			running, ok := errors.AsType[*RunningGameError](err)
			if record != nil || !ok {
				t.Fatalf("format %d with %+v gave %v, %v", format, options, record, err)
			}
			if notes := running.Reading().Warnings; (len(notes) > 0) != (options.Variant != nil) {
				t.Errorf("format %d with %+v has the notes %q", format, options, notes)
			}
			if got := running.View(rules.BlackSeat).Ghosts(rules.Black).String(); got != "c6 g8" {
				t.Errorf("format %d: Black's ghosts are on %s", format, got)
			}
		}
	}
}

func TestOnlyARunningGameIsHidden(t *testing.T) {
	for _, file := range inEveryFormat(t, "1. e4 Gc6 1-0") {
		wantGames(t, "ghostrider: e4 Gc6 1-0", file)
	}
	wantGames(t, "ghostrider: e4 Gc6", "1. e4 Gc6 *", plainPGN(mustRead(t, "1. e4 Gc6 *")))
	wantSame(t, mustRead(t, sample(t, "v3", "ghostrider-disclosed.pgn")), mustReferee(t, sample(t, "v3", "ghostrider.pgn")))

	t.Setenv("ERRANT_HOME", t.TempDir())
	path := filepath.Join(StudiesDir(), "old.pgn")
	if err := os.Mkdir(StudiesDir(), 0o700); err != nil {
		t.Fatal(err)
	}
	for format, file := range inEveryFormat(t, "1. e4 Gc6 *") {
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := First(ReadFile(path, ReadOptions{}))
		if (err != nil) != (format == sealedFormat) {
			t.Errorf("among the studies, format %d gave %v", format, err)
		}
	}
}

func TestASealedFileLooksTheSameWhateverItsSecrets(t *testing.T) {
	sealedLetters := regexp.MustCompile(`(?s)\[%sealed[a-zA-Z\n]*\]`)
	glance := func(moves string) string {
		file := string(mustRead(t, `[TimeControl "300"] `+moves).fileContent(false))
		return sealedLetters.ReplaceAllStringFunc(file, func(s string) string { return fmt.Sprint(len(s), " letters") })
	}
	want := glance(`[ErrantSeed "1"] [Opening "Gc6"] e4 Gc6 {to c6 [%clk 4:00]} a3 Ga5 (2... Gb4) a4 Gc4 {[%pending Bb5]}`)
	if strings.Contains(want, "c6") || !strings.Contains(want, "b5") {
		t.Errorf("the file shows:\n%s", want)
	}
	for _, other := range []string{"e4 Gf6 a3 Gh5 a4 Gf4 Bb5", "e4 Gc6 a3 Ga5 a4 Gc4 Bb5 {[%clk 0:01.234]}"} {
		if got := glance(other); got != want {
			t.Errorf("these can be told apart:\n%s%s", got, want)
		}
	}
}

func TestAnEditedSealedFileIsRefused(t *testing.T) {
	whole := sample(t, "v3", "ghostrider.pgn")
	seal := whole[strings.Index(whole, "{[%sealed") : strings.LastIndex(whole, "}")+1]
	sealedLine := strings.Split(seal, "\n")[3] + "\n"
	for _, edit := range [][2]string{
		{`[White "?"]`, `[White "Ada"]`}, {`[Result "*"]`, `[Result "1-0"]`}, {"ghostrider", "chess"},
		{"[ErrantFormat \"3\"]\n", ""}, {`[ErrantFormat "3"]`, `[ErrantFormat "2"]`}, {"[ErrantSealed \"1\"]\n", ""},
		{"e2 to e4", "e2 to e3"}, {"\n*\n", "\n1. d4 *\n"}, {"\n*\n", "\n0-1\n"},
		{seal, ""}, {sealedLine, ""}, {sealedLine, strings.ToLower(sealedLine)},
	} {
		_, err := ReadAsReferee([]byte(strings.Replace(whole, edit[0], edit[1], 1)))
		if err == nil || !strings.Contains(err.Error(), "edited or damaged") {
			t.Errorf("%q for %.30q gave %v", edit[1], edit[0], err)
		}
	}
}

func TestASealedFileSurvivesMailAndEditors(t *testing.T) {
	whole := sample(t, "v3", "ghostrider.pgn")
	for _, lineBreak := range []string{"\r\n", " ", "\n> ", "  \n", "\n\n"} {
		wantSame(t, mustReferee(t, "\ufeff"+strings.ReplaceAll(whole, "\n", lineBreak)), mustReferee(t, whole))
	}
}

func TestADamagedOldSaveQuotesNoHiddenMove(t *testing.T) {
	hidden := regexp.MustCompile(`G[a-h][1-8]|c6|a5|h4|b6|pending`)
	for _, version := range []string{"v1", "v2"} {
		whole := sample(t, version, "ghostrider.pgn")
		moves := strings.Index(whole, "\n\n")
		for _, junk := range []string{"", "x", "\n\n", " * ", "{", "}", " e4 ", "\n\n[Event \"?\"]\n"} {
			for at := moves; at < len(whole); at++ {
				damaged := whole[:at] + junk + whole[at+1:]
				if got := strings.Join(brief(damaged, ReadOptions{}), "\n"); hidden.MatchString(got) {
					t.Fatalf("%s\nfor:\n%s", got, damaged)
				}
			}
		}
	}
}

func TestGamesAfterARunningOneAreStillRead(t *testing.T) {
	for format, file := range inEveryFormat(t, "1. e4 Gc6") {
		for _, next := range []string{"1. d4 *", "[Event \"x\"]\n\nd4 *"} {
			if got := brief(file+next, ReadOptions{}); len(got) != 2 || got[1] != "chess: d4" {
				t.Errorf("format %d gave %q", format, got)
			}
		}
	}
}
