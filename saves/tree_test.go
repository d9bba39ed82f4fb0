package saves

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"errant/rules"
	"errant/saves/pgn"
)

// outline has a line for each node of a tree, depth first.
func outline(tree *Tree) string {
	var lines strings.Builder
	var visit func(*Node)
	visit = func(n *Node) {
		intro, note := n.Intro, n.Note
		if n.parent != nil && !n.isVariation() { // only a variation has a place for an introduction
			intro, note.Comment = "", joinWords(intro, note.Comment)
		}
		fmt.Fprintf(&lines, "%d %q %v %+v\n", n.Len(), intro, n.Action(), note)
		for _, child := range n.Children() {
			visit(child)
		}
	}
	visit(tree.Root())
	return lines.String()
}

// movetext is what a record writes below its tags, on one line.
func movetext(r *Record) string {
	_, moves, _ := strings.Cut(plainPGN(r), "\n\n")
	return strings.Join(strings.Fields(moves), " ")
}

// follow adds actions after a node, or finds them, and returns the last.
func follow(t testing.TB, tree *Tree, n *Node, actions ...string) *Node {
	t.Helper()
	for _, text := range actions {
		action, err := tree.Game(n).Parse(text, rules.EngineLetters)
		if err == nil {
			n, err = tree.Add(n, action)
		}
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return n
}

func wantMovetext(t *testing.T, record *Record, want string) {
	t.Helper()
	if got := movetext(record); got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
	if again := movetext(mustRead(t, plainPGN(record))); again != want {
		t.Errorf("read back as %s\n        want %s", again, want)
	}
}

const blockable = "1. e4 Gc6 2. a3 Ga5 3. a4 Gc4 "

func TestVariationsGoInAndOutWhole(t *testing.T) {
	for _, text := range []string{
		"1. e4 $1 {best} ({or} 1. d4 $5 {slow} 1... d5 (1... Nf6 2. c4 (2. Bg5)) 2. c4) (1. c4) 1... e5 *",
		"1. e4 e5 (1... e5 2. f4) 1-0",
		"1. b3 b6 2. Mb2 (2. Kf3 Mb7) 2... Kf6 *",
		"1. Nf3,e4 Nc6,e5 (1... Nf6,d5 $2 2. Nc3,exd5) *",
		"1. e4 e5 (1... {[%event]} Nc6,e5 (1... {[%event]} Nf6,d5)) 2. {[%event]} {now} Nf3,d4 (2. Nf3) (2. {[%event]} Nc3,d3) *",
		"1. e4 Gc6 2. {[%try exd5]} a3 (2. a4) (2. {[%try exd5]} {[%reveal b1]} Gf3,G@f3) *",
		"1. e4 Gc6 2. {[%try exd5]} a3 (2. {[%try exd5]} {again} a4) (2. {[%try exd5]}) *",
		blockable + "4. Bb5 $2 {bold} (4. {[%pending Ba6]}) (4. {[%try Bb5 blocked c4]} $1 {no} Bxc4) 4... h6 *",
		blockable + "4. {[%try Bb5 blocked c4]} d3 (4. Bb5 {stands} 4... h6) (4. {[%try Bb5 blocked c4]} Bxc4) *",
		blockable + "4. {[%pending Bb5]} (4. Bb5 h6) *",
	} {
		wantMovetext(t, mustRead(t, text), text)
	}
}

func TestVariationsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"e4 (d4!? ♞f6) e5":                             "1. e4 (1. d4 $5 Nf6) 1... e5 *",
		"1.e4 e5 (1. ... c5 ; sharp :)\n2.Nf3 ±) {ok}": "1. e4 e5 {ok} (1... c5 {sharp :)} 2. Nf3 $16) *",
		"1. e4 (1. d4 (1. c4) d5)":                     "1. e4 (1. d4 d5) (1. c4) *",
		"1. e4 (RR 1. d4 N f6 1-0)":                    "1. e4 ({RR} 1. d4 $146 f6 {1-0}) *",
		"1. N f3 d5 (1... d6 2. d4 N f6)":              "1. Nf3 d5 (1... d6 2. d4 Nf6) *",
		"1. e4 Nc6,e5 (1... Nf6, d5)":                  "1. e4 {[%event]} Nc6,e5 (1... {[%event]} Nf6,d5) *",
		"1. e4 Gc6 2. {[%try exd5]} (2. a4) a3":        "1. e4 Gc6 2. {[%try exd5]} a3 (2. a4) *",
		"[Variant \"knightmate\"] g4 d5 (e5 Kg2 Nf6)":  "1. g4 d5 (1... e5 2. Mg2 Kf6) *",
	} {
		wantMovetext(t, mustRead(t, text), want)
	}
}

