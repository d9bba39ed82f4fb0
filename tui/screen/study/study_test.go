package study

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"errant/ai"
	"errant/play/matchup"
	"errant/play/matchup/matchtest"
	"errant/play/profile"
	"errant/play/study"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
	"errant/tui/screen/newgame"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func read(t *testing.T, text string) (last *saves.Record) {
	t.Helper()
	for record, err := range saves.Read(strings.NewReader(text), saves.ReadOptions{}) {
		last = record
		if err != nil {
			t.Fatal(err)
		}
	}
	return last
}

func open(t *testing.T, text string, task study.Task) (*uitest.Driver, *Screen) {
	env, replay := uitest.NewEnv(), study.NewReplay(read(t, text))
	replay.Path = "game.pgn"
	screen := New(env, ui.Study{Replay: replay, Task: task}, study.Stores{Profile: profile.Guest(), KeepPuzzle: func(puzzles.Puzzle) error { return nil }})
	return uitest.Show(t, env, screen), screen
}

func show(t *testing.T, text string) *uitest.Driver {
	d, _ := open(t, text, study.Browse)
	return d
}

const short = `[Event "Club night"] {Before it all.} 1. e4! {[%clk 0:04:58] Best by test.} e5 2. Bc4 Nc6 3. Qh5 Nf6?? 4. Qxf7#`

