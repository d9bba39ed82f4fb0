package server_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"errant/internal/server"
	"errant/internal/testkit/ptytest"
	"errant/rules"
)

func hourly(c *server.Config) { c.Limits.Tick = time.Hour }

// do runs a command that must succeed.
func (h host) do(p person, command string) string {
	h.t.Helper()
	output, status := h.run(p, command)
	if status != 0 {
		h.t.Fatalf("%s gave %s status %d: %s", command, p.name, status, output)
	}
	return output
}

// correspond has Alice begin a game and Bob accept it, and makes some moves in turn.
func (h host) correspond(terms string, moves ...string) (code string) {
	h.t.Helper()
	code = strings.TrimSuffix(h.do(alice, "new "+terms), "\n")
	h.do(bob, "accept "+code)
	for i, move := range moves {
		h.do([]person{alice, bob}[i%2], "move "+code+" "+move)
	}
	return code
}

func TestCorrespondenceWithNoTerminal(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		code := h.correspond("peaceful --days 2", "Nc3, f3")
		for _, c := range []struct {
			who           person
			command, want string
			status        int
		}{
			{alice, "games", code + "  peaceful  alice v bob  2 days a turn  their turn, 2d 0h left\n", 0},
			{bob, "games", "your move, 2d 0h left", 0},
			{bob, "accept CODE", "your move", 0},
			{carol, "accept CODE", "someone else has accepted", 1},
			{carol, "move CODE Nc6,e5", "only watching", 1},
			{carol, "say CODE hello", "only watching", 1},
			{carol, "show CODE", ". . N . . P . .", 0},
			{bob, "show CODE", "Your move: first step a knight.", 0},
			{alice, "move CODE Nb1,g4", "not your turn", 1},
			{alice, "withdraw CODE", "already started", 1},
			{bob, "move CODE Nc6", "give both", 1},
			{bob, "move CODE", "needs a turn", 1},
			{bob, "move CODE Nc6,e4", "errant:", 1},
			{bob, "move CODE Nc6,e5", "Waiting for White.\nTime left: 2d 0h", 0},
			{alice, "move CODE Nb1,g4", "pawn g2 to g4", 0},
			{bob, "move CODE Nb8,Qh4", "Black wins by checkmate", 0},
			{alice, "games", "you lost", 0},
			{bob, "show CODE", "you have 1 won, 0 drawn, 0 lost", 0},
			{carol, "ratings", "1662 ±290", 0},
			{alice, "new", "needs a game", 1},
			{alice, "new checkers", "checkers", 1},
			{alice, "new knightmate --days 0", "from 1 to 30", 1},
			{alice, "new knightmate --days", "the form is", 1},
			{alice, "say CODE " + strings.Repeat("馬", 201), "at most", 1},
			{person{name: "dave", keyless: true}, "new knightmate", "rejoin code", 0},
		} {
			got, status := h.run(c.who, strings.Replace(c.command, "CODE", code, 1))
			if status != c.status || !strings.Contains(got, c.want) {
				t.Errorf("%s: %.40s gave status %d, want %d and %q:\n%s", c.who.name, c.command, status, c.status, c.want, got)
			}
		}

		code = strings.TrimSpace(h.do(carol, "new knightmate"))
		h.do(person{name: "your move"}, "accept "+code)
		h.do(carol, "move "+code+" e4")
		if list := h.do(carol, "games"); strings.Contains(list, "your move") {
			t.Errorf("a name passes for the state: %s", list)
		}
	})
}

func TestATurnMayFollowItsMoveNumber(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		code := h.correspond("knightmate", "1.e4", "1...e5", "2. d3", "2… d6")
		refusal, status := h.run(alice, "move "+code+" 2.a3")
		if status != 1 || !strings.Contains(refusal, "this is move 3, not move 2") {
			t.Errorf("a wrong number gave status %d and %q", status, refusal)
		}
		wantIn(t, h.do(alice, "show "+code), "Moves: 1. e4 e5 2. d3 d6\n")
	})
}

func TestAbort(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		code := h.correspond("ghostrider", "Gf3")
		white := h.connect(alice, "join "+code)
		white.wait("Waiting for Black")
		aborted := h.do(bob, "move "+code+" abort")
		wantIn(t, aborted, "Black called the game off", "The game was aborted")
		white.wait("The game was aborted")
		white.line("review")
		white.wait("not on offer")
		wantIn(t, h.do(alice, "games"), "aborted")
		pgn, status := h.run(bob, "pgn "+code)
		if status != 1 || strings.Contains(pgn+h.do(bob, "show "+code), "f3") {
			t.Errorf("pgn gave status %d and %q, or the ghost is shown", status, pgn)
		}
		wantIn(t, h.do(alice, "ratings"), "No game between two people")

		refusal, _ := h.run(alice, "move "+h.correspond("knightmate", "e4", "e5")+" abort")
		wantIn(t, refusal, "only until both sides have moved")
	})
}

