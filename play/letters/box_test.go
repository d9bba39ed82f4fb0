package letters

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errant/rules"
	"errant/saves"
)

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// stored returns the content of the home's only game.
func (h home) stored() string {
	h.t.Helper()
	content, err := os.ReadFile(h.only().Path)
	if err != nil {
		h.t.Fatal(err)
	}
	return string(content)
}

func (h home) fileCount() int {
	listings, err := h.user.Post.List()
	if err != nil {
		h.t.Fatal(err)
	}
	return len(listings)
}

func (h home) warnings() string {
	_, warnings := h.Current()
	return fmt.Sprint(warnings)
}

func TestADamagedCopyIsReportedAndGetsNoSecondFile(t *testing.T) {
	homes, letters := exchange(t, rules.Knightmate, "e4 e5 d4 d5")
	ann := homes[0]
	entry, sound := ann.only(), ann.stored()
	damaged := []string{strings.Replace(sound, "e4 e5", "e4 e9", 1), strings.Replace(sound, tagSide, "Other", 1)}
	for size := strings.Index(sound, "]"); size < strings.LastIndex(sound, "*"); size += 7 {
		damaged = append(damaged, sound[:size])
	}
	name := filepath.Base(entry.Path)
	for _, content := range damaged {
		writeFile(t, entry.Path, content)
		_, byLetter := ann.try(letters[3], Request{Move: "a3"})
		_, byID := ann.try("", Request{ID: entry.ID})
		for _, said := range []string{ann.warnings(), fmt.Sprint(byLetter), fmt.Sprint(byID)} {
			if !strings.Contains(said, name) || ann.fileCount() != 1 {
				t.Fatalf("%d files and %q for:\n%s", ann.fileCount(), said, content)
			}
		}
	}
}

func TestAFirstLetterOpenedTwiceAtOnceGetsOneFile(t *testing.T) {
	_, letters := exchange(t, rules.Chess, "e4")
	bob := newHome(t, "Bob")
	var games []*OpenGame
	for range 2 {
		game, err := bob.Deliver(Delivery{Mail: mailOf(t, letters[0])})
		if err != nil {
			t.Fatal(err)
		}
		defer game.Close()
		games = append(games, game)
	}
	first := games[0].Save()
	second := games[1].Save()
	if first != nil || !errors.Is(second, saves.ErrInUse) || bob.fileCount() != 1 {
		t.Errorf("%v, %v, %d files", first, second, bob.fileCount())
	}
}

func TestOfTwoFilesForOneGameTheLongerIsPlayedAndBothAreKept(t *testing.T) {
	homes, letters := exchange(t, rules.Chess, "e4 e5")
	ann := homes[0]
	shorter := ann.stored()
	ann.answer(letters[1], Request{Move: "d4"})
	synced := filepath.Join(ann.user.Post.Dir(), "sync-conflict.pgn")
	writeFile(t, synced, shorter) // it is the newer file
	report, err := ann.Handle(Request{ID: ann.only().ID, Reply: "d5"}, nil)
	if err != nil || ann.moves() != "e4 e5 d4 d5" || ann.fileCount() != 2 {
		t.Errorf("%v, %s, %d files", err, ann.moves(), ann.fileCount())
	}
	if !strings.Contains(ann.warnings(), synced) || !strings.Contains(fmt.Sprint(report), synced) {
		t.Errorf("%s, %q", ann.warnings(), report)
	}
}

func TestOfTwoFilesThatDifferTheFriendsLetterChooses(t *testing.T) {
	homes, letters := exchange(t, rules.Chess, "e4 e5 d4")
	ann, id := homes[0], homes[0].only().ID
	writeFile(t, filepath.Join(ann.user.Post.Dir(), "other.pgn"), strings.Replace(ann.stored(), "2. d4", "2. f4", 1))
	for _, received := range []string{"", "d5\nGame by post " + id} {
		if _, err := ann.try(received, Request{ID: id, Reply: "d5"}); err == nil || !strings.Contains(err.Error(), "two copies that differ") {
			t.Error(err)
		}
	}
	letter := ann.answer(homes[1].answer(letters[2], Request{Move: "d5"}), Request{Move: "a3"})
	games, _ := ann.Current()
	if !strings.Contains(letter, "2. d4 d5 3. a3") || len(games) != 2 || !strings.Contains(ann.warnings(), "other.pgn") {
		t.Errorf("%d games, %s\n%s", len(games), ann.warnings(), letter)
	}
}

// The files in testdata/v2 were written by the release whose saved games have format 2.
func TestTheReleasesGamesAndLettersOpenWhole(t *testing.T) {
	homeFrom := func(name string) home {
		h := newHome(t, "")
		if err := os.CopyFS(h.user.Post.Dir(), os.DirFS("testdata/v2/"+name)); err != nil {
			t.Fatal(err)
		}
		return h
	}
	describe := func(h home) []string {
		var games []string
		for _, entry := range h.scan().games {
			games = append(games, fmt.Sprintf("%s %s %v %s %t %q", entry.Variant, entry.Mine, turnsOf(entry.game.record.Game), entry.Status, entry.DrawOffered, entry.Message))
		}
		slices.Sort(games)
		return append(games, h.warnings())
	}
	ann, bob := homeFrom("ann"), homeFrom("bob")
	want := []string{
		`chess white [1. d4] waiting false ""`,
		`knightmate white [1. e4 1... e5 2. Kf3 2... Kf6] your move true "Already?"`,
		`peaceful white [1. Nf3,e4 1... Nc6,e5] over false "No time, sorry"`,
		`peaceful-event white [1. e4] waiting false ""`,
		"[]",
	}
	if got := describe(ann); !slices.Equal(got, want) {
		t.Errorf("Ann has %q", got)
	}

	// Bob's copies give the same letters as they did then, and Ann's take them.
	for _, file := range []string{"k4", "c2", "e2"} {
		sent := readTestdata(t, "v2/letters/"+file+".pgn")
		if again := bob.answer("", Request{ID: findID(sent)}); again != sent {
			t.Errorf("%s is now:\n%s", file, again)
		}
	}
	ann.answer(readTestdata(t, "v2/letters/c2.pgn"), Request{})
	ann.answer(readTestdata(t, "v2/letters/e2.pgn"), Request{})
	want[0] = `chess white [1. d4 1... d5] your move false ""`
	want[3] = `peaceful-event white [1. e4 1... Nf6,e5] your move false ""`
	if got := describe(ann); !slices.Equal(got, want) {
		t.Errorf("after the letters, Ann has %q", got)
	}
	report, err := bob.Handle(Request{Mail: mailOf(t, readTestdata(t, "v2/letters/p3.pgn"))}, nil)
	if said := strings.Join(report, " "); err != nil || !strings.Contains(said, `"No time, sorry" Black wins by resignation`) {
		t.Errorf("%s, %v", said, err)
	}
}
