package review

import (
	"reflect"
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
	"errant/saves"
)

func verdicts(t *testing.T, pgn string) []Verdict {
	t.Helper()
	return verdictsAt(t, pgn, DefaultNodes)
}

func verdictsAt(t *testing.T, pgn string, nodes int) (all []Verdict) {
	t.Helper()
	for record, err := range saves.Read(strings.NewReader(pgn), saves.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		judges := [2]Judge{{Nodes: nodes}, {Nodes: nodes}}
		for _, i := range Turns(record.Game) {
			entry := record.Game.Entry(i)
			verdict := judges[entry.By].Turn(t.Context(), record.Game.ViewAt(i, rules.SeatOf(entry.By)), entry.Action)
			verdict.Index = i
			all = append(all, verdict)
		}
	}
	return all
}

func TestGrades(t *testing.T) {
	for _, c := range []struct {
		name, variant, fen, moves string
		want                      Grade
		best                      string
	}{
		{"a queen left to be taken", "knightmate", "k2r4/pp6/8/8/8/8/PP6/K2Q4", "Qd7", Blunder, "Qxd8#"},
		{"a mate", "knightmate", "k7/8/2M5/8/8/8/8/7K", "Mb7#", Sound, "Mb7#"},
		{"another mate in two", "knightmate", "1R5Q/p4B2/p7/2p3p1/8/2Pk2P1/5PM1/6K1", "Qe8", Sound, "Qe8"},
		{"a mate let go while still winning", "chess", "6k1/5ppp/8/7r/8/8/5PP1/RR3QK1", "g3", Inaccuracy, ""},
		{"a stalemate that saves the game", "peaceful", "1r4NK/7N/8/7N/6n1/8/2k5/q7", "Ng7=", Sound, "Ng7="},
		{"a ghost that is known to be there", "ghostrider", "6gk/p7/8/8/8/8/P7/K4R2", "Rf6", Blunder, ""},
	} {
		all := verdicts(t, `[Variant "`+c.variant+`"][FEN "`+c.fen+`"]`+"\n"+c.moves)
		v := all[len(all)-1]
		if best := v.Before.Notation(v.Best, rules.EngineLetters); v.Grade() != c.want || c.best != "" && best != c.best {
			t.Errorf("%s: %s, and %s is best; want %s and %q", c.name, v.Grade(), best, c.want, c.best)
		}
	}
}

func TestGhostriderIsJudgedByWhatThePlayerKnew(t *testing.T) {
	const start = `[Variant "ghostrider"][FEN "6gk/p7/8/8/8/8/P7/K4R2 b"]` + "\n"
	// The rook is lost in the first game only, but White could not tell them apart.
	unlucky, lucky := verdicts(t, start+"Ge7 Rf5 Gxf5")[1], verdicts(t, start+"Gf6 Rf5 a6")[1]
	unlucky.Before, lucky.Before = nil, nil
	if !reflect.DeepEqual(unlucky, lucky) || unlucky.Reason == "" {
		t.Errorf("got %+v and %+v", unlucky, lucky)
	}
}

func TestOnlyPlayedTurnsAreJudged(t *testing.T) {
	all := verdicts(t, `[Variant "ghostrider"]`+"\n{[%try exd3]} {[%reveal g1]} e4")
	if len(all) != 1 || all[0].Index != 2 {
		t.Errorf("got %+v", all)
	}
}

func TestOnlyAThirdOccurrenceThrowsAWinAway(t *testing.T) {
	for variant, moves := range map[string]string{
		"knightmate": "Rb1 Kg7 Ra1 Ke8 ",
		"chess":      "Rb1 Kf8 Ra1 Ke8 ",
		"ghostrider": "Rb1 Kf8 Ra1 Ke8 ",
	} {
		start := `[Variant "` + variant + `"][FEN "4k3/pp6/8/8/8/8/PPP5/R2QK3 w - - 0 1"]` + "\n"
		const allowsThird = 6 // White's second Ra1
		for i, v := range verdictsAt(t, start+moves+moves, 10_000)[:allowsThird+1] {
			if v.By() == rules.White && (v.Grade() == Blunder) != (i == allowsThird) {
				t.Errorf("%s: turn %d is graded %s. %s", variant, i, v.Grade(), v.Reason)
			}
		}
	}
}

