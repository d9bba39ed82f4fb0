package server

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"errant/play/club"
	"errant/rules"
	"errant/saves/decode"
)

func memberCommands() []command {
	return []command{
		{name: "members", arguments: "[NAME]", help: "list who plays here; or one member's ratings, score against you and games", run: (*clientSession).listMembers},
		{name: "name", arguments: "[NEW]", help: "print your name, or take another", run: (*clientSession).rename},
		{name: "key list", help: "list your keys", run: (*clientSession).listKeys},
		{name: "key add", arguments: "< KEY.pub", help: "let another key play as you, once it has connected under your name", run: (*clientSession).addKey},
		{name: "key remove", arguments: "FINGERPRINT", help: "remove one of your keys", run: (*clientSession).removeKey},
	}
}

func (s *clientSession) listMembers(args []string) error {
	if len(args) > 0 {
		return s.showMember(nameIn(args))
	}
	members, _, err := s.guest.Members("")
	if err != nil {
		return err
	}
	var lines []string
	for _, member := range members {
		cells := []string{oneWord(member.Name), presence(member)}
		for _, game := range rules.Games() {
			rating := "-"
			if i := slices.IndexFunc(member.Ratings, func(r club.MemberRating) bool { return r.Game == game }); i >= 0 {
				rating = member.Ratings[i].Rating
			}
			cells = append(cells, game.String()+" "+rating)
		}
		if member.Score.Games() > 0 {
			cells = append(cells, "you have "+member.Score.String())
		}
		lines = append(lines, strings.Join(cells, "\t"))
	}
	return s.print(alignColumns(lines))
}

func presence(member club.Member) string {
	if member.Here {
		return "here"
	}
	return "away"
}

func (s *clientSession) showMember(name string) error {
	const finishedShown = 10
	profile, err := s.guest.Profile(name)
	if err != nil {
		return err
	}
	finished, err := s.guest.Archive(profile.Name, club.Newest)
	if err != nil {
		return err
	}
	lines := []string{profile.Name + " is " + presence(profile.Member) + "."}
	for _, r := range profile.Ratings {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s", r.Game.Title(), r.Rating, r.Score))
	}
	if profile.Score.Games() > 0 {
		lines = append(lines, "Between you, you have "+profile.Score.String())
	}
	if len(profile.Playing) > 0 {
		lines = append(lines, "", "Playing")
	}
	for _, game := range profile.Playing {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s\tmove %d", game.Variant, pairing(game.Names), game.Pace(), game.MoveNumber))
	}
	if len(finished) > 0 {
		lines = append(lines, "", "Latest in the archive")
	}
	for _, game := range finished[:min(len(finished), finishedShown)] {
		lines = append(lines, fmt.Sprintf("%d\t%s\t%s\t%s\t%s", game.Number, game.EndedAt.Format(time.DateOnly), game.Variant, pairing(game.Names), game.Result))
	}
	return s.print(alignColumns(lines))
}

func (s *clientSession) rename(args []string) error {
	if len(args) > 0 {
		if err := s.guest.Rename(nameIn(args)); err != nil {
			return err
		}
	}
	return s.print(s.guest.Name() + "\n")
}

func (s *clientSession) listKeys([]string) error {
	keys, err := s.guest.Keys()
	if err != nil {
		return err
	}
	var list strings.Builder
	for _, key := range keys {
		fmt.Fprintln(&list, strings.TrimSpace(key.Fingerprint+"  "+key.Remark()))
	}
	return s.print(list.String())
}

// addKey takes the key from its arguments or, with none, from the client's input.
func (s *clientSession) addKey(args []string) error {
	const longestKey = 16 << 10
	key := nameIn(args)
	if len(args) == 0 {
		if _, _, hasTerminal := s.client.Pty(); hasTerminal {
			return usageError("this reads a file, so it needs no terminal")
		}
		timeout := time.AfterFunc(s.Limits.Timeout, func() { _ = s.client.Close() }) // which ends the read
		data, err := io.ReadAll(io.LimitReader(s.client, longestKey))
		inTime := timeout.Stop()
		if err != nil || !inTime {
			return usageError("no key was sent")
		}
		key = decode.String(data)
	}
	advice, err := s.guest.AddKey(key)
	if err != nil {
		return err
	}
	return s.print(advice + "\n")
}

func (s *clientSession) removeKey(args []string) error {
	if len(args) != 1 {
		return usageError("this needs one fingerprint from key list, or its start")
	}
	return s.guest.RemoveKey(args[0])
}
