package play

import (
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/session"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
)

const curtainText = "Pass the keyboard"

// ghostTest runs a hot-seat game that has reached the end of the moves.
func ghostTest(t *testing.T, fen, moves string, test func(r *fixture)) {
	t.Helper()
	onFakeClock(t, func(t *testing.T) { test(hotSeat(t, rules.Ghostrider, fen, strings.Fields(moves)...)) })
}

func TestOnlySpaceOrItsButtonLiftsTheCurtainAndNotAtOnce(t *testing.T) {
	ghostTest(t, "", "", func(r *fixture) {
		r.Type("Gf3\n")
		r.waitForCurtain()
		r.Want(curtainText+" to Black", "White: a ghost moves")
		r.WantNo("f3", "♟")
		time.Sleep(session.FreshCurtain - time.Millisecond)
		r.Type(" \n e5\n ")
		r.Click("Show Black's board")
		time.Sleep(time.Second)
		r.Press("enter", "esc", "x", "?", "ctrl+r", "ctrl+f", "up")
		r.Click(curtainText)
		r.ClickAt(2, 2)
		r.Paste(" ")
		r.Want(curtainText)
		r.Press(" ", " ")
		r.Want("Black to move", "> _")

		r.Type("e5\n")
		r.waitForCurtain()
		time.Sleep(session.FreshCurtain)
		r.Click("Show White's board")
		r.Want("White to move")
	})
}

func TestHideAndSuspendDropTheCurtain(t *testing.T) {
	ghostTest(t, "", "", func(r *fixture) {
		r.enter("hide")
		r.Want(curtainText + " to White")
		r.enter("moves")
		r.env.CanSuspend = true
		r.Press("ctrl+z")
		r.Send(tea.ResumeMsg{})
		r.Want(curtainText + " to White")
	})
}

func TestClocksStopBehindTheCurtain(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		record := newRecord(t, rules.Ghostrider, "")
		record.Control = saves.TimeControl{Base: time.Minute, Increment: 2 * time.Second}
		r := local(t, record)
		r.advanceClock(time.Hour)
		r.liftCurtain()
		r.advanceClock(10 * time.Second)
		r.Want("White 0:50")
		r.Type("e4\n")
		r.advanceClock(time.Hour)
		r.liftCurtain()
		r.Want("White 0:52", "Black 1:00")
	})
}

func TestAGhostMovedByMouseEndsOnTheDoneButton(t *testing.T) {
	ghostTest(t, "", "", func(r *fixture) {
		r.clickSquares("g1", "f3")
		r.wantMoves("")
		r.Click("Done")
		r.liftCurtain()
		r.clickSquares("e7", "e5")
		r.liftCurtain()
		r.clickSquares("f3")
		r.enter("d4") // the pointer still rests on the ghost
		r.Click("Done")
		r.liftCurtain()
		r.wantMoves("G? e5 d4")
	})
}

func TestClaimsAndRevealsAreOfferedOnAGhost(t *testing.T) {
	for want, do := range map[string]func(*fixture){
		"G@d4":     func(r *fixture) { r.Click("Reveal") },
		"Gd4xd4":   func(r *fixture) { r.Click("Claim d4") },
		"Gxf5":     func(r *fixture) { r.Click("Move+claim"); r.enter("f5") },
		"Gb5,G@b5": func(r *fixture) { r.Press("enter", "left", "enter"); r.pickSquares("b5") },
	} {
		ghostTest(t, "", "Gf3 Gc6 Gd4 Gd4", func(r *fixture) {
			white := r.screen.session.Here()
			r.pickSquares("d4")
			do(r)
			if last, _ := white.State.View.Last(); last.Notation(rules.EngineLetters) != want {
				r.t.Errorf("got %s, want %s:\n%s", last, want, r.Text())
			}
		})
	}
}

func TestABlockIsOfferedBehindTheCurtain(t *testing.T) {
	for want, answer := range map[string]func(*fixture){
		"Black blocks Bb5 with a ghost on c4": func(r *fixture) { r.Click("Block on c4"); r.waitForCurtain(); r.Want(curtainText + " to White") },
		"Black blocks Bb5":                    func(r *fixture) { r.enter("block") },
		"Black to move":                       func(r *fixture) { r.Press("enter", "enter") },
	} {
		ghostTest(t, "", "e4 Gc6 a3 Ga5 a4 Gc4", func(r *fixture) {
			r.enter("Bb5")
			r.WantNo("block", "Block")
			r.liftCurtain()
			r.Want("Bb5 passes through your ghost", "Allow")
			answer(r)
			r.Want(want)
		})
	}
}

