package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errant/internal/testkit/ptytest"
	"errant/rules"
	"errant/saves"
)

const curtainUp = "Pass the keyboard to "

// savedGame reads the one game that a terminal has saved, or returns nil.
func savedGame(t *testing.T, term *ptytest.Terminal) *rules.Game {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(term.Home, "games", "*.pgn"))
	if len(paths) == 0 {
		return nil
	}
	record, err := saves.AsReferee(saves.First(saves.ReadFile(paths[0], saves.ReadOptions{})))
	if err != nil || len(paths) > 1 {
		t.Fatalf("saved %v: %v", paths, err)
	}
	return record.Game
}

func liftCurtain(term *ptytest.Terminal, side rules.Color) {
	term.Wait(curtainUp + side.Title())
	term.Insist(" ", "▸ "+side.Title())
}

func TestHotSeatGamesToTheEnd(t *testing.T) {
	for variant, lines := range map[string][]string{
		"knightmate":     {"Nd3", "c5", "Nxc5", "Qc7", "Na4", "Qa5"},
		"peaceful":       {"Nc3, f3", "Nc6", "e5", "Nb1", "g4", "Nb8, Qh4", "Nc3", "y"},
		"peaceful-event": {"Nc3", "e5", "f3", "event", "Nc6, a6", "Nb1, g4", "Nb8, Qh4"},
	} {
		t.Run(variant, func(t *testing.T) {
			t.Parallel()
			term := ptytest.Start(t, ptytest.Options{}, "play", variant, "--vs", "human")
			term.Wait("White to move")
			term.Line(strings.Join(lines, ptytest.Enter))
			term.Wait("Black wins by checkmate", "Rematch")
			term.Line("quit")
			if code, outcome := term.Exit(), savedGame(t, term).Outcome(); code != 0 || outcome.Reason != rules.Checkmate {
				t.Errorf("exit %d, and saved: %v", code, outcome)
			}
		})
	}
}

func TestHotSeatGhostriderToTheEnd(t *testing.T) {
	t.Parallel()
	term := ptytest.Start(t, ptytest.Options{}, "play", "ghostrider", "--vs", "human")
	for i, move := range []string{"e4", "Gc6", "e5", "Gxe5", "d4", "Gf3", "Qd3"} {
		liftCurtain(term, rules.Color(i%2))
		term.Line(move)
	}
	term.Click("Guess (yes)")
	term.Wait("Black wins: the ghost check went unanswered", "Rematch")
}

func TestTwoQuickEntersCannotSkipTheCurtain(t *testing.T) {
	t.Parallel()
	term := ptytest.Start(t, ptytest.Options{}, "play", "ghostrider", "--vs", "human")
	liftCurtain(term, rules.White)
	term.Send("Gf3" + ptytest.Enter + ptytest.Enter + " " + ptytest.Enter)
	term.Wait(curtainUp+"Black", "a ghost moves")
	term.Send(ptytest.CtrlC)
	term.Exit()
	if strings.Contains(term.Output(), "▸ Black") {
		t.Error("Black's board was drawn")
	}
}

// recklessTurn marches the royal piece at the enemy, so that games are short.
func recklessTurn(view *rules.View) rules.Action {
	king := view.Threat().King
	daring := func(a rules.Action) int {
		if a.Kind != rules.Play || a.Reveals != 0 || !a.HasMove() {
			return -1
		}
		if a.Move.From == king {
			return 100 + a.Move.To.Rank()
		}
		return a.Move.To.Rank() - 4*max(a.Move.From.File()-king.File(), king.File()-a.Move.From.File()) + 50
	}
	return slices.MaxFunc(view.Actions(), func(a, b rules.Action) int { return daring(a) - daring(b) })
}

func TestGamesAgainstTheComputerToTheEnd(t *testing.T) {
	for _, variant := range []rules.Variant{rules.Peaceful, rules.Knightmate, rules.Ghostrider} {
		t.Run(variant.String(), func(t *testing.T) {
			t.Parallel()
			term := ptytest.Start(t, ptytest.Options{Width: 100}, "play", variant.String(), "--level", "4", "--seed", "1")
			term.Wait("Your move")
			game, _ := rules.NewGame(variant.Start())
			for !game.Outcome().Over() {
				playTurn(term, game.View(rules.WhiteSeat))
				before := game.Len()
				term.Until("a reply", func(string) bool {
					game = savedGame(t, term)
					return game != nil && game.Len() > before && (game.ToAct() == rules.White || game.Outcome().Over())
				})
			}
			term.Wait(game.Outcome().String(), "Rematch")
		})
	}
}

func playTurn(term *ptytest.Terminal, view *rules.View) {
	// The screen may lag the save, so ask it for the position until they agree.
	if view.Phase() == rules.BlockOffer {
		term.Wait("Allow")
	} else {
		term.Insist("fen"+ptytest.Enter, view.FEN(), "▸ White")
	}
	action := recklessTurn(view)
	term.Line(view.Notation(action, rules.InventorLetters))
	guess := view.Threat().GhostCheck && action.HasMove() && action.Move.From != view.Threat().King
	if guess || action.HasStep() && !action.HasMove() {
		term.Line("yes")
	}
}

func TestFromTheMenuToAGameAndBack(t *testing.T) {
	t.Parallel()
	term := ptytest.Start(t, ptytest.Options{Env: []string{"NO_COLOR=1", "LANG=C"}})
	term.Click("Play a friend")
	term.Wait("At this keyboard")
	term.Click("Peaceful Knights >")
	term.Wait("< Knightmate")
	term.Click("Start the game")
	term.Click("Play at once")
	term.Wait("White to move")
	term.Line("e4" + ptytest.Enter + "menu")
	term.Wait("> Continue", "Knightmate, move 1")
	term.Send(ptytest.Enter)
	term.Wait("Black to move", "1. e4")
	term.Send(ptytest.CtrlC)
	if code := term.Exit(); code != 0 || !ptytest.Shows(term.Screen(), "errant resume") {
		t.Errorf("exit %d:\n%s", code, term.Screen())
	}
	if _, err := os.Stat(filepath.Join(term.Home, "settings.toml")); err != nil {
		t.Errorf("the form's choices were not kept: %v", err)
	}
}
