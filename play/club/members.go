package club

import (
	"cmp"
	"database/sql"
	"slices"
	"strings"

	"errant/ai/rating"
	"errant/rules"
)

// A member is a player who is known by a key, with their present name.
type member struct {
	id   playerID
	name string
}

func scanMember(rows *sql.Rows) (m member, err error) {
	err = rows.Scan(&m.id, &m.name)
	return m, err
}

// Member describes a member to a guest.
type Member struct {
	Name string
	// Here is set while the member has a screen open.
	Here bool
	// Own is set for the guest themselves.
	Own bool
	// Ratings has an entry for each game in which the member has one.
	Ratings []MemberRating
	// Score is the guest's against the member.
	Score Score
}

// A MemberRating is a member's rating in one game, and the rated results that it rests on.
type MemberRating struct {
	Game   rules.Variant
	Rating string
	Score  Score
}

// Members returns the members whose names contain some text: first those who are here,
// and then by name. The Change is set even with an error.
func (g *Guest) Members(containing string) ([]Member, Change, error) {
	c := g.club
	change := c.nextChange()
	all, err := queryAll(c.db.reader, scanMember, "SELECT player, name FROM players WHERE player GLOB ?", keyPrefix+"*")
	if err != nil {
		return nil, change, c.readError(err)
	}
	wanted := strings.ToLower(bare(containing))
	if wanted != "" {
		all = slices.DeleteFunc(all, func(m member) bool { return !strings.Contains(strings.ToLower(bare(m.name)), wanted) })
	}
	members, err := g.describeMembers(all, "TRUE")
	slices.SortFunc(members, func(a, b Member) int {
		return cmp.Or(trueFirst(a.Here, b.Here), cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	return members, change, c.readError(err)
}

// describeMembers needs a condition that selects at least those members' rows of the table ratings.
func (g *Guest) describeMembers(members []member, condition string, args ...any) ([]Member, error) {
	c := g.club
	ratings := map[playerID][]MemberRating{}
	for _, game := range rules.Games() {
		add := func(rows *sql.Rows) error {
			var player playerID
			var r rating.Rating
			var score Score
			err := rows.Scan(&player, &r.Value, &r.Deviation, &score.Won, &score.Drawn, &score.Lost)
			ratings[player] = append(ratings[player], MemberRating{Game: game, Rating: formatRating(r), Score: score})
			return err
		}
		err := c.db.reader.forEach(add, "SELECT player, value, deviation, won, drawn, lost FROM ratings WHERE variant = ? AND "+condition,
			append([]any{game.String()}, args...)...)
		if err != nil {
			return nil, err
		}
	}
	reader := g.playerID()
	scores, err := loadScores(c.db.reader, reader)
	if err != nil {
		return nil, err
	}
	here := c.membersHere()
	var described []Member
	for _, m := range members {
		described = append(described, Member{Name: m.name, Here: here[m.id], Own: m.id == reader, Ratings: ratings[m.id], Score: scores[m.id]})
	}
	return described, nil
}

// A Profile is a member, with the games of theirs that are running and can be watched.
type Profile struct {
	Member
	Playing []Summary
	Change  Change
}

// Profile describes the member with a name. Its Change is set even with an error.
func (g *Guest) Profile(name string) (Profile, error) {
	c := g.club
	profile := Profile{Change: c.nextChange()}
	m, err := findMember(c.db.reader, name)
	if err != nil {
		return profile, c.readError(err)
	}
	described, err := g.describeMembers([]member{m}, "player = ?", m.id)
	if err != nil {
		return profile, c.readError(err)
	}
	profile.Member = described[0]
	rooms, err := queryAll(c.db.reader, scanRoom, selectRooms+`
		WHERE id IN (SELECT room_id FROM seats WHERE player = ?) AND +state = 'playing' AND NOT private AND s0.level = 0 AND s1.level = 0
		ORDER BY id DESC`, m.id)
	for _, r := range rooms {
		profile.Playing = append(profile.Playing, c.summariseFor(r, g.playerID()))
	}
	return profile, c.readError(err)
}