func TestSteppingAndJumping(t *testing.T) {
	d := show(t, short)
	d.Want("The starting position", "Before it all.")
	for _, step := range []struct{ keys, want string }{
		{"left right", "! Best by test."}, {"down", "▸Bc4"}, {"right up", "▸e5"}, {"end right", "White wins by checkmate"},
		{"3 enter", "▸Qh5"}, {"9 9 backspace esc", "▸Qh5"}, {"9 9 enter", "▸Qxf7#"}, {"pgup", "Before it all."}, {"right i n f o enter", "Event: Club night"},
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
	d.Want("(info has the rest)")
	d.WantNo("to the end")
	d.Type("info\n")
	d.Want("to the end")
}

func TestAnalysisFollowsThePosition(t *testing.T) {
	d := show(t, short)
	d.Press("ctrl+l", "end", "left")
	d.Wait("#1")
	d.Want("#1 4.Qxf7#")
	d.Press("ctrl+l")
	d.WantNo("depth")
}

func TestMovesBecomeVariations(t *testing.T) {
	d := show(t, short)
	d.Type("3\ng6\nQf3\nundo\nQd1\n")
	d.Want("3. Qh5 Nf6??", "3...g6▸4.Qd1", "4. Qxf7#")
	d.WantNo("Qf3")
	d.Press("home", "end")
	d.Want("▸Qxf7#")
	d.Click("Qd1")
	d.Press("tab", "enter", "tab", "enter")
	d.Want("Black: ")
	d.Press("left")
	d.Want("▸4.Qd1")
	d.Click("promote")
	d.Want("3. Qh5 g6", "3...Nf6?? 4.Qxf7#")
}

func TestAMoveTakesACommentAndAGlyph(t *testing.T) {
	d := show(t, short)
	d.Type("2\n!?\n")
	d.Type("comment\n")
	d.Type("At f7, Black's Weak Spot?\n")
	d.Want("▸Bc4!? *", "!? At f7, Black's Weak Spot?")
	d.Type("mark\n?\n")
	d.Type("comment\n")
	d.Press("ctrl+u", "esc")
	d.Want("▸Bc4? *", "Weak Spot")
	d.Type("export\n")
	if pgn := d.Routes[0].(ui.Export).Replay.PGN(rules.EngineLetters); !strings.Contains(pgn, "Bc4 $2 {At") {
		t.Errorf("exported %s", pgn)
	}
}

func TestATypedCommentKeepsTheCommandsOutOfSight(t *testing.T) {
	d := show(t, "1. e4 {[%eval 0.2] [%clk 0:03:00] Centre.\n\nOld. [%cal Gg1f3]} *")
	d.Want("Centre.", "Old.")
	d.WantNo("[%", "eval")
	d.Type("comment Best by Test. // So they say.\nexport\n")
	pgn := d.Routes[0].(ui.Export).Replay.PGN(rules.EngineLetters)
	if !strings.Contains(pgn, "{[%clk 0:03:00] [%eval 0.2] [%cal Gg1f3] Best by Test.\n\nSo they say.}") {
		t.Errorf("exported %s", pgn)
	}
}

func TestTheToolbarHoldsStill(t *testing.T) {
	d := show(t, short)
	placeOfTools := func() int {
		title, _, _ := strings.Cut(d.Text(), "analyse")
		return ui.Width(title)
	}
	want := placeOfTools()
	for _, line := range []string{"2", "d5", "openings", "comment a remark", "delete"} {
		d.Type(line + "\n")
		if placeOfTools() != want {
			t.Errorf("after %s:\n%s", line, d.Text())
		}
	}
	d.Want("[openings]")
}

func TestACommandIsChosenFromAList(t *testing.T) {
	d := show(t, short)
	d.Press("right")
	d.Click("more")
	d.Click("mark")
	d.Click("?!")
	d.Want("▸e4?!")
	d.Click("more")
	d.Click("jumps to a move")
	d.Type("3\n")
	d.Want("▸Qh5")
}

func TestShapesAreDrawnByTypingAndByMouse(t *testing.T) {
	d, screen := open(t, "1. e4 {Centre. [%cal Gg1f3]} *", study.Browse)
	rightButton := func(action tea.MouseAction, name string, ctrl bool) {
		d.Frame()
		for x := range 80 {
			for y := range 24 {
				if sq := screen.entry.SquareAt(x, y); sq != rules.NoSquare && sq.String() == name {
					d.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonRight, Action: action, Ctrl: ctrl})
					return
				}
			}
		}
	}
	want := func(annotations string) {
		t.Helper()
		if got := screen.study.Annotations(); got != annotations {
			t.Errorf("got %q, want %q", got, annotations)
		}
	}
	withArrow := d.Frame()
	rightButton(tea.MouseActionPress, "g1", false)
	rightButton(tea.MouseActionRelease, "f3", false)
	want("")
	if d.Frame() == withArrow {
		t.Error("the arrow was not on the board")
	}
	rightButton(tea.MouseActionPress, "d4", true)
	rightButton(tea.MouseActionRelease, "d4", true)
	d.Type("arrow d7-d5 Blue\narrow f1 c4\ncircle d4 yellow\n")
	want("Yellow circle on d4. Blue arrow d7 to d5. Green arrow f1 to c4.")
	d.Type("arrow e2 pink\n")
	d.Want("as in: arrow g1f3 red")
	d.Press("ctrl+u")
	d.Type("arrow none\n")
	want("")
	d.Type("undo\nexport\n")
	if pgn := d.Routes[0].(ui.Export).Replay.PGN(rules.EngineLetters); !strings.Contains(pgn, "{[%csl Yd4] [%cal Bd7d5,Gf1c4] Centre.}") {
		t.Errorf("exported %s", pgn)
	}
}

func TestALineIsWatchedAndThenAdded(t *testing.T) {
	d := show(t, `[FEN "7k/8/5K2/8/8/8/8/R7 w"] *`)
	d.Press("ctrl+l")
	d.Wait("#2")
	d.Press(">", "end")
	d.Want("line 1 of 3", "▸2.R")
	d.Press("down")
	d.Want("line 2 of 3", "▸1.")
	d.Press("left")
	d.Want("Play moves for both sides")
	d.Click("#2")
	d.Press("enter", "end")
	d.Want("White wins by checkmate")
}

