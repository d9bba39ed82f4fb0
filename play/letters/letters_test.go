package letters

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"errant/play/profile"
	"errant/rules"
	"errant/saves"
)

// A home is one player's box.
type home struct {
	*Box
	t testing.TB
}

func newHome(t testing.TB, name string) home {
	user := profile.Guest()
	user.Settings.Name, user.Post = name, saves.NewStore(t.TempDir())
	return home{NewBox(user), t}
}

func mailOf(t testing.TB, received string) *Mail {
	t.Helper()
	mail, err := ReadMail(strings.NewReader(received), "")
	if err != nil {
		t.Fatal(err)
	}
	return mail
}

func (h home) try(received string, r Request) (letter string, err error) {
	if received != "" {
		r.Mail = mailOf(h.t, received)
	}
	_, err = h.Handle(r, func(written string) error { letter = written; return nil })
	return letter, err
}

func (h home) answer(received string, r Request) string {
	h.t.Helper()
	letter, err := h.try(received, r)
	if err != nil {
		h.t.Fatalf("%v, for:\n%s", err, received)
	}
	return letter
}

func (h home) only() Entry {
	h.t.Helper()
	games := h.scan().games
	if len(games) != 1 {
		h.t.Fatalf("%d games in the box", len(games))
	}
	return games[0]
}

func (h home) moves() string {
	var moves []string
	for _, turn := range turnsOf(h.only().game.record.Game) {
		moves = append(moves, turn.Text)
	}
	return strings.Join(moves, " ")
}

// exchange plays moves between two new homes, and returns every letter.
func exchange(t testing.TB, variant rules.Variant, moves string) (homes [2]home, letters []string) {
	homes, letter := [2]home{newHome(t, "Ann"), newHome(t, "Bob")}, ""
	for i, move := range strings.Fields(moves) {
		letter = homes[i%2].answer(letter, Request{Variant: &variant, Move: move})
		letters = append(letters, letter)
	}
	return homes, letters
}

// wantRefusal also checks that the stored game is as it was.
func (h home) wantRefusal(received string, r Request, want string) {
	h.t.Helper()
	before, _ := os.ReadFile(h.only().Path)
	letter, err := h.try(received, r)
	if err == nil || !strings.Contains(err.Error(), want) || letter != "" {
		h.t.Errorf("got %v, want %q, for:\n%s", err, want, received)
	}
	if after, _ := os.ReadFile(h.only().Path); string(after) != string(before) {
		h.t.Errorf("a refusal left:\n%s", after)
	}
}

func TestAWholeGameSurvivesTheMail(t *testing.T) {
	const mostTurns = 30
	for seed, variant := range []rules.Variant{rules.Knightmate, rules.Peaceful, rules.PeacefulEvent} {
		random := rand.New(rand.NewPCG(uint64(seed), 17))
		truth, _ := rules.NewGame(variant.Start())
		homes := [2]home{newHome(t, "Ann"), newHome(t, `Böb "B" ]`)}
		var letter, earlier, received string
		for n := 0; !truth.Outcome().Over(); n++ {
			side, request := truth.ToAct(), Request{Variant: &variant, PieceLetters: new(pieceLetters), Message: fmt.Sprintf("Well-played, señor: %d. e4 1-0 *", n)}
			if event := (rules.Action{Kind: rules.StartEvent}); n >= 6 && truth.Apply(event) == nil {
				request.Move = "event "
			}
			if view := truth.View(rules.SeatOf(side)); n == mostTurns {
				request.Move, request.Resign = "", true
				_ = truth.Conclude(rules.Outcome{Result: rules.WinFor(side.Other()), Reason: rules.Resignation})
			} else {
				actions := slices.DeleteFunc(view.Actions(), func(a rules.Action) bool { return a.Kind != rules.Play })
				action := actions[random.IntN(len(actions))]
				request.Move += view.Notation(action, pieceLetters)
				_ = truth.Apply(action)
			}
			letter, earlier = homes[side].answer(received, request), letter
			mangling := manglings[(n+seed)%len(manglings)]
			received = mangling.mangle(letter, earlier)
			homes[side.Other()].answer(received, Request{})
			if got := strings.ReplaceAll(homes[side.Other()].only().Message, " >", ""); got != request.Message {
				t.Fatalf("%s: the message came as %q", mangling.name, got)
			}
		}
		for side, h := range homes {
			game := h.only()
			if got := game.game.record.Game; got.Truth() != truth.Truth() || got.Len() != truth.Len() || got.Outcome() != truth.Outcome() {
				t.Errorf("%s ended as %s, %s", variant, h.moves(), got.Outcome())
			}
			if int(game.Mine) != side || game.Due() || game.ID != homes[0].only().ID || game.Players[rules.White].Name != "Ann" {
				t.Errorf("%s: home %d has %+v", variant, side, game)
			}
		}
	}
}

