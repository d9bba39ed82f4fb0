package club

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"errant/ai"
	"errant/play/matchup"
	"errant/play/table"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// ticketFormat is the version of a room's file. Every earlier one must stay
// readable. The first had no days, privacy or standing.
const ticketFormat = 2

const day = 24 * time.Hour

// ticket is what is kept of a room. It holds all the secrets, so that the
// games' own files hold none.
type ticket struct {
	ID      string            `json:"-"` // names the room's files
	Variant rules.Variant     `json:"-"`
	Control saves.TimeControl `json:"-"`

	Code Code `json:"code"`
	// Days is the time for each turn of a correspondence game.
	Days int `json:"days,omitempty"`
	// Open lists the challenge in the lobby.
	Open bool `json:"open"`
	// Private keeps all but the players out.
	Private bool `json:"private,omitempty"`
	// Places is indexed by colour in the first game. Each rematch swaps them.
	Places   [2]place  `json:"places"`
	Finished bool      `json:"finished"`
	LastUsed time.Time `json:"last_used"`
	Standing standing  `json:"standing,omitzero"`
	// Unsettled says that the game may be ahead of Finished and Standing. It is written
	// before a table's first save, so that after a crash only such games must be read.
	Unsettled bool `json:"unsettled,omitempty"`
	// Unread counts the messages that each place has yet to be shown.
	Unread [2]int `json:"unread,omitzero"`

	uncounted bool // it was read from the first format, when no results were kept
}

// place is one side of a room: a person, the computer or, so far, nobody.
type place struct {
	Name   string   `json:"name,omitempty"`
	Holder identity `json:"holder,omitempty"`
	Level  int      `json:"level,omitempty"`
}

func (p place) vacant() bool { return p == place{} }

func (t *ticket) vacancy() int { return slices.IndexFunc(t.Places[:], place.vacant) }

func (t *ticket) started() bool { return t.vacancy() < 0 }

func (t *ticket) placeOf(id identity) int {
	return slices.IndexFunc(t.Places[:], func(p place) bool { return p.Holder == id })
}

func (t *ticket) hasComputer() bool { return t.Places[0].Level+t.Places[1].Level > 0 }

func (t *ticket) perTurn() time.Duration { return time.Duration(t.Days) * day }

// byColor returns the places as they sit in a round.
func (t *ticket) byColor(round int) [2]place {
	return [2]place{t.Places[round%2], t.Places[1-round%2]}
}

// standing is a [table.Standing] as it is stored. Its colours, results and kinds
// of offer are numbered as the format's samples show, and must stay so.
type standing struct {
	Round      int             `json:"round"`
	Heard      int             `json:"heard"`
	MoveNumber int             `json:"move"`
	ToAct      rules.Color     `json:"to_act"`
	Result     rules.Result    `json:"result,omitempty"`
	Offer      table.OfferKind `json:"offer,omitempty"`
	OfferBy    rules.Color     `json:"offer_by,omitempty"`
	Notice     string          `json:"notice,omitempty"`
	// Since counts from the hall's epoch.
	Since time.Duration `json:"since_ns"`
}

func standingOf(s table.Standing, epoch time.Time) standing {
	return standing{s.Round, s.Heard, s.MoveNumber, s.ToAct, s.Result, s.Offer.Kind, s.Offer.By, s.Notice, s.Since.Sub(epoch)}
}

// known is false until a table has reported.
func (s standing) known() bool { return s.MoveNumber > 0 }

func (s standing) forTable(epoch time.Time) table.Standing {
	if !s.known() {
		return table.Standing{}
	}
	return table.Standing{
		Round: s.Round, Heard: s.Heard, MoveNumber: s.MoveNumber, ToAct: s.ToAct, Result: s.Result,
		Since: epoch.Add(s.Since), Offer: table.Offer{Kind: s.Offer, By: s.OfferBy}, Notice: s.Notice,
	}
}

func (s standing) check() error {
	if s.Round < 0 || s.Since < 0 || s.Since > longestUptime || s.ToAct > rules.Black || s.OfferBy > rules.Black ||
		s.Result > rules.Draw || s.Offer > table.Rematch || s.Notice != text.Line(s.Notice) {
		return errors.New("no game can stand so")
	}
	return nil
}

// storedTicket spells out the fields whose Go types are free to change.
type storedTicket struct {
	Format  int    `json:"format"`
	Variant string `json:"variant"`
	Clock   string `json:"clock,omitempty"`
	ticket
}

func encodeTicket(t ticket) ([]byte, error) {
	stored := storedTicket{Format: ticketFormat, Variant: t.Variant.String(), ticket: t}
	if t.Control.Timed() {
		stored.Clock = t.Control.String()
	}
	data, err := json.MarshalIndent(stored, "", "  ")
	return append(data, '\n'), err
}

func decodeTicket(data []byte) (ticket, error) {
	var stored storedTicket
	err := json.Unmarshal(data, &stored)
	switch {
	case stored.Format > ticketFormat:
		return ticket{}, saves.ErrNewerFormat
	case err != nil:
		return ticket{}, err
	case stored.Format < 1:
		return ticket{}, errors.New("no format version")
	}
	t := stored.ticket
	if t.Variant, err = rules.ParseVariant(stored.Variant); err != nil {
		return ticket{}, err
	}
	if stored.Clock != "" {
		if t.Control, err = saves.ParseTimeControl(stored.Clock); err != nil {
			return ticket{}, err
		}
	}
	if t.Code, err = parseCode(string(t.Code)); err != nil {
		return ticket{}, err
	}
	if stored.Format == 1 && t.started() {
		t.Unsettled, t.uncounted = !t.Finished, !t.hasComputer()
	}
	return t, errors.Join(checkLevel(t.Places[0].Level), checkLevel(t.Places[1].Level), checkDays(t.Days), t.Standing.check())
}

func checkLevel(level int) error {
	if level < 0 || level > int(ai.MaxLevel) {
		return fmt.Errorf("there is no level %d", level)
	}
	return nil
}

func checkDays(days int) error {
	if days < 0 || days > matchup.MostDays {
		return fmt.Errorf("a turn cannot take %d days", days)
	}
	return nil
}
