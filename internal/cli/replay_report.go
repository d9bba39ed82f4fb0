package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"errant/play/rulebook"
	"errant/rules"
	"errant/saves"
)

// A report is what `replay` says about a game.
type report struct {
	Variant  string `json:"variant"`
	FEN      string `json:"fen"`
	Result   string `json:"result"`
	Reason   string `json:"reason"`
	Ghosts   *sides `json:"ghosts,omitempty"`
	Revealed *sides `json:"revealed,omitempty"`
	*deduction

	players [2]saves.Player
	setup   rules.Setup
	outcome rules.Outcome
}

// A deduction is what --as adds.
type deduction struct {
	Possible    []string `json:"possible"`
	Placements  int      `json:"placements"`
	Approximate bool     `json:"approximate,omitempty"`
	Log         []string `json:"log"`
}

// sides are squares by colour. A side that may not be known is left out.
type sides struct {
	White []string `json:"white,omitzero"`
	Black []string `json:"black,omitzero"`
}

func sidesOf(squares [2]rules.Squares) *sides {
	return &sides{White: squareNames(squares[rules.White]), Black: squareNames(squares[rules.Black])}
}

func squareNames(squares rules.Squares) []string {
	names := []string{}
	for square := range squares.All() {
		names = append(names, square.String())
	}
	return names
}

// newReport gives the whole truth, or what a player's seat knows of a hidden game.
func newReport(record *saves.Record, seat rules.Seat) *report {
	game := record.Game
	truth := game.Truth()
	r := &report{players: record.Players, setup: truth.Setup, outcome: game.Outcome()}
	if slices.Contains(game.Variant().Roles(), rules.Ghost) {
		r.Ghosts, r.Revealed = sidesOf(truth.Ghosts), sidesOf(truth.Revealed)
		if color, ok := seat.Color(); ok {
			r.limitTo(game.SettledView(seat), color)
		}
	}
	r.Variant, r.FEN = game.Variant().String(), r.setup.FEN()
	r.Result, r.Reason = r.outcome.Result.String(), r.outcome.Reason.String()
	return r
}

func (r *report) limitTo(view *rules.View, color rules.Color) {
	tracker := view.Tracker()
	r.deduction = &deduction{Possible: squareNames(tracker.Squares()), Placements: tracker.Count(), Approximate: tracker.Approximate(), Log: []string{}}
	for _, announcement := range view.Log() {
		r.Log = append(r.Log, announcement.String())
	}
	if r.outcome.Over() {
		return
	}
	r.setup = view.Setup()
	for square, piece := range r.setup.Board {
		if piece.Role == rules.Ghost {
			r.setup.Board[square] = rules.Piece{}
		}
	}
	r.Revealed = sidesOf([2]rules.Squares{view.Revealed(rules.White), view.Revealed(rules.Black)})
	r.Ghosts = &sides{White: squareNames(view.Ghosts(color))}
	if color == rules.Black {
		r.Ghosts.White, r.Ghosts.Black = nil, r.Ghosts.White
	}
}

func (r *report) writeJSON(w io.Writer) error { return json.NewEncoder(w).Encode(r) }

// inWords is the report for people: a diagram, and a line for each fact.
func (r *report) inWords(letters rules.Letters) string {
	var b strings.Builder
	b.WriteString(r.setup.Variant.Title())
	if white, black := r.players[rules.White].Name, r.players[rules.Black].Name; white+black != "" {
		fmt.Fprintf(&b, ": %s - %s", cmp.Or(white, "?"), cmp.Or(black, "?"))
	}
	fmt.Fprintf(&b, "\n\n%s\n\n", rulebook.Grid(r.setup, letters))
	fact := func(name, value string) { fmt.Fprintf(&b, "%-9s %s\n", name, value) }
	fact("FEN", r.setup.FENIn(letters))
	if r.Ghosts != nil {
		fact("Ghosts", r.Ghosts.String())
		fact("Revealed", r.Revealed.String())
	}
	if r.deduction != nil {
		count := fmt.Sprintf("placements: %d", r.Placements)
		if r.Approximate {
			count = "approximate"
		}
		fact("Possible", fmt.Sprintf("%s (%s)", listSquares(r.Possible), count))
		for _, heard := range r.Log {
			fact("Heard", heard)
		}
	}
	if r.outcome.Over() {
		fact("Result", r.Result+"  "+r.outcome.String())
	} else {
		fact("Result", r.Result+"  "+r.setup.Turn.Title()+" to move")
	}
	return b.String()
}

func (s *sides) String() string {
	var known []string
	if s.White != nil {
		known = append(known, "White: "+listSquares(s.White))
	}
	if s.Black != nil {
		known = append(known, "Black: "+listSquares(s.Black))
	}
	return strings.Join(known, "; ")
}

func listSquares(names []string) string { return cmp.Or(strings.Join(names, " "), "none") }
