package matchup

import (
	"fmt"
	"slices"

	"errant/play/career"
	"errant/play/profile"
	"errant/rules"
)

// NewGame returns the form for a game from this position. It starts from the
// choices that were made last time, and remembers the new ones.
func NewGame(setup rules.Setup, settings *profile.Settings) *Form {
	f := newForm("New game", settings.Settings)
	f.Rows = []*Row{&f.game, &f.begins, &f.opponent, &f.character, &f.side, &f.name, &f.guest, &f.clock, &f.minutes, &f.position, &f.odds, &f.giver}
	f.saveSettings = settings.Change
	f.offersOdds = true
	f.addPostOption()
	games := rules.Games()
	variant := setup.Variant
	if !slices.Contains(games, variant.Game()) {
		games = append(games, variant)
	}
	last, _ := rules.ParseVariant(settings.Variant)
	if setup != variant.Start() {
		f.position.Text = setup.FEN()
	} else if last.Game() == variant {
		variant = last
	}
	f.listGames(games, variant)
	return f
}

// AgainstComputer returns the form for a game against the computer, set to a game and to the
// next opponent in it.
func AgainstComputer(game rules.Variant, settings *profile.Settings, userCareer *career.Career) *Form {
	f := NewGame(game.Start(), settings)
	f.Title = "Play the computer"
	f.opponents = []Opponent{Computer}
	f.opponent.Options = f.opponent.Options[:1]
	f.opponent.Chosen = 0
	f.WithCareer(userCareer)
	f.initialCharacter = f.characters[f.character.Chosen]
	f.followsNext = true
	f.Adapt()
	return f
}

// AgainstFriend returns the form for a game against a friend, at this keyboard or by post.
func AgainstFriend(settings *profile.Settings, userCareer *career.Career) *Form {
	last := settings.LastGame()
	if !slices.Contains(rules.Games(), last) {
		last = rules.Games()[0]
	}
	f := NewGame(last.Start(), settings)
	f.Title = "Play a friend"
	f.opponents = []Opponent{Friend, ByPost}
	f.opponent = Row{Label: "Where", Question: "Where?", Options: []string{"At this keyboard", "By post"}}
	return f.WithCareer(userCareer)
}

// The ways in which an orthodox game can go on.
const (
	asBefore = iota
	peacefulNow
	peacefulLater
)

// PlayOn returns the form for a new game that continues an old one. It keeps the moves,
// so that in Ghostrider each player knows as much as before.
func PlayOn(from Match, settings *profile.Settings) *Form {
	record, _ := from.Open()
	f := newForm(fmt.Sprintf("Play on from move %d", record.Summary().MoveNumber), settings.Settings)
	f.Rows = []*Row{&f.begins, &f.opponent, &f.character, &f.side, &f.clock, &f.minutes}
	f.from = record.Game
	f.beginning = []rules.Variant{asBefore: f.from.Variant(), peacefulNow: rules.PeacefulEvent, peacefulLater: rules.PeacefulEvent}
	f.begins = Row{
		Label: "Rules", Question: "Under which rules?", Hidden: f.from.Variant() != rules.Chess,
		Options: []string{asBefore: "Orthodox chess", peacefulNow: "Peaceful Knights, now", peacefulLater: "Peaceful, when called"},
		Note:    "An orthodox game can go on as Peaceful Knights: at once, or when either player calls the event.",
	}
	f.opponent.Note = "This starts a new game, and leaves the old one as it is."
	f.clock.Chosen = 0
	f.side.Chosen = int(f.from.ToAct())
	f.side.Options[f.side.Chosen] += ", to move"
	f.Adapt()
	return f
}

// continuedGame returns the old game, replayed under the event's rules if they are chosen.
func (f *Form) continuedGame() (*rules.Game, error) {
	if f.begins.Chosen == asBefore {
		return f.from, nil
	}
	setup := f.from.Start()
	setup.Variant = f.Variant()
	game, err := rules.NewGame(setup)
	for i := 0; i < f.from.Len() && err == nil; i++ {
		err = game.Replay(f.from.Entry(i).Action)
	}
	if err == nil && f.begins.Chosen == peacefulNow {
		err = game.Apply(rules.Action{Kind: rules.StartEvent})
	}
	return game, err
}

// namedFriend returns the index of an option that only plain mode offers: a friend, with questions
// about names and odds. The option before it starts a game with a friend without those.
func (f *Form) namedFriend() int { return slices.Index(f.opponents, Friend) + 1 }

// Spoken adapts a form to plain mode, where each row is a question. A game's other forms
// are listed among the games, and the clock is typed.
func (f *Form) Spoken() *Form {
	f.spoken = true
	f.clock.Chosen = customClock
	f.listCharacters()
	if f.from != nil {
		f.Adapt()
		return f
	}
	if named := f.namedFriend(); named > 0 {
		f.opponents = slices.Insert(f.opponents, named, Friend)
		f.opponent.Options = slices.Insert(f.opponent.Options, named, f.opponent.Options[named-1]+", with names and odds")
	}
	forms := slices.DeleteFunc(rules.Variants(), func(v rules.Variant) bool { return v.Game() == v })
	games := slices.Concat(f.games, forms)
	if secret := slices.IndexFunc(games, rules.Variant.Hidden); secret >= 0 && f.opponents[0] != Computer {
		f.game.Question = needsReferee(games[secret]) + " " + f.game.Question
		games = slices.DeleteFunc(games, rules.Variant.Hidden)
	}
	f.listGames(games, f.Variant())
	return f
}
