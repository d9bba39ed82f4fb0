package session

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/internal/testkit/gametest"
	"errant/play/compose"
	"errant/play/matchup"
	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

func newRecord(t *testing.T, variant rules.Variant, moves string) *saves.Record {
	t.Helper()
	return saves.NewRecord(gametest.New(t, variant, "", strings.Fields(moves)...))
}

func open(t *testing.T, record *saves.Record) *Session {
	t.Helper()
	s, err := Open(t.Context(), matchup.MatchOf(record, nil), Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	s.Attach(Front{})
	return s
}

// online seats two people and a spectator at one table, each in a session of their own.
func online(t *testing.T, record *saves.Record) (white, black, spectator *Session) {
	shared := table.New(record, table.Options{Remote: true})
	t.Cleanup(shared.Close)
	join := func(seat *table.Seat) *Session {
		s := Join(t.Context(), seat)
		s.Attach(Front{Review: compose.Just(func() {})})
		return s
	}
	return join(shared.Seat(rules.White)), join(shared.Seat(rules.Black)), join(shared.Spectator())
}

// enter types lines, parted by semicolons, as a front end would.
func (s *Session) enter(lines string) {
	for line := range strings.SplitSeq(lines, ";") {
		s.Refresh()
		s.here.Refuse(s.here.Enter(line))
		s.Refresh()
	}
}

func (s *Session) heard() string {
	var moves []string
	for _, a := range s.here.State.View.Log() {
		moves = append(moves, a.Notation(rules.EngineLetters))
	}
	return strings.Join(moves, " ")
}

func (s *Session) words() string {
	s.Refresh()
	var words []string
	for _, command := range s.here.Available() {
		words = append(words, command.Word)
	}
	return strings.Join(words, " ")
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func TestSeating(t *testing.T) {
	for levels, seats := range map[[2]int][]rules.Seat{
		{0, 0}: {rules.WhiteSeat, rules.BlackSeat},
		{0, 1}: {rules.WhiteSeat},
		{1, 0}: {rules.BlackSeat},
		{1, 1}: {rules.Public},
	} {
		record := newRecord(t, rules.Ghostrider, "")
		record.Players = [2]saves.Player{{Level: levels[0]}, {Level: levels[1]}}
		s := open(t, record)
		var got []rules.Seat
		for _, p := range s.Places() {
			got = append(got, p.State.View.Seat())
		}
		if !slices.Equal(got, seats) || s.Opening.Seat() != seats[0] || s.Curtained() != (len(seats) == 2) {
			t.Errorf("levels %v: seats %v, curtain %v", levels, got, s.Curtained())
		}
	}
}

func TestAFrontEndWithNoCurtainCannotSeatTwoWithSecrets(t *testing.T) {
	_, err := Open(t.Context(), matchup.MatchOf(newRecord(t, rules.Ghostrider, ""), nil), Options{NoCurtain: true})
	want(t, "refused", errors.Is(err, ErrNeedsCurtain), true)
}

func TestUndoOnASharedBoardTakesBackTheLastWholeTurn(t *testing.T) {
	for lines, left := range map[string]string{
		"undo":                    "e4",
		"event;undo":              "e4",
		"event;Nf3;undo":          "e4 e5 event",
		"event;Nf3, d4;undo":      "e4 e5",
		"resign;yes;undo;d5;undo": "e4",
	} {
		s := open(t, newRecord(t, rules.PeacefulEvent, "e4 e5"))
		s.enter(lines)
		want(t, lines, s.heard(), left)
	}
}

func TestTheKeyboardGoesToWhoeverMustAnswer(t *testing.T) {
	s := open(t, newRecord(t, rules.Knightmate, ""))
	s.enter("draw")
	want(t, "asked", s.here.Asked().Text, "White offers a draw. Black, do you accept?")
	s.enter("no")
	want(t, "back with White", s.here, s.places[0])
	s.enter("e4;resign;y;rematch")
	want(t, "White of the rematch", s.here, s.places[1])
	want(t, "mover", s.Mover(), "White to move")
}

func TestTheCurtainStopsTheClocksAndIsDeafAtFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		record := newRecord(t, rules.Ghostrider, "")
		record.Control = saves.TimeControl{Base: time.Minute}
		s := open(t, record)
		s.LiftCurtain()
		want(t, "still down", s.Curtained(), true)
		time.Sleep(time.Hour)
		s.LiftCurtain()
		s.BoardShown()
		time.Sleep(time.Second)
		s.enter("Gf3")
		s.BoardShown()
		want(t, "a glimpse first", s.heard(), "Gf3")
		want(t, "deaf meanwhile", s.IgnoresInput() && !s.Curtained(), true)
		time.Sleep(time.Hour)
		s.Refresh()
		want(t, "down again", s.Curtained(), true)
		want(t, "next", s.Next(), rules.Black)
		want(t, "heard", s.heard(), "G?")
		want(t, "clocks", s.Public().Clocks.Left, [2]time.Duration{59 * time.Second, time.Minute})
	})
}

func TestAHintGoesOnFromADraftedStep(t *testing.T) {
	s := open(t, saves.NewRecord(gametest.New(t, rules.Peaceful, "n5k1/5ppp/8/8/8/8/8/1R2K2N w")))
	s.enter("Ng3;hint")
	if err := s.here.TakeJob()()(); err != nil {
		t.Fatal(err)
	}
	want(t, "step", s.here.Suggested.Step.To.String(), "g3")
}

func TestCommandsFollowTheSeatAndTheGame(t *testing.T) {
	white, black, spectator := online(t, newRecord(t, rules.Knightmate, ""))
	white.enter("draw")
	want(t, "White's", white.words(), "undo draw resign rematch abort")
	want(t, "Black's", black.words(), "undo draw resign rematch accept decline abort")
	want(t, "the spectator's", spectator.words(), "")
	want(t, "White waits", white.AwaitsOpponent(), true)
	black.enter("accept")
	want(t, "a server reviews a finished game", black.words(), "undo draw resign rematch review")
}

func TestAHintIsRefusedWithItsReasonWhereThereAreNone(t *testing.T) {
	white, _, _ := online(t, newRecord(t, rules.Knightmate, ""))
	white.enter("hint")
	want(t, "said", white.here.Said().Text, "There are no hints in a game between two people online.")
}

func TestAnErrorGoesWhenItStopsBeingTrue(t *testing.T) {
	for line, change := range map[string]func(white *Session){
		"accept": func(white *Session) { white.enter("draw") },
		"win":    func(white *Session) { white.here.seat.SetAway(true) },
	} {
		white, black, _ := online(t, newRecord(t, rules.Knightmate, ""))
		black.enter(line)
		black.Refresh()
		want(t, line+" is refused", black.here.Said().Tone, compose.Error)
		change(white)
		black.Refresh()
		want(t, "after "+line, black.here.Said(), compose.Message{})
	}
}
