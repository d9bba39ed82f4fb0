package career

import (
	"cmp"
	"fmt"
	"strings"

	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// The marks of a game against the computer.
const (
	Rated   = "rated"
	Unrated = "unrated"
)

// Stakes say what a game will do to the record, before it ends.
type Stakes struct {
	// Mark is [Rated] or [Unrated] against the computer, and otherwise empty.
	Mark string
	// Text is in sentences, and Short the same in lines of at most 12 characters.
	Text  string
	Short []string
}

// Stakes returns those of a game between these players.
func (c *Career) Stakes(variant rules.Variant, players [2]saves.Player, t terms.Terms) Stakes {
	if _, ok := against(variant, players); ok {
		switch {
		case c.Counted(t):
			return Stakes{Mark: Unrated, Text: "This game has been counted already, and its first result stands."}
		case t.Unrated != "":
			return Stakes{Mark: Unrated, Text: "Counted, but not rated: " + t.Unrated.Clause() + "."}
		default:
			return Stakes{Rated, "Rated, unless you take a hint or undo a turn.", []string{"rated if no", "hint or undo"}}
		}
	}
	var stakes Stakes
	if odds := t.Odds; odds.Gift != terms.Nothing {
		stakes.Text = fmt.Sprintf("%s gives %s.\n", cmp.Or(players[odds.By].Name, odds.By.Title()), odds.Gift.In(variant))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if areRivals(players) && c.loaded {
		r := rivalryOf([2]string{players[rules.White].Name, players[rules.Black].Name}, c.file.Value.Games)
		stakes.Text += "Score: " + r.String() + "."
		stakes.Short = []string{fmt.Sprintf("score %d-%d", r.Tally.Won, r.Tally.Lost)}
	}
	stakes.Text = strings.TrimSpace(stakes.Text)
	return stakes
}

// A Result is what a game that has just ended did to the record.
type Result struct {
	ID string
	// Text is in sentences, and Short at most 12 characters.
	Text, Short string
	// Next is whom to play now, after a game against the computer, and Advice says why.
	Next   Rung
	Advice string
}

// resultOf is for the last of the games or, unless it was added, an earlier one.
func resultOf(g game, games []game, added bool) *Result {
	r := &Result{ID: g.ID, Text: "This game was counted already, and its first result stands.", Short: "counted once"}
	if g.Computer == "" {
		if rivalry := rivalryOf(g.Players, games); added {
			r.Text, r.Short = "Score: "+rivalry.String()+".", fmt.Sprintf("score %d-%d", rivalry.Tally.Won, rivalry.Tally.Lost)
		}
		return r
	}
	variant, _ := rules.ParseVariant(g.Variant)
	after := standingOf(variant, games)
	before := after
	if added {
		before = standingOf(variant, games[:len(games)-1])
		r.Text, r.Short = "Counted, but not rated: "+g.Unrated.Clause()+".", Unrated
	}
	if added && g.rated() {
		change := after.Rating.Points() - before.Rating.Points()
		r.Text, r.Short = fmt.Sprintf("Your rating: %d (%+d).", after.Rating.Points(), change), fmt.Sprintf("%s %+d", after.Points(), change)
		switch {
		case !after.Placed():
			r.Text += fmt.Sprintf(" Placing game %d of %d.", after.Rated(), PlacingGames)
		case !before.Placed(): // The change is not this game's alone, and may go against its result.
			r.Text = fmt.Sprintf("Your %d games together place you at %d.", PlacingGames, after.Rating.Points())
			r.Short = fmt.Sprint("placed ", after.Rating.Points())
		}
	}
	r.advise(g, before, after)
	return r
}

// advise gives an even match after a loss, and to a newcomer who is not climbing
// the ladder. Otherwise it follows the ladder.
func (r *Result) advise(g game, before, after *Standing) {
	lost := g.score(g.side()) == 0
	placing := !before.Placed() && g.rated() && g.opponent() != before.Next().Opponent
	if r.Next, r.Advice = after.Next(), "Next on the ladder: "; placing || lost && after.Rated() > 0 {
		r.Next, r.Advice = after.Even(), "At your level: "
	}
	r.Advice += r.Next.Title() + "."
	if first := after.Beaten() > before.Beaten(); first && after.Beaten() == len(after.Ladder) {
		r.Advice = "You have beaten the whole ladder."
	} else if first {
		r.Advice = fmt.Sprintf("You have beaten %s. %s", g.opponent(), r.Advice)
	}
}
