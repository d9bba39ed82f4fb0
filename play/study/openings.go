package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"errant/ai"
	"errant/rules"
	"errant/saves"
)

// openingMoves is how far into each of the player's games the explorer looks.
const openingMoves = 30

// A Tally counts the player's own games, and how those that are over ended for
// the player. Between two people, that is for the side whose turn it counts.
type Tally struct{ Games, Won, Drawn, Lost int }

// String gives the results, as in "+2 =0 -1".
func (t Tally) String() string { return fmt.Sprintf("+%d =%d -%d", t.Won, t.Drawn, t.Lost) }

// An Opening is a turn that the book has or the player's games have, or both.
type Opening struct {
	ai.Line // the turn, and if it is in the book its score and main line
	InBook  bool
	Tally
}

// A Repertoire is what has been played in a user's saved games, by position.
type Repertoire map[string][]Opening

// positionKey is the same however a position was reached. It holds only what the
// side to move knew.
func positionKey(view *rules.View) string {
	setup := view.Setup()
	return setup.Variant.String() + " " + strings.Join(strings.Fields(setup.FEN())[:3], " ")
}

// ReadRepertoire goes through the saved games until ctx ends. It passes over
// damaged files, and games with secrets.
func ReadRepertoire(ctx context.Context, games *saves.Store) (Repertoire, error) {
	r := Repertoire{}
	if games == nil {
		return r, nil
	}
	listings, err := games.List()
	for _, listing := range listings {
		for record, err := range saves.ReadFile(listing.Path, saves.ReadOptions{}) {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if err == nil && !record.HasSecrets() {
				r.add(record)
			}
		}
	}
	return r, err
}

func (r Repertoire) add(record *saves.Record) {
	game, seen := record.Game, map[string]bool{}
	player, alone := NewReplay(record).Player()
	winner, won := game.Outcome().Winner()
	for i := 0; i < game.Len() && game.Entry(i).Number < game.Start().MoveNumber+openingMoves; i++ {
		entry := game.Entry(i)
		key := positionKey(game.ViewAt(i, rules.SeatOf(entry.By)))
		if isAnswer(entry.Action) || seen[key] {
			continue
		}
		at := indexOf(r[key], entry.Action)
		if seen[key] = true; at < 0 {
			at, r[key] = len(r[key]), append(r[key], Opening{Line: ai.Line{Turns: []rules.Action{entry.Action}}})
		}
		if !alone {
			player = entry.By
		}
		tally := &r[key][at].Tally
		switch tally.Games++; {
		case won && winner == player:
			tally.Won++
		case won:
			tally.Lost++
		case game.Outcome().Over():
			tally.Drawn++
		}
	}
}

func indexOf(openings []Opening, turn rules.Action) int {
	return slices.IndexFunc(openings, func(o Opening) bool { return o.Turns[0] == turn })
}

// Openings lists the book's turns for the side to move, the best first, and then
// the player's others, the most played first.
func (r Repertoire) Openings(view *rules.View) (openings []Opening) {
	for _, line := range ai.Openings(view) {
		openings = append(openings, Opening{Line: line, InBook: true})
	}
	played := slices.Clone(r[positionKey(view)])
	slices.SortStableFunc(played, func(a, b Opening) int { return cmp.Compare(b.Games, a.Games) })
	for _, own := range played {
		if at := indexOf(openings, own.Turns[0]); at >= 0 {
			openings[at].Tally = own.Tally
		} else if view.Check(own.Turns[0]) == nil { // the key leaves en passant out
			openings = append(openings, own)
		}
	}
	return openings
}

// An Explored is a row of the explorer. The line's title is empty outside the book.
type Explored struct {
	Line *Line
	Tally
}

type explorer struct {
	on, asked  bool
	repertoire Repertoire // nil until it has been read
	openings   []Explored
}

// Explorer returns the openings from the position, whether the explorer is shown,
// and whether the player's games are still being read.
func (s *Study) Explorer() (openings []Explored, shown, reading bool) {
	return s.explorer.openings, s.explorer.on && s.retry == nil, s.explorer.repertoire == nil
}

func (s *Study) toggleExplorer() {
	s.explorer.on = !s.explorer.on
	if s.explore(); s.explorer.asked {
		return
	}
	s.explorer.asked = true
	s.spawn(func(ctx context.Context, report func(func())) {
		repertoire, err := ReadRepertoire(ctx, s.stores.Games)
		report(func() {
			s.explorer.repertoire = repertoire
			s.explore()
			s.Refuse(err)
		})
	})
}

func (s *Study) explore() {
	if s.explorer.openings = nil; !s.explorer.on || s.game.Pending() {
		return
	}
	s.noteComputerHelp(s.game) // the book has the computer's scores
	for _, opening := range s.explorer.repertoire.Openings(s.game.View(rules.SeatOf(s.game.ToAct()))) {
		line := s.scoredLine(opening.Line)
		if !opening.InBook {
			line.Title = ""
		}
		if len(line.Moves) > 0 {
			s.explorer.openings = append(s.explorer.openings, Explored{line, opening.Tally})
		}
	}
}