func TestTheEndOfAGameShowsTheChangeInRating(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		code := h.correspond("knightmate", "e4", "e5")
		wantIn(t, h.do(bob, "move "+code+" resign"), "Your rating: 1338 (-162).")
		h.connect(alice, "join "+code).wait("Your rating: 1662 (+162).")
		wantIn(t, h.do(carol, "show "+code), "Ratings: White 1662 (+162), Black 1338 (-162).")
	})
}

func TestAnEmptyListOfGamesNamesTheKey(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		_, session := h.session(alice)
		var stderr strings.Builder
		session.Stderr = &stderr
		stdout, err := session.Output("games")
		if err != nil || len(stdout) > 0 {
			t.Errorf("games gave %q, %v", stdout, err)
		}
		wantIn(t, stderr.String(), ssh.FingerprintSHA256(alice.key(t).PublicKey()))
	})
}

func TestLobbyOpensOnWhatAwaits(t *testing.T) {
	simulate(t, hourly, func(_ *testing.T, h host) {
		creator := h.connect(alice, "")
		creator.choose(0)
		creator.line(ptytest.Right + ptytest.Down + ptytest.Right)
		creator.wait("Knightmate · 1 day a turn", "need not wait")
		code := creator.find(`Game code +(\w{4}-\w{4})`)
		creator.drop()
		h.do(bob, "accept "+code)
		time.Sleep(2 * time.Hour)

		white := h.connect(alice, "")
		white.wait("alice v bob", "your move, 22h 0m left")
		time.Sleep(90 * time.Second)
		white.wait("21h 59m left")
		white.send(ptytest.Enter)
		white.wait("Your move", "21h 59m")
		white.line("e4")
		white.wait("Waiting for Black", "1d 0h")
		white.line("e5")
		white.wait("not your turn")
		h.do(bob, "move "+code+" e5")
		white.wait("pawn e7 to e5", "Your move")
	})
}

func TestAbsenceIsNoLossWithoutARunningClock(t *testing.T) {
	for _, days := range []string{"none", "1"} {
		simulate(t, hourly, func(t *testing.T, h host) {
			white := h.connect(alice, "join "+h.correspond("knightmate --days "+days, "e4"))
			white.wait("away")
			time.Sleep(10 * time.Minute)
			white.line("win")
			white.wait("not on offer")
			if strings.Contains(white.bytes(), "Claim the win") {
				t.Error("the claim was offered")
			}
		})
	}
}

func TestChat(t *testing.T) {
	simulate(t, nil, func(t *testing.T, h host) {
		white, black, code := h.seat(rules.Knightmate, noClock)
		watcher := h.connect(carol, "watch "+code)
		watcher.wait("watching")
		white.line("say Good LUCK")
		black.wait("alice: Good LUCK")
		watcher.line("say psst")
		watcher.wait("Spectators cannot write")
		h.do(bob, "say "+code+" \x1b]0;title\a\x1b[2J\u202ethanks")
		white.wait("thanks")
		if strings.Contains(white.bytes(), "\x1b]0;title") || strings.Contains(white.bytes(), "\u202e") {
			t.Error("a message was more than text")
		}
		white.line("say " + strings.Repeat("x", 300))
		white.wait("at most 200")

		black.line("mute")
		black.wait("hidden")
		for range 7 {
			h.do(alice, "say "+code+" nagging")
		}
		refusal, _ := h.run(alice, "say "+code+" once more")
		wantIn(t, refusal, "8 messages a minute")
		time.Sleep(time.Minute)
		h.do(alice, "say "+code+" nagging")
		if strings.Contains(black.bytes()+h.do(bob, "show "+code), "nagging") {
			t.Error("a muted message was shown")
		}
		if strings.Contains(watcher.bytes()+h.do(carol, "show "+code), "LUCK") {
			t.Error("a spectator read the chat")
		}
		black.line("unmute")
		black.line("chat")
		black.wait("alice: nagging", "alice: Good LUCK")
	})
}

func TestShowReadsTheChat(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		code := h.correspond("knightmate")
		for i := range 12 {
			wantIn(t, h.do(bob, fmt.Sprint("say ", code, " remark ", i, ".")), fmt.Sprint("> bob: remark ", i, "."))
			time.Sleep(10 * time.Second)
		}
		h.do(alice, "move "+code+" e4")
		h.do(carol, "show "+code)
		wantIn(t, h.do(alice, "games"), "their turn, 3d 0h left, 12 new messages")
		lobby := h.connect(alice, "")
		lobby.wait("1 · 12 new messages")
		wantIn(t, h.do(alice, "show "+code), "remark 0.", "remark 11.")
		lobby.until("no mark", func(screen string) bool { return !strings.Contains(screen, "new messages") })
		if again := h.do(alice, "games") + h.do(alice, "show "+code); strings.Contains(again, "new message") || strings.Contains(again, "remark 0.") {
			t.Error(again)
		}
	})
}

