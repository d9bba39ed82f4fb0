package letters

import (
	"encoding/base64"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"errant/rules"
	"errant/saves"
)

func readTestdata(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile("testdata/" + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// waitingAfter returns the copy of the player who made the last of some moves, and that player's letter.
func waitingAfter(t *testing.T, variant rules.Variant, moves string) (Copy, string) {
	t.Helper()
	game, err := rules.NewGame(variant.Start())
	if err != nil {
		t.Fatal(err)
	}
	played := strings.Fields(moves)
	ours := Begin(saves.NewRecord(game), rules.Color((len(played)-1)%2))
	for _, move := range played {
		if err := ours.playTyped(move, game.ToAct(), parseInAnyLetters); err != nil {
			t.Fatal(err)
		}
	}
	letter, err := ours.letter()
	if err != nil {
		t.Fatal(err)
	}
	return ours, letter
}

// friendsLetter returns the letter with which the friend answers our copy.
func friendsLetter(t *testing.T, ours Copy, answer Request) string {
	t.Helper()
	theirs := ours.clone()
	theirs.setIdentity(ours.id(), ours.friendSide())
	if err := theirs.answer(answer); err != nil {
		t.Fatal(err)
	}
	letter, err := theirs.letter()
	if err != nil {
		t.Fatal(err)
	}
	return letter
}

// turnAdded gives a mail to a clone of a copy, and returns the turn that it adds, or "".
func turnAdded(t *testing.T, ours Copy, received string) (string, error) {
	t.Helper()
	game := ours.clone()
	err := game.receive(mailOf(t, received))
	turns := turnsOf(game.record.Game)
	if len(turns) == len(turnsOf(ours.record.Game)) {
		return "", err
	}
	return turns[len(turns)-1].Text, err
}

func isUnclear(err error) bool {
	_, unclear := errors.AsType[*UnclearError](err)
	return unclear
}

const outlookHeaders = "From: Ann <ann@example.org>\nSent: Monday, 4 May 2026 10:15\nTo: Bob\nSubject: chess\n\n"

func TestAWholeLetterOrABareMoveIsTakenAtOnce(t *testing.T) {
	ours, own := waitingAfter(t, rules.Knightmate, "e4 e5")
	whole := friendsLetter(t, ours, Request{Move: "d4"})
	attachment := "Content-Disposition: attachment; filename=\"=?UTF-8?B?csOpcG9uc2UucGdu?=\"\nContent-Transfer-Encoding: base64\n" +
		part("application/octet-stream", base64.StdEncoding.EncodeToString([]byte(whole)))
	picture := "Content-Transfer-Encoding: base64\n" + part("image/png", base64.StdEncoding.EncodeToString([]byte("\x89PNG\nf4\n")))
	for name, received := range map[string]string{
		"bare":                  "d4",
		"numbered":              " 2. d4!\r\n",
		"in coordinates":        "d2-d4.\n",
		"top posted":            "d4\n\nOn Mon, 4 May 2026 at 10:15, Ann <ann@example.org> wrote:\n" + quoted("Hi Bob, f4?\n"+own),
		"wrapped attribution":   "d4\n\nOn Mon, 4 May 2026 at 10:15, Ann Example <ann@example.org>\nwrote:\n\n" + quoted(own),
		"German attribution":    "d4\n\nAm 04.05.26 um 10:15 schrieb Ann:\n" + quoted(own),
		"bottom posted":         "Ann wrote:\n" + quoted(own) + "\n\nd4\n",
		"below a trimmed quote": "> 1. e4 e5\n\n2. d4\n",
		"above a trimmed quote": "d4\n> 1. e4 e5\n",
		"Outlook":               "d4\n\n-----Original Message-----\n" + outlookHeaders + "Hi Bob,\nf4\n" + own,
		"Outlook on the web":    "d4\n\n________________________________\n" + outlookHeaders + own,
		"forwarded move":        "---------- Forwarded message ---------\n" + outlookHeaders + "d4\n" + quoted(own),
		"saved without MIME":    "From bob@example.org Mon May  4 10:15:00 2026\nFrom: Bob\nSubject: Re: chess\n\nd4\n",
		"HTML move":             asMail("text/html", "<head><title>f4</title></head><div>d4&nbsp;</div><blockquote>"+asHTML("f4\n"+own)+"</blockquote>"),
		"both versions":         multipartMail("alternative", part("text/plain", "d4\n"), part("text/html", "<b>d4</b>")),
		"letter only in HTML":   multipartMail("alternative", part("text/plain", "This mail needs HTML."), part("text/html", asHTML(whole))),
		"with a picture":        multipartMail("mixed", part("text/plain", "d4\n"), picture),
		"attached":              multipartMail("mixed", part("text/plain", "f4\n"+quoted(own)), attachment),
		"attached beside HTML":  multipartMail("alternative", part("text/plain", "Here."), multipartMail("mixed", part("text/html", "Here."), attachment)),
		"forwarded attachment":  multipartMail("digest", part("message/rfc822", multipartMail("mixed", attachment))),
		"Cyrillic":              asMail("text/plain; charset=koi8-r", "\xf0\xd2\xc9\xd7\xc5\xd4\n"+whole),
		"letter and a room":     whole + "\n-- \nBob, Room\nB4\n",
		"letter and a sentence": "1. e4 e5 2. f4 was tempting.\n\n" + whole,
		"letter given twice":    whole + "\n" + whole,
		"letter after a cut":    whole[:len(whole)-40] + "\n" + whole,
	} {
		if got, err := turnAdded(t, ours, received); got != "d4" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestAnyOtherReplyIsShownAndChangesNothing(t *testing.T) {
	ours, own := waitingAfter(t, rules.Knightmate, "e4 e5")
	below := "\n\n" + quoted(own)
	for _, test := range []struct{ received, shown string }{
		{"I play d4, though I nearly chose\nf4." + below, "nearly chose"},
		{"f4\nwas tempting, but I play the queen's pawn two." + below, "was tempting"},
		{"Still thinking!\n\n-- \nBob Smith, Room\nB4" + below, "Still thinking!"},
		{"-- \nB4\nTel. 0-1 555 1234" + below, "Tel. 0-1"},
		{"d4\nB4" + below, "B4"},
		{"d4\n\nSent from my phone" + below, "Sent from my phone"},
		{"d4\n\nI offer a draw." + below, "I offer a draw."},
		{"d4=" + below, "d4="},
		{"d4 (=)" + below, "d4 (=)"},
		{"3. d4" + below, "3. d4"},
		{"d5" + below, "d5"},
		{"I resign." + below, "I resign."},
		{"d4\nI agree with what you wrote:" + below, "I agree"},
		{"d4\nDraw. You wrote:" + below, "Draw."},
		{"d4\nFrom: Bob\nPS: I offer a draw." + below, "I offer a draw."},
		{"My move: 2. d4", "My move: 2. d4"},
		{"Move: d4" + below, "Move: d4"},
		{quoted(own) + "\n\nNot\nf4\nthis time.", "this time."},
		{"> 1. e4 e5\nf4\nis unsound, so d4.", "is unsound"},
		{strings.Replace(quoted(own), "1. e4 e5\n", "1. e4 e5\nf4 is unsound, so d4.\n", 1), "is unsound"},
		{"I looked at\n1. e4 e5 2. f4\nfor an hour, and need longer." + below, "for an hour"},
		{"Do you know 1. e4 e5 2. f4 *", "Do you know"},
		{"1. e4 e5 2. f4 is what you expect." + below, "is what you expect"},
		{"My move: d4\n\n-----Original Message-----\n" + outlookHeaders + own, "My move: d4"},
		{"-----Original Message-----\n" + outlookHeaders + "f4\n", "f4"},
		{quoted("f4\n" + own), "f4"},
		{asMail("text/html", "<s>f4</s> d4<blockquote>"+asHTML(own)+"</blockquote>"), "f4 d4"},
		{"From: Bob\nSubject: =?UTF-8?Q?I_offer_a_draw?=\n\nd4\n", "I offer a draw"},
		{strings.TrimSuffix(multipartMail("mixed", part("text/plain", "d4\n")), "\n--mixed--\n"), "d4"},
		{"\x1b]0;title\x07I play d4" + below, "I play d4"},
	} {
		got, err := turnAdded(t, ours, test.received)
		words := strings.Join(mailOf(t, test.received).Words(), "\n")
		if got != "" || !isUnclear(err) || !strings.Contains(words, test.shown) || strings.Contains(words, "\x1b") {
			t.Errorf("got %q and %v, with the words %q, for:\n%s", got, err, words, test.received)
		}
	}
}

func TestTheCommandLinePrintsAnUnclearReplyAndTakesItsMeaning(t *testing.T) {
	for file, want := range map[string]string{
		"letter-stray-move.txt":    "> After a long think I am playing d4, although I was very tempted to try",
		"letter-draw-words.txt":    "> I offer a draw.",
		"letter-move-in-words.txt": "> My move: 2. d4",
	} {
		south := newHome(t, "South")
		south.answer(readTestdata(t, "replies/letter-start.pgn"), Request{Move: "e5"})
		received := readTestdata(t, "replies/"+file)
		south.wantRefusal(received, Request{Move: "d5"}, "--reply")
		report, _ := south.Handle(Request{Mail: mailOf(t, received)}, nil)
		if !slices.Contains(report, want) {
			t.Errorf("%s: %q", file, report)
		}
		south.answer(received, Request{Reply: "2. d4 draw", Accept: true})
		if south.moves() != "e4 e5 d4" || south.only().Outcome.Reason != rules.Agreement {
			t.Errorf("%s: %s, %s", file, south.moves(), south.only().Outcome)
		}
	}
}

func TestSavedMailIsRead(t *testing.T) {
	for _, file := range []string{"letter-html.eml", "letter-attached.eml"} {
		south := newHome(t, "South")
		south.answer(readTestdata(t, "replies/letter-start.pgn"), Request{Move: "e5"})
		south.answer(readTestdata(t, "replies/"+file), Request{})
		if south.moves() != "e4 e5 d4" {
			t.Errorf("%s: %s", file, south.moves())
		}
	}
}

func TestTheWordsAroundAWholeLetterAreReported(t *testing.T) {
	homes, letters := exchange(t, rules.Chess, "e4 e5")
	report, err := homes[0].Handle(Request{Mail: mailOf(t, "Shall we call it a draw?\n"+letters[1]+quoted("Hi Bob\n"+letters[0]))}, nil)
	want := []string{"The mail also says:", "> Shall we call it a draw?", "Bob played 1... e5."}
	if err != nil || len(report) < len(want) || !slices.Equal(report[:len(want)], want) {
		t.Errorf("%q, %v", report, err)
	}
}

func TestABareMoveAnswersTheLetterThatItQuotes(t *testing.T) {
	homes, letters := exchange(t, rules.Chess, "e4")
	ann, reply := homes[0], "a6\n"+quoted(letters[0])
	ann.answer(reply, Request{})
	ann.wantRefusal(reply, Request{}, string(ErrRepeated))
	ann.answer(reply, Request{Move: "d4"})
	ann.wantRefusal(reply, Request{}, string(ErrRepeated))
	ann.wantRefusal("h6\n"+quoted(letters[0]), Request{}, "it has 1... h6, and you have 1... a6")
}

func TestTwoLettersThatDifferAreRefused(t *testing.T) {
	ours, _ := waitingAfter(t, rules.Chess, "e4")
	both := friendsLetter(t, ours, Request{Move: "e5"}) + "Sorry, I meant:\n" + friendsLetter(t, ours, Request{Move: "c5"})
	if got, err := turnAdded(t, ours, both); got != "" || !errors.Is(err, errTwoLetters) {
		t.Errorf("got %q, %v", got, err)
	}
}

// bothCastlings leaves White free to castle on either side.
const bothCastlings = "e4 a6 d4 b6 Nf3 c6 Nc3 h6 Bd3 g6 Be3 d6 Qd2 e6"

func TestALetterCutAtAnyByteIsTakenWholeOrNotAtAll(t *testing.T) {
	ours, own := waitingAfter(t, rules.Chess, bothCastlings)
	whole := friendsLetter(t, ours, Request{Move: "O-O-O", Draw: true, Message: "Yes?"})
	for name, received := range map[string]struct {
		text, after string
		offersDraw  bool
	}{
		"letter":              {text: whole, offersDraw: true},
		"letter, then a line": {text: whole, after: "\n", offersDraw: true},
		"letter, then ours":   {text: whole, after: "\n" + quoted(own), offersDraw: true},
		"zeros":               {text: strings.Replace(whole, "O-O-O", "0-0-0", 1), offersDraw: true},
		"moves alone":         {text: "1. " + bothCastlings + " O-O-O *", after: "\n"},
		"bottom posted":       {text: quoted(own) + "\nO-O-O\n"},
		"saved mail":          {text: asMail("text/plain", "O-O-O\n")},
	} {
		for size := range len(received.text) + 1 {
			game := ours.clone()
			err := game.receive(mailOf(t, received.text[:size]+received.after))
			turns := turnsOf(game.record.Game)
			takenWhole := turns[len(turns)-1].Text == "O-O-O" && game.Status().DrawOffered == received.offersDraw
			unchanged := game.Status() == ours.Status() && size < len(received.text)
			if err == nil && !takenWhole || err != nil && !unchanged {
				t.Fatalf("%s, cut to %d bytes: %s, %+v, %v", name, size, turns[len(turns)-1], game.Status(), err)
			}
		}
	}
}

func TestCastlingWithZerosIsNoResult(t *testing.T) {
	ours, _ := waitingAfter(t, rules.Chess, bothCastlings)
	if got, err := turnAdded(t, ours, "1. "+bothCastlings+" 0-0 *"); got != "O-O" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFirstLetterThatLostAPartStartsTheRightGameOrNone(t *testing.T) {
	_, whole := waitingAfter(t, rules.Knightmate, "e4")
	damaged := []string{strings.Replace(whole, "[Variant", "Variant", 1)}
	for i := range len(whole) {
		damaged = append(damaged, whole[:i], whole[i:])
	}
	started := 0
	for _, received := range damaged {
		mail := mailOf(t, received)
		if !mail.hasGame() {
			continue
		}
		letter, err := readFirstLetter(Delivery{Mail: mail, IsReply: true})
		if err != nil {
			continue
		}
		started++
		if letter.Game.Variant() != rules.Knightmate || letter.Game.Len() != 1 {
			t.Fatalf("%s with %d turns starts from:\n%s", letter.Game.Variant(), letter.Game.Len(), received)
		}
	}
	if started == 0 {
		t.Error("no letter started a game")
	}

	const stripped = "[Event \"Game by post abcdefgh\"]\n\n1. e4 *"
	bob, variant := newHome(t, "Bob"), rules.Knightmate
	if _, err := bob.try(stripped, Request{}); err == nil || !strings.Contains(err.Error(), "--variant") {
		t.Error(err)
	}
	bob.answer(stripped, Request{Variant: &variant})
	if bob.only().Variant != variant {
		t.Error(bob.only().Variant)
	}
}

func TestQuotesInANameDoNotSplitTheHeader(t *testing.T) {
	invitation := readTestdata(t, "replies/letter-curly-name.pgn")
	header, _, _ := strings.Cut(invitation, "{") // the diagram names the variant too
	invitation = header + "*\n"
	for written, want := range map[string]string{
		`"The “Rook” Club"`:      `The “Rook” Club`,
		`“The “Rook” Club”`:      `The “Rook” Club`,
		`„The [„Rook“] Club“`:    `The [„Rook“] Club`,
		`«The "Rook"»`:           `The "Rook"`,
		`"The "Rook" Club"`:      `The "Rook" Club`,
		`"The \"Rook\" \\ Club"`: `The "Rook" \ Club`,
		"\"The\n“Rook”\nClub\"":  `The “Rook” Club`,
	} {
		ann := newHome(t, "Ann")
		ann.answer(strings.Replace(invitation, `"The “Rook” Club"`, written, 1), Request{})
		if game := ann.only(); game.Variant != rules.Knightmate || game.Players[rules.Black].Name != want {
			t.Errorf("%s: %s against %q", written, game.Variant, game.Players[rules.Black].Name)
		}
	}
}

// beforeKg7 lets both Black's royal knight on e8 and the commoner on g8 go to g7.
const beforeKg7 = "e4 g6 d4"

func TestATypedKThatCanBeTwoPiecesIsNeverGuessed(t *testing.T) {
	engine, inventor := rules.EngineLetters, rules.InventorLetters
	for _, test := range []struct {
		typed   string
		letters *rules.Letters
		want    string
	}{
		{typed: "Kg7"},
		{typed: "kg7"},
		{typed: "Kg7", letters: &engine, want: "Kg7"},
		{typed: "Kg7", letters: &inventor, want: "Mg7"},
		{typed: "g8g7", want: "Mg7"},
		{typed: "Ng7", want: "Kg7"},
		{typed: "Kf6", want: "Kf6"},
	} {
		homes, letters := exchange(t, rules.Knightmate, beforeKg7)
		own := Request{Move: test.typed, PieceLetters: test.letters}
		friends := Request{ID: homes[0].only().ID, Reply: test.typed, PieceLetters: test.letters}
		if test.want == "" {
			const advice = "e8g7 or the commoner's move g8g7. Write it in coordinates, or add --letters"
			homes[1].wantRefusal(letters[2], own, advice)
			homes[0].wantRefusal("", friends, advice)
			continue
		}
		homes[1].answer(letters[2], own)
		homes[0].answer("", friends)
		for _, h := range homes {
			if h.moves() != beforeKg7+" "+test.want {
				t.Errorf("%s gave %s", test.typed, h.moves())
			}
		}
	}
}

func TestAKThatTheFriendTypedIsAskedAbout(t *testing.T) {
	ours, own := waitingAfter(t, rules.Knightmate, beforeKg7)
	for _, received := range []string{"Kg7", "2... Kg7\n" + quoted(own), "1. e4 g6 2. d4 Kg7", "1. e4 g6 2. d4 Kg7 *", strings.Replace(own, "d4\n", "d4 Kg7\n", 1)} {
		got, err := turnAdded(t, ours, received)
		if got != "" || !isUnclear(err) || !strings.Contains(err.Error(), "g8g7") {
			t.Errorf("got %q and %v for:\n%s", got, err, received)
		}
	}
	if got, err := turnAdded(t, ours, friendsLetter(t, ours, Request{Move: "e8g7"})); got != "Kg7" {
		t.Errorf("errant's own letter gave %q, %v", got, err)
	}
}