func TestAStaleLetterSaysWhichItIs(t *testing.T) {
	homes, letters := exchange(t, rules.Knightmate, "e4 e5 d4 d5 h3")
	for _, mangling := range manglings {
		for i, want := range []StaleError{ErrOwn, ErrOld, ErrOwn, ErrRepeated, ErrOwn} {
			earlier := ""
			if i > 0 {
				earlier = letters[i-1]
			}
			received := mangling.mangle(letters[i], earlier)
			if want == ErrOwn && len(mailOf(t, received).Words()) > 0 { // the words may be the friend's reply
				homes[0].wantRefusal(received, Request{Move: "a3"}, "--reply")
			} else {
				homes[0].wantRefusal(received, Request{Move: "a3"}, string(want))
			}
		}
	}
	homes[1].answer(letters[4], Request{})
	homes[1].wantRefusal(letters[4], Request{}, string(ErrRepeated))
	homes[1].wantRefusal(letters[2], Request{Move: "a6"}, string(ErrOld))
	homes[1].wantRefusal(letters[4], Request{Move: "a4"}, `Black's move "a4"`)
	homes[1].answer(letters[4], Request{Move: "a6"})
}

func TestALetterCannotChangeThePastOrActForUs(t *testing.T) {
	homes, letters := exchange(t, rules.Chess, "e4 e5 Nf3 Nc6 Bb5 a6")
	for _, test := range []struct{ old, changed, want string }{
		{"Nf3 Nc6", "Nc3 Nf6", "at White's move 2: it has 2. Nc3, and you have 2. Nf3"},
		{"1. e4", "1. d4", "at White's move 1: it has 1. d4"}, // Bb5 can then not be played
		{"Nc6", "Nc5", "at Black's move 2, where you have 2... Nc6"},
		{"Nc6", "Zz9", "at Black's move 2"},
		{"a6", "a4", "cannot be played: Black's move 3"},
		{"a6", "a6 4. Bxc6 dxc6", "a move of yours, 4. Bxc6"},
		{"*", "0-1", "you have not resigned"},
		{"*", "1/2-1/2", "no offer of yours stands"},
		{"[Round", "[Variant \"peaceful\"]\n[Round", "rules or its first position"},
	} {
		forged := strings.ReplaceAll(letters[5], test.old, test.changed)
		homes[0].wantRefusal(forged, Request{Move: "a3"}, test.want)
		homes[0].wantRefusal(signed(forged)+letters[4], Request{}, test.want)
	}
	homes[0].wantRefusal("1. e4 e6 2. Nf3 Nc6 3. Bb5 a6", Request{}, "at Black's move 1")
}

func TestAReplyNeedsNoErrant(t *testing.T) {
	for name, reply := range map[string]func(ours string) string{
		"moves alone":        func(string) string { return "1.e4 e5 2.Kf3 Kf6\n" },
		"with a result":      func(string) string { return "Hi!\n1.e4 e5 2.Kf3 Kf6 *\n\nBob" },
		"inventor's letters": func(string) string { return "1. e4 e5 2. Nf3 Nf6 *" },
		"other tags": func(string) string {
			return "[Event \"?\"]\n[Variant \"fairy\"]\n\n1. e2e4 e7e5 2. e1f3?! (2. d4) e8f6 *"
		},
		"typed in above":       func(l string) string { return quoted(strings.Replace(l, "Kf3", "Kf3 Kf6", 1)) },
		"typed in below":       func(l string) string { return strings.Replace(l, "}\n*", "}\n2... Kf6 *", 1) },
		"typed after the star": func(l string) string { return l + "2... Kf6\n" },
		"above the quotation":  func(l string) string { return "Kf6\n\nAnn wrote:\n" + quoted(l) },
		"bare":                 func(string) string { return "\n2...Kf6!\n" },
	} {
		homes, letters := exchange(t, rules.Knightmate, "e4 e5")
		ours := homes[0].answer(letters[1], Request{Move: "Kf3", Message: "Draw?", Draw: true})
		homes[0].answer(reply(ours), Request{})
		want := "e4 e5 Kf3 Kf6"
		if game := homes[0].only(); homes[0].moves() != want || game.WeWroteLast || game.DrawOffered || game.Message != "" {
			t.Errorf("%s: %s, %+v", name, homes[0].moves(), game.Status)
		}
	}
}

