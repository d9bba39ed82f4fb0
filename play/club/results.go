package club

import (
	"database/sql"
	"errors"
	"fmt"

	"errant/ai/rating"
	"errant/play/table"
	"errant/rules"
)

// Score counts one player's games.
type Score struct{ Won, Drawn, Lost int }

// add counts some games that all had one result, and in which the player had one colour.
func (s *Score) add(games int, result rules.Result, color rules.Color) {
	switch result {
	case rules.Draw:
		s.Drawn += games
	case rules.WinFor(color):
		s.Won += games
	default:
		s.Lost += games
	}
}

// Games is how many there were.
func (s Score) Games() int { return s.Won + s.Drawn + s.Lost }

func (s Score) String() string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", s.Won, s.Drawn, s.Lost)
}

// A countedResult is one row of the table results: a game between two people that
// counts for their scores.
type countedResult struct {
	id      int64
	code    Code
	round   int
	variant string      // whose ratings it counts for
	players [2]playerID // by colour
	result  rules.Result
	rated   bool
	ratings table.RatingChanges
}

// A playerRating is one row of the table ratings.
type playerRating struct {
	rating.Rating
	score Score
}

// newcomer has the rating that Glickman suggests for a player who has no games.
var newcomer = playerRating{Rating: rating.Rating{Value: 1500, Deviation: 350}}

// rateGame returns both players' ratings after a game, by colour, and how they changed.
func rateGame(before [2]playerRating, result rules.Result) (after [2]playerRating, changes table.RatingChanges) {
	for _, color := range []rules.Color{rules.White, rules.Black} {
		points := 0.0
		switch result {
		case rules.WinFor(color):
			points = 1
		case rules.Draw:
			points = 0.5
		}
		after[color] = before[color]
		after[color].Rating = before[color].Against(before[color.Other()].Rating, points)
		after[color].score.add(1, result, color)
		changes[color] = table.RatingChange{Before: before[color].Points(), After: after[color].Points()}
	}
	return after, changes
}

// betweenTwoPeople reports whether two seats have different, known people in them.
func betweenTwoPeople(seats [2]seat) bool {
	return seats[0].player != "" && seats[1].player != "" && seats[0].player != seats[1].player
}

// countLatestGame counts the stored result of a room's latest game, if it was between two people.
func countLatestGame(tx *querier, id roomID) (table.RatingChanges, error) {
	r, err := loadRoom(tx, id)
	if err != nil || !betweenTwoPeople(r.seats) {
		return table.RatingChanges{}, err
	}
	counted := countedResult{code: r.code, round: r.standing.Round, variant: r.Variant.Game().String(), result: r.standing.Result, rated: !r.Unrated}
	return countResult(tx, counted, r.seatsByColor())
}

