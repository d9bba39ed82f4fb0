package cli

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"errant/internal/testkit/browsertest"
)

var inBrowser = flag.Bool("browser", false, "look at exported pages in Chromium")

func startBrowser(t *testing.T) *browsertest.Browser {
	if !*inBrowser {
		t.Skip("needs -browser")
	}
	return browsertest.Start(t)
}

// drawnBoard is JavaScript that lists what is drawn, as in "white rook on a1". It takes each
// square from where the browser has put the sprite, and from the coordinates beside that.
const drawnBoard = `(() => {
	const [empty, ...drawn] = document.querySelectorAll("#board use");
	const coordinates = [...document.querySelectorAll(empty.href.baseVal + " text")];
	const name = (axis, corner) => coordinates.find(text => Math.floor(text.getAttribute(axis) / 100) === Math.round(corner / 100)).textContent;
	return drawn.flatMap(use => {
		const label = sprites[use.href.baseVal.slice(2)].label;
		const {e, f} = use.transform.baseVal.consolidate().matrix;
		return label ? [label + " on " + name("x", e) + name("y", f)] : [];
	}).join(",");
})()`

// facts are a position as a set of phrases. Every degree of haze is "haze on" its square.
type facts map[string]bool

func drawnFacts(b *browsertest.Browser) facts {
	drawn := facts{}
	for phrase := range strings.SplitSeq(b.Eval(drawnBoard), ",") {
		what, square, _ := strings.Cut(phrase, " on ")
		what, other, isShared := strings.Cut(what, " with a ")
		if isShared {
			drawn["hidden "+other+" on "+square] = true
		}
		if strings.HasSuffix(what, "enemy ghost") {
			what = "haze"
		}
		drawn[what+" on "+square] = true
	}
	return drawn
}

// replayedFacts returns the last position of a game, as errant replay gives it for a side or for "".
func replayedFacts(t *testing.T, pgn, side string) facts {
	t.Helper()
	code, stdout, stderr := replayRun(t, pgn, "-", "--json", "--as="+side)
	if code != exitOK {
		t.Fatal(pgn, stderr)
	}
	report := decodeJSON[struct {
		Variant, FEN     string
		Ghosts, Revealed map[string][]string
		Possible         []string
	}](t, stdout)
	names := map[rune]string{'p': "pawn", 'n': "knight", 'b': "bishop", 'r': "rook", 'q': "queen", 'k': "king", 'm': "commoner"}
	if report.Variant == "knightmate" {
		names['k'] = "royal knight"
	}
	want := facts{}
	for row, letters := range strings.Split(strings.Fields(report.FEN)[0], "/") {
		file := 'a'
		for _, letter := range letters {
			switch {
			case letter <= '8':
				file += letter - '1'
			case letter < 'a':
				want[fmt.Sprintf("white %s on %c%d", names[letter+'a'-'A'], file, 8-row)] = true
			default:
				want[fmt.Sprintf("black %s on %c%d", names[letter], file, 8-row)] = true
			}
			file++
		}
	}
	for _, square := range report.Possible {
		want["haze on "+square] = true
	}
	for color, squares := range report.Ghosts {
		for _, square := range squares {
			want["hidden "+color+" ghost on "+square] = true
			if color != side { // The game is over, so a player sees it.
				delete(want, "haze on "+square)
			}
		}
	}
	for color, squares := range report.Revealed {
		for _, square := range squares {
			delete(want, "hidden "+color+" ghost on "+square)
			delete(want, "haze on "+square)
			want[color+" ghost on "+square] = true
		}
	}
	return want
}

