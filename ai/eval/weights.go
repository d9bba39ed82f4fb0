package eval

import (
	"fmt"
	"strconv"
	"strings"
)

// A Pair is a weight's middlegame and endgame values, packed so that one
// addition or multiplication serves both.
type Pair int64

// MakePair packs a middlegame and an endgame value.
func MakePair(mid, end int) Pair { return Pair(end)<<32 + Pair(mid) }

// Mid is the middlegame value.
func (p Pair) Mid() int { return int(int32(p)) }

// End is the endgame value. The addition undoes the borrow of a negative middlegame value.
func (p Pair) End() int { return int((p + 1<<31) >> 32) }

// Weights holds one game's evaluation, in hundredths of a pawn.
type Weights [Terms]Pair

// Table returns the name of the table that holds t, and t's index in it.
func (t Term) Table() (name string, index int) {
	i := len(tables) - 1
	for tables[i].first > t {
		i--
	}
	return tables[i].name, int(t - tables[i].first)
}

// MarshalText writes each table as its name followed by mid,end pairs.
func (w *Weights) MarshalText() ([]byte, error) {
	const perLine = 8
	var text []byte
	for t, pair := range w {
		name, index := Term(t).Table()
		if index == 0 {
			text = append(text, "\n"+name...)
		}
		if index%perLine == 0 {
			text = append(text, '\n')
		}
		text = fmt.Appendf(text, " %d,%d", pair.Mid(), pair.End())
	}
	return append(text[1:], '\n'), nil
}

// UnmarshalText reads what MarshalText wrote. A table that is short or missing
// keeps its values, so that a new term can be fitted from an older file.
func (w *Weights) UnmarshalText(text []byte) error {
	var rest []Pair // of the current table
	for field := range strings.FieldsSeq(string(text)) {
		midText, endText, isPair := strings.Cut(field, ",")
		if !isPair {
			rest = w.table(field)
			if rest == nil {
				return fmt.Errorf("no table is called %q", field)
			}
			continue
		}
		mid, err := strconv.ParseInt(midText, 10, 16)
		if err != nil {
			return err
		}
		end, err := strconv.ParseInt(endText, 10, 16)
		if err != nil {
			return err
		}
		if len(rest) == 0 {
			return fmt.Errorf("the weight %s belongs to no table", field)
		}
		rest[0] = MakePair(int(mid), int(end))
		rest = rest[1:]
	}
	return nil
}

// table returns the weights of the table with this name, or nil.
func (w *Weights) table(name string) []Pair {
	end := Term(Terms)
	for i := len(tables) - 1; i >= 0; i-- {
		if tables[i].name == name {
			return w[tables[i].first:end]
		}
		end = tables[i].first
	}
	return nil
}
