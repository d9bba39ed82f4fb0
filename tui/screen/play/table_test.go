package play

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/session"
	"errant/play/table"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
)

func TestUndoOnASharedBoardTakesBackOneTurn(t *testing.T) {
	r := hotSeat(t, rules.Peaceful, "", "Nf3,e4", "Nf6,e5")
	r.enter("Nc3", "undo")
	r.wantMoves("Nf3,e4 Nf6,e5")
	r.Press("ctrl+t")
	r.wantMoves("Nf3,e4")
	r.enter("undo", "undo")
	r.Want("There is no turn to take back")
}

func TestADrawNeedsTheOtherPlayer(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "")
	r.enter("draw")
	r.Want("White offers a draw. Black, do you accept?")
	r.Click("Decline")
	r.Want("Black declines the draw", "White to move")
	r.enter("e4")
	r.Click("draw")
	r.Press("enter", "enter")
	r.Want("Draw by agreement")
}

func TestResigningAsksAndTheEndOffersARematch(t *testing.T) {
	record := newRecord(t, rules.Knightmate, "", "e4")
	record.Players = [2]saves.Player{{Name: "Ann"}, {Name: "Bo"}}
	r := local(t, record)
	r.enter("resign", "")
	r.Want("Black to move")
	r.enter("resign", "y", "")
	r.Want("White wins by resignation", "1-0")
	r.Click("Rematch")
	r.Want("White · Bo", "Black · Ann", "White to move")
	r.enter("d4")
	r.wantMoves("d4")
}

func TestAFlagFallsWithNoKeyPressed(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		record := newRecord(t, rules.Knightmate, "")
		record.Control = saves.TimeControl{Base: 12 * time.Second}
		r := local(t, record)
		for _, face := range []string{"0:11", "0:10", "0:09.9", "0:00.1", "Black wins on time"} {
			r.Wait(face)
		}
	})
}

func TestAnIdleGameAsksForNoWork(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "")
	r.enter("e4") // The move slides to its square.
	for _, key := range []string{"e", "5", "esc", "up"} {
		if _, cmd := r.Root.Update(ui.Key(key)); cmd != nil {
			t.Errorf("%s started a command", key)
		}
	}
	r.wantMoves("e4")
}

func TestTheComputerRepliesUnderASpinner(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		record := newRecord(t, rules.Knightmate, "")
		record.Players[rules.White] = saves.Player{Name: "Page", Level: 1}
		r := local(t, record)
		r.Want("Page is thinking", "White · Page", "Page, rated", "Black · You", "h g f e d c b a")
		before := r.Frame()
		r.Until("the spinner to turn", func() bool { return r.Frame() != before })
		r.Want("Page is thinking")
		r.Wait("Your move")
	})
}

func TestAHintIsMarkedAndALateOneIsDropped(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "k7/8/2M5/8/8/8/8/7K w")
	r.enter("hint")
	r.Wait("Hint: Kb7#")
	if want := square("c6").Set().With(square("b7")); r.scene().Hint != want {
		t.Errorf("the hint marks %v", r.scene().Hint)
	}
	late := r.screen.current.entry.Update(ui.Key("ctrl+g"))()
	r.enter("Kd6")
	r.Send(late)
	r.WantNo("Hint")
	if r.scene().Hint != 0 {
		t.Errorf("a late hint marks %v", r.scene().Hint)
	}
}

func TestPlayGoesOnWhenSavingFails(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	env := newEnv()
	games := saves.NewStore(filepath.Join(notAFolder, "games"))
	r := show(t, env, open(t, env, newRecord(t, rules.Knightmate, ""), games))
	r.enter("e4", "e5")
	r.Want("! Not saved")
	r.enter("menu")
	r.Want("Leave it anyway?")
	r.wantMoves("e4 e5")
}

func TestTheRulesAndHelpAreOneKeyAway(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "")
	r.Press("ctrl+r", "esc", "?")
	r.Want("take back a turn")
	r.Press("esc")
	r.Want("White to move")
	if len(r.Routes) != 1 || r.Routes[0] != (ui.Rules{Variant: rules.Knightmate}) {
		t.Errorf("opened %v", r.Routes)
	}
}

func remote(t *testing.T, seat *table.Seat) *fixture {
	env := newEnv()
	return show(t, env, New(env, session.Join(t.Context(), seat)))
}

func TestSeatsAtARemoteTable(t *testing.T) {
	shared := table.New(newRecord(t, rules.Ghostrider, ""), table.Options{Remote: true})
	defer shared.Close()
	white, black, spectator := remote(t, shared.Seat(rules.White)), remote(t, shared.Seat(rules.Black)), remote(t, shared.Spectator())
	black.Press("?")
	black.Resize(80, 60)
	black.Want("offer a draw")
	black.WantNo("hint")
	black.Resize(80, 24)
	black.Press("esc")
	black.enter("e5")
	black.Want("It is not your turn", "Waiting for White")
	spectator.enter("e4")
	spectator.Want("You are only watching")

	white.clickSquares("g1", "f3") // no Done button: nobody else sees this pointer
	white.enter("draw")
	black.Wait("White offers a draw")
	black.pickSquares("e7", "e5") // the offer leaves the arrows to the board
	spectator.Wait("pawn e7 to e5")
	spectator.WantNo("f3")

	white.Wait("Your move")
	white.enter("resign", "y", "rematch")
	black.Wait("White offers a rematch")
	black.enter("accept")
	black.Want("Your move", "a b c d e f g h")
	white.Until("the board to turn", func() bool { return white.Shows("h g f e d c b a") })
}

func TestTheClockStartsWithTheFirstFrameOfTheBoard(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		record, env := newRecord(t, rules.Knightmate, ""), newEnv()
		record.Control = saves.TimeControl{Base: 15 * time.Second}
		screen := open(t, env, record, nil)
		time.Sleep(time.Minute)
		r := show(t, env, screen)
		r.Want("White 0:15")
		r.env.CanSuspend = true
		r.Press("ctrl+z")
		time.Sleep(time.Minute)
		r.Send(tea.ResumeMsg{})
		r.Want("White 0:15")
		r.Wait("White 0:14")
	})
}
