package lobby

import (
	"fmt"
	"strings"
	"time"

	"errant/play/club"
	"errant/play/matchup"
	"errant/rules/text"
	"errant/tui/ui"
	"errant/tui/widget/form"
)

// newMemberList shows the members, and opens a screen for the one who is chosen.
func (l *lobby) newMemberList(title string, open func(name string) ui.Screen) *list {
	s := l.newList(func(find string) (page, error) {
		members, change, err := l.guest.Members(find)
		p := page{title: title, empty: "No member has such a name.", change: change}
		for _, member := range members {
			r := actionRow(member.Name, func() ui.Screen { return open(member.Name) })
			r.detail = fixed(presence(member))
			r.note = summariseRatings(member)
			p.rows = append(p.rows, r)
		}
		return p, err
	})
	s.interval = 2 * time.Second // A large club's list takes long to read.
	s.allowSearch()
	return s
}

func presence(member club.Member) string {
	switch {
	case member.Own:
		return "you"
	case member.Here:
		return "here"
	default:
		return ""
	}
}

func summariseRatings(member club.Member) string {
	var ratings []string
	for _, r := range member.Ratings {
		ratings = append(ratings, r.Game.Title()+" "+r.Rating)
	}
	return strings.TrimSpace(strings.Join(ratings, separator) + "\n" + describeScore(member.Score))
}

// describeScore is empty if there have been no games.
func describeScore(score club.Score) string {
	if score.Games() == 0 {
		return ""
	}
	return "Between you, you have " + score.String() + "."
}

// newProfile shows a member's ratings and games, and what the guest can do about them.
func (l *lobby) newProfile(name string) ui.Screen {
	return l.newList(func(string) (page, error) {
		profile, err := l.guest.Profile(name)
		p := page{title: profile.Name, heading: describeMember(profile.Member), change: profile.Change}
		if word := presence(profile.Member); word != "" {
			p.title += separator + word
		}
		switch {
		case profile.Own:
			p.rows = append(p.rows, actionRow("Change your name", l.newNameForm), actionRow("Your keys", l.newKeyList))
		case l.guest.IsMember():
			p.rows = append(p.rows, actionRow("Challenge "+profile.Name, func() ui.Screen { return l.newGameForm(matchup.Challenge(profile.Name)) }))
		}
		p.rows = append(p.rows, actionRow("Finished games", func() ui.Screen { return l.newArchive(profile.Name) }))
		for _, game := range profile.Playing {
			p.rows = append(p.rows, l.gameRow(game, "open"))
		}
		return p, err
	})
}

func describeMember(member club.Member) string {
	var lines []string
	for _, r := range member.Ratings {
		lines = append(lines, fmt.Sprintf("%s %s%s%s", r.Game.Title(), r.Rating, separator, r.Score))
	}
	if len(lines) == 0 {
		lines = append(lines, "No rated games yet.")
	}
	return strings.TrimSpace(strings.Join(append(lines, describeScore(member.Score)), "\n"))
}

func (l *lobby) newNameForm() ui.Screen {
	name := &form.Row{Label: "Name", Field: ui.NewField(text.MaxName), Note: "New games will have this name. Your earlier one stays yours too."}
	name.Field.Set(l.guest.Name())
	return l.newTextForm("Change your name", name, "Change", func(name string) error {
		err := l.guest.Rename(name)
		if err == nil {
			l.env.Pop()
		}
		return err
	})
}

func (l *lobby) newKeyList() ui.Screen {
	return l.newList(func(string) (page, error) {
		keys, err := l.guest.Keys()
		p := page{title: "Your keys", rows: []row{actionRow("Add a key", l.newKeyForm)}}
		for _, key := range keys {
			askToRemove := func() (ui.Screen, error) {
				l.confirm("Remove this key?", key.Fingerprint+" will no longer play as you.", "Remove", func() error { return l.guest.RemoveKey(key.Fingerprint) })
				return nil, nil
			}
			p.rows = append(p.rows, row{label: key.Fingerprint, detail: fixed(key.Remark()), verb: "remove", choose: askToRemove})
		}
		return p, err
	})
}

func (l *lobby) newKeyForm() ui.Screen {
	const longestKey = 2048
	key := &form.Row{Label: "Key", Field: ui.NewField(longestKey), Note: "Paste the line from the key's .pub file, such as ~/.ssh/id_ed25519.pub."}
	return l.newTextForm("Add a key", key, "Add", func(key string) error {
		advice, err := l.guest.AddKey(key)
		if err == nil {
			l.env.Pop()
			l.env.Tell("One more step", advice)
		}
		return err
	})
}
