package viewer

import (
	"strings"
	"testing"

	"errant/internal/play/matchup/matchtest"
	"errant/rules"
	"errant/saves"
	"errant/tui/internal/ui"
	"errant/tui/internal/ui/uitest"
)

func read(t *testing.T, text string) (last *saves.Record) {
	t.Helper()
	for record, err := range saves.Read(strings.NewReader(text), saves.ReadOptions{}) {
		if last = record; err != nil {
			t.Fatal(err)
		}
	}
	return last
}

func show(t *testing.T, text string) *uitest.Driver {
	env := uitest.NewEnv()
	return uitest.Show(t, env, New(env, ui.View{Record: read(t, text), Path: "game.pgn"}))
}

func played(t *testing.T, d *uitest.Driver) *saves.Record {
	t.Helper()
	for _, route := range d.Routes {
		if play, ok := route.(ui.Play); ok {
			return matchtest.Record(t, play.Match)
		}
	}
	t.Fatalf("no new game in %v, on:\n%s", d.Routes, d.Text())
	return nil
}

const short = `[Event "Club night"] {Before it all.} 1. e4! {[%clk 0:04:58] Best by test.} e5 2. Bc4 Nc6 3. Qh5 Nf6?? 4. Qxf7#`

func TestSteppingAndJumping(t *testing.T) {
	d := show(t, short)
	d.Want("The starting position", "Before it all.")
	for _, step := range []struct{ keys, want string }{
		{"left right", "! Best by test."}, {"down", "▸Bc4"}, {"right up", "▸e5"}, {"end right", "White wins by checkmate"},
		{"3 enter", "▸Qh5"}, {"9 9 backspace esc", "▸Qh5"}, {"9 9 enter", "▸Qxf7#"}, {"pgup", "Before it all."}, {"right i", "Event: Club night"},
	} {
		d.Press(strings.Fields(step.keys)...)
		d.Want(step.want)
	}
	d.Press("esc")
	d.Click("Nf6??")
	d.Want("Black: knight g8 to f6", "White 4:58")
}

func TestALongCommentCanBeReadWhole(t *testing.T) {
	d := show(t, "1. e4 {"+strings.Repeat("and so on ", 60)+"to the end}")
	d.Want("(i for the rest)")
	d.WantNo("to the end")
	d.Press("i")
	d.Want("to the end")
}

func TestAnalysisFollowsThePosition(t *testing.T) {
	d := show(t, short)
	d.Press("a", "end", "left")
	d.Wait("#1")
	d.Want("4.Qxf7#")
	d.Press("a")
	d.WantNo("depth")
}

func TestTryingMovesLeavesTheRecordAlone(t *testing.T) {
	d := show(t, short)
	d.Press("3", "enter", "t")
	d.Type("g6\nQf3\nundo\nQd1\n")
	d.Want("3...g6 4.Qd1", "Black to move")
	d.Press("esc", "end")
	d.Want("▸Qxf7#")
	d.Press("3", "enter", "t")
	d.Type("g6\nplay\n\n")
	if game := played(t, d).Game; game.Len() != 6 || game.Entry(5).Text != "g6" {
		t.Errorf("played on after %d actions", game.Len())
	}
}

func TestPlayingOn(t *testing.T) {
	d := show(t, short)
	d.Press("end", "p")
	d.Want("The game is over here")
	d.Press("enter", "2", "enter", "p", "enter")
	record := played(t, d)
	if record.Game.Len() != 3 || record.Game.Variant() != rules.Chess || record.Players[rules.White].Level == 0 || record.Players[rules.Black].Level != 0 {
		t.Errorf("got %d actions of %s, played by %v", record.Game.Len(), record.Game.Variant(), record.Players)
	}
}

func TestAnOrthodoxGameGoesOnAsPeacefulKnights(t *testing.T) {
	d := show(t, "1. e4 e5 2. Nf3")
	d.Press("p", "right", "enter")
	if game := played(t, d).Game; !game.Peaceful() || game.ToAct() != rules.Black || game.Entry(2).Text != "Nf3" {
		t.Errorf("got %s", game.Truth().Setup.FEN())
	}

	d = show(t, "k7/8/8/8/8/8/1R6/KN6 w")
	d.Press("p", "right", "enter")
	if d.Want("✗", "knight"); len(d.Routes) > 0 {
		t.Errorf("went on to %v", d.Routes)
	}
}

func TestAFinishedGhostriderGameHasThreeViewpoints(t *testing.T) {
	d := show(t, "1. Gf3 Gc6 2. e4 Ga5 3. a3 Gc4 4. {[%try Bb5 blocked c4]} Bxc4 1-0")
	d.Press("right", "right")
	d.Want("everything shown", "Gf3 ▸Gc6", "(Bb5)", "Bxc4")
	d.Press("w")
	d.Want("as White saw it", "Gf3 ▸G?", "could stand in 4 ways")
	d.WantNo("Gc6", "Ga5")
	d.Press("w")
	d.Want("as Black saw it", "G? ▸Gc6")
	d.WantNo("Gf3")
}

func TestAGameThatEndedWithAMovePendingShowsItsResult(t *testing.T) {
	d := show(t, "e4 Gc6 a3 Ga5 a4 Gc4 {[%pending Bb5]} Black resigns")
	d.Press("end")
	d.Want("White wins by resignation")
}

func TestAnUnfinishedGhostriderGameShowsNoSecret(t *testing.T) {
	walk := func(moves string) (frames []string) {
		d := show(t, moves)
		for key := range strings.FieldsSeq("home right right i esc right right right right right right right w a t ? esc b esc e esc p") {
			d.Press(key)
			frames = append(frames, d.Frame())
		}
		for _, route := range d.Routes {
			switch route := route.(type) {
			case ui.Edit:
				frames = append(frames, route.Setup.FEN())
			case ui.Export:
				frames = append(frames, route.Position.FEN())
			case ui.Play:
				t.Error("a copy of the game could be played, and resigned to see the ghosts")
			}
		}
		return frames
	}
	want := walk("e4 Gf6 a3 Gh5 a4 Gf4 Bb5")
	for _, moves := range []string{
		`[Opening "Gc6"] {Gc6 is coming} e4 Gc6! {to c6} a3 Ga5 a4 Gc4 {[%pending Bb5]}`,
		"e4 Gc6 a3 Ga5 a4 Gc4 Bb5",
	} {
		for i, frame := range walk(moves) {
			if frame != want[i] {
				t.Fatalf("%s can be told from another game:\n%s\n%s", moves, frame, want[i])
			}
		}
	}
}
