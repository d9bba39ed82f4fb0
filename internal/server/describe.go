package server

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errant/play/club"
	"errant/play/compose"
	"errant/play/rulebook"
	play "errant/play/session"
	"errant/rules"
)

// messagesShown is how much of the chat goes with a game, unless more is unread.
const messagesShown = 10

// describe writes a game out, from nothing but the reader's own seat.
func describe(game *play.Session, summary club.Summary, unread int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, %s\n", summary.Variant.Title(), summary.Pace())
	fmt.Fprintf(&b, "White: %s\nBlack: %s\n", cmp.Or(summary.Names[rules.White], "?"), cmp.Or(summary.Names[rules.Black], "?"))
	if summary.Score.Games() > 0 {
		fmt.Fprintln(&b, "Between you, you have", summary.Score)
	}
	if game == nil {
		return b.String() + "Nobody has accepted this challenge yet.\n"
	}
	here := game.Here()
	view, letters := here.State.View, here.Letters()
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
	for _, message := range messages[max(len(messages)-max(messagesShown, unread), 0):] {
		fmt.Fprintln(&b, ">", message)
	}
	return b.String() + due(game)
}

// describeChange says what came of a line that was sent.
func describeChange(game *play.Session, before play.State) string {
	var b strings.Builder
	here := game.Here()
	if log, heard := here.State.View.Log(), len(before.View.Log()); here.State.Round == before.Round && heard < len(log) {
		for _, announcement := range log[heard:] {
			fmt.Fprintln(&b, announcement)
		}
	}
	if chat := here.State.Messages(); len(chat) > 0 {
		if last := chat[len(chat)-1]; last.Own && !slices.Contains(before.Messages(), last) {
			fmt.Fprintln(&b, ">", last)
		}
	}
	if said := here.Said().Text; said != "" {
		fmt.Fprintln(&b, said)
	}
	return b.String() + due(game)
}

// due says who must do what, and by when.
func due(game *play.Session) string {
	here := game.Here()
	state := here.State
	var lines []string
	if state.Notice != "" {
		lines = append(lines, state.Notice)
	}
	if state.MustAnswer() {
		lines = append(lines, state.Offer.String()+": accept or decline.")
	} else if state.Offered() {
		lines = append(lines, state.Offer.String()+".")
	}
	switch {
	case state.Over():
		return strings.Join(append(lines, state.View.Outcome().String()+"."), "\n") + "\n"
	case !state.MustAct():
		lines = append(lines, "Waiting for "+state.ToAct.Title()+".")
	case state.View.Phase() == rules.BlockOffer:
		lines = append(lines, game.Mover()+". "+here.BlockQuestion())
	default:
		lines = append(lines, here.Status(game.Mover()).Text)
	}
	switch left := state.Clocks.Left[state.ToAct]; {
	case state.PerTurn > 0:
		lines = append(lines, "Time left: "+play.FormatDays(left))
	case state.Control.Timed():
		lines = append(lines, "Time left: "+play.FormatClock(left))
	}
	return strings.Join(lines, "\n") + "\n"
}

func writeSquares(b *strings.Builder, label string, squares rules.Squares) {
	if squares != 0 {
		fmt.Fprintf(b, "%s: %s\n", label, compose.ListSquares(squares, "and"))
	}
}

// moveList puts in brackets what did not end a turn.
func moveList(view *rules.View, letters rules.Letters) string {
	var words []string
	number := 0
	for _, heard := range view.Log() {
		if heard.Number != number {
			number = heard.Number
			words = append(words, fmt.Sprint(number, "."))
		}
		switch notation := heard.Notation(letters); heard.Kind {
		case rules.MoveRefused:
			words = append(words, "("+notation+" refused)")
		case rules.MoveBlocked:
			words = append(words, fmt.Sprintf("(%s blocked on %s)", notation, heard.Square))
		case rules.GhostRevealed, rules.EventStarted:
			words = append(words, "("+notation+")")
		default:
			words = append(words, notation)
		}
	}
	return strings.Join(words, " ")
}