func TestWhatIsNoLegalVariationStaysText(t *testing.T) {
	for _, aside := range []string{
		"(2... Ke6)", "(d6 is better)", "(2... -- 3. Nxe5)", "(better is 2... d6)", "(3. d3)", "(2. d6)", "(9... d6)", "[2... d6]",
	} {
		record := mustRead(t, "1. e4 e5 2. Nf3 Nc6 {a} "+aside+" (2... f5) {b} 3. Bb5 1-0")
		wantMovetext(t, record, "1. e4 e5 2. Nf3 Nc6 {a "+aside+" b} (2... f5) 3. Bb5 1-0")
	}
	wantMovetext(t, mustRead(t, "(1. d4) 1. e4 (1. d4 d5 (1... d4) 2. c4)"), "{(1. d4)} 1. e4 (1. d4 d5 {(1... d4)} 2. c4) *")
	wantMovetext(t, mustRead(t, "1. Gf3 (1. {[%try e4]} d4)"), "1. Gf3 {(1. ([try e4]) d4)} *")
}

func TestEditing(t *testing.T) {
	record := mustRead(t, "1. e4 {king} e5 2. Nf3 *")
	tree := record.Tree()
	e4 := follow(t, tree, tree.Root(), "e4")
	d4 := follow(t, tree, e4, "c5", "d4")
	d4.Parent().Intro, d4.Note = "or", Note{Comment: "gambit", Glyphs: "$5"}
	follow(t, tree, e4, "e5", "Nf3", "Nc6")
	const added = "1. e4 {king} 1... e5 ({or} 1... c5 2. d4 $5 {gambit}) 2. Nf3 Nc6 *"
	wantMovetext(t, tree.Record(), added)
	if _, err := tree.Add(e4, e4.Action()); !errors.Is(err, rules.ErrIllegal) || tree.Game(d4).Len() != d4.Len() {
		t.Errorf("an illegal action gave %v", err)
	}

	demote, err := tree.Promote(d4)
	if err != nil {
		t.Fatal(err)
	}
	wantMovetext(t, tree.Record(), "1. e4 {king} 1... c5 {or} (1... e5 2. Nf3 Nc6) 2. d4 $5 {gambit} *")
	restore := tree.Delete(d4.Parent())
	wantMovetext(t, tree.Record(), "1. e4 {king} 1... e5 2. Nf3 Nc6 *")
	restore()
	demote()
	wantMovetext(t, tree.Record(), added)
	wantMovetext(t, record, "1. e4 {king} 1... e5 2. Nf3 *")
}

func TestAFinishedGameStaysFinished(t *testing.T) {
	tree := mustRead(t, "1. e4 Gc6 2. Resigns").Tree()
	end := follow(t, tree, tree.Root(), "e4", "Gc6")
	d4 := follow(t, tree, end, "d4")
	follow(t, tree, end, "d3")
	if follow(t, tree, end, "d4") != d4 {
		t.Error("the same move made a second node")
	}
	wantMovetext(t, tree.Record(), "1. e4 Gc6 (1... Gc6 2. d4 (2. d3)) 0-1")
	if got := tree.Record().Game.Outcome().Reason; got != rules.Resignation {
		t.Errorf("the reason is now %v", got)
	}
	if _, err := tree.Promote(d4); err != nil || tree.Record().Game.Outcome() != (rules.Outcome{Result: rules.BlackWins}) {
		t.Errorf("got %v, %v", tree.Record().Game.Outcome(), err)
	}
}

func TestVariationsFollowTheMainLine(t *testing.T) {
	const text = "1. e4 (1. d4) 1... e5 (1... c5) 2. Nf3 (2. f4) *"
	record := mustRead(t, text)
	wantMovetext(t, record.Clone(), text)
	playOn := func(r *Record, move string) *Record {
		action, err := r.Game.Parse(move, rules.EngineLetters)
		if err := errors.Join(err, r.Game.Apply(action)); err != nil {
			t.Fatal(err)
		}
		return r
	}
	wantMovetext(t, playOn(record.Clone(), "Nc6"), "1. e4 (1. d4) 1... e5 (1... c5) 2. Nf3 (2. f4) 2... Nc6 *")
	wantMovetext(t, playOn(record.Prefix(1), "e6"), "1. e4 (1. d4) 1... e6 *")
	record.Game = mustRead(t, "1. e4 d5 2. exd5").Game
	wantMovetext(t, record, "1. e4 (1. d4) 1... d5 (1... c5) 2. exd5 *")
	record.Game = mustRead(t, "[FEN \"k7/8/8/8/8/8/4P3/K7\"] 1. e4").Game
	wantMovetext(t, record, "1. e4 *")
}

func TestVariationsOfAnUnfinishedGameAreSecret(t *testing.T) {
	var with, without strings.Builder
	err := errors.Join(Export(&with, mustRead(t, "1. Gf3 (1. Gc3) e5"), rules.EngineLetters), Export(&without, mustRead(t, "1. Gh3 e5"), rules.EngineLetters))
	if err != nil || with.String() != without.String() {
		t.Errorf("%v:\n%s", err, &with)
	}
}

