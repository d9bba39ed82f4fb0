package club

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"errant/ai"
	"errant/play/table"
	"errant/rules"
)

const day = 24 * time.Hour

type roomID int64

// A roomState is stored as it is spelled here.
type roomState string

const (
	stateChallenge roomState = "challenge" // One seat is free.
	statePlaying   roomState = "playing"
	stateFinished  roomState = "finished" // The latest game is over. A rematch may follow.
)

// A room is a game and its rematches, as the tables rooms and seats held it when it
// was read. Once shared between goroutines, it is never changed.
type room struct {
	id   roomID
	code Code
	Terms
	listed  bool // The lobby offers the challenge.
	private bool // Only the players may enter.
	// invited is the only member who may accept the challenge, if it names one.
	invited  member
	declined bool
	// tournament is 0 for a game outside any.
	tournament tournamentID
	event      Event
	state      roomState
	// changedAt is the last event that both players know of. Lists are ordered by it,
	// so a visit or the choice not to block must not count.
	changedAt time.Time
	// seats is indexed by colour in the first game. Each rematch swaps the colours.
	seats [2]seat
	// standing is the latest game's, but for its TurnStart, which turnStart holds as an uptime.
	standing  table.Standing
	turnStart time.Duration
}

// A seat is one side of a room: a person, the computer, or the zero value if it is free.
type seat struct {
	player playerID
	name   string
	level  int // the computer's, or 0
	unread int // the opponent's messages that have not been shown
	muted  bool
}

// noSeat is the seat number of someone who only watches.
const noSeat = -1

// seatOf returns the number of a player's seat, or noSeat. A player has both seats
// only if two identities were merged, and then gets the one that must act.
func (r *room) seatOf(player playerID) int {
	toAct := r.seatNumber(r.standing.ToAct)
	for _, number := range []int{toAct, 1 - toAct} {
		if r.seats[number].player == player {
			return number
		}
	}
	return noSeat
}

// seatNumber returns the seat that has a colour in the latest game.
func (r *room) seatNumber(color rules.Color) int { return (int(color) + r.standing.Round) % 2 }

// colorOf is the inverse of seatNumber.
func (r *room) colorOf(number int) rules.Color { return rules.Color((number + r.standing.Round) % 2) }

// seatsByColor returns the seats, indexed by their colours in the latest game.
func (r *room) seatsByColor() [2]seat {
	return [2]seat{r.seats[r.seatNumber(rules.White)], r.seats[r.seatNumber(rules.Black)]}
}

// freeSeat returns the number of the seat that a challenge offers.
func (r *room) freeSeat() int {
	if r.seats[0] == (seat{}) {
		return 0
	}
	return 1
}

// awaitsAnswerOf reports whether the room is a challenge that a player has yet to accept or decline.
func (r *room) awaitsAnswerOf(player playerID) bool { return r.invited.id == player && !r.declined }

// names returns the players' names by colour, that of a member who is challenged included.
func (r *room) names() [2]string {
	seats := r.seatsByColor()
	return [2]string{cmp.Or(seats[rules.White].name, r.invited.name), cmp.Or(seats[rules.Black].name, r.invited.name)}
}

// inLiveRound reports whether the room is a game of a live tournament that has not ended.
func (r *room) inLiveRound() bool { return r.tournament != 0 && r.Days == 0 && r.state == statePlaying }

func (r *room) started() bool { return r.state != stateChallenge }

func (r *room) hasComputer() bool { return r.seats[0].level > 0 || r.seats[1].level > 0 }

// deadline returns the uptime at which the turn of a correspondence game ends.
func (r *room) deadline() (time.Duration, bool) {
	// An imported game that could not be read has no move number, and nobody can lose it.
	running := r.Days > 0 && r.state == statePlaying && r.standing.MoveNumber > 0
	return r.turnStart + r.timePerTurn(), running
}

// setStanding gives a room that has started the standing of its latest game.
func (r *room) setStanding(standing table.Standing, turnStart time.Duration) {
	r.standing = standing
	r.standing.TurnStart = time.Time{}
	r.turnStart = turnStart
	r.state = statePlaying
	if standing.Over() {
		r.state = stateFinished
	}
}

// abort ends the room's latest game without a result.
func (r *room) abort(notice string) {
	standing := r.standing
	standing.Aborted = true
	standing.Offer = table.Offer{}
	standing.Notice = notice
	r.setStanding(standing, r.turnStart)
}

// check says why a room's terms are impossible, if they are.
func (r *room) check() error {
	for _, seat := range r.seats {
		if seat.level < 0 || seat.level > int(ai.MaxLevel) {
			return fmt.Errorf("there is no level %d", seat.level)
		}
	}
	return r.checkDays()
}

// eventColumns are the fields of a room's [Event].
const eventColumns = `
	ifnull((SELECT t.code FROM tournaments AS t WHERE t.id = tournament_id), ''),
	ifnull((SELECT t.title FROM tournaments AS t WHERE t.id = tournament_id), ''), tournament_round`

