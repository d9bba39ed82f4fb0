package saves

import (
	"path/filepath"
	"strings"
	"testing"

	"errant/rules"
)

// The files in testdata/v1, v2 and v3 must open in every later release. Never edit them.
func sample(t *testing.T, version, name string) string {
	t.Helper()
	return contentOf(t, filepath.Join("..", "testdata", version, name))
}

func TestEveryVersionStillOpens(t *testing.T) {
	for name, want := range map[string]struct {
		fen     string
		outcome rules.Outcome
		actions int
	}{
		"ghostrider.pgn":     {"r1bqkb1r/pppppppp/8/8/P3P3/8/1PPP1PPP/R1BQKB1R w KQkq - 1 6", rules.Outcome{}, 15},
		"knightmate.pgn":     {"2kr1bMr/ppm1p3/2p1b3/3p4/8/5P2/PPPPBMPq/RMBQ1RK1 w - - 0 10", rules.Outcome{Result: rules.BlackWins, Reason: rules.Checkmate}, 18},
		"peaceful.pgn":       {"r1bqk1Nr/pppp1pQp/2n5/2b3B1/8/4n3/PPP2PPP/R3KBNR b KQkq - 0 2", rules.Outcome{Result: rules.WhiteWins, Reason: rules.Resignation}, 2},
		"peaceful-event.pgn": {"r1b1kb1r/ppp2ppp/2n2n2/3qp3/3P4/2N1B3/PPP2PPP/R2QKBNR w KQkq - 0 5", rules.Outcome{Result: rules.Draw, Reason: rules.Agreement}, 9},
	} {
		record := mustReferee(t, sample(t, "v1", name))
		if game := record.Game; game.Truth().Setup.FEN() != want.fen || game.Outcome() != want.outcome || game.Len() != want.actions {
			t.Errorf("%s: %s, %v, after %d actions", name, game.Truth().Setup.FEN(), game.Outcome(), game.Len())
		}
		newest := sample(t, "v2", name)
		wantSame(t, mustReferee(t, newest), record)
		if record.HasSecrets() {
			newest = sample(t, "v3", name)
			wantSame(t, mustReferee(t, newest), record)
		}
		if written := string(record.fileContent(false)); written != newest {
			t.Errorf("%s is now written otherwise, under the same version:\n%s", name, written)
		}
	}
}

// The files in testdata/v2/played are games as the first release saved them.
func TestTheReleasesSavesOpenWhole(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("..", "testdata", "v2", "played", "*.pgn"))
	if len(paths) == 0 {
		t.Fatal("there are no samples")
	}
	for _, path := range paths {
		original := contentOf(t, path)
		copied := fileWith(t, "game.pgn", original)
		record, file, err := NewStore(filepath.Dir(copied)).Reopen(copied)
		if err != nil {
			t.Fatal(err)
		}
		if err := file.Save(record); err != nil || file.Path() != copied || len(record.Reading.Warnings) > 0 {
			t.Errorf("%s: saved as %s with %v, after the warnings %q", path, file.Path(), err, record.Reading.Warnings)
		}
		file.Close()
		again := plainPGN(mustReferee(t, contentOf(t, copied)))
		if strings.Replace(again, `[ErrantFormat "3"]`, `[ErrantFormat "2"]`, 1) != original {
			t.Errorf("%s has become:\n%s", path, again)
		}
	}
}

func TestTheSampleInTheInventorsLetters(t *testing.T) {
	record, want := mustRead(t, sample(t, "v1", "knightmate.pgn")), sample(t, "v2", "inventor.pgn")
	wantSame(t, mustRead(t, want), record)
	var got strings.Builder
	if err := Export(&got, record, rules.InventorLetters); err != nil || got.String() != want {
		t.Errorf("%v:\n%s", err, &got)
	}
}

// The first format kept variations as comments, and they stay there.
func TestTheSamplesWithVariations(t *testing.T) {
	const kept = "Sharp. (2. Gf3 (quiet) d5 (2... e5 3. Gxe5))"
	old := mustReferee(t, sample(t, "v1", "variations.pgn"))
	if got := mustRead(t, plainPGN(old)).Note(2).Comment; got != kept {
		t.Errorf("got %q", got)
	}
	want := sample(t, "v2", "variations.pgn")
	if record := mustRead(t, want); plainPGN(record) != want || record.Tree().size != 17 {
		t.Errorf("%d nodes, written as:\n%s", record.Tree().size, plainPGN(record))
	}
}

func TestAStudyOfSeveralChaptersStillOpens(t *testing.T) {
	chapters, notes, err := ReadStudy(filepath.Join("..", "testdata", "v2", "study.pgn"))
	if err != nil || notes != nil || len(chapters) != 2 {
		t.Fatal(len(chapters), notes, err)
	}
	comment := ParseComment(chapters[1].Note(0).Comment)
	if chapters[1].Chapter().Name != "Two" || comment.Text != "A.\n\n1. B (c" || len(comment.Shapes) != 1 {
		t.Errorf("%v has %+v", chapters[1].Chapter(), comment)
	}
}
