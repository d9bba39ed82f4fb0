package matchup

import (
	"slices"

	"errant/ai"
	"errant/play/career"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// Even is not a character itself. It chooses the one whose rating is nearest to the player's.
const Even ai.Opponent = "even"

// lastCharacter returns the computer opponent that was chosen last time.
func lastCharacter(last saves.Settings) ai.Opponent {
	if last.Character == string(Even) {
		return Even
	}
	return ai.OpponentOf(last.Character, ai.Level(last.Level))
}

// isStyled reports whether a character has a playing style of its own, as opposed to being the
// usual opponent of its level.
func isStyled(o ai.Opponent) bool { return o != o.Level().Opponent() }

// WithCareer gives the form the user's career. The form then says how the game can change that,
// and offers an opponent at the user's level.
func (f *Form) WithCareer(userCareer *career.Career) *Form {
	userCareer.Load()
	f.career = userCareer
	f.listCharacters()
	f.Adapt()
	return f
}

// Against chooses a computer opponent, or [Even], in place of the next one. Plain mode then
// asks for neither the opponent nor the game.
func (f *Form) Against(opponent ai.Opponent) *Form {
	f.initialCharacter = opponent
	f.followsNext = false
	f.game.Question = ""
	f.character.Question = ""
	f.listCharacters()
	f.Adapt()
	return f
}

// followNext chooses the next opponent in the chosen game, unless the user has chosen another.
func (f *Form) followNext() {
	if f.characters[f.character.Chosen] != f.initialCharacter {
		f.followsNext = false
	}
	if f.followsNext {
		f.initialCharacter = f.career.Standing(f.Variant()).Next().Opponent
		f.character.Chosen = slices.Index(f.characters, f.initialCharacter)
	}
}

// listCharacters lists the computer opponents, and chooses the initial one.
func (f *Form) listCharacters() {
	f.characters = ai.Opponents()
	if f.spoken { // Options are chosen by number there, so the usual opponent of level N must be option N.
		styled := slices.DeleteFunc(ai.Opponents(), func(o ai.Opponent) bool { return !isStyled(o) })
		f.characters = append(slices.DeleteFunc(f.characters, isStyled), styled...)
	}
	if f.career != nil {
		f.characters = append(f.characters, Even)
	}
	f.character.Chosen = slices.Index(f.characters, f.initialCharacter)
	if f.character.Chosen < 0 {
		f.character.Chosen = slices.Index(f.characters, ai.DefaultLevel.Opponent())
	}
}

// adaptCharacters labels each character with its rating in the chosen variant, and describes
// the chosen character.
func (f *Form) adaptCharacters() {
	f.followNext()
	f.character.Options = make([]string, len(f.characters))
	for i, opponent := range f.characters {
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
	switch {
	case f.characters[f.character.Chosen] == Even:
		f.character.Note = "Whoever is nearest to your rating: now " + rung.Title() + "."
	case f.career != nil && rung == f.career.Standing(f.Variant()).Next():
		f.character.Note = "Your next opponent."
	default:
		f.character.Note = "The higher the rating, the stronger the opponent."
	}
	if rung.Tally.Games() > 0 {
		f.character.Note += " You have " + rung.Tally.String() + "."
	}
}

// rung returns a character's entry on the ladder of the chosen variant.
func (f *Form) rung(opponent ai.Opponent) career.Rung {
	switch {
	case f.career == nil:
		rating, margin := opponent.Rating(f.Variant())
		return career.Rung{Opponent: opponent, Rating: rating, Margin: margin}
	case opponent == Even:
		return f.career.Standing(f.Variant()).EvenMatch()
	default:
		return f.career.Standing(f.Variant()).Rung(opponent)
	}
}

// Character returns the chosen computer opponent, and reports whether the game is against the computer.
func (f *Form) Character() (career.Rung, bool) {
	return f.rung(f.characters[f.character.Chosen]), f.chosenOpponent() == Computer
}

// CharacterRow returns the row in which the computer opponent is chosen.
func (f *Form) CharacterRow() *Row { return &f.character }

// Stakes says how the game could change the user's career. It is empty if the form has no career.
func (f *Form) Stakes() string {
	game, err := f.startingGame()
	if err != nil || f.career == nil || f.chosenOpponent() == ByPost {
		return ""
	}
	choices := f.choices()
	choices.Side = White
	choices.Odds = terms.NoOdds // the form shows the odds in rows of their own
	record := choices.Record(game)
	terms.Begin(record, false)
	return f.career.Stakes(game.Variant(), record.Players, terms.Of(record)).Text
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
	choices.Name = last.Players[rules.White].Name
	if last.Players[rules.White].IsComputer() {
		choices.Name = last.Players[rules.Black].Name
		choices.Side = Black
	}
	return MatchOf(choices.Record(game), nil), nil
}