func TestGhostCheckAsksBeforeAGuess(t *testing.T) {
	const checked = "e4 Gc6 e5 Gxe5 d4 Gf3"
	ghostTest(t, "", checked, func(r *fixture) {
		r.Want("Ghost check!", "a wrong guess loses")
		r.clickSquares("d1", "d3")
		r.Want("Qd3 is a guess", "you lose at once")
		r.Press("enter")
		r.enter("Kd2")
		r.Want("White's Kd2 is refused: d2 is attacked by a ghost", "Only king moves are open")
		r.enter("Ke2")
		r.waitForCurtain()
		r.Want(curtainText)
	})
	ghostTest(t, "", checked, func(r *fixture) {
		r.enter("Qd3", "yes")
		r.Want("Black wins: the ghost check went unanswered")
		if ghost := r.scene().Pieces[square("f3")]; ghost != (rules.Piece{Color: rules.Black, Role: rules.Ghost}) {
			r.t.Errorf("the checking ghost is shown as %v", ghost)
		}
	})
}

func TestAMoveThatNeedsARevealOffersIt(t *testing.T) {
	for _, move := range []func(*fixture){func(r *fixture) { r.enter("Ge2") }, func(r *fixture) { r.pickSquares("g1", "e2") }} {
		ghostTest(t, "4r2k/8/8/8/8/8/P7/4K1G1 w", "", func(r *fixture) {
			move(r)
			r.Want("Ge2 is legal only if you reveal", "Reveal e2")
			r.Press("enter")
			r.Want("revealing a ghost on e2")
		})
	}
}

func TestATakebackNeedsConsentThroughTheCurtain(t *testing.T) {
	for answer, want := range map[string]string{"accept": "", "no": "e4 e5"} {
		ghostTest(t, "", "e4 e5", func(r *fixture) {
			r.enter("undo")
			r.Want(curtainText+" to Black", "White asks to take back a turn")
			r.enter("d4")
			r.Want("Black, do you accept?", "It is not your turn")
			r.enter(answer)
			r.Want(curtainText + " to White")
			r.wantMoves(want)
		})
	}
}

func TestTheTrackerCanBeTurnedOff(t *testing.T) {
	ghostTest(t, "", "e4 Gc6", func(r *fixture) {
		r.Want("6 squares", "6 ? ? ? ?", "maybe", "likely", "sure")
		r.enter("tracker")
		r.WantNo("6 ?", "Tracker", "maybe")
	})
}

func TestALateCaptureIsPointedOut(t *testing.T) {
	ghostTest(t, "", "e4 Gc6 a3 Gd4 a4 Gb5 Bb5 h6", func(r *fixture) { r.Want("You took 1 ghost. Black: pawn h7 to h6") })
}

func TestAnExportInMidGameHoldsNoGhost(t *testing.T) {
	ghostTest(t, "", "Gf3 Gc6", func(r *fixture) {
		r.enter("export")
		if got := r.Routes[0].(ui.Export); got.Replay != nil || got.Position.Board[square("f3")].Role != rules.NoRole {
			r.t.Errorf("exports %v", got)
		}
	})
}

func TestAPendingMoveResumesBehindTheCurtain(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		r := local(t, newRecord(t, rules.Ghostrider, "", strings.Fields("e4 Gc6 a3 Ga5 a4 Gc4 Bb5")...))
		r.Want(curtainText+" to Black", "bishop f1 to b5")
		r.liftCurtain()
		r.Want("Block on c4")
	})
}

func TestALongDeductionHoldsUpNoKey(t *testing.T) {
	const moves = "Gf2 Gf6 Ggh3 Gg6 Gg4 Gf4 Gg5 G6h5 Ge6 Gc7 Gg5 Gf6 Gf2 Gfd7 Gc3 Gfd5 Gf7 Gba6 Ga4 Gc3"
	r := local(t, newRecord(t, rules.Ghostrider, "gg2k1gg/p6p/8/8/8/8/P6P/GG2K1GG w", strings.Fields(moves)...))
	r.liftCurtain()
	r.Want("Tracker: working")
	r.Type("a3")
	r.Want("> a3_")
	r.Wait("Tracker: 4 ghosts")
	r.Press("esc", "shift+left", "shift+left")
	r.Wait("Tracker: 4 ghosts")
}

func TestTheMoverSeesTheMoveLandBeforeTheCurtainFalls(t *testing.T) {
	ghostTest(t, "", "e4 d5", func(r *fixture) {
		r.Type("exd5\n \ne5\n")
		r.advanceClock(session.Glimpse - time.Millisecond)
		r.Want("taking a pawn", "The curtain falls for Black", "> _")
		r.advanceClock(time.Millisecond)
		r.Want(curtainText + " to Black")

		r.enter("Qxd5")
		r.Press("ctrl+x")
		r.Want(curtainText + " to White")
	})
}

func TestAFailedClaimIsWordedAsOne(t *testing.T) {
	ghostTest(t, "", "Gf3 e5", func(r *fixture) {
		r.enter("claim f3")
		r.Want("White's claim on f3 fails: no black ghost is there")
		r.enter("claim d4")
		r.Want("The claim fails")
	})
}

func TestATallPanelTellsTheLatestTurnsAndTheGamesOwnMoves(t *testing.T) {
	ghostTest(t, "", "e4 Gc6 d4 d5", func(r *fixture) {
		r.Want("1. e4 G?")
		r.WantNo("Latest", "You can type")
		r.Resize(200, 56)
		r.Want("1. e4 G?", "Latest", "Black: a ghost moves.", "You can type", "claim e5")
	})
}