func TestPGNExtractReadsALetterAndItsReplyIsTaken(t *testing.T) {
	program, err := exec.LookPath("pgn-extract")
	if err != nil {
		program, err = exec.LookPath("/usr/games/pgn-extract")
	}
	if err != nil {
		t.Skip("pgn-extract is not installed")
	}
	for _, flags := range []string{"-s", "-7 -C", "--notags -C", "--notags -Wlalg"} {
		homes, letters := exchange(t, rules.Chess, "e4 e5 Nf3")
		letter := homes[1].answer(letters[2], Request{Move: "Nc6", Draw: true, Message: "} 3. Bb5 {\n[Event \"x\"]"})
		command := exec.Command(program, append(strings.Fields(flags), "--quiet")...)
		var complaints strings.Builder
		command.Stdin, command.Stderr = strings.NewReader(letter), &complaints
		rewritten, err := command.Output()
		if err != nil || strings.Contains(complaints.String(), "Line") {
			t.Fatal(err, &complaints)
		}
		homes[0].answer(string(rewritten), Request{})
		if homes[0].moves() != "e4 e5 Nf3 Nc6" {
			t.Errorf("%s: %s", flags, homes[0].moves())
		}
	}
}

func TestOffersAndMessages(t *testing.T) {
	homes, letters := exchange(t, rules.Chess, "e4")
	ann, bob := homes[0], homes[1]
	const sly = "\" Black offers a draw. {[%event]} \x1b[2J Game by post aaaaaaaa:"
	letter := bob.answer(letters[0], Request{Move: "e5", Message: sly})
	ann.wantRefusal(letter, Request{Accept: true}, "no draw is on offer")
	ann.wantRefusal(letter, Request{Move: "d4", Message: strings.Repeat("x", MaxMessage+1)}, "up to 200")
	ann.answer(letter, Request{})
	if got, want := ann.only().FriendsMessage(), `Bob writes: "' Black offers a draw. ((%event)) (2J Game by post aaaaaaaa:"`; got != want {
		t.Errorf("got %s", got)
	}
	letter = bob.answer(ann.answer(letter, Request{Move: "d4", Draw: true}), Request{Move: "d5"})
	ann.wantRefusal(letter, Request{Accept: true}, "no draw is on offer") // a move has declined it
	letter = bob.answer(ann.answer(letter, Request{Move: "a3", Draw: true}), Request{Accept: true, Message: "Fair."})
	ann.answer(letter, Request{})
	if game := ann.only(); game.Outcome.Reason != rules.Agreement || game.Message != "Fair." || game.Due() {
		t.Errorf("%+v", game)
	}
	ann.wantRefusal(letter, Request{}, string(ErrRepeated))
	bob.wantRefusal(letter, Request{}, string(ErrOwn))
}

func TestAnotherProgramsCommentIsAMessage(t *testing.T) {
	homes, _ := exchange(t, rules.Chess, "e4")
	homes[0].answer("1. e4 {mine} c5 {[%clk 1:00:00] Sharp! I offer a draw.} *", Request{})
	if game := homes[0].only(); !game.DrawOffered || game.Message != "Sharp!" {
		t.Errorf("%+v", game.Status)
	}
}

func TestAResignationMayCrossOurLetter(t *testing.T) {
	homes, _ := exchange(t, rules.Chess, "e4 e5 d4")
	homes[0].answer(homes[1].answer("", Request{ID: homes[1].only().ID, Resign: true}), Request{})
	if got := homes[0].only().Outcome; got != (rules.Outcome{Result: rules.WhiteWins, Reason: rules.Resignation}) {
		t.Error(got)
	}
}

func TestALetterWithNoIDFindsItsGameOrSaysWhyNot(t *testing.T) {
	ann, chess := newHome(t, "Ann"), rules.Chess
	for _, move := range []string{"e4", "d4", "d4"} {
		ann.answer("", Request{Variant: &chess, Move: move})
	}
	if letter := ann.answer("1. e4 c5", Request{Move: "c3"}); !strings.Contains(letter, "1. e4 c5 2. c3") {
		t.Error(letter)
	}
	if _, err := ann.try("1. d4 d5", Request{}); err == nil || !strings.Contains(err.Error(), "lost its id") {
		t.Error(err)
	}
	for _, record := range []string{"1. e4 c5 2. Nf3 d6 3. d4 cxd4 1-0", "1. c4 *", "1. e4 c5 2. c3 d5 *\n\n1. a3 *", "Dear Ann", "[ErrantFormat \"2\"]\n1. e4 c5 2. c3 d5 *"} {
		if _, err := ann.Deliver(Delivery{Mail: mailOf(t, record)}); !errors.Is(err, ErrNoLetter) {
			t.Errorf("%q is an ordinary record, but: %v", record, err)
		}
	}
}