// selectRooms is the start of a query whose rows scanRoom reads.
const selectRooms = `
	SELECT id, code, variant, clock, days, fen, unrated, listed, private, state, changed_at,
		ifnull(invited, ''), ifnull((SELECT p.name FROM players AS p WHERE p.player = invited), ''), declined,
		ifnull(tournament_id, 0), ` + eventColumns + `,
		round, move_number, to_act, result, aborted, turn_start_uptime,
		offer, offer_by, white_declined, black_declined, notice,
		ifnull(s0.player, ''), ifnull(s0.name, ''), ifnull(s0.level, 0), ifnull(s0.unread, 0), ifnull(s0.muted, 0),
		ifnull(s1.player, ''), ifnull(s1.name, ''), ifnull(s1.level, 0), ifnull(s1.unread, 0), ifnull(s1.muted, 0)
	FROM rooms
	LEFT JOIN seats AS s0 ON s0.room_id = id AND s0.number = 0
	LEFT JOIN seats AS s1 ON s1.room_id = id AND s1.number = 1 `

func scanRoom(rows *sql.Rows) (*room, error) {
	var r room
	var variant, clock string
	var changedAt int64
	s := &r.standing
	columns := []any{
		&r.id, &r.code, &variant, &clock, &r.Days, &r.FEN, &r.Unrated, &r.listed, &r.private, &r.state, &changedAt,
		&r.invited.id, &r.invited.name, &r.declined, &r.tournament, &r.event.Code, &r.event.Title, &r.event.Round,
		&s.Round, &s.MoveNumber, &s.ToAct, &s.Result, &s.Aborted, &r.turnStart,
		&s.Offer.Kind, &s.Offer.By, &s.Declined[rules.White], &s.Declined[rules.Black], &s.Notice,
	}
	for number := range r.seats {
		seat := &r.seats[number]
		columns = append(columns, &seat.player, &seat.name, &seat.level, &seat.unread, &seat.muted)
	}
	err := rows.Scan(columns...)
	if err != nil {
		return nil, err
	}
	r.changedAt = time.Unix(changedAt, 0)
	return &r, r.parseColumns(variant, clock)
}

// loadRoom returns errGone if the room has been deleted.
func loadRoom(q *querier, id roomID) (*room, error) {
	r, err := queryOne(q, scanRoom, selectRooms+"WHERE id = ?", id)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, errGone
	}
	return r, err
}

// roomsOfPlayer returns at most limit of a player's rooms: first the unfinished,
// and within each group the latest to change.
func roomsOfPlayer(q *querier, player playerID, limit int) ([]*room, error) {
	return queryAll(q, scanRoom, selectRooms+`
		WHERE id IN (SELECT room_id FROM seats WHERE player = ?)
		ORDER BY state = 'finished', changed_at DESC, id LIMIT ?`, player, limit)
}

// challengesTo returns the latest challenges that a member has yet to answer.
func challengesTo(q *querier, player playerID) ([]*room, error) {
	const most = 100 // so that a flood of them slows nothing down
	return queryAll(q, scanRoom, selectRooms+"WHERE invited = ? AND NOT declined ORDER BY id DESC LIMIT ?", player, most)
}

// noLimit is SQLite's value for a LIMIT that limits nothing.
const noLimit = -1

// insertRoom stores a new room's terms and its taken seats, and sets its id. The
// origin is the creator's, and is empty if no limit applies to it.
func insertRoom(tx *querier, r *room, origin string) error {
	id, err := queryValue[roomID](tx, `
		INSERT INTO rooms (code, variant, clock, days, fen, unrated,
			listed, private, invited, origin, tournament_id, tournament_round, state, changed_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), nullif(?, 0), ?, ?, ?) RETURNING id`,
		r.code, r.Variant.String(), r.Control.String(), r.Days, r.FEN, r.Unrated,
		r.listed, r.private, r.invited.id, origin, r.tournament, r.event.Round, r.state, r.changedAt.Unix())
	if err != nil {
		return err
	}
	r.id = id
	for number, s := range r.seats {
		if s == (seat{}) {
			continue
		}
		if err := insertSeat(tx, r, number); err != nil {
			return err
		}
	}
	return nil
}

func insertSeat(tx *querier, r *room, number int) error {
	s := r.seats[number]
	return tx.exec(`
		INSERT INTO seats (room_id, number, player, name, level, unread, muted) VALUES (?, ?, nullif(?, ''), ?, ?, ?, ?)`,
		r.id, number, s.player, s.name, s.level, s.unread, s.muted)
}

// storeStanding stores a room's state, its standing and its deadline.
func storeStanding(tx *querier, r *room) error {
	deadline, hasDeadline := r.deadline()
	s := r.standing
	err := tx.exec(`
		UPDATE rooms SET state = ?1, origin = iif(?1 = 'finished', NULL, origin), changed_at = ?2,
			round = ?3, move_number = ?4, to_act = ?5, result = ?6, aborted = ?7,
			turn_start_uptime = ?8, deadline_uptime = ?9, reminded = reminded AND deadline_uptime IS ?9,
			offer = ?10, offer_by = ?11, white_declined = ?12, black_declined = ?13, notice = ?14
		WHERE id = ?15`,
		r.state, r.changedAt.Unix(),
		s.Round, s.MoveNumber, s.ToAct, s.Result, s.Aborted,
		r.turnStart, sql.NullInt64{Int64: int64(deadline), Valid: hasDeadline},
		s.Offer.Kind, s.Offer.By, s.Declined[rules.White], s.Declined[rules.Black], s.Notice,
		r.id)
	if err != nil || !hasDeadline {
		return err
	}
	// After a crash, the turn must not seem to begin in the future.
	return storeUptime(tx, r.turnStart)
}
