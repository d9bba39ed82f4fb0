package career

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errant/play/profile"
	"errant/play/terms"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// The labels of a game against the computer.
const (
	Rated   = "rated"
	Unrated = "unrated"
)

// Stakes say what a running game will do to the record.
type Stakes struct {
	// Mark is [Rated] or [Unrated] against the computer, and otherwise empty.
	Mark string
	// Text is in sentences, and Short the same in lines of at most 12 characters.
	Text  string
	Short []string
}

// shortReasons explain, where there is little room, why a game is unrated although
// the player took no help at the board.
var shortReasons = map[terms.Reason][]string{
	terms.Seeded:   {"unrated: has", "a set seed"},
	terms.Analysed: {"unrated: was", "analysed"},
}

// Stakes returns the stakes of a game between these players.
func (c *Career) Stakes(variant rules.Variant, players [2]saves.Player, t terms.Terms) Stakes {
	if _, againstComputer := computerSide(variant, players); againstComputer {
		return c.stakesAgainstComputer(t)
	}
	var stakes Stakes
	if odds := t.Odds; odds.Kind != terms.NoOdds {
		giver := cmp.Or(players[odds.By].Name, odds.By.Title())
		stakes.Text = fmt.Sprintf("%s gives %s.\n", giver, odds.Kind.In(variant))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if areRivals(players) && c.loaded {
		rivalry := rivalryOf([2]string{players[rules.White].Name, players[rules.Black].Name}, c.file.Value.Games)
		stakes.Text += rivalry.sentence()
		stakes.Short = []string{rivalry.short()}
	}
	stakes.Text = strings.TrimSpace(stakes.Text)
	return stakes
}

func (c *Career) stakesAgainstComputer(t terms.Terms) Stakes {
	if t.Unrated == "" && c.analysed.has(t.ID) {
		t.Unrated = terms.Analysed
	}
	switch {
	case c.Counted(t):
		return Stakes{Mark: Unrated, Text: "This game has been counted already, and its first result stands."}
	case t.Unrated != "":
		return Stakes{Mark: Unrated, Text: notRatedSentence(t.Unrated), Short: shortReasons[t.Unrated]}
	default:
		return Stakes{Mark: Rated, Text: "Rated, unless you take a hint or undo a turn.", Short: []string{"rated if no", "hint or undo"}}
	}
}

func notRatedSentence(why terms.Reason) string {
	return "Counted, but not rated: " + why.Clause() + "."
}

// A Result is what a game that has just ended did to the record.
type Result struct {
	ID string
	// Text is in sentences, and Short the same in at most 12 characters.
	Text, Short string
	// Next is [Standing.Next] after a game against the computer, and Advice names it in a sentence.
	Next   Rung
	Advice string
}

// resultOf returns the result of g, given all the games of the record, which include
// it. If this is not the game's first ending, it has changed nothing.
func resultOf(g countedGame, games []countedGame, experience profile.Experience, isFirstEnding bool) *Result {
	r := &Result{ID: g.ID, Text: "This game was counted already, and its first result stands.", Short: "counted once"}
	if g.Computer == "" {
		if isFirstEnding {
			rivalry := rivalryOf(g.Players, games)
			r.Text = rivalry.sentence()
			r.Short = rivalry.short()
		}
		return r
	}

	variant, _ := rules.ParseVariant(g.Variant) // the name came from a Variant
	after := standingOf(variant, experience, games)
	before := after
	if isFirstEnding {
		others := slices.DeleteFunc(slices.Clone(games), func(other countedGame) bool { return other.ID == g.ID })
		before = standingOf(variant, experience, others)
		r.Text, r.Short = describeRatingChange(g, before, after)
	}
	r.Next = after.Next()
	r.Advice = adviceAfter(before, after)
	return r
}

// describeRatingChange returns a [Result]'s Text and Short for a game against the computer.
func describeRatingChange(g countedGame, before, after *Standing) (long, short string) {
	if !g.isRated() {
		return notRatedSentence(g.Unrated), Unrated
	}
	points := after.Rating.Points()
	switch {
	case !after.Placed(): // The rating still swings by hundreds of points, which would only alarm.
		gamesLeft := text.Count(PlacingGames-after.Rated(), "more game")
		return "Your rating comes after " + gamesLeft + ".", fmt.Sprintf("game %d of %d", after.Rated(), PlacingGames)
	case !before.Placed(): // The change comes from all the placing games, and may go against this one's result.
		return fmt.Sprintf("Your rating: %d, from your first %d games.", points, PlacingGames), fmt.Sprintf("rating %d", points)
	default:
		change := points - before.Rating.Points()
		return fmt.Sprintf("Your rating: %d (%+d).", points, change), fmt.Sprintf("%d %+d", points, change)
	}
}

// adviceAfter names the next opponent, or says that the game has completed the ladder.
func adviceAfter(before, after *Standing) string {
	if after.Beaten() == len(after.Ladder) && before.Beaten() < after.Beaten() {
		return "You have beaten the whole ladder."
	}
	return "Next: " + after.Next().Title() + "."
}
