package publish

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"errant/play/review"
	"errant/play/study"
	"errant/rules"
	"errant/saves"
	"errant/themes"
)

func replayOf(t testing.TB, pgn string) *study.Replay {
	t.Helper()
	record, err := saves.First(saves.Read(strings.NewReader(pgn), saves.ReadOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	return study.NewReplay(record)
}

func fileOf(t testing.TB, replay *study.Replay, format Format) []byte {
	t.Helper()
	content, err := File(replay, format, Options{Theme: themes.Default()})
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// randomGame returns a game of so many random actions, which nobody is playing.
func randomGame(t testing.TB, variant rules.Variant, actions int) *study.Replay {
	random := rand.New(rand.NewPCG(1, 0))
	game, err := rules.NewGame(variant.Start())
	for err == nil && game.Len() < actions {
		choices := game.View(rules.SeatOf(game.ToAct())).Actions()
		err = game.Apply(choices[random.IntN(len(choices))])
		if game.Outcome().Over() {
			game.TakeBack(game.Len() - 4)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return study.Explore(game)
}

func TestAPageOfOneGameIsSmall(t *testing.T) {
	for _, variant := range rules.Games() {
		games := []*study.Replay{randomGame(t, variant, 200)}
		for _, example := range review.Examples(variant) {
			games = append(games, study.NewReplay(example.Record()))
		}
		for i, game := range games {
			if size := len(fileOf(t, game, HTML)); size >= 150_000 {
				t.Errorf("game %d of %s takes %d bytes", i, variant, size)
			}
		}
	}
}

// repeatedMoves returns a game in which the knights or ghosts go out and back.
func repeatedMoves(t testing.TB, knight string, moves int) *study.Replay {
	return replayOf(t, strings.ReplaceAll(strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", moves/2), "N", knight)+"1-0")
}

func TestAPageGrowsInStepWithItsMoves(t *testing.T) {
	size := func(moves int) int { return len(fileOf(t, repeatedMoves(t, "N", moves), HTML)) }
	small, middle, large := size(100), size(300), size(500)
	if first, second := middle-small, large-middle; second > first*21/20 {
		t.Errorf("200 moves add %d bytes, and the next 200 add %d", first, second)
	}
}

func TestAPageRefusesTooManyMoves(t *testing.T) {
	page := Page{moves: maxMoves - 3}
	if err := page.Add(replayOf(t, "1. e4 (1. d4 d5) e5")); !errors.Is(err, ErrTooLarge) {
		t.Errorf("four more moves give %v", err)
	}
	if err := page.Add(replayOf(t, "1. e4 (1. d4) e5")); err != nil {
		t.Errorf("three more moves give %v", err)
	}
}

func TestMovesAreListedAsPGNPrintsThem(t *testing.T) {
	game := replayOf(t, `{First.

Second. [%csl Gd4]} 1. e4 $14 $1 {[%eval 0.2,18] [%clk 0:03:00] [%other x]} e5 ({Or} 1... c5 2. Nf3) 2. Nf3 {Good.} Nc6 *`)
	var words []string
	for _, item := range newMoveList(startOf(game, game.Record()), 0, rules.EngineLetters).items {
		switch {
		case item.Move != nil && item.Move.ShowsNumber:
			words = append(words, item.Move.Number+item.Move.Text+item.Move.Symbols)
		case item.Move != nil:
			words = append(words, item.Move.Text+item.Move.Symbols)
		case item.Comment != nil:
			words = append(words, "{"+item.Comment.Evaluation+strings.Join(item.Comment.Paragraphs, "|")+item.Comment.Shapes+"}")
		case item.OpensVariation:
			words = append(words, "(")
		default:
			words = append(words, ")")
		}
	}
	want := "{First.|Second.Green circle on d4.} 1.e4! += {0.2} e5 ( {Or} 1...c5 2.Nf3 ) 2.Nf3 {Good.} 2...Nc6"
	if got := strings.Join(words, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNamesStayTextInADiagram(t *testing.T) {
	const name = `</title><script>'"&amp;]]>`
	var svg struct {
		Title   string     `xml:"title"`
		Scripts []struct{} `xml:"script"`
	}
	content := fileOf(t, replayOf(t, fmt.Sprintf("[White %q]\n[Black \"\uffff\"]\n\n1. e4 *", name)), SVG)
	if err := xml.Unmarshal(content, &svg); err != nil || !strings.HasPrefix(svg.Title, name) || len(svg.Scripts) > 0 {
		t.Errorf("got %+v, %v", svg, err)
	}
}

func TestAGameWithSecretsShowsNoNotesOrTags(t *testing.T) {
	game := replayOf(t, `[Event "I went to c6"] [ChapterName "c6"] 1. e4 Gc6 {to c6 [%cal Gb8c6]} (1... Gh6)`)
	twin := replayOf(t, `1. e4 Gf6`)
	for _, format := range []Format{HTML, SVG, PNG} {
		if !bytes.Equal(fileOf(t, game, format), fileOf(t, twin, format)) {
			t.Errorf("%s tells two games apart", format)
		}
	}
}

func FuzzParseMove(f *testing.F) {
	for _, seed := range []string{"0", "12", "12.", "12...", "12…", "-1", "", "99999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		move, err := ParseMove(written)
		if err != nil {
			return
		}
		if again, err := ParseMove(move.String()); err != nil || again != move {
			t.Errorf("%q is %v, which is read as %v, %v", written, move, again, err)
		}
	})
}

func BenchmarkLongGame(b *testing.B) {
	for _, knight := range []string{"N", "G"} {
		for _, moves := range []int{1_000, 10_000} {
			b.Run(fmt.Sprint(knight, moves), func(b *testing.B) {
				game := repeatedMoves(b, knight, moves)
				for b.Loop() {
					b.ReportMetric(float64(len(fileOf(b, game, HTML))), "bytes")
				}
			})
		}
	}
}