func TestGhostriderSeesAThirdOccurrenceLongAfterTheFirst(t *testing.T) {
	game := gametest.New(t, rules.Ghostrider, "4k3/pp6/8/8/8/8/PPP5/R2QK3 w - - 0 1",
		strings.Fields("Rb1 Kf8 Ra1 Ke8 Rc1 Kf7 Qd2 Kg7 Qd3 Kh8 Qe2 Kg8 Qd1 Kf8")...)
	judge := Judge{Nodes: 10_000}
	if v := judge.Turn(t.Context(), gametest.ToAct(game), gametest.Parse(t, game, "Ra1")); v.Grade() != Blunder {
		t.Errorf("allowing Ke8 and a draw is graded %s", v.Grade())
	}
}

// judged is the verdict on one turn, by a search of a quarter of the usual size.
func judged(t *testing.T, variant rules.Variant, fen, turn string) Verdict {
	t.Helper()
	game := gametest.New(t, variant, fen)
	judge := Judge{Nodes: DefaultNodes / 4}
	return judge.Turn(t.Context(), gametest.ToAct(game), gametest.Parse(t, game, turn))
}

func TestTheWrongHalfIsNamedAndTheBetterTurnKeepsTheOther(t *testing.T) {
	const fen = "1n2r3/ppk2p2/3p4/4N3/8/8/PP2Q3/KN5R w"
	if v := judged(t, rules.Peaceful, fen, "Nc3,Qa6"); !strings.HasPrefix(v.Reason, "The move is at fault, not the knight step. Puts") || v.Best.Step != v.Played.Step {
		t.Errorf("%s Better was %s.", v.Reason, v.Best.Coordinates())
	}
	const takesBishop = "1n1kr3/pp3p2/8/4N2b/8/8/PP6/KN2Q2R w"
	if v := judged(t, rules.Peaceful, takesBishop, "Ng4,Rxh5"); !strings.HasPrefix(v.Reason, "The knight step is at fault, not the move. The knight no longer") || v.Best.Move != v.Played.Move {
		t.Errorf("%s Better was %s.", v.Reason, v.Best.Coordinates())
	}
}

func TestAMarkWithNoConcreteReasonHasOnlyTheBetterTurn(t *testing.T) {
	v := judged(t, rules.Chess, "8/8/2kb2p1/7p/1p1Pp1PP/1P2P1BK/8/8 b", "Kd7")
	if !v.IsMarked() || v.Reason != "" || v.Refutation != nil || v.Best == v.Played || len(v.BestLineNotation(rules.EngineLetters)) != 1 {
		t.Errorf("got %+v", v)
	}
}

func TestMerits(t *testing.T) {
	for _, c := range []struct {
		name, fen, turn string
		want            Merit
	}{
		{"a queen given for mate", "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w", "Qd8+", Sacrifice},
		{"the one fork", "3k4/p6p/8/8/1n6/4R3/P6P/4K3 b", "Nc2+", OnlyMove},
		{"a plain capture", "4k3/p7/8/3r4/8/8/P7/3RK3 w", "Rxd5", NoMerit},
		{"one of many good moves", "", "e4", NoMerit},
		{"a trapped bishop, sold for a pawn", "8/Bk5p/1p6/8/8/8/P4PPP/4K3 w", "Bxb6", NoMerit},
	} {
		if v := judged(t, rules.Chess, c.fen, c.turn); v.Merit != c.want || v.IsMarked() || (v.Reason != "") != v.IsPraised() {
			t.Errorf("%s: %s", c.name, v.Judgement())
		}
	}
}
