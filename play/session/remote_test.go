package session

import (
	"strings"
	"testing"
	"time"

	"errant/rules"
)

func (s *Session) pick(squares ...string) {
	for _, name := range squares {
		sq, _ := rules.ParseSquare(name)
		s.here.Refuse(s.here.Pick(sq))
	}
}

func TestPremoveOfAPeacefulTurn(t *testing.T) {
	white, black, _ := online(t, newRecord(t, rules.Peaceful, ""))
	black.pick("g8", "f6", "e7", "e5")
	white.enter("Nf3,e4")
	black.Refresh()
	want(t, "a whole turn", black.heard(), "Nf3,e4 Nf6,e5")

	black.pick("b8", "c6")
	white.enter("Nc3,d3")
	black.Refresh()
	_, drafted := black.here.Step()
	want(t, "a bare step is drafted", drafted, true)
}

func TestPremoveRecaptures(t *testing.T) {
	white, black, _ := online(t, newRecord(t, rules.Chess, "e4 d5"))
	black.pick("d8", "d5")
	white.enter("exd5")
	black.Refresh()
	want(t, "moves", black.heard(), "e4 d5 exd5 Qxd5")
}

func TestPremoveLapsesWithATakeback(t *testing.T) {
	white, black, _ := online(t, newRecord(t, rules.Knightmate, "e4 e5"))
	black.enter("a6;undo")
	white.enter("accept")
	black.Refresh()
	want(t, "moves", black.heard(), "e4")
}

func TestAPiecePickedWhileWaitingStaysPickedUnlessItIsTaken(t *testing.T) {
	white, black, _ := online(t, newRecord(t, rules.Chess, "e4 d5"))
	black.pick("d5")
	white.enter("a3")
	black.Refresh()
	black.pick("e4")
	black.Refresh()
	want(t, "moves", black.heard(), "e4 d5 a3 dxe4")

	white.enter("d3")
	black.enter("a6")
	black.pick("e4")
	white.enter("dxe4")
	black.Refresh()
	want(t, "selection", black.here.Selected(), rules.NoSquare)
}

func TestAPiecePickedAfterAPremovedStepStaysPicked(t *testing.T) {
	white, black, _ := online(t, newRecord(t, rules.Peaceful, ""))
	black.pick("g8", "f6", "e7")
	white.enter("Nf3,e4")
	black.Refresh()
	black.pick("e5")
	black.Refresh()
	want(t, "moves", black.heard(), "Nf3,e4 Nf6,e5")
}

func TestAPieceOutOfReachIsPickedAndNotPremovedOnto(t *testing.T) {
	_, black, _ := online(t, newRecord(t, rules.Chess, ""))
	black.pick("e7", "g8", "f6")
	premove, _ := black.here.Premove()
	want(t, "premove", premove, "g8f6")
}

func TestAPremovedPromotionIsChosenBeforehand(t *testing.T) {
	for name, c := range map[string]struct {
		before, after func(*Session)
		played        string
	}{
		"picked":     {before: func(s *Session) { s.pick("b2", "a1", "a2") }, played: " bxa1=R"},
		"typed":      {before: func(s *Session) { s.enter("bxa1;bishop") }, played: " bxa1=B"},
		"in full":    {before: func(s *Session) { s.enter("bxc1=N") }, played: " bxc1=N"},
		"cancelled":  {before: func(s *Session) { s.enter("b2a1"); s.here.Cancel() }},
		"unanswered": {before: func(s *Session) { s.pick("b2", "a1") }, after: func(s *Session) { s.pick("a1") }, played: " bxa1=Q"},
	} {
		const opening = "h3 a5 h4 a4 h5 a3 h6 axb2"
		white, black, _ := online(t, newRecord(t, rules.Chess, opening))
		c.before(black)
		white.enter("e3")
		black.Refresh()
		if c.after != nil {
			c.after(black)
			black.Refresh()
		}
		want(t, name, black.heard(), opening+" e3"+c.played)
		want(t, name+": the question", black.here.Question(), nil)
	}
}

func TestThereIsNoPremoveWhereThereAreSecrets(t *testing.T) {
	white, black, _ := online(t, newRecord(t, rules.Ghostrider, ""))
	black.enter("e5")
	want(t, "refusal", black.here.Said().Text, "It is not your turn.")
	white.enter("e4")
	black.Refresh()
	want(t, "moves", black.heard(), "e4")
}

func TestFormatDays(t *testing.T) {
	for left, face := range map[time.Duration]string{
		72*time.Hour - time.Second: "3d 0h", 25*time.Hour + time.Minute: "1d 2h", 24*time.Hour - time.Minute: "23h 59m", time.Second: "1m", -time.Hour: "0m",
	} {
		want(t, left.String(), FormatDays(left), face)
	}
}

func FuzzCutMoveNumber(f *testing.F) {
	for _, line := range []string{"1.e4", "12... Nf6", "0-0", "3.", "99999999999999999999.e4"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		number, turn, found := cutMoveNumber(line)
		line = strings.TrimSpace(line)
		if number < 0 || !strings.HasSuffix(line, turn) || found == (turn == line) {
			t.Errorf("%q gave %d, %q, %v", line, number, turn, found)
		}
	})
}