func TestPremove(t *testing.T) {
	simulate(t, nil, func(_ *testing.T, h host) {
		white, black, _ := h.seat(rules.Knightmate, slowClock)
		black.line("e5")
		black.wait("Premove: e5")
		white.line("e4")
		white.wait("pawn e7 to e5")

		black.line("exd4")
		black.wait("Premove: exd4")
		white.line("a3")
		black.wait("premove exd4 was not played", "Your move")
		black.line("a6")
		white.wait("pawn a7 to a6")
		white.line("b3")

		// Picked on the board, taken back, and picked again.
		term := terminal{a8: 7, columns: 5}
		white.wait("Waiting for Black")
		white.send(term.click("h2") + term.click("h4"))
		white.wait("Premove: h2h4")
		white.send("\x1b")
		white.until("no premove", func(screen string) bool { return !strings.Contains(screen, "Premove") })
		white.send(term.click("g2") + term.click("g3"))
		white.wait("Premove: g2g3")
		black.line("b6")
		black.wait("pawn g2 to g3")

		// It must not answer an offer that the player has not seen.
		white.line("c3")
		white.wait("Premove: c3")
		black.line("draw")
		black.line("c6")
		white.wait("pawn c7 to c6", "Black offers a draw")
	})
}

func TestFinishedGameIsStudiedWithNoWayToFiles(t *testing.T) {
	home := t.TempDir()
	t.Setenv("ERRANT_HOME", home)
	h := onLoopback(t, nil)
	h.correspond("knightmate", "Nf3", "e5", "Qe1", "Qf6")
	loser := h.connect(alice, "")
	loser.choose(yourGames)
	loser.wait("you lost")
	loser.send(ptytest.Enter)
	loser.wait("??")
	for _, word := range []string{"export", "edit", "play", "keep"} {
		loser.line(word)
		loser.wait(word[1:] + " is not on offer")
	}
	loser.line("mark !")
	loser.line("flip")
	loser.send("\x1b")
	loser.wait("Rematch")
	if files, err := os.ReadDir(home); err != nil || len(files) > 0 {
		t.Errorf("the host's folder has %v, %v", files, err)
	}
}

// slowStory plays a correspondence game in which Black's ghost ends on g4, where
// it makes White's Qh5 pending, or on c4. It returns all that White and a stranger
// are told, by every command and on every screen.
func slowStory(t *testing.T, ghost, decision string) (told []string) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		h, stop := inMemory(t, dir, hourly)
		code := h.correspond("ghostrider --days 1", "e4", "Gc6", "a3", "Ge5", "h3", ghost)
		time.Sleep(time.Second)
		note := func(output string) { told = append(told, strings.ReplaceAll(output, code, "CODE")) }
		ask := func(commands ...string) {
			for _, p := range []person{alice, carol} {
				for _, command := range commands {
					output, status := h.run(p, strings.Replace(command, "CODE", code, 1))
					note(fmt.Sprint(command, status, output))
				}
			}
		}
		const pause = 700*time.Millisecond + 1234*time.Microsecond
		look := func(meanwhile func()) {
			ask("games", "show CODE", "move CODE abort", "move CODE 5.Qxf7", "move CODE Qxf7", "move CODE allow", "move CODE block g4", "move CODE accept",
				"accept CODE", "withdraw CODE", "pgn CODE", "ratings", "say CODE well?", "move CODE mute", "move CODE unmute")
			list, board, watcher := h.connect(alice, ""), h.connect(alice, "join "+code), h.connect(carol, "watch "+code)
			list.choose(yourGames)
			publicList := h.connect(carol, "")
			publicList.choose(watchGame)
			board.wait("Waiting for Black")
			watcher.wait("Waiting for Black")
			for _, step := range []func(){func() {}, meanwhile, func() { board.line("Qxf7") }, func() { board.line("chat") }, func() { board.send("\x1b") }} {
				step()
				time.Sleep(pause)
				note(list.screen() + publicList.screen() + board.screen() + watcher.screen())
			}
			for _, c := range []*client{list, publicList, board, watcher} {
				c.drop()
			}
			time.Sleep(5 * time.Hour)
		}

		ask("move CODE Qh5")
		if pending := strings.Contains(h.do(bob, "show "+code), "passes over"); pending != (ghost == "Gg4") {
			t.Errorf("with %s, pending = %v", ghost, pending)
		}
		look(func() {})
		ask("move CODE draw", "move CODE undo")
		stop()
		h, _ = inMemory(t, dir, hourly)
		look(func() {
			if decision != "" {
				h.do(bob, "move "+code+" "+decision)
			}
		})
		look(func() {})
		time.Sleep(10 * time.Hour)
		ask("games")
	})
	return told
}

func TestCommandsShowNoSecret(t *testing.T) {
	stands := slowStory(t, "Gc4", "")
	for _, decision := range []string{"", "allow"} {
		pending := slowStory(t, "Gg4", decision)
		if i := firstDifference(stands, pending); i >= 0 {
			t.Errorf("with the decision %q, answer %d differs:\n%s\n%s", decision, i, stands[i], pending[i])
		}
	}
	wantIn(t, strings.Join(stands, ""), "queen d1 to h5", "White's hidden ghosts: b1 and g1", "their turn", "you won")
	for _, answer := range stands {
		if strings.Contains(answer, "Black's hidden") || strings.Contains(answer, "c4") {
			t.Errorf("a ghost is given away:\n%s", answer)
		}
	}
}
