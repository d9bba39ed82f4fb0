package club

// This file decodes the files in which a server kept its games before it had a database.

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"errant/play/table"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// longestUptime keeps sums of times from overflowing.
const longestUptime = 100 * 365 * day

// A roomFile is rooms/ID.json. Format 1 had no days, privacy, standing or unread messages.
type roomFile struct {
	Format   int          `json:"format"`
	Variant  string       `json:"variant"`
	Clock    string       `json:"clock"`
	Code     string       `json:"code"`
	Days     int          `json:"days"`
	Open     bool         `json:"open"`
	Private  bool         `json:"private"`
	Places   [2]placeFile `json:"places"`
	Finished bool         `json:"finished"`
	LastUsed time.Time    `json:"last_used"`
	Standing standingFile `json:"standing"`
	Unread   [2]int       `json:"unread"`
}

// A placeFile is a seat in a room's file, or a player in a result.
type placeFile struct {
	Name   string   `json:"name"`
	Holder playerID `json:"holder"`
	Level  int      `json:"level"`
}

func (p placeFile) seat() seat {
	return seat{player: p.Holder, name: text.Name(p.Name), level: p.Level}
}

// A standingFile is a game's public state in its room's file. It was written after
// the game's own file, so a crash may have left it out of date.
type standingFile struct {
	Round         int             `json:"round"`
	Announcements int             `json:"heard"`
	ToAct         rules.Color     `json:"to_act"`
	Result        rules.Result    `json:"result"`
	MoveNumber    int             `json:"move"`
	Offer         table.OfferKind `json:"offer"`
	OfferBy       rules.Color     `json:"offer_by"`
	Notice        string          `json:"notice"`
	TurnStart     time.Duration   `json:"since_ns"` // an uptime
}

func (s standingFile) valid() bool {
	return s.Round >= 0 &&
		s.TurnStart >= 0 && s.TurnStart <= longestUptime &&
		s.ToAct <= rules.Black && s.OfferBy <= rules.Black &&
		s.Result <= rules.Draw && s.Offer <= table.Rematch
}

// describes reports whether the standing was written for a game as it now is.
func (s standingFile) describes(round int, game *rules.Game) bool {
	return s.MoveNumber > 0 && s.Round == round &&
		s.Announcements == len(game.View(rules.Public).Log()) &&
		s.ToAct == game.ToAct() && s.Result == game.Outcome().Result
}

// decodeVersioned reads a JSON object into value. It first checks that the number
// under "format" or "version" is from 1 to newest, since a newer file may have other types.
func decodeVersioned(data []byte, newest int, value any) error {
	var header struct {
		Format  int `json:"format"`
		Version int `json:"version"`
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return err
	}
	version := max(header.Format, header.Version)
	switch {
	case version > newest:
		return saves.ErrNewerFormat
	case version < 1:
		return errors.New("it has no format version")
	}
	return json.Unmarshal(data, value)
}

// decodeRoomFile returns a room's file, and the room with its terms and seats but no standing.
func decodeRoomFile(data []byte) (roomFile, *room, error) {
	const newestFormat = 2
	var file roomFile
	err := decodeVersioned(data, newestFormat, &file)
	if err != nil {
		return file, nil, err
	}
	r := &room{Terms: Terms{Days: file.Days}, listed: file.Open, private: file.Private, changedAt: file.LastUsed, state: statePlaying}
	r.Variant, err = rules.ParseVariant(file.Variant)
	if err != nil {
		return file, nil, err
	}
	r.Control, err = saves.ParseTimeControl(file.Clock)
	if err != nil {
		return file, nil, err
	}
	r.code, err = parseCode(file.Code)
	if err != nil || len(r.code) != gameCodeLength {
		return file, nil, errors.New("it has no game's code")
	}
	if !file.Standing.valid() {
		return file, nil, errors.New("its standing is impossible")
	}
	if file.Places == [2]placeFile{} {
		return file, nil, errors.New("it has no players")
	}
	for number, place := range file.Places {
		if place == (placeFile{}) {
			r.state = stateChallenge
			continue
		}
		r.seats[number] = place.seat()
		r.seats[number].unread = min(max(file.Unread[number], 0), table.ChatLength)
	}
	return file, r, r.check()
}

// decodeChatFile reads games/ID.chat.json.
func decodeChatFile(data []byte) (table.Chat, error) {
	var file struct {
		Muted   [2]bool `json:"muted"`
		Remarks []struct {
			By   rules.Color `json:"by"`
			At   time.Time   `json:"at"`
			Text string      `json:"text"`
		} `json:"remarks"`
	}
	if err := decodeVersioned(data, 1, &file); err != nil {
		return table.Chat{}, err
	}
	chat := table.Chat{Muted: file.Muted}
	for _, remark := range file.Remarks {
		if remark.By > rules.Black {
			return table.Chat{}, errors.New("a message is by neither player")
		}
		words := text.Shorten(text.Line(remark.Text), table.MaxMessageLength)
		chat.Entries = append(chat.Entries, table.ChatEntry{By: remark.By, At: remark.At, Text: words})
	}
	return chat, nil
}

// decodeUptimeFile reads uptime.json.
func decodeUptimeFile(data []byte) (time.Duration, error) {
	var file struct {
		Total time.Duration `json:"total_ns"`
	}
	if err := decodeVersioned(data, 1, &file); err != nil {
		return 0, err
	}
	if file.Total < 0 || file.Total > longestUptime {
		return 0, errors.New("its uptime is impossible")
	}
	return file.Total, nil
}

// A resultLine is one line of results.jsonl: a finished game between two people.
type resultLine struct {
	roomName string
	round    int
	variant  rules.Variant
	seats    [2]seat // by colour
	result   rules.Result
}

func decodeResultLine(data []byte) (resultLine, error) {
	var line struct {
		Room    string       `json:"room"`
		Round   int          `json:"round"`
		Variant string       `json:"variant"`
		Players [2]placeFile `json:"players"`
		Score   float64      `json:"score"` // White's
	}
	if err := decodeVersioned(data, 1, &line); err != nil {
		return resultLine{}, err
	}
	variant, err := rules.ParseVariant(line.Variant)
	if err != nil {
		return resultLine{}, err
	}
	seats := [2]seat{line.Players[rules.White].seat(), line.Players[rules.Black].seat()}
	result, validScore := map[float64]rules.Result{1: rules.WhiteWins, 0.5: rules.Draw, 0: rules.BlackWins}[line.Score]
	switch {
	case !validScore:
		return resultLine{}, fmt.Errorf("no game has the score %v", line.Score)
	case line.Round < 0:
		return resultLine{}, errors.New("its round is negative")
	case !betweenTwoPeople(seats):
		return resultLine{}, errors.New("it is not between two people")
	}
	return resultLine{roomName: line.Room, round: line.Round, variant: variant, seats: seats, result: result}, nil
}

// swapInOddRound converts a pair that is indexed by seat number to one that is
// indexed by colour in a round, or back.
func swapInOddRound(seats [2]seat, round int) [2]seat {
	if round%2 == 1 {
		slices.Reverse(seats[:])
	}
	return seats
}
