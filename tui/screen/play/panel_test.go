package play

import (
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/ai"
	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

// mateInOne is a Knightmate position that White wins with Qb2.
const mateInOne = "8/8/8/8/8/2M5/7Q/k6K w"

func TestAPlayersLineHasCapturesAndTheLeadInAnyWidth(t *testing.T) {
	record := newRecord(t, rules.Knightmate, "", strings.Fields("e4 d5 exd5 c6 dxc6 h6 cxb7 h5 bxa8=Q Qxd2 Bxd2")...)
	record.Players = [2]saves.Player{{Name: "Annabel Longname"}, {Name: "Bo"}}
	record.Control = saves.TimeControl{Base: 5 * time.Minute}
	onFakeClock(t, func(t *testing.T) {
		r := local(t, record)
		r.Want("Black · Bo ♟︎ 5:00", "Annabel Lon… ♛ ♜ ♟︎3 +24 5:00")
		r.Resize(90, 24)
		r.Want("Annabel Longname ♛ ♜ ♟︎3 +24 5:00")
	})
}

func TestTheMoveListHoldsStillAndNoticesPass(t *testing.T) {
	for _, size := range [][2]int{{80, 23}, {100, 29}, {160, 50}} {
		r := hotSeat(t, rules.Knightmate, "")
		r.Resize(size[0], size[1])
		r.Want("royal knight", "can be taken")
		rows := map[int]bool{}
		for move := range strings.FieldsSeq("e4 d5 exd5 Qxd5 a3 a6 b3 b6 h3 h6") {
			r.enter(move)
			above, _, _ := strings.Cut(r.Text(), "1. e4")
			rows[strings.Count(above, "\n")] = true
		}
		if len(rows) != 1 {
			t.Errorf("at %v the first move was in the rows %v", size, rows)
		}
		r.WantNo("can be taken")
	}
}

func TestAWinLooksLikeOneAndHasADefaultButton(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		record := newRecord(t, rules.Knightmate, mateInOne)
		record.Players[rules.Black] = saves.Player{Name: "Page", Level: 1}
		r := local(t, record)
		r.Resize(120, 24)
		r.enter("Qb2", "")
		r.Want("★ You won ★", "✓ You won by checkmate.", "Oh! So that is how it is done.", "[▸Rematch ]")
		r.Want(ai.Opponent("Page").Portrait()...)
		if title := r.Root.Window().Title; title != "You won · Knightmate · errant" {
			t.Errorf("the title is %q", title)
		}
		r.advanceClock(freshEnding)
		r.Press("enter")
		r.Wait("Black · You")
	})
}

func TestEachSeatIsToldTheEndInItsOwnWordsAndCalledOnlyWhenNeeded(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		shared := table.New(newRecord(t, rules.Knightmate, ""), table.Options{Remote: true})
		defer shared.Close()
		white, black, spectator := remote(t, shared.Seat(rules.White)), remote(t, shared.Seat(rules.Black)), remote(t, shared.Spectator())
		seats := []*fixture{white, black, spectator}
		for _, step := range []struct {
			by     *fixture
			typed  string
			titles [3]string
			alerts [3]int
		}{
			{white, "e4\n", [3]string{"Waiting for Black", "Your move", "Black to move"}, [3]int{0, 1, 0}},
			{black, "e5\n", [3]string{"Your move", "Waiting for White", "White to move"}, [3]int{1, 1, 0}},
			{white, "draw\n", [3]string{"Your move", "White offers a draw", "White to move"}, [3]int{1, 2, 0}},
			{black, "resign\ny\n", [3]string{"You won", "You lost", "White won"}, [3]int{2, 2, 0}},
		} {
			for _, r := range seats {
				r.Send(tea.BlurMsg{})
			}
			step.by.Send(tea.FocusMsg{})
			step.by.Type(step.typed)
			for i, r := range seats {
				r.advanceClock(0)
				window := r.Root.Window()
				if !strings.HasPrefix(window.Title, step.titles[i]+" · ") || window.Alert.Number != step.alerts[i] {
					t.Errorf("after %q seat %d has %+v, want %q and %d alerts", step.typed, i, window, step.titles[i], step.alerts[i])
				}
			}
		}
		black.Want("You lost by resignation.")
		black.WantNo("★")
		spectator.Want("White wins by resignation.")
	})
}
