package club

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"errant/play/roundrobin"
	"errant/rules"
	"errant/rules/text"
)

// An Event is the tournament and the round that a game belongs to. It is zero for any other game.
type Event struct {
	// Code is the tournament's.
	Code  Code
	Title string
	Round int
}

// String returns "Winter Cup, round 2", or "" for the zero value.
func (e Event) String() string {
	if e.Round == 0 {
		return ""
	}
	return fmt.Sprint(e.Title, ", round ", e.Round)
}

// A TournamentSummary is a tournament as a list shows it to a guest.
type TournamentSummary struct {
	Code             Code
	Title, Organiser string
	Terms
	Double  bool
	State   TournamentState
	Players int
	// Organises and Plays say what part the guest has. One who has withdrawn does not play.
	Organises, Plays bool
}

// Phrases returns the tournament's terms in words.
func (s TournamentSummary) Phrases() []string {
	if s.Double {
		return append(s.Terms.Phrases(), "double round robin")
	}
	return append(s.Terms.Phrases(), "round robin")
}

// Status says how the tournament stands: "open, 5 players, you play".
func (s TournamentSummary) Status() string {
	status := fmt.Sprint(s.State, ", ", text.Count(s.Players, "player"))
	if s.Plays && !s.State.Ended() {
		status += ", you play"
	}
	return status
}

func (t *tournament) summary(reader playerID) TournamentSummary {
	number := t.numberOf(reader)
	return TournamentSummary{
		Code:      t.code,
		Title:     t.title,
		Organiser: t.organiser.name,
		Terms:     t.Terms,
		Double:    t.double,
		State:     t.state,
		Players:   len(t.entrants),
		Organises: t.organiser.id == reader,
		Plays:     number >= 0 && !t.entrants[number].Withdrawn,
	}
}

// endedTournamentsListed is how many of the tournaments that have ended are listed.
const endedTournamentsListed = 100

// Tournaments returns those that have not ended, and then those that ended last, each
// with the newest first. The Change is set even with an error.
func (g *Guest) Tournaments() ([]TournamentSummary, Change, error) {
	c := g.club
	change := c.nextChange()
	reader := g.playerID()
	scan := func(rows *sql.Rows) (TournamentSummary, error) {
		var players int
		var plays bool
		t, err := scanTournament(rows, &players, &plays)
		if err != nil {
			return TournamentSummary{}, err
		}
		summary := t.summary(reader)
		summary.Players = players
		summary.Plays = plays
		return summary, nil
	}
	list, err := queryAll(c.db.reader, scan, "SELECT"+tournamentColumns+`,
			(SELECT count(*) FROM entrants WHERE tournament_id = t.id),
			EXISTS (SELECT 1 FROM entrants WHERE tournament_id = t.id AND player = ? AND NOT withdrawn)
		FROM tournaments AS t WHERE `+unendedTournament+` OR id IN (
			SELECT id FROM tournaments WHERE state IN ('finished', 'cancelled') ORDER BY changed_at DESC LIMIT ?)
		ORDER BY `+unendedTournament+` DESC, id DESC`, reader, endedTournamentsListed)
	return list, change, c.readError(err)
}

// A Tournament is all that a guest may know of one.
type Tournament struct {
	TournamentSummary
	// Round is the latest that has begun. Both are 0 until the tournament starts.
	Round, Rounds int
	// Entrants are in the order in which they joined.
	Entrants []roundrobin.Player
	// OwnNumber is the guest's index among them, or -1.
	OwnNumber int
	// Crosstable and Games are empty until the tournament starts.
	Crosstable roundrobin.Crosstable
	Games      []TournamentGame
	Change     Change
}

// A TournamentGame is a pairing, with its players' names by colour.
type TournamentGame struct {
	roundrobin.Game
	Names [2]string
	// Running is set while the game can be played or watched.
	Running bool

	room roomID
}

