package matchup

import (
	"fmt"
	"slices"

	"errant/ai"
	"errant/play/career"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// Even stands in the place of an opponent for whoever is at the player's level.
const Even ai.Opponent = "even"

// lastCharacter is the one that the settings remember.
func lastCharacter(last saves.Settings) ai.Opponent {
	if last.Character == string(Even) {
		return Even
	}
	return ai.OpponentOf(last.Character, ai.Level(last.Level))
}

func isStyled(o ai.Opponent) bool { return o != o.Level().Opponent() }

// Recorded has the form say what its game will do to a record, and offer an even match.
func (f *Form) Recorded(record *career.Career) *Form {
	record.Load()
	f.record = record
	f.offerCast()
	f.Adapt()
	return f
}

// Against chooses the computer, and one of its characters or [Even]. A dialogue
// then asks neither for that nor for the game.
func (f *Form) Against(opponent ai.Opponent) *Form {
	f.opponent.Chosen, f.wanted, f.settled = int(Computer), opponent, true
	f.offerCast()
	f.Adapt()
	return f
}

// offerCast fills the row of characters, and chooses the one that is wanted.
func (f *Form) offerCast() {
	f.cast = ai.Opponents()
	if f.spoken { // where options go by number, each level has its own
		styled := slices.DeleteFunc(ai.Opponents(), func(o ai.Opponent) bool { return !isStyled(o) })
		f.cast = append(slices.DeleteFunc(f.cast, isStyled), styled...)
	}
	if f.record != nil {
		f.cast = append(f.cast, Even)
	}
	if f.character.Chosen = slices.Index(f.cast, f.wanted); f.character.Chosen < 0 {
		f.character.Chosen = slices.Index(f.cast, ai.DefaultLevel.Opponent())
	}
}

// adaptCast gives each character its rating in the game that is chosen.
func (f *Form) adaptCast() {
	f.character.Options = make([]string, len(f.cast))
	for i, opponent := range f.cast {
		switch {
		case opponent == Even && f.spoken:
			f.character.Options[i] = "Someone at my level"
		case opponent == Even:
			f.character.Options[i] = "At my level"
		default:
			f.character.Options[i] = f.rung(opponent).Title()
		}
	}
	rung, _ := f.Character()
	switch f.character.Note = fmt.Sprintf("Level %d of %d.", rung.Opponent.Level(), ai.MaxLevel); {
	case f.cast[f.character.Chosen] == Even:
		f.character.Note = "Whoever is nearest to your rating: now " + rung.Title() + "."
	case isStyled(rung.Opponent):
		f.character.Note = fmt.Sprintf("Between levels %d and %d.", rung.Opponent.Level(), rung.Opponent.Level()+1)
	}
	if rung.Tally.Games() > 0 {
		f.character.Note += " You have " + rung.Tally.String() + "."
	}
}

func (f *Form) rung(opponent ai.Opponent) career.Rung {
	switch {
	case f.record == nil:
		rating, margin := opponent.Rating(f.Variant())
		return career.Rung{Opponent: opponent, Rating: rating, Margin: margin}
	case opponent == Even:
		return f.record.Standing(f.Variant()).EvenMatch()
	default:
		return f.record.Standing(f.Variant()).Rung(opponent)
	}
}

// Character is the one that is chosen now, and whether the game is against it.
func (f *Form) Character() (career.Rung, bool) {
	return f.rung(f.cast[f.character.Chosen]), f.against() == Computer
}

// CharacterRow is the row in which it is chosen.
func (f *Form) CharacterRow() *Row { return &f.character }

// Stakes say what the game would do to the record, if there is one.
func (f *Form) Stakes() string {
	game, err := f.start()
	if err != nil || f.record == nil || f.against() == ByPost {
		return ""
	}
	choices := f.choices()
	choices.Side = White
	choices.Odds = terms.Nothing // they have rows of their own
	record := choices.Record(game)
	terms.Begin(record, false)
	return f.record.Stakes(game.Variant(), record.Players, terms.Of(record)).Text
}

// Next returns the game that follows one against the computer, with another
// opponent: from the usual start, with the same side and clock.
func Next(last *saves.Record, opponent ai.Opponent) (Match, error) {
	game, err := rules.NewGame(last.Game.Variant().Start())
	if err != nil {
		return Match{}, err
	}
	choices := Choices{Opponent: Computer, Character: opponent, Control: last.Control, Seed: last.Seed + 1}
	choices.SeedChosen = terms.Of(last).Unrated == terms.Seeded
	if choices.Name = last.Players[rules.White].Name; last.Players[rules.White].IsComputer() {
		choices.Name, choices.Side = last.Players[rules.Black].Name, Black
	}
	return MatchOf(choices.Record(game), nil), nil
}