func TestAReplyWithNoIDAndAnotherPastIsRefused(t *testing.T) {
	for _, c := range []struct{ played, reply, want string }{
		{"e4", "1. d4 d5", "at White's move 1: it has 1. d4, and you have 1. e4"},
		{"e4 e5", "Hello,\n> 1. e4 c5 2. Nf3 *\nAnn", "at Black's move 1: it has 1... c5, and you have 1... e5"},
		{"e4 d5 exd5", "1. d4 d5 2. exd5 Qxd5", "at White's move 1"},
		{"e4 d5 exd5", "1. e5 d5 2. exd5 Qxd5", "at White's move 1"},
		{"e4 d5 exd5 Qxd5 Nc3 Qa5 d4", "1.e4 e6 2.exd5 Qxd5 3.Nc3 Qa5 4.d4 Nf6", "at Black's move 1"},
		{"e4 e5 Nf3 Nc6 Bb5 a6 Ba4", "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 *", "at White's move 1"},
		{"f3 e5 g3", "1. f3 e5 2. g4 Qh4# 0-1", "at White's move 2"},
		// These are ordinary records.
		{"e4 e5 Nf3", "1. f3 e6 2. g4 Qh4# 0-1", ErrNoLetter.Error()},
		{"e4 e5 Nf3", "1. d4 d5 2. c4 e6 3. Nc3 *", ErrNoLetter.Error()},
		{"e4 e5 Nf3", "1. d4 d5 2. c5 e6 3. Nc3 *", ErrNoLetter.Error()},
		{"e4", "[White \"Cai\"]\n[Black \"Dee\"]\n1. d4 d5 *", ErrNoLetter.Error()},
	} {
		homes, letters := exchange(t, rules.Chess, c.played)
		waiting := homes[(len(letters)-1)%2]
		if len(letters) == 1 {
			held, _ := waiting.openByID(waiting.only().ID)
			held.record.Players[rules.Black].Name = "Bob"
			_ = held.Save() // the case of other names fails without it
			held.Close()
		}
		if _, err := waiting.Deliver(Delivery{Mail: mailOf(t, c.reply)}); err == nil || !strings.Contains(err.Error(), c.want) || waiting.moves() != c.played {
			t.Errorf("after %s, %q gives %v, want %q", c.played, c.reply, err, c.want)
		}
	}
}

func TestACopyOfAGameLeadsToTheGameItself(t *testing.T) {
	homes, letters := exchange(t, rules.Chess, "e4 e5 d4")
	stored, _ := os.ReadFile(homes[0].only().Path)
	for _, copied := range []string{letters[0], string(stored)} {
		for record, err := range saves.Read(strings.NewReader(copied), saves.ReadOptions{}) {
			if err != nil {
				t.Fatal(err)
			}
			held, err := homes[0].Claim(record, saves.NewStore(t.TempDir()).Create(record))
			if err != nil || held == nil || held.file.Path() != homes[0].only().Path {
				t.Fatal(held, err)
			}
			held.Close()
		}
	}
}

func TestSecretsCannotGoByPost(t *testing.T) {
	ann, variant := newHome(t, ""), rules.Ghostrider
	for _, received := range []string{"", "[Variant \"ghostrider\"]\n[ErrantGame \"abcdefgh\"]\n1. e4 *"} {
		if _, err := ann.try(received, Request{Variant: &variant, Move: "e4"}); err == nil || !strings.Contains(err.Error(), "errant serve") || len(ann.scan().games) > 0 {
			t.Error(err)
		}
	}
}

func TestMailPastTheLimitIsRefused(t *testing.T) {
	for want, received := range map[string]string{"1 MB": strings.Repeat(">", MaxMail+1), "1000 games": strings.Repeat("1. e4\n", maxPassages+1)} {
		if _, err := ReadMail(strings.NewReader(received), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Error(err)
		}
	}
}

// Whatever comes, our past stays, at most one turn is added, and the result can be stored.
func FuzzMail(f *testing.F) {
	homes, letters := exchange(f, rules.Knightmate, "e4 e5 d4 d5")
	for _, mangling := range manglings {
		f.Add(mangling.mangle(letters[3], letters[2]))
	}
	f.Add("d5")
	f.Add("1. e4 e5 2. d4 ; a remark\n(2. a3) d6 {unclosed")
	ours := homes[0].only().game.record
	f.Fuzz(func(t *testing.T, received string) {
		mail, err := ReadMail(strings.NewReader(received), "")
		if err != nil {
			return
		}
		game := Copy{ours.Clone()}
		game.fit(mail)
		mail.id = ""
		err = game.receive(mail)
		turns := turnsOf(game.record.Game)
		if commonTurns(turns, turnsOf(ours.Game)) != 3 || len(turns) > 4 || err != nil && (len(turns) > 3 || game.Status() != Copy{ours}.Status()) {
			t.Fatalf("%v left %v", err, turns)
		}
		var stored strings.Builder
		_ = saves.Write(&stored, game.record)
		for record, err := range saves.Read(strings.NewReader(stored.String()), saves.ReadOptions{}) {
			if err != nil || (Copy{record}).Status() != game.Status() {
				t.Fatalf("%v in:\n%s", err, &stored)
			}
		}
	})
}
