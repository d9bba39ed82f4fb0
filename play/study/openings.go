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

// openingMoves is how many moves of each of the player's games the explorer looks at.
const openingMoves = 30

// Results counts the player's games in which a turn was played, and how the finished
// ones ended for the player. In a game between two people, "the player" is whoever
// played that turn.
type Results struct{ Games, Won, Drawn, Lost int }

// String gives the results, as in "+2 =0 -1".
func (r Results) String() string { return fmt.Sprintf("+%d =%d -%d", r.Won, r.Drawn, r.Lost) }

func (r *Results) add(outcome rules.Outcome, player rules.Color) {
	r.Games++
	winner, won := outcome.Winner()
	switch {
	case won && winner == player:
		r.Won++
	case won:
		r.Lost++
	case outcome.Over():
		r.Drawn++
	}
}

// An Opening is a turn that is in the opening book, in the player's games, or both.
type Opening struct {
	ai.Line // the turn and, if it is in the book, its score and main line
	InBook  bool
	Results
}

// A Repertoire lists the turns that were played in a user's saved games, by the key of
// the position that they were played in.
type Repertoire map[string][]Opening

// positionKey is the variant, pieces, side to move and castling rights of a view. It is
// the same however the position was reached, and holds only what that view knew.
func positionKey(view *rules.View) string {
	setup := view.Setup()
	return setup.Variant.String() + " " + strings.Join(strings.Fields(setup.FEN())[:3], " ")
}

// ReadRepertoire reads the saved games, unless ctx ends first. It skips damaged files
// and games with secrets.
func ReadRepertoire(ctx context.Context, games *saves.Store) (Repertoire, error) {
	repertoire := Repertoire{}
	if games == nil {
		return repertoire, nil
	}
	var folderErr error
	for game, err := range games.Scan(nil) {
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil && game.Path == "":
			folderErr = err
		case err == nil && !game.Record.HasSecrets():
			repertoire.add(game.Record)
		}
	}
	return repertoire, folderErr
}

// add counts the opening turns of a game. A position that the game repeats counts once.
func (r Repertoire) add(record *saves.Record) {
	game := record.Game
	person, againstComputer := NewReplay(record).Player()
	endNumber := game.Start().MoveNumber + openingMoves
	seen := map[string]bool{}
	for i := 0; i < game.Len() && game.Entry(i).Number < endNumber; i++ {
		entry := game.Entry(i)
		key := positionKey(game.ViewAt(i, rules.SeatOf(entry.By)))
		if isAnswer(entry.Action) || seen[key] {
			continue
		}
		seen[key] = true

		index := indexOfTurn(r[key], entry.Action)
		if index < 0 {
			index = len(r[key])
			r[key] = append(r[key], Opening{Line: ai.Line{Turns: []rules.Action{entry.Action}}})
		}
		player := entry.By
		if againstComputer {
			player = person
		}
		r[key][index].add(game.Outcome(), player)
	}
}

func indexOfTurn(openings []Opening, turn rules.Action) int {
	return slices.IndexFunc(openings, func(o Opening) bool { return o.Turns[0] == turn })
}

// Openings lists the book's turns for the side to move, the best first, and then
// the player's other turns, the most played first.
func (r Repertoire) Openings(view *rules.View) []Opening {
	var openings []Opening
	for _, line := range ai.Openings(view) {
		openings = append(openings, Opening{Line: line, InBook: true})
	}
	played := slices.Clone(r[positionKey(view)])
	slices.SortStableFunc(played, func(a, b Opening) int { return cmp.Compare(b.Games, a.Games) })
	for _, own := range played {
		if index := indexOfTurn(openings, own.Turns[0]); index >= 0 {
			openings[index].Results = own.Results
		} else if view.Check(own.Turns[0]) == nil { // it may be illegal here, since the key leaves out en passant
			openings = append(openings, own)
		}
	}
	return openings
}

// An ExplorerRow is an opening as the explorer lists it. The line's title is its score,
// and is empty for a turn that is not in the book.
type ExplorerRow struct {
	Line *Line
	Results
}

// An explorer is the state of a study's opening explorer.
type explorer struct {
	on          bool
	readStarted bool
	repertoire  Repertoire // nil until it has been read
	rows        []ExplorerRow
}

// Explorer returns the openings from the position, whether the explorer is shown,
// and whether the player's games are still being read.
func (s *Study) Explorer() (rows []ExplorerRow, shown, reading bool) {
	return s.explorer.rows, s.explorer.on && s.retry == nil, s.explorer.repertoire == nil
}

// toggleExplorer shows or hides the explorer. The first time, it starts reading the
// player's games in the background.
func (s *Study) toggleExplorer() {
	s.explorer.on = !s.explorer.on
	s.updateExplorer()
	if s.explorer.readStarted {
		return
	}
	s.explorer.readStarted = true
	s.Stream(s.ctx, func(ctx context.Context, report func(func())) {
		repertoire, err := ReadRepertoire(ctx, s.stores.Games)
		report(func() {
			s.explorer.repertoire = repertoire
			s.updateExplorer()
			s.Refuse(err)
		})
	})
}

// updateExplorer lists the openings from s.game, if the explorer is on.
func (s *Study) updateExplorer() {
	s.explorer.rows = nil
	if !s.explorer.on || s.game.Pending() {
		return
	}
	s.noteComputerHelp(s.game) // the book has the computer's scores
	view := s.game.View(rules.SeatOf(s.game.ToAct()))
	for _, opening := range s.explorer.repertoire.Openings(view) {
		line := s.scoredLine(opening.Line)
		if !opening.InBook {
			line.Title = ""
		}
		if len(line.Moves) > 0 {
			s.explorer.rows = append(s.explorer.rows, ExplorerRow{Line: line, Results: opening.Results})
		}
	}
}
