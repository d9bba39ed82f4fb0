package server

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errant/play/club"
	"errant/play/compose"
	"errant/play/rulebook"
	"errant/play/session"
	"errant/rules"
	"errant/saves"
)

// messagesShown is how much of the chat goes with a game, unless more is unread.
const messagesShown = 10

// describeGame writes a game out, from nothing but the reader's own seat. The game
// is nil for a challenge. Unread is the number of new messages.
func describeGame(game *session.Session, summary club.Summary, unread int) string {
	var b strings.Builder
	fmt.Fprintln(&b, strings.Join(summary.Phrases(), ", "))
	if summary.Event.Round > 0 {
		fmt.Fprintln(&b, "Tournament:", summary.Event)
	}
	fmt.Fprintf(&b, "White: %s\nBlack: %s\n", cmp.Or(summary.Names[rules.White], "?"), cmp.Or(summary.Names[rules.Black], "?"))
	if summary.Score.Games() > 0 {
		fmt.Fprintln(&b, "Between you, you have", summary.Score)
	}
	if game == nil {
		return b.String() + describeChallenge(summary)
	}
	here := game.Here()
	if here.State.Watchers > 0 {
		fmt.Fprintln(&b, "Watching:", here.State.Watchers)
	}
	view := here.State.View
	letters := here.Letters()
	fmt.Fprintf(&b, "\n%s\n\n", rulebook.Grid(view.Setup(), letters))
	for _, side := range []rules.Color{rules.White, rules.Black} {
		writeSquares(&b, side.Title()+"'s hidden ghosts", view.Ghosts(side)&^view.Revealed(side))
		writeSquares(&b, side.Title()+"'s revealed ghosts", view.Revealed(side))
	}
	for _, side := range []rules.Color{rules.White, rules.Black} {
		var taken []string
		for _, role := range view.Captured(side) {
			taken = append(taken, role.String())
		}
		if taken != nil {
			fmt.Fprintf(&b, "Taken by %s: %s\n", side.Title(), strings.Join(taken, ", "))
		}
	}
	fmt.Fprintln(&b, "FEN:", view.Setup().FENIn(letters))
	if last, played := view.Last(); played {
		fmt.Fprintf(&b, "Moves: %s\n%s\n", moveList(view, letters), last)
	}
	messages := here.State.Messages()
	shown := min(max(messagesShown, unread), len(messages))
	for _, message := range messages[len(messages)-shown:] {
		fmt.Fprintln(&b, ">", message)
	}
	return b.String() + describeTurn(game)
}

// describeStart draws a starting position.
func describeStart(terms club.Terms) string {
	letters := saves.DefaultSettings().PieceLetters()
	start := terms.Start()
	return rulebook.Grid(start, letters) + "\n\nFEN: " + start.FENIn(letters)
}

// describeChallenge says where a game would start from, and who has yet to answer.
func describeChallenge(summary club.Summary) string {
	var b strings.Builder
	if summary.FEN != "" {
		fmt.Fprintf(&b, "\n%s\n", describeStart(summary.Terms))
	}
	switch {
	case summary.Challenged:
		fmt.Fprintf(&b, "%s challenges you: accept or decline.\n", summary.Names[summary.Challenger])
	case summary.Declined:
		fmt.Fprintf(&b, "%s has declined this challenge.\n", summary.Names[summary.Challenger.Other()])
	default:
		fmt.Fprintln(&b, "Nobody has accepted this challenge yet.")
	}
	return b.String()
}

// describeChange says what came of a line that was sent in the state before.
func describeChange(game *session.Session, before session.State) string {
	var b strings.Builder
	here := game.Here()
	log := here.State.View.Log()
	known := len(before.View.Log())
	if here.State.Round == before.Round && known < len(log) {
		for _, announcement := range log[known:] {
			fmt.Fprintln(&b, announcement)
		}
	}
	if chat := here.State.Messages(); len(chat) > 0 {
		last := chat[len(chat)-1]
		if last.Own && !slices.Contains(before.Messages(), last) {
			fmt.Fprintln(&b, ">", last)
		}
	}
	if said := here.Said().Text; said != "" {
		fmt.Fprintln(&b, said)
	}
	return b.String() + describeTurn(game)
}

// describeTurn says who must do what and by when, or how the game has ended.
func describeTurn(game *session.Session) string {
	var b strings.Builder
	here := game.Here()
	state := here.State
	for _, sentence := range []string{state.Warning, state.Notice} {
		if sentence != "" {
			fmt.Fprintln(&b, sentence)
		}
	}
	if state.MustAnswer() {
		fmt.Fprintf(&b, "%s: accept or decline.\n", state.Offer)
	} else if state.Offered() {
		fmt.Fprintf(&b, "%s.\n", state.Offer)
	}
	if state.Over() {
		fmt.Fprintf(&b, "%s.\n", state.Ending())
		if result := game.Result(); result != nil {
			fmt.Fprintln(&b, result.Text)
		}
		return b.String()
	}

	switch {
	case !state.MustAct():
		fmt.Fprintf(&b, "Waiting for %s.\n", state.ToAct.Title())
	case state.View.Phase() == rules.BlockOffer:
		fmt.Fprintf(&b, "%s. %s\n", game.Mover(), here.BlockQuestion())
	default:
		fmt.Fprintln(&b, here.Status(game.Mover()).Text)
	}
	left := state.Clocks.Left[state.ToAct]
	switch {
	case state.PerTurn > 0:
		fmt.Fprintln(&b, "Time left:", session.FormatDays(left))
	case state.Control.Timed():
		fmt.Fprintln(&b, "Time left:", session.FormatClock(left))
	}
	return b.String()
}

func writeSquares(b *strings.Builder, label string, squares rules.Squares) {
	if squares != 0 {
		fmt.Fprintf(b, "%s: %s\n", label, compose.ListSquares(squares, "and"))
	}
}

// moveList writes the numbered moves on one line. An action that did not end a
// turn is in brackets.
func moveList(view *rules.View, letters rules.Letters) string {
	var words []string
	number := 0
	for _, announcement := range view.Log() {
		if announcement.Number != number {
			number = announcement.Number
			words = append(words, fmt.Sprint(number, "."))
		}
		notation := announcement.Notation(letters)
		switch announcement.Kind {
		case rules.MoveRefused:
			words = append(words, "("+notation+" refused)")
		case rules.MoveBlocked:
			words = append(words, fmt.Sprintf("(%s blocked on %s)", notation, announcement.Square))
		case rules.GhostRevealed, rules.EventStarted:
			words = append(words, "("+notation+")")
		default:
			words = append(words, notation)
		}
	}
	return strings.Join(words, " ")
}
