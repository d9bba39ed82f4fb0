package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errant/play/roundrobin"
	"errant/play/study"
	"errant/rules"
	"errant/saves"
)

// playerName returns a player's name, or "" if the record gives none.
func playerName(player saves.Player) string {
	if player.IsComputer() {
		return cmp.Or(player.Name, fmt.Sprint("Computer, level ", player.Level))
	}
	return player.Name
}

// playerNames returns the names by colour, with the colour's own for one that is not known.
func playerNames(replay *study.Replay) (names [2]string) {
	for color, player := range replay.Summary().Players {
		names[color] = cmp.Or(playerName(player), rules.Color(color).Title())
	}
	return names
}

func chapterOf(replay *study.Replay) saves.Chapter {
	if replay.Secret() {
		return saves.Chapter{}
	}
	return replay.Record().Chapter()
}

// detail returns the value of one of a game's tags, or "".
func detail(replay *study.Replay, name string) string {
	for _, tag := range replay.Details() {
		if tag.Name == name {
			return tag.Value
		}
	}
	return ""
}

// gameTitle names a game by its chapter, its players, its event or its variant.
func gameTitle(replay *study.Replay) string {
	summary := replay.Summary()
	players := ""
	if playerName(summary.Players[rules.White])+playerName(summary.Players[rules.Black]) != "" {
		names := playerNames(replay)
		players = names[rules.White] + " – " + names[rules.Black]
	}
	return cmp.Or(chapterOf(replay).Name, players, detail(replay, "Event"), summary.Variant.Title())
}

// labelled returns a tag's value after a label, or "" if the game has no such tag.
func labelled(label string, replay *study.Replay, name string) string {
	if value := detail(replay, name); value != "" {
		return label + " " + value
	}
	return ""
}

// ownEvent returns a game's event, unless its title or the page's says that already.
func ownEvent(replay *study.Replay, pageTitle string) string {
	event := detail(replay, "Event")
	if chapterOf(replay).Name != "" || event == pageTitle || event == gameTitle(replay) {
		return ""
	}
	return event
}

// subtitle tells a game from others of the same players, in the list of games.
func subtitle(replay *study.Replay, pageTitle string) string {
	return cmp.Or(ownEvent(replay, pageTitle), labelled("Round", replay, "Round"), date(replay))
}

// date returns as much of a game's date as is known.
func date(replay *study.Replay) string { return strings.TrimRight(detail(replay, "Date"), ".?") }

// facts returns the line under a game's title.
func facts(replay *study.Replay, pageTitle string) []string {
	all := []string{
		replay.Summary().Variant.Title(), ownEvent(replay, pageTitle), labelled("Round", replay, "Round"), detail(replay, "Site"),
		date(replay), labelled("Clock", replay, "Clock"), labelled("Notes by", replay, "Annotator"),
	}
	title := gameTitle(replay)
	return slices.DeleteFunc(all, func(fact string) bool { return fact == "" || fact == title })
}

// pageTitle names some games by the study or the event that they share, or else counts them.
func pageTitle(games []*study.Replay) string {
	shared := func(value func(*study.Replay) string) string {
		first := value(games[0])
		if slices.ContainsFunc(games, func(game *study.Replay) bool { return value(game) != first }) {
			return ""
		}
		return first
	}
	studyName := shared(func(game *study.Replay) string { return chapterOf(game).Study })
	if len(games) == 1 {
		return cmp.Or(studyName, gameTitle(games[0]))
	}
	event := shared(func(game *study.Replay) string { return detail(game, "Event") })
	count := fmt.Sprint(len(games), " games")
	if variant := shared(func(game *study.Replay) string { return game.Summary().Variant.Title() }); variant != "" {
		count += " of " + variant
	}
	return cmp.Or(studyName, event, count)
}

// crosstableOf returns the crosstable of games that are the rounds of one event, or nil.
func crosstableOf(games []*study.Replay) roundrobin.Crosstable {
	var records []*saves.Record
	for _, game := range games {
		if detail(game, "Round") == "" {
			return nil
		}
		records = append(records, game.Record()) // A game with secrets shows no round.
	}
	_, crosstable, _ := roundrobin.FromRecords(records) // It is nil if they are no tournament.
	return crosstable
}