func TestTheExplorerPlaysABookTurn(t *testing.T) {
	d, screen := open(t, `[Variant "knightmate"] *`, study.Browse)
	d.Type("openings\n")
	d.Wait("your games")
	turn := ai.Openings(screen.study.View())[0]
	text := screen.study.View().Notation(turn.Turns[0], rules.InventorLetters)
	d.Want(text + " " + turn.Score.String())
	d.Click(text + "   ")
	d.Want("1.▸" + text)
}

// playOn fills in the form that the command opens, and returns the new game if there is one.
func playOn(t *testing.T, d *uitest.Driver, keys ...string) (*uitest.Driver, *saves.Record) {
	d.Type("play\n")
	env := uitest.NewEnv()
	form := uitest.Show(t, env, newgame.Local(env, matchup.PlayOn(d.Routes[0].(ui.PlayOn).From, env.Settings)))
	form.Press(keys...)
	if len(form.Routes) == 0 {
		return form, nil
	}
	return form, matchtest.Record(t, form.Routes[0].(ui.Play).Match)
}

func TestPlayingOn(t *testing.T) {
	d := show(t, short)
	d.Press("end")
	d.Type("play\n")
	d.Want("The game is over here")
	d.Type("2\n")
	_, record := playOn(t, d, "enter")
	if record.Game.Len() != 3 || record.Game.Variant() != rules.Chess || record.Players[rules.White].Level == 0 || record.Players[rules.Black].Level != 0 {
		t.Errorf("got %d actions of %s, played by %v", record.Game.Len(), record.Game.Variant(), record.Players)
	}
}

func TestAnOrthodoxGameGoesOnAsPeacefulKnights(t *testing.T) {
	_, record := playOn(t, show(t, "1. e4 e5 2. Nf3"), "right", "enter")
	if game := record.Game; !game.Peaceful() || game.ToAct() != rules.Black || game.Entry(2).Text != "Nf3" {
		t.Errorf("got %s", game.Truth().Setup.FEN())
	}

	form, record := playOn(t, show(t, "k7/8/8/8/8/8/1R6/KN6 w"), "right", "enter")
	form.Want("✗", "knight")
	if record != nil {
		t.Error("the game went on")
	}
}

func TestATriedMoveCanBeBlocked(t *testing.T) {
	d := show(t, "1. e4 Gc6 2. a3 Ga5 3. a4 Gc4 1-0")
	d.Press("end")
	d.Type("Bb5\nblock c4\n")
	d.Want("▸4.(Bb5)", "Black blocks Bb5")
	d.Press("left")
	d.Type("Bb5\n")
	d.Press("esc")
	d.Want("▸3...Gc4")
}

func TestAFinishedGhostriderGameHasThreeViewpoints(t *testing.T) {
	d := show(t, "1. Gf3 Gc6 2. e4 Ga5 3. a3 Gc4 4. {[%try Bb5 blocked c4]} Bxc4 1-0")
	d.Press("right", "right")
	d.Want("everything shown", "Gf3 ▸Gc6", "(Bb5)", "Bxc4")
	d.Type("watch\n")
	d.Want("as White saw it", "Gf3 ▸G?", "could stand in 4 ways")
	d.WantNo("Gc6", "Ga5")
	d.Type("watch\n")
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
		for key := range strings.FieldsSeq("home right right info esc right right right right right right right watch ghosts analyse lines line add review retry openings mark comment delete promote e5 Gd4 ctrl+l ctrl+g ctrl+t shift+right > ] enter tab enter esc ? esc edit esc export esc play continue") {
			if ui.Key(key).Type == tea.KeyRunes && len(key) > 1 {
				d.Type(key + "\n")
			} else {
				d.Press(key)
			}
			frames = append(frames, d.Frame())
		}
		for _, route := range d.Routes {
			switch route := route.(type) {
			case ui.Edit:
				frames = append(frames, route.Setup.FEN())
			case ui.Export:
				frames = append(frames, route.Position.FEN(), route.Replay.PGN(rules.EngineLetters))
			case ui.Play, ui.PlayOn:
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
