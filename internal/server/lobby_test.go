package server_test

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/internal/server"
	"errant/internal/testkit/ptytest"
	"errant/play/club"
	"errant/rules"
)

// The entries of the lobby's menu.
const (
	joinByCode = 1 + iota
	openChallenges
	playComputer
	watchGame
	yourGames
	tournaments
	members
	archive
)

func TestOpenChallengeAndWatching(t *testing.T) {
	simulate(t, nil, func(t *testing.T, h host) {
		taker, watcher := h.connect(bob, ""), h.connect(carol, "")
		taker.choose(openChallenges)
		taker.wait("Nobody is waiting")
		h.connect(person{name: "private"}, "").create(rules.Peaceful, noClock)
		creator := h.connect(alice, "")
		code := creator.create(rules.Knightmate, listed)
		taker.wait("alice as White")
		if screen := taker.screen(); strings.Contains(screen, "private") || strings.Contains(screen, code) {
			t.Errorf("the list shows too much:\n%s", screen)
		}
		taker.send(ptytest.Enter)
		play(creator, taker, "e4")

		watcher.choose(watchGame)
		watcher.wait("alice v bob")
		watcher.send(ptytest.Enter)
		watcher.wait("pawn e2 to e4")
		if strings.Contains(watcher.bytes(), code) {
			t.Error("a spectator was sent the game's code")
		}
	})
}

func TestJoiningInTheLobby(t *testing.T) {
	simulate(t, nil, func(_ *testing.T, h host) {
		creator, friend := h.connect(alice, ""), h.connect(bob, "")
		code := creator.create(rules.Peaceful, noClock)
		friend.choose(joinByCode)
		friend.line("0000-0000")
		friend.wait("No game has that code")
		friend.line("\x15" + strings.ToLower(code))
		play(creator, friend, "Nf3, e4")

		friend.line("menu")
		creator.wait("away")
		friend.choose(yourGames)
		friend.wait("alice v bob", code)
		friend.send(ptytest.Enter)
		friend.wait("Your move")
		friend.line("quit")
		friend.wait("ssh -t HOST join " + code)
	})
}

func TestWithdrawing(t *testing.T) {
	simulate(t, nil, func(_ *testing.T, h host) {
		creator := h.connect(alice, "")
		code := creator.create(rules.Peaceful, noClock)
		creator.send("\x1b[3~") // Delete
		creator.wait("Join by code")
		h.connect(bob, "join "+code).wait("no game has that code")
	})
}

func TestPlayingTheComputer(t *testing.T) {
	simulate(t, func(c *server.Config) { c.Limits.ComputerGames = 1 }, func(_ *testing.T, h host) {
		first, second := h.connect(alice, ""), h.connect(bob, "")
		first.choose(playComputer)
		first.send(ptytest.Enter)
		first.wait("Your move")
		first.line("Nf3, e4")
		first.wait("Black: knight")

		second.choose(playComputer)
		second.send(ptytest.Enter)
		second.wait("playing as many")
		first.line("menu")
		first.wait("Create a game")
		second.until("the refusal to go", func(screen string) bool { return !strings.Contains(screen, "playing as many") })
		second.send(ptytest.Enter)
		second.wait("Your move")
	})
}

func TestConsentAndRematch(t *testing.T) {
	simulate(t, nil, func(t *testing.T, h host) {
		white, black, code := h.seat(rules.Knightmate, noClock)
		play(white, black, "e4")
		white.line("undo")
		black.wait("asks to take back")
		black.line("accept")
		play(white, black, "d4")
		for _, offer := range []string{"draw", "rematch"} {
			black.line(offer)
			white.wait("Black offers a " + offer)
			white.line("accept")
			white.wait(map[string]string{"draw": "Draw by agreement", "rematch": "Waiting for White"}[offer])
		}
		play(black, white, "c4")

		// Once everyone has left, the room comes back from the disk with the colours swapped.
		white.drop()
		black.drop()
		synctest.Wait()
		h.connect(alice, "join "+code).wait("pawn c2 to c4", "Your move")
		pgn, _ := h.run(bob, "pgn "+code)
		wantIn(t, pgn, "1. d4 1/2-1/2")
		if strings.Contains(pgn, "c4") {
			t.Errorf("the unfinished rematch was given out:\n%s", pgn)
		}
	})
}

func TestClaimAfterTheGracePeriod(t *testing.T) {
	simulate(t, func(c *server.Config) { c.Limits.Grace = 5 * time.Second }, func(t *testing.T, h host) {
		white, black, code := h.seat(rules.Peaceful, slowClock)
		black.drop()
		dropped := time.Now()
		white.wait("Claim the win")
		if waited := time.Since(dropped); waited < 5*time.Second {
			t.Errorf("the claim was offered after %v", waited)
		}
		white.line("win")
		white.wait("White wins", "Black left the game")
		wantIn(t, h.do(alice, "pgn "+code), `[Termination "abandoned"]`, `[Result "1-0"]`)
	})
}

func TestOutageCostsNoClockTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		h, stop := inMemory(t, dir, nil)
		white, black, code := h.seat(rules.Knightmate, bulletClock)
		play(white, black, "e4")
		black.wait("1:55")
		stop()
		time.Sleep(time.Hour)

		h, _ = inMemory(t, dir, nil)
		black = h.connect(bob, "join "+code)
		black.wait("Your move")
		time.Sleep(10 * time.Second)
		wantIn(t, black.screen(), "1:55")
		h.connect(alice, "join "+code)
		black.wait("1:54")
	})
}

func TestTheScreensSayWhenAChangeCannotBeSaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		h, _ := inMemory(t, dir, hourly)
		code := h.correspond("ghostrider", "e4", "Gc6", "a3", "Ge5", "h3", "Gg4", "Qh5")
		black := h.connect(bob, "join "+code)
		black.wait("passes")
		creator := h.connect(carol, "")
		creator.choose(0)

		database, err := sql.Open("sqlite", filepath.Join(dir, club.DatabaseFile))
		must(t, err)
		defer database.Close()
		_, err = database.Exec(`
			CREATE TRIGGER no_moves BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'disk full'); END;
			CREATE TRIGGER no_rooms BEFORE INSERT ON rooms BEGIN SELECT RAISE(ABORT, 'disk full'); END`)
		must(t, err)
		black.line("allow")
		creator.send(ptytest.Enter)
		time.Sleep(time.Second)
		wantIn(t, black.screen(), "could not save")
		wantIn(t, creator.screen(), "could not save")

		_, err = database.Exec("DROP TRIGGER no_moves; DROP TRIGGER no_rooms")
		must(t, err)
		black.line("block g4")
		black.wait("Waiting for White")
		creator.send(ptytest.Enter)
		creator.wait("Game code")
	})
}