func TestTheLimitsOfATree(t *testing.T) {
	record := mustRead(t, "e4 "+strings.Repeat("(d4 d5) ", pgn.MaxActions/2)+"e5")
	tree := record.Tree()
	if tree.size != pgn.MaxActions || record.Note(0).Comment != "(d4 d5)" || len(record.Reading.Warnings) != 1 {
		t.Errorf("%d nodes, with %.40q as text, and warnings %q", tree.size, record.Note(0).Comment, record.Reading.Warnings)
	}
	c4, _ := tree.Game(tree.Root()).Parse("c4", rules.EngineLetters)
	if _, err := tree.Add(tree.Root(), c4); !errors.Is(err, ErrTreeFull) {
		t.Errorf("one more gave %v", err)
	}
	tree.Delete(tree.Root().Children()[1])
	follow(t, tree, tree.Root(), "c4", "c5")

	tree = mustRead(t, "e4 (d4)").Tree()
	n := follow(t, tree, tree.Root(), "e4")
	for i := range pgn.MaxDepth {
		follow(t, tree, n, []string{"a6", "a3"}[i%2])
		n = follow(t, tree, n, []string{"Nf6", "Nf3", "Ng8", "Ng1"}[i%4])
	}
	follow(t, tree, n, "a6")
	h6, _ := tree.Game(n).Parse("h6", rules.EngineLetters)
	_, deeper := tree.Add(n, h6)
	_, demoted := tree.Promote(tree.Root().Children()[1])
	if !errors.Is(deeper, ErrTreeFull) || !errors.Is(demoted, ErrTreeFull) {
		t.Errorf("past the deepest nesting: %v and %v", deeper, demoted)
	}
	wantSame(t, mustRead(t, plainPGN(tree.Record())), tree.Record())
}

// growRandomly adds about so many nodes, in short lines. It favours the middles of
// turns, where Ghostrider's and the event's lines part.
func growRandomly(t testing.TB, random *rand.Rand, tree *Tree, count int) []*Node {
	var nodes, midTurn []*Node
	note := func(n *Node) {
		nodes = append(nodes, n)
		if !n.endsTurn {
			midTurn = append(midTurn, n)
		}
	}
	for n := range tree.All() {
		note(n)
	}
	for n := tree.Root(); count > 0; count-- {
		if random.IntN(4) == 0 {
			n = nodes[random.IntN(len(nodes))]
			if len(midTurn) > 0 && random.IntN(3) == 0 {
				n = midTurn[random.IntN(len(midTurn))]
			}
		}
		game := tree.Game(n)
		if game.Outcome().Over() {
			continue
		}
		next, err := tree.Add(n, randomAction(random, game))
		if err != nil {
			t.Fatal(err)
		}
		note(next)
		n = next
	}
	return nodes
}

func annotateRandomly(random *rand.Rand, tree *Tree) {
	for n, game := range tree.All() {
		if n == tree.Root() || game.Pending() || random.IntN(5) > 0 {
			continue
		}
		n.Note.Comment, n.Note.Glyphs = pgn.SafeComment(randomText(random)), []string{"", "$1", "$5 $200"}[random.IntN(3)]
		if n.isVariation() {
			n.Intro = pgn.SafeComment(randomText(random))
		}
	}
}

func TestRandomTreesSurviveWritingAndReading(t *testing.T) {
	var written strings.Builder
	for _, variant := range rules.Variants() {
		seeds := uint64(8)
		if variant.Hidden() {
			seeds = 30 // few moves can be blocked
		}
		for seed := range seeds {
			random := rand.New(rand.NewPCG(seed, uint64(variant)))
			tree := randomRecord(t, random, variant).Tree()
			nodes := growRandomly(t, random, tree, 80)
			for range random.IntN(4) {
				if _, err := tree.Promote(nodes[random.IntN(len(nodes))]); err != nil {
					t.Fatal(err)
				}
			}
			annotateRandomly(random, tree)
			before := outline(tree)
			tree.Delete(nodes[random.IntN(len(nodes))])()

			record := tree.Record()
			back := mustRead(t, plainPGN(record))
			if got := outline(back.Tree()); got != before || back.Game.Outcome() != record.Game.Outcome() {
				t.Fatalf("%s, seed %d: wrote:\n%sand then:\n%s", variant, seed, plainPGN(record), plainPGN(back))
			}
			written.WriteString(movetext(record))
		}
	}
	for _, kind := range []string{". {[%reveal", ". {[%try", " blocked ", "[%pending", "[%event", ",G@", "))", "({"} {
		if !strings.Contains(written.String(), kind) {
			t.Errorf("no tree had %s", kind)
		}
	}
}