func wantDrawn(t *testing.T, b *browsertest.Browser, pgn, side string) {
	t.Helper()
	if got, want := drawnFacts(b), replayedFacts(t, pgn, side); !maps.Equal(got, want) {
		t.Fatalf("after %s as %q:\ngot  %v\nwant %v", pgn, side, slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

// browserGames have a position after each of their steps, which are separated by "|".
var browserGames = []struct{ variant, steps string }{
	{"peaceful", "Nf3,e4|Nf6,d5|Nc3,exd5|Nc6,e5|Na4,dxe6|Nb4,Be7|Nh4,exf7+|Ng4,Kf8|Nb6,Bc4|Nh6,a5|Nf5,O-O"},
	{"peaceful-event", "e4|Nc6|d4|d5|{[%event]}|Nc3,Be3|Nf6,e5"},
	{"knightmate", "Kd3|g5|f4|b5|fxg5|h6|gxh6|Mb7|h7|a5|hxg8=M"},
	{"ghostrider", "e4|Gc6|{[%try exd5]}|a3|Ga5|Gf3,G@f3|Gc4|{[%try Bb5 blocked c4]}|Gh4|Gb6|{[%reveal b1]}|a4|Gc4|Bb5|Gf6|Gf5|Gxe4|Gd6+|cxd6"},
	{"ghostrider", "Gc3|Gf6|Gd5|Gd5|Gf3|e6|Gd5xd5|exd5"},
	{"ghostrider", "Gf3|e5|Gh4|a6|Gf5|{[%try Ke7]}|a5|Gd6+|Bc5"},
}

func TestBrowserShowsThePositionsOfReplay(t *testing.T) {
	b := startBrowser(t)
	header := func(variant string) string { return "[Variant \"" + variant + "\"]\n\n" }
	file := ""
	for _, game := range browserGames {
		file += header(game.variant) + strings.ReplaceAll(game.steps, "|", " ") + " *\n\n"
	}
	b.Open(exported(t, file, "games.html"))
	for i, game := range browserGames {
		b.Click(fmt.Sprintf(`.contents [href="#game-%d"]`, i+1))
		sides := []string{""}
		if game.variant == "ghostrider" {
			sides = []string{"", "white", "black"}
		}
		steps := strings.Split(game.steps, "|")
		for count := range len(steps) + 1 {
			for _, side := range sides {
				wantDrawn(t, b, header(game.variant)+strings.Join(steps[:count], " ")+" *", side)
				b.Press("v")
			}
			b.Press("ArrowRight", "f")
		}
	}
}

func TestBrowserFollowsVariationsByKeysClicksAndTouch(t *testing.T) {
	b := startBrowser(t)
	b.Call("Emulation.setDeviceMetricsOverride", browsertest.Params{"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": true}, nil)
	b.Call("Emulation.setTouchEmulationEnabled", browsertest.Params{"enabled": true}, nil)
	const game = "1. e4 Gc6 (1... Gf6 2. e5 (2. Gc3 d5) 2... Gd5) (1... e6) 2. d4 e5 1-0"
	b.Open(exported(t, game, "game.html", "--move", "1..."))
	want := func(moves, side string) {
		t.Helper()
		wantDrawn(t, b, `[Variant "ghostrider"] `+moves+" *", side)
	}
	want("e4 Gc6", "")
	b.Press("ArrowDown", "ArrowRight")
	want("e4 Gf6 e5", "")
	b.Click("#instead button")
	b.Click(`#views [value="2"]`)
	b.Press("End")
	want("e4 Gf6 Gc3 d5", "black")
	if moves := b.Eval(`document.querySelector(".moves").textContent`); !strings.Contains(moves, "G?") || strings.Contains(moves, "Gc3") {
		t.Errorf("Black heard %s", moves)
	}
	b.Click("#back")
	want("e4 Gf6 Gc3", "black")
	b.Press("ArrowLeft", "ArrowUp", "ArrowUp", "v")
	want("e4 e6", "")
	b.Click(`.moves > button:last-of-type`)
	want("e4 Gc6 d4 e5", "")
	b.Press("Home", "ArrowLeft")
	b.Touch(b.Point("#board", 0.8))
	want("e4", "")
	b.Touch(b.Point("#board", 0.5), b.Point("#board", 0.3), b.Point("#board", 0.1))
	want("e4 Gc6", "")
	b.Touch(b.Point("#board", 0.5), b.Point("#board", 0.7), b.Point("#board", 0.9))
	want("e4", "")
	if width := b.Eval("document.documentElement.scrollWidth"); width != "360" {
		t.Errorf("the page is %s pixels wide", width)
	}
}

func TestBrowserPrintsADiagramOfEachGame(t *testing.T) {
	b := startBrowser(t)
	b.Open(exported(t, "1. e4 *\n\n1. d4 *\n", "games.html"))
	b.Call("Page.printToPDF", nil, nil)
	b.Call("Emulation.setEmulatedMedia", browsertest.Params{"media": "print"}, nil)
	boards := b.Eval(`[...document.querySelectorAll(".board")].filter(board => board.checkVisibility()).map(board => board.ariaLabel)`)
	wantAll(t, boards, "h2, e4.", "h2, d4.")
	if strings.Count(boards, "white king") != 2 {
		t.Errorf("printed %s", boards)
	}
}

func TestBrowserKeepsMarkupAsText(t *testing.T) {
	b := startBrowser(t)
	const markup = `</title></script></pre><img src=x onerror=alert(1)><!--<script>'"&amp;]]>`
	const name = `</script></title><i id=x>'"&amp;`
	tags := func(round int, white, black string) string {
		return fmt.Sprintf("[Event %[1]q]\n[Site %[1]q]\n[Annotator %[1]q]\n[Round \"%[2]d<i id=x>\"]\n[White %[3]q]\n[Black %[4]q]\n\n", markup, round, white, black)
	}
	game := tags(1, name, "south") + "{" + markup + "} 1. e4 {" + markup + "} {[%eval <i id=x>]} 1-0\n\n"
	file := game + tags(2, "south", "east") + "1. d4 1-0\n\n" + tags(3, "east", name) + "1. c4 1-0\n\n"
	b.Open(exported(t, file, "games.html"))
	b.Press("ArrowRight")
	for selector, want := range map[string]string{
		"title": markup, "h1": markup, ".facts": markup, ".comment p": markup, "#remarks p": markup, ".pgn pre": "<img src=x",
		"#bottom": name, "h2": name, "tbody": name, ".contents": name,
	} {
		wantAll(t, b.Eval(fmt.Sprintf("document.querySelector(%q).textContent", selector)), want)
	}
	if count := b.Eval(`document.querySelectorAll("img, #x").length`); count != "0" {
		t.Errorf("the text became %s elements", count)
	}

	b.Eval(`(HTMLAnchorElement.prototype.click = () => {}, URL.createObjectURL = blob => { window.saved = blob })`)
	b.Click("#save")
	_, clean, _ := replayRun(t, file, "-", "--pgn")
	if saved := b.Eval("saved.text()"); saved != clean {
		t.Errorf("saved:\n%s\nwant:\n%s", saved, clean)
	}

	b.Open(exported(t, game, "diagram.svg"))
	if got := b.Eval(`document.title + document.querySelectorAll("parsererror, script, #x").length`); got != name+" – south0" {
		t.Errorf("the diagram's title and foreign elements are %s", got)
	}
}
