package study

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/play/profile"
	"errant/rules"
	"errant/saves"
)

const scholarsMate = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"

func read(t testing.TB, pgn string) *Replay {
	t.Helper()
	for record, err := range saves.Read(strings.NewReader(pgn), saves.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		return NewReplay(record)
	}
	return nil
}

func openFor(t testing.TB, user *profile.Profile, replay *Replay) *Study {
	s := New(t.Context(), replay, Browse, Stores{Profile: user})
	t.Cleanup(func() { s.Close() })
	return s
}

func open(t testing.TB, pgn string) *Study { return openFor(t, profile.Guest(), read(t, pgn)) }

// enter types lines, each of which must be taken.
func enter(t testing.TB, s *Study, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if err := s.Enter(line); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

// finishedJobs holds, for each open study, the results of its jobs that are yet to be applied.
var finishedJobs = map[*Study]chan func() error{}

// until runs the study's jobs as a front end does, until a condition holds.
func until(s *Study, holds func() bool) {
	if finishedJobs[s] == nil {
		finishedJobs[s] = make(chan func() error)
	}
	finished := finishedJobs[s]
	for !holds() {
		for job := s.TakeJob(); job != nil; job = s.TakeJob() {
			go func() {
				select {
				case finished <- job():
				case <-s.ctx.Done():
				}
			}()
		}
		finish := <-finished
		s.Refuse(finish())
	}
}

func movetext(r *Replay) string {
	_, moves, _ := strings.Cut(r.PGN(rules.EngineLetters), "\n\n")
	return strings.Join(strings.Fields(moves), " ")
}

func wantMoves(t *testing.T, s *Study, want string) {
	t.Helper()
	if got := movetext(s.Edited()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnlyAGameWithoutSecretsIsDisclosed(t *testing.T) {
	for pgn, want := range map[string]bool{"1. e4 Gc6": false, "1. e4 Gc6 1-0": true, "1. e4 Nc6": true} {
		if got := open(t, pgn).disclosed != nil; got != want {
			t.Errorf("%s: disclosed is %v, want %v", pgn, got, want)
		}
	}
}

func TestAGameWithSecretsOffersNothingThatCouldShowThem(t *testing.T) {
	for _, task := range []Task{Browse, Analyse, Review} {
		s := New(t.Context(), read(t, "1. e4 Gc6 (1... Gf6) {to c6}"), task, Stores{Profile: userWithStudies(t)})
		if commands := s.Available(); len(commands) != 1 || commands[0].Word != "go" {
			t.Errorf("%d commands are on offer", len(commands))
		}
		if _, err := s.PlayOn(); err == nil || s.Enter("d4") == nil || s.TakeJob() != nil || s.game != nil || s.file != nil {
			t.Error("it can be played, worked on or saved")
		}
		shown := fmt.Sprint(s.Listing().Moves, s.Comment(), s.News(nil), s.Position().FEN(), s.Edited().PGN(rules.EngineLetters))
		if strings.Contains(shown, "c6") || strings.Contains(shown, "f6") || s.Position().Board[rules.SquareAt(2, 5)] != (rules.Piece{}) {
			t.Errorf("it shows %s", shown)
		}
	}
}

func TestTheExplorerLeavesOutGamesWithSecrets(t *testing.T) {
	user := profile.Guest()
	user.Games = saves.NewStore(t.TempDir())
	for i, game := range []string{"1. Gh3 Gc6 *", "1. Gf3 Gc6 1-0"} {
		if err := os.WriteFile(filepath.Join(user.Games.Dir(), fmt.Sprint(i, ".pgn")), []byte(game), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := openFor(t, user, read(t, "1. e4 Gf6 0-1"))
	enter(t, s, "openings")
	until(s, func() bool { _, _, reading := s.Explorer(); return !reading })
	if rows, _, _ := s.Explorer(); len(rows) != 1 || rows[0].Line.Moves[0].Text != "Gf3" || rows[0].Results != (Results{Games: 1, Won: 1}) {
		t.Errorf("it lists %+v", rows)
	}
}

func TestPlayGoesOnFromAVariationAndLeavesTheRecordAlone(t *testing.T) {
	s := open(t, scholarsMate)
	before := movetext(s.Replay())
	enter(t, s, "go 3", "g6")
	match, err := s.PlayOn()
	if err != nil {
		t.Fatal(err)
	}
	if record, file := match.Open(); record.Game.Len() != 6 || record.Game.Entry(5).Text != "g6" || file != nil {
		t.Errorf("played on after %d actions", record.Game.Len())
	}
	if after := movetext(s.Replay()); after != before {
		t.Errorf("the record became %s", after)
	}
}

func TestEachEditAndItsUndoing(t *testing.T) {
	s := open(t, "1. e4 e5 2. Nf3")
	states := []string{movetext(s.Edited())}
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() { enter(t, s, "go 1", "c5") }, "1. e4 e5 (1... c5) 2. Nf3 *"},
		{func() { enter(t, s, "Nc3") }, "1. e4 e5 (1... c5 2. Nc3) 2. Nf3 *"},
		{func() { s.Step(-1); enter(t, s, "c3") }, "1. e4 e5 (1... c5 2. Nc3 (2. c3)) 2. Nf3 *"},
		{func() { enter(t, s, "mark !?") }, "1. e4 e5 (1... c5 2. Nc3 (2. c3 $5)) 2. Nf3 *"},
		{func() { enter(t, s, "mark +=") }, "1. e4 e5 (1... c5 2. Nc3 (2. c3 $5 $14)) 2. Nf3 *"},
		{func() { enter(t, s, "mark", "??") }, "1. e4 e5 (1... c5 2. Nc3 (2. c3 $14 $4)) 2. Nf3 *"},
		{func() { enter(t, s, "mark none") }, "1. e4 e5 (1... c5 2. Nc3 (2. c3)) 2. Nf3 *"},
		{func() { s.SetComment("Solid} 3. d4") }, "1. e4 e5 (1... c5 2. Nc3 (2. c3 {Solid) 3. d4})) 2. Nf3 *"},
		{func() { s.SetComment("") }, "1. e4 e5 (1... c5 2. Nc3 (2. c3)) 2. Nf3 *"},
		{func() { enter(t, s, "main") }, "1. e4 c5 (1... e5 2. Nf3) 2. c3 (2. Nc3) *"},
		{func() { enter(t, s, "delete") }, "1. e4 c5 (1... e5 2. Nf3) 2. Nc3 *"},
		{func() { s.GoTo(3); enter(t, s, "promote") }, "1. e4 e5 (1... c5 2. Nc3) 2. Nf3 *"},
	} {
		step.do()
		wantMoves(t, s, step.want)
		states = append(states, step.want)
	}
	for i := len(states) - 2; i >= 0; i-- {
		enter(t, s, "undo")
		wantMoves(t, s, states[i])
	}
	enter(t, s, "e5") // which the tree has
	if s.Enter("undo") == nil {
		t.Error("following the game was an edit")
	}
}

func TestABlockAndAnAllowedMoveAreTwoLines(t *testing.T) {
	s := open(t, "1. e4 Gc6 2. a3 Ga5 3. a4 Gc4 4. h3 1-0")
	s.GoTo(6)
	enter(t, s, "Bb5", "block c4")
	s.Step(-1)
	enter(t, s, "Bb5", "allow")
	if moves := s.Listing().Moves; len(moves) != 9 || !moves[7].Aside || moves[8].Text != "Bb5" || moves[8].Aside {
		t.Fatalf("listed %+v", moves)
	}
	enter(t, s, "delete")
	s.GoTo(8)
	enter(t, s, "delete")
	wantMoves(t, s, "1. e4 Gc6 2. a3 Ga5 3. a4 Gc4 4. h3 1-0")
}

// wander makes a random change, or a random step.
func wander(s *Study, random *rand.Rand) {
	switch actions := s.View().Actions(); random.IntN(10) {
	case 0:
		_ = s.Enter([]string{"delete", "promote", "main", "mark !", "undo"}[random.IntN(5)]) // it may not apply here
	case 1, 2:
		s.GoTo(random.IntN(len(s.Listing().Moves) + 1))
	default:
		if len(actions) > 0 {
			_ = s.act(actions[random.IntN(len(actions))])
		}
	}
}

func TestRandomWorkIsListedAsItIsSavedAndCanAllBeUndone(t *testing.T) {
	for seed, pgn := range []string{"1. Nf3,e4 Nc6,d5 0-1", "1. e4 Gc6 2. a3 Ga5 3. a4 Gc4 4. Bb5 1-0", "1. b3 b6 2. Mb2", `[Variant "peaceful-event"] 1. e4`} {
		s, random := open(t, pgn), rand.New(rand.NewPCG(uint64(seed), 1))
		before := movetext(s.Edited())
		for range 400 {
			wander(s, random)
			if got := s.Board().Log(); !s.game.Pending() && s.current != s.root && got[len(got)-1].Notation(rules.EngineLetters) != s.Listing().Moves[s.Place()-1].Text {
				t.Fatalf("%s: the board is not at move %d of the list", pgn, s.Place())
			}
		}
		again := open(t, s.Edited().PGN(rules.EngineLetters))
		if got, want := movetext(again.Edited()), movetext(s.Edited()); got != want || len(s.edits) < 100 {
			t.Errorf("after %d edits, read back\n%s\nfor\n%s", len(s.edits), got, want)
		}
		for len(s.edits) > 0 {
			enter(t, s, "undo")
		}
		wantMoves(t, s, before)
	}
}

func TestALineIsSteppedThroughAndAdded(t *testing.T) {
	s := open(t, `[FEN "7k/8/5K2/8/8/8/8/R7 w"] *`)
	enter(t, s, "lines 5")
	until(s, func() bool { return len(s.Lines()) == 5 && s.Best().Title == "#2" })
	enter(t, s, "line")
	s.Step(9)
	if !s.Outcome().Over() || movetext(s.Edited()) != "*" {
		t.Fatalf("at the end of the line: %v, %s", s.Outcome(), movetext(s.Edited()))
	}
	s.Step(-1)
	enter(t, s, "add")
	if moves := s.Listing().Moves; len(moves) != 3 || s.Place() != 2 || s.Preview() != nil {
		t.Errorf("at %d of %+v", s.Place(), moves)
	}
	enter(t, s, "undo")
	wantMoves(t, s, "*")
}

func TestGhostriderIsAnalysedFromTheMoversView(t *testing.T) {
	s := open(t, "1. e4 Gc6 1-0")
	s.GoTo(2)
	enter(t, s, "analyse")
	until(s, func() bool { return s.Best() != nil })
	belief, believed := s.Belief()
	if f6 := rules.SquareAt(5, 5); !believed || belief[f6] == 0 || s.Board().Ghosts(rules.Black) != 0 {
		t.Errorf("White is shown %v, and believes in f6 at %v", s.Board().Ghosts(rules.Black), belief[f6])
	}
	if line := s.Best(); !strings.HasSuffix(line.Title, "%") || !strings.Contains(line.Worst, "% if on ") {
		t.Errorf("the best is %q, %q", line.Title, line.Worst)
	}
	enter(t, s, "ghosts")
	if s.Board().Ghosts(rules.Black).String() != "c6 g8" {
		t.Errorf("the switch shows %v", s.Board().Ghosts(rules.Black))
	}
}