// Tournament describes the one that a code names. Its Change is set even with an error.
func (g *Guest) Tournament(code string) (Tournament, error) {
	c := g.club
	described := Tournament{Change: c.nextChange()}
	t, err := findTournament(c.db.reader, code)
	if err != nil {
		return described, c.readError(err)
	}
	described.TournamentSummary = t.summary(g.playerID())
	described.OwnNumber = t.numberOf(g.playerID())
	described.Round = t.round
	described.Rounds = t.rounds()
	for _, e := range t.entrants {
		described.Entrants = append(described.Entrants, e.Player)
	}
	if len(t.pairings) > 0 {
		described.Crosstable = t.crosstable()
	}
	for _, p := range t.pairings {
		described.Games = append(described.Games, TournamentGame{
			Game:    p.Game,
			Names:   [2]string{t.entrants[p.White].Name, t.entrants[p.Black].Name},
			Running: t.state == TournamentRunning && p.room != 0 && !p.Decided(),
			room:    p.room,
		})
	}
	return described, nil
}

// Progress says in a sentence how far the tournament has got.
func (t Tournament) Progress() string {
	decided := 0
	for _, game := range t.Games {
		if game.Decided() {
			decided++
		}
	}
	leaders := t.Crosstable.Leaders()
	switch {
	case t.State == TournamentOpen:
		return fmt.Sprintf("Open to %d to %d players, until %s starts it.", roundrobin.MinPlayers, roundrobin.MaxPlayers, t.Organiser)
	case t.State == TournamentCancelled:
		return "Called off by " + t.Organiser + "."
	case t.State == TournamentFinished && len(leaders) > 0:
		return "Finished. First place: " + text.List(leaders, "and") + "."
	case t.State == TournamentFinished:
		return "Finished."
	case t.Days > 0:
		return fmt.Sprintf("%d of %d games are decided.", decided, len(t.Games))
	default:
		return fmt.Sprintf("Round %d of %d.", t.Round, t.Rounds)
	}
}

// WithdrawalRule says what happens now to a player who leaves or is removed.
func (t Tournament) WithdrawalRule() string {
	if t.State == TournamentOpen {
		return "Until the start, a player can join again."
	}
	return "The player forfeits all their remaining games. If they have played under half, none of their games counts in the table."
}

// Byes returns the names of the players who have no game in a round.
func (t Tournament) Byes(round int) []string {
	paired := map[int]bool{}
	for _, game := range t.Games {
		if game.Round == round {
			paired[game.White] = true
			paired[game.Black] = true
		}
	}
	var names []string
	for number, entrant := range t.Entrants {
		if !paired[number] {
			names = append(names, entrant.Name)
		}
	}
	return names
}

// Board enters the room of a tournament's game: in the guest's own seat, or else to watch.
func (g *Guest) Board(game TournamentGame) (*Visit, error) {
	r, err := loadRoom(g.club.db.reader, game.room)
	switch {
	case errors.Is(err, errGone) && game.Decided():
		return nil, refusalError("there is no record of that game")
	case errors.Is(err, errGone):
		return nil, errNotStarted
	case err != nil:
		return nil, g.club.readError(err)
	}
	return g.visit(r, g.seatIn(r))
}

// WriteTournament writes as PGN, round by round, the games that count in a tournament's
// crosstable, so that any program can work the standings out from their tags.
func (g *Guest) WriteTournament(w io.Writer, code string) error {
	q := g.club.db.reader
	t, err := findTournament(q, code)
	if err != nil {
		return g.club.readError(err)
	}
	annulled := map[int]bool{}
	for _, row := range t.crosstable() {
		annulled[row.Number] = row.Annulled
	}
	var games strings.Builder
	for _, p := range t.pairings {
		if p.Result == rules.Unfinished || annulled[p.White] || annulled[p.Black] {
			continue
		}
		pgn, err := queryValue[string](q, "SELECT pgn FROM games WHERE room_id = ? AND result <> 0", p.room)
		if errors.Is(err, sql.ErrNoRows) {
			pgn, err = formatBareResult(t, p)
		}
		if err != nil {
			return g.club.readError(err)
		}
		games.WriteString(pgn)
	}
	if games.Len() == 0 {
		return refusalError("that tournament has no result yet")
	}
	_, err = io.WriteString(w, games.String())
	return err
}

// formatBareResult writes a game that has no record: it was forfeited before its round, or has been deleted.
func formatBareResult(t *tournament, p pairing) (string, error) {
	record, err := newRecord(t.roomFor(p))
	if err != nil {
		return "", err
	}
	record.Date = time.Time{}
	outcome := rules.Outcome{Result: p.Result}
	if p.Forfeit {
		outcome.Reason = rules.Abandonment
	}
	if err := record.Game.Conclude(outcome); err != nil {
		return "", err
	}
	return formatRecord(record)
}
