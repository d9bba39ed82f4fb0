package cli

import (
	"cmp"
	"fmt"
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
	Log []string `json:"log,omitzero"` // nil if the report gives the whole truth

	players [2]saves.Player
	setup   rules.Setup
	outcome rules.Outcome
}

// A deduction is what a player can work out about the enemy's ghosts.
type deduction struct {
	Possible    []string `json:"possible"`
	Placements  int      `json:"placements"`
	Approximate bool     `json:"approximate,omitempty"`
}

// sides are lists of squares by colour. A side that may not be known is left out.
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

func newReport(players [2]saves.Player, variant rules.Variant, setup rules.Setup, outcome rules.Outcome) *report {
	return &report{
		Variant: variant.String(), FEN: setup.FEN(), Result: outcome.Result.String(), Reason: outcome.Reason.String(),
		players: players, setup: setup, outcome: outcome,
	}
}

// recordReport gives the whole truth of a record. If the seat is a player's and the
// game has ghosts, it gives what that player knows instead.
func recordReport(record *saves.Record, seat rules.Seat) *report {
	game := record.Game
	_, isPlayer := seat.Color()
	hasGhosts := game.Variant().Hidden()
	if hasGhosts && isPlayer && !game.Outcome().Over() {
		return viewReport(record.Players, game.SettledView(seat))
	}
	truth := game.Truth()
	r := newReport(record.Players, game.Variant(), truth.Setup, game.Outcome())
	if hasGhosts {
		r.Ghosts = sidesOf(truth.Ghosts)
		r.Revealed = sidesOf(truth.Revealed)
	}
	if hasGhosts && isPlayer {
		r.addKnowledge(game.SettledView(seat))
	}
	return r
}

// viewReport gives what one seat knows of an unfinished game with ghosts.
func viewReport(players [2]saves.Player, view *rules.View) *report {
	setup := view.Setup()
	for square, piece := range setup.Board {
		if piece.Role == rules.Ghost {
			setup.Board[square] = rules.Piece{}
		}
	}
	r := newReport(players, view.Variant(), setup, rules.Outcome{})
	r.Revealed = sidesOf([2]rules.Squares{view.Revealed(rules.White), view.Revealed(rules.Black)})
	r.Ghosts = &sides{}
	switch view.Seat() {
	case rules.WhiteSeat:
		r.Ghosts.White = squareNames(view.Ghosts(rules.White))
	case rules.BlackSeat:
		r.Ghosts.Black = squareNames(view.Ghosts(rules.Black))
	default:
	}
	r.addKnowledge(view)
	return r
}

// addKnowledge adds what the seat has heard and, if it is a player's, what it can deduce.
func (r *report) addKnowledge(view *rules.View) {
	r.Log = []string{}
	for _, announcement := range view.Log() {
		r.Log = append(r.Log, announcement.String())
	}
	if view.HasTracker() {
		tracker := view.Tracker()
		r.deduction = &deduction{Possible: squareNames(tracker.Squares()), Placements: tracker.Count(), Approximate: tracker.Approximate()}
	}
}

// inWords returns the report for people: a diagram, and a line for each fact.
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
		fact("Ghosts", cmp.Or(r.Ghosts.String(), "hidden while the game is running; --as white or --as black shows that side's own"))
		fact("Revealed", r.Revealed.String())
	}
	if r.deduction != nil {
		count := fmt.Sprintf("placements: %d", r.Placements)
		if r.Approximate {
			count = "approximate"
		}
		fact("Possible", fmt.Sprintf("%s (%s)", listSquares(r.Possible), count))
	}
	for _, heard := range r.Log {
		fact("Heard", heard)
	}
	if r.outcome.Over() {
		fact("Result", r.Result+"  "+r.outcome.String())
	} else {
		fact("Result", r.Result+"  "+r.setup.Turn.Title()+" to move")
	}
	return b.String()
}

// String lists the known sides, and is empty if neither is known.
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
