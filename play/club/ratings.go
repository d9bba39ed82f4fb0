package club

import (
	"cmp"
	"database/sql"
	"fmt"
	"maps"
	"slices"

	"errant/ai/rating"
	"errant/rules"
)

// ratingsShown is the length of each variant's ranking. A guest who is further down is added.
const ratingsShown = 20

// A Ranking is a list of players under a title.
type Ranking struct {
	Title string
	Rows  []RankingRow
}

// A RankingRow is one player. Rank and Rating are empty in a list of opponents.
type RankingRow struct {
	Rank, Rating string
	// Name is followed by the start of the fingerprint of the player's first key.
	Name  string
	Score Score
	Own   bool
}

// NoRatings is the text to show while [Guest.Ratings] is empty.
const NoRatings = "No game between two people has been finished here yet."

// Ratings returns each variant's ranking, and then the guest's score against each
// opponent. It leaves out any that is empty.
func (g *Guest) Ratings() ([]Ranking, error) {
	c := g.club
	player := g.playerID()
	var rankings []Ranking
	for _, variant := range rules.Games() {
		rows, err := bestPlayers(c.db.reader, variant, player)
		if err != nil {
			return nil, c.readError(err)
		}
		rankings = append(rankings, Ranking{Title: variant.Title(), Rows: rows})
	}
	rows, err := opponentsOf(c.db.reader, player)
	if err != nil {
		return nil, c.readError(err)
	}
	rankings = append(rankings, Ranking{Title: "Your score against", Rows: rows})
	return slices.DeleteFunc(rankings, func(r Ranking) bool { return len(r.Rows) == 0 }), nil
}

// bestPlayers returns the top of a variant's ranking, and the reader wherever they stand in it.
func bestPlayers(q *querier, variant rules.Variant, reader playerID) ([]RankingRow, error) {
	scan := func(rows *sql.Rows) (RankingRow, error) {
		var rank int
		var player playerID
		var name string
		var r rating.Rating
		var score Score
		err := rows.Scan(&rank, &player, &name, &r.Value, &r.Deviation, &score.Won, &score.Drawn, &score.Lost)
		return RankingRow{
			Rank:   fmt.Sprint(rank, "."),
			Rating: formatRating(r),
			Name:   player.label(name),
			Score:  score,
			Own:    player == reader,
		}, err
	}
	return queryAll(q, scan, `
		SELECT rank, player, name, value, deviation, won, drawn, lost
		FROM (SELECT row_number() OVER (ORDER BY value DESC, player) AS rank, * FROM ratings WHERE variant = ?)
		JOIN players USING (player)
		WHERE rank <= ? OR player = ? ORDER BY rank`, variant.String(), ratingsShown, reader)
}

func formatRating(r rating.Rating) string { return fmt.Sprintf("%d ±%.0f", r.Points(), r.Deviation) }

// opponentsOf returns a player's score against each opponent, the most frequent first.
func opponentsOf(q *querier, player playerID) ([]RankingRow, error) {
	scores, err := loadScores(q, player)
	if err != nil {
		return nil, err
	}
	opponents := slices.SortedFunc(maps.Keys(scores), func(a, b playerID) int {
		return cmp.Or(cmp.Compare(scores[b].Games(), scores[a].Games()), cmp.Compare(a, b))
	})
	var rows []RankingRow
	for _, opponent := range opponents {
		name, err := queryValue[string](q, "SELECT name FROM players WHERE player = ?", opponent)
		if err != nil {
			return nil, err
		}
		rows = append(rows, RankingRow{Name: opponent.label(name), Score: scores[opponent]})
	}
	return rows, nil
}
