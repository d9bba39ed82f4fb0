package table

import (
	"time"

	"errant/rules"
	"errant/saves"
)

// A Host is the server that stores a table's game. Each method saves all of a
// change or none of it. The table calls them before any seat sees the change, and
// with its lock held, so they must not call the table.
type Host interface {
	// SaveGame returns the players' rating changes if the update ends a rated game.
	// It must not keep the record. It returns [ErrOver] if the host has ended the game
	// itself, and is about to call [Table.ShowEnded].
	SaveGame(Update) (RatingChanges, error)
	// SaveChatEntry adds an entry to the chat, and drops all but the last [ChatLength].
	SaveChatEntry(ChatEntry) error
	// SaveMuted sets an element of [Chat.Muted].
	SaveMuted(player rules.Color, muted bool) error
}

// ShowEnded replaces the game with one that the [Host] has ended and saved itself, as
// when a player forfeits. The table owns the record from then on.
func (t *Table) ShowEnded(record *saves.Record, standing Standing, ratings RatingChanges) {
	t.doIfOpen(func() {
		t.gameState = resumeState(record, standing, ratings)
		t.clocks = clocksOf(record)
		t.record.Remaining = t.clocks.left
		t.markSaved()
		t.show()
	})
}

// An Update is a game as a [Host] must save it.
type Update struct {
	Record   *saves.Record
	Standing Standing
	// Public is set if the standing has changed. Any other update may be a secret,
	// such as the choice not to block, so nothing that a player can see may depend on it.
	Public bool
}

// Standing is the public state of a game: it is the same whether or not a
// Ghostrider move is pending. A server lists games by it without reading their
// records, and passes it to the next table, because a record does not hold it all.
type Standing struct {
	// Round is the number of earlier games at the table.
	Round      int
	MoveNumber int
	ToAct      rules.Color
	Result     rules.Result
	Aborted    bool
	// TurnStart is when the game began to wait for ToAct. A refused attempt, a
	// reveal or the choice not to block does not change it.
	TurnStart time.Time
	Offer     Offer
	// Declined holds, by the colour that made them, the offers that cannot be
	// repeated until the next action.
	Declined [2]OfferSet
	Notice   string
}

// Over reports whether the game has ended, with or without a result.
func (s Standing) Over() bool { return s.Aborted || s.Result != rules.Unfinished }

// StandingOf returns the part of a standing that follows from the game alone.
func StandingOf(game *rules.Game) Standing {
	return Standing{
		MoveNumber: game.View(rules.Public).MoveNumber(),
		ToAct:      game.ToAct(),
		Result:     game.Outcome().Result,
	}
}

func (g *gameState) standing() Standing {
	standing := StandingOf(g.record.Game)
	standing.Round = g.round
	standing.Aborted = g.aborted
	standing.TurnStart = g.turnStart
	standing.Offer = g.offer
	standing.Declined = g.declined
	standing.Notice = g.notice
	return standing
}

// resumeState is the inverse of [gameState.standing]. With the zero standing,
// the turn starts now.
func resumeState(record *saves.Record, standing Standing, ratings RatingChanges) gameState {
	state := gameState{
		record:    record,
		round:     standing.Round,
		aborted:   standing.Aborted,
		turnStart: standing.TurnStart,
		offer:     standing.Offer,
		declined:  standing.Declined,
		notice:    standing.Notice,
		ratings:   ratings,
	}
	// The computer's pause before a reply counts from the start of the turn.
	if state.turnStart.IsZero() || state.hasComputer() {
		state.turnStart = time.Now()
	}
	return state
}
