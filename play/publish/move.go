package publish

import (
	"fmt"
	"strconv"
	"strings"

	"errant/rules"
)

// A Move names the position after one side's turn in the main line. Number 0 is the start.
type Move struct {
	Number int
	By     rules.Color
}

// ParseMove reads "12" or "12." for White's turn, "12..." for Black's, or "0" for the start.
func ParseMove(written string) (Move, error) {
	digits, isBlacks := strings.CutSuffix(strings.ReplaceAll(written, "…", "..."), "...")
	number, err := strconv.ParseUint(strings.TrimSuffix(digits, "."), 10, 31)
	if err != nil {
		return Move{}, fmt.Errorf("%.20q is not a move number: give 12 for White's move, 12... for Black's, or 0 for the start", written)
	}
	move := Move{Number: int(number), By: rules.White}
	if isBlacks {
		move.By = rules.Black
	}
	return move, nil
}

// String returns the move's number as records write it: "12." or "12...".
func (m Move) String() string {
	if m.By == rules.Black {
		return strconv.Itoa(m.Number) + "..."
	}
	return strconv.Itoa(m.Number) + "."
}

// find returns the position that the move names, given the start of a game. In a game that
// Black begins, the number alone names Black's first move.
func (m Move) find(start *position) (*position, error) {
	if m.Number == 0 {
		return start, nil
	}
	var turns []Move
	for p := start.next(); p != nil; p = p.next() {
		heard := p.heard(0)
		if !heard.EndsTurn() {
			continue
		}
		if heard.Number == m.Number && (heard.By == m.By || m.By == rules.White) {
			return p, nil
		}
		turns = append(turns, Move{Number: heard.Number, By: heard.By})
	}
	if len(turns) == 0 {
		return nil, fmt.Errorf("the game has no move %s (it has no moves)", m)
	}
	return nil, fmt.Errorf("the game has no move %s (its first is %s and its last is %s)", m, turns[0], turns[len(turns)-1])
}
