package saves

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode"

	"errant/rules"
	"errant/rules/text"
	"errant/saves/pgn"
)

// randomGame plays up to so many random actions.
func randomGame(t testing.TB, random *rand.Rand, setup rules.Setup, actions int) *rules.Game {
	t.Helper()
	game, err := rules.NewGame(setup)
	for err == nil && game.Len() < actions && !game.Outcome().Over() {
		err = game.Apply(randomAction(random, game))
	}
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func randomAction(random *rand.Rand, game *rules.Game) rules.Action {
	view := game.View(rules.SeatOf(game.ToAct()))
	choices := view.Actions()
	if plain := view.Choices(); view.Phase() == rules.OrdinaryMove && random.IntN(4) > 0 {
		choices = plain // or ghosts would seldom stay hidden
	}
	return choices[random.IntN(len(choices))]
}

// randomText is made of whatever could break a tag or a comment.
func randomText(random *rand.Rand) string {
	pieces := []string{
		`"`, `\`, "]", "[", "{", "}", "(", ")", ";", "%", " ", " ", "\n", "\n\n", "\x1b[2J", "”", "'", "é", "word", "1-0", "1. e4",
		"[%try e4]", "[%clk 0:01]", `[Event "x"]`, "../", "resigns", strings.Repeat("long", 12),
	}
	var s strings.Builder
	for range random.IntN(12) {
		s.WriteString(pieces[random.IntN(len(pieces))])
	}
	return s.String()
}

func randomRecord(t testing.TB, random *rand.Rand, variant rules.Variant) *Record {
	setup := variant.Start()
	if random.IntN(3) == 0 {
		opening := randomGame(t, random, setup, random.IntN(20))
		if later := opening.View(rules.WhiteSeat).Setup(); later.Validate() == nil {
			setup = later
		}
	}
	r := &Record{Game: randomGame(t, random, setup, random.IntN(150)), Seed: random.Uint64(), Intro: pgn.SafeComment(randomText(random))}
	for n := range r.Game.Len() {
		if isAnswer(r.Game.Entry(n).Action) && random.IntN(3) == 0 {
			r.Game = r.Game.Prefix(n) // to end on a pending move
			break
		}
	}
	r.Date = time.Date(1972+random.IntN(60), 1, random.IntN(365), 0, 0, 0, 0, time.Local)
	r.Tags = []Tag{{"Annotator", text.Line("a" + randomText(random))}}
	clock := func() time.Duration { return time.Duration(1+random.IntN(7_200_000)) * time.Millisecond }
	if random.IntN(2) == 0 {
		r.Control, r.Remaining = TimeControl{clock(), clock()}, [2]time.Duration{clock(), clock()}
	}
	for color := range r.Players {
		r.Players[color] = Player{text.Name(randomText(random)), random.IntN(maxLevel + 1)}
	}
	for i := range r.Game.Len() {
		action := r.Game.Entry(i).Action
		if r.Control.Timed() && action.Kind != rules.Allow {
			r.SetClock(i, clock())
		}
		if !isAnswer(action) && random.IntN(8) == 0 {
			note := r.editNote(i)
			note.Comment, note.Glyphs = pgn.SafeComment(randomText(random)), []string{"", "$1", "$5 $200"}[random.IntN(3)]
		}
	}
	endings := []rules.Outcome{
		{}, {}, {Result: rules.WhiteWins, Reason: rules.Resignation}, {Result: rules.BlackWins, Reason: rules.Time},
		{Result: rules.Draw, Reason: rules.Agreement}, {Result: rules.Draw, Reason: rules.Time}, {Result: rules.BlackWins},
	}
	_ = r.Game.Conclude(endings[random.IntN(len(endings))]) // it may be over already
	return r
}

// facts are all of a record, in a form that can be compared.
func facts(r *Record) []any {
	all := []any{r.Game.Start(), r.Game.Truth(), r.Game.Outcome(), r.Players, r.Date, r.Seed, r.Control, r.Remaining, r.Intro, r.Tags}
	for i := range r.Game.Len() {
		all = append(all, r.Game.Entry(i), r.Note(i))
	}
	return append(all, outline(r.Tree()))
}

func wantSame(t *testing.T, got, want *Record) {
	t.Helper()
	g, w := facts(got), facts(want)
	for i := range min(len(g), len(w)) {
		if !reflect.DeepEqual(g[i], w[i]) {
			t.Fatalf("got %+v\nwant %+v\nin:\n%s", g[i], w[i], plainPGN(want))
		}
	}
	if len(g) != len(w) {
		t.Fatalf("got %d actions, want %d, in:\n%s", got.Game.Len(), want.Game.Len(), plainPGN(want))
	}
}

func TestWriteThenReadGivesTheSameRecord(t *testing.T) {
	var written strings.Builder
	for _, variant := range rules.Variants() {
		t.Run(variant.String(), func(t *testing.T) {
			for seed := range uint64(120) {
				record := randomRecord(t, rand.New(rand.NewPCG(seed, uint64(variant))), variant)
				back := mustRead(t, plainPGN(record))
				wantSame(t, back, record)
				if len(back.Reading.Warnings) > 0 {
					t.Fatalf("%q for errant's own file:\n%s", back.Reading.Warnings, plainPGN(record))
				}
				wantSame(t, mustReferee(t, string(record.fileContent(false))), record)
				wantSame(t, record.Clone(), record)
				written.WriteString(plainPGN(record))
			}
		})
	}
	for _, kind := range []string{"[%reveal", "[%try", " blocked ", "[%pending", "[%event", ",G@", "=M", "O-O", "[FEN"} {
		if !strings.Contains(written.String(), kind) {
			t.Errorf("no game had %s", kind)
		}
	}
}

func TestPrefixWindsTheClocksBack(t *testing.T) {
	record := mustRead(t, `[TimeControl "60"] e4 {[%clk 0:55]} e5 {[%clk 0:50]} d4 {[%clk 0:45] late} Black resigns`)
	prefix := record.Prefix(1)
	if want := [2]time.Duration{55 * time.Second, time.Minute}; prefix.Remaining != want || len(prefix.Notes) != 1 || prefix.Game.Outcome().Over() {
		t.Errorf("got %+v", prefix)
	}
	prefix.SetClock(0, 0)
	if record.Note(0).Clock != 55*time.Second {
		t.Error("the prefix shares its notes")
	}
}

func TestOtherTagsCannotOverruleTheRecord(t *testing.T) {
	record := mustRead(t, "1. e4 *")
	record.Tags = []Tag{{"result", "1-0"}, {"FEN", "8/8"}, {"White", "Impostor"}, {"Bad\"]\n[Name", "x"}, {"Event", "kept"}}
	back := mustRead(t, plainPGN(record))
	if back.Game.Outcome().Over() || back.Players[rules.White].Name != "" || !reflect.DeepEqual(back.Tags, []Tag{{"Event", "kept"}}) {
		t.Errorf("wrote:\n%s", plainPGN(record))
	}
}

func TestPublicFormHoldsNoSecret(t *testing.T) {
	public := func(moves string) string {
		var out strings.Builder
		if err := Export(&out, mustRead(t, moves), rules.EngineLetters); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	pending := public(`[ErrantSeed "1"] [Opening "Gc6"] e4 Gc6 {to c6} a3 Ga5 a4 Gc4 {[%pending Bb5]}`)
	for _, other := range []string{"e4 Gf6 a3 Gh5 a4 Gf4 Bb5", "e4 Gc6 a3 Ga5 a4 Gc4 Bb5"} {
		if got := public(other); got != pending {
			t.Errorf("these can be told apart:\n%s%s", got, pending)
		}
	}
	if back := mustRead(t, pending); !strings.Contains(back.Intro, "b5") {
		t.Errorf("the announcements are missing:\n%s", pending)
	}
	if got := public("e4 Gc6 1-0"); !strings.Contains(got, "1. e4 Gc6 1-0") {
		t.Errorf("a finished game is not whole:\n%s", got)
	}
}

// FuzzRead checks that any text gives games or refusals that are safe to print,
// and that the clean form of a game reads back as itself.
func FuzzRead(f *testing.F) {
	samples, err := filepath.Glob(filepath.Join("..", "testdata", "*", "*.[pt][gx][nt]"))
	if err != nil || len(samples) == 0 {
		f.Fatalf("no samples: %v", err)
	}
	for _, sample := range samples {
		if data, err := os.ReadFile(sample); err == nil && len(data) < 1000 {
			f.Add(data)
		}
	}
	f.Add([]byte("Title: 1. e2 - e4, e5; 2) ♘f3!? [b](a ; b\n{c}) $3 draw agreed ½-½ (time)\n\n[White “x”]\n* e4"))
	f.Add([]byte("1. e4 Gc6 2. {[%try exd5]} a3 ({or} 2. {[%try exd5]} a4!? (2. d4 --) Ga5 (2... N f6 1-0)) 0-0"))
	f.Fuzz(func(t *testing.T, data []byte) {
		results := 0
		for record, err := range Read(bytes.NewReader(data), ReadOptions{}) {
			results++
			if err != nil {
				wantPrintable(t, err.Error())
				continue
			}
			clean := plainPGN(record)
			wantPrintable(t, strings.ReplaceAll(clean, "\n", ""))
			back := mustRead(t, clean)
			if again := plainPGN(back); again != clean || back.Game.Truth() != record.Game.Truth() {
				t.Fatalf("wrote:\n%sand then:\n%s", clean, again)
			}
		}
		if results == 0 {
			t.Fatal("neither a game nor a refusal")
		}
	})
}

func wantPrintable(t *testing.T, s string) {
	t.Helper()
	if strings.ContainsFunc(s, func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }) {
		t.Fatalf("not safe to print: %q", s)
	}
}

// plainPGN returns what [Write] writes.
func plainPGN(r *Record) string { return string(r.plainPGN(rules.EngineLetters)) }
