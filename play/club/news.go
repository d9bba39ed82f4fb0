package club

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"errant/play/session"
	"errant/rules"
	"errant/rules/text"
)

// News is something that a host may pass on to the club. It holds only what a spectator
// may know: no code of a game, nothing of a private game, and nothing of a position.
// The manual lists the fields, so their names must not change.
type News struct {
	Kind NewsKind `json:"kind"`
	// Text says it all in a sentence.
	Text string `json:"text"`
	// To names the players whom it concerns. It is empty for a challenge to anyone.
	To      []string `json:"to"`
	Variant string   `json:"variant"`

	White    string    `json:"white,omitempty"`
	Black    string    `json:"black,omitempty"`
	Move     int       `json:"move,omitempty"`
	Deadline time.Time `json:"deadline,omitzero"`
	Result   string    `json:"result,omitempty"`

	// Event is a tournament's title.
	Event string `json:"event,omitempty"`
	Round int    `json:"round,omitempty"`
}

// NewsKind says what has happened.
type NewsKind string

// The kinds of news.
const (
	NewsOfChallenge NewsKind = "challenge"
	NewsOfTurn      NewsKind = "turn"
	NewsOfDeadline  NewsKind = "deadline"
	NewsOfResult    NewsKind = "result"
	NewsOfRound     NewsKind = "round"
	// NewsOfStandings is the end of a tournament.
	NewsOfStandings NewsKind = "standings"
)

func (tx *transaction) announce(news News) {
	if notify := tx.club.notify; notify != nil {
		news.To = append([]string{}, news.To...) // An empty list is not written as null.
		tx.afterCommit(func() { notify(news) })
	}
}

// announceGame adds to some news what a spectator's list says of a room. A private game
// makes no news, and nor does one against the computer.
func (tx *transaction) announceGame(r *room, news News) {
	if r.private || r.hasComputer() {
		return
	}
	game := tx.club.summarise(r, noSeat)
	news.Variant = game.Variant.String()
	news.White = game.Names[rules.White]
	news.Black = game.Names[rules.Black]
	news.Move = game.MoveNumber
	news.Deadline = game.Deadline.UTC().Truncate(time.Second)
	news.Event = game.Event.Title
	news.Round = game.Event.Round
	tx.announce(news)
}

// announceChallenge is silent about a challenge that is passed on by its code.
func (tx *transaction) announceChallenge(r *room) {
	if !r.listed && r.invited.id == "" {
		return
	}
	challenger := r.seats[1-r.freeSeat()].name
	news := News{
		Kind: NewsOfChallenge,
		Text: fmt.Sprintf("%s challenges %s: %s.", challenger, cmp.Or(r.invited.name, "anyone"), strings.Join(r.Phrases(), ", ")),
	}
	if r.invited.id != "" {
		news.To = []string{r.invited.name}
	}
	tx.announceGame(r, news)
}

// announceTurn is silent about a game with a clock, whose players are at the board.
func (tx *transaction) announceTurn(r *room) {
	if r.state != statePlaying || r.Control.Timed() {
		return
	}
	mover := r.names()[r.standing.ToAct]
	tx.announceGame(r, News{Kind: NewsOfTurn, To: []string{mover}, Text: fmt.Sprintf("It is %s's move in %s.", mover, r.caption())})
}

func (tx *transaction) announceResult(r *room) {
	names := r.names()
	result := r.standing.Result.String()
	tx.announceGame(r, News{Kind: NewsOfResult, To: names[:], Result: result, Text: fmt.Sprintf("%s has ended %s.", r.caption(), result)})
}

// caption names a game: "ann v ben (Knightmate)", or "ann v ben (Winter Cup, round 2)".
func (r *room) caption() string {
	names := r.names()
	return fmt.Sprintf("%s v %s (%s)", names[rules.White], names[rules.Black], cmp.Or(r.event.String(), r.Variant.Title()))
}

// announceNearDeadlines gives news, once, of each deadline that is less than a day away.
func (c *Club) announceNearDeadlines(ctx context.Context) {
	const roomsPerWrite = 100 // so that a long backlog does not hold up the moves
	const due = "WHERE deadline_uptime <= ? AND NOT reminded "
	for c.notify != nil && ctx.Err() == nil {
		now := c.uptime.at(time.Now())
		found, err := queryValue[bool](c.db.reader, "SELECT EXISTS (SELECT 1 FROM rooms "+due+")", now+day)
		if c.readError(err) != nil || !found {
			return
		}
		err = c.transact(func(tx *transaction) error {
			rooms, err := queryAll(tx.querier, scanRoom, selectRooms+due+"LIMIT ?", now+day, roomsPerWrite)
			if err != nil {
				return err
			}
			for _, r := range rooms {
				if err := tx.exec("UPDATE rooms SET reminded = TRUE WHERE id = ?", r.id); err != nil {
					return err
				}
				deadline, _ := r.deadline()
				mover := r.names()[r.standing.ToAct]
				sentence := fmt.Sprintf("%s has %s left to move in %s.", mover, session.FormatDays(deadline-now), r.caption())
				tx.announceGame(r, News{Kind: NewsOfDeadline, To: []string{mover}, Text: sentence})
			}
			return nil
		})
		if err != nil {
			return
		}
	}
}

func (tx *transaction) announceTournament(t *tournament, kind NewsKind, round int, sentence string) {
	news := News{Kind: kind, Text: sentence, Variant: t.Variant.String(), Event: t.title, Round: round}
	for _, e := range t.entrants {
		if !e.Withdrawn {
			news.To = append(news.To, e.Name)
		}
	}
	tx.announce(news)
}

// announceRound counts the start of a correspondence tournament as that of its first round.
func (tx *transaction) announceRound(t *tournament) {
	if t.Days > 0 {
		tx.announceTournament(t, NewsOfRound, 1, fmt.Sprintf("All the games of %s have begun.", t.title))
		return
	}
	tx.announceTournament(t, NewsOfRound, t.round, fmt.Sprintf("Round %d of %s has begun.", t.round, t.title))
}

func (tx *transaction) announceStandings(t *tournament) {
	sentence := t.title + " has ended."
	if leaders := t.crosstable().Leaders(); len(leaders) > 0 {
		sentence += " First place: " + text.List(leaders, "and") + "."
	}
	tx.announceTournament(t, NewsOfStandings, 0, sentence)
}