// countResult adds a game to the scores of the players in some seats, which are by
// colour, and to their ratings if it is rated.
func countResult(tx *querier, counted countedResult, seats [2]seat) (table.RatingChanges, error) {
	for color, s := range seats {
		counted.players[color] = s.player
		// Anyone without a key is a new player at each connection, so a rating would mean nothing.
		counted.rated = counted.rated && s.player.isMember()
		if err := tx.exec("INSERT OR IGNORE INTO players VALUES (?, ?)", s.player, s.name); err != nil {
			return table.RatingChanges{}, err
		}
	}
	if counted.rated {
		if err := updateRatings(tx, &counted); err != nil {
			return table.RatingChanges{}, err
		}
	}
	white := counted.ratings[rules.White]
	black := counted.ratings[rules.Black]
	return counted.ratings, tx.exec(`
		INSERT INTO results (code, round, variant, white, black, result, rated, white_before, white_after, black_before, black_after)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		counted.code, counted.round, counted.variant, counted.players[rules.White], counted.players[rules.Black], counted.result,
		counted.rated, white.Before, white.After, black.Before, black.After)
}

// updateRatings stores both players' ratings after a result, and sets the result's rating changes.
func updateRatings(tx *querier, counted *countedResult) error {
	scan := func(rows *sql.Rows) (r playerRating, err error) {
		err = rows.Scan(&r.Value, &r.Deviation, &r.score.Won, &r.score.Drawn, &r.score.Lost)
		return r, err
	}
	var before [2]playerRating
	for color, player := range counted.players {
		stored, err := queryOne(tx, scan,
			"SELECT value, deviation, won, drawn, lost FROM ratings WHERE variant = ? AND player = ?", counted.variant, player)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			stored = newcomer
		case err != nil:
			return err
		}
		before[color] = stored
	}
	after, changes := rateGame(before, counted.result)
	counted.ratings = changes
	for color, player := range counted.players {
		if err := storeRating(tx, ratingKey{variant: counted.variant, player: player}, after[color]); err != nil {
			return err
		}
	}
	return nil
}

type ratingKey struct {
	variant string
	player  playerID
}

func storeRating(tx *querier, key ratingKey, r playerRating) error {
	return tx.exec("INSERT OR REPLACE INTO ratings (variant, player, value, deviation, won, drawn, lost) VALUES (?, ?, ?, ?, ?, ?, ?)",
		key.variant, key.player, r.Value, r.Deviation, r.score.Won, r.score.Drawn, r.score.Lost)
}

// selectResults is the start of a query whose rows scanResult reads.
const selectResults = `
	SELECT id, code, round, variant, white, black, result, rated, white_before, white_after, black_before, black_after FROM results `

func scanResult(rows *sql.Rows) (countedResult, error) {
	var c countedResult
	white := &c.ratings[rules.White]
	black := &c.ratings[rules.Black]
	err := rows.Scan(&c.id, &c.code, &c.round, &c.variant, &c.players[rules.White], &c.players[rules.Black], &c.result,
		&c.rated, &white.Before, &white.After, &black.Before, &black.After)
	return c, err
}

// recomputeRatings rates all the results again, in order, after one has been removed or changed.
func recomputeRatings(tx *querier) error {
	ratings := map[ratingKey]playerRating{}
	var changed []countedResult
	replay := func(rows *sql.Rows) error {
		counted, err := scanResult(rows)
		if err != nil || !counted.rated {
			return err
		}
		var keys [2]ratingKey
		before := [2]playerRating{newcomer, newcomer}
		for color, player := range counted.players {
			keys[color] = ratingKey{variant: counted.variant, player: player}
			if known, ok := ratings[keys[color]]; ok {
				before[color] = known
			}
		}
		after, changes := rateGame(before, counted.result)
		for color, key := range keys {
			ratings[key] = after[color]
		}
		if changes != counted.ratings {
			counted.ratings = changes
			changed = append(changed, counted)
		}
		return nil
	}
	if err := tx.forEach(replay, selectResults+"ORDER BY id"); err != nil {
		return err
	}

	for _, counted := range changed {
		white := counted.ratings[rules.White]
		black := counted.ratings[rules.Black]
		err := tx.exec("UPDATE results SET white_before = ?, white_after = ?, black_before = ?, black_after = ? WHERE id = ?",
			white.Before, white.After, black.Before, black.After, counted.id)
		if err != nil {
			return err
		}
	}
	if err := tx.exec("DELETE FROM ratings"); err != nil {
		return err
	}
	for key, r := range ratings {
		if err := storeRating(tx, key, r); err != nil {
			return err
		}
	}
	return nil
}

// loadRatingChanges returns what a room's latest game did to the ratings, if anything.
func loadRatingChanges(q *querier, r *room) (table.RatingChanges, error) {
	counted, err := queryOne(q, scanResult, selectResults+"WHERE code = ? AND round = ?", r.code, r.standing.Round)
	if errors.Is(err, sql.ErrNoRows) {
		return table.RatingChanges{}, nil
	}
	return counted.ratings, err
}

// loadScores returns a player's score against each opponent, in all variants together.
func loadScores(q *querier, player playerID) (map[playerID]Score, error) {
	scores := map[playerID]Score{}
	add := func(rows *sql.Rows) error {
		var color rules.Color
		var opponent playerID
		var result rules.Result
		var games int
		if err := rows.Scan(&color, &opponent, &result, &games); err != nil {
			return err
		}
		score := scores[opponent]
		score.add(games, result, color)
		scores[opponent] = score
		return nil
	}
	err := q.forEach(add, `
		SELECT 0, black, result, count(*) FROM results WHERE white = ?1 GROUP BY black, result
		UNION ALL
		SELECT 1, white, result, count(*) FROM results WHERE black = ?1 GROUP BY white, result`, player)
	return scores, err
}
