package plain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/play/compose"
	"errant/rules"
	"errant/rules/text"
)

// board is the dialogue over a composer. Games and puzzles both read it out,
// and give it their lines.
type board struct {
	*Console
	*compose.Composer
	// noTracker leaves the deduction to the player.
	noTracker bool
	// stopClocks is called before the player is made to wait for a deduction.
	stopClocks func()
}

// newBoard gives a composer its spoken wording, and the commands that stand in for eyes.
func (c *Console) newBoard(composer *compose.Composer) *board {
	b := &board{Console: c, Composer: composer, stopClocks: func() {}}
	back := compose.Command{Word: "back", Does: "take back the knight step of this turn", When: func() bool { return b.View().Peaceful() }, Do: b.stepBack}
	b.Letters, b.Spoken = c.letters, true
	b.Commands = slices.Concat([]compose.Command{back}, b.readingCommands(), b.Commands)
	return b
}

// obey enters a line, and says what comes of it. It returns only an error that
// ends the dialogue.
func (b *board) obey(line string) error {
	if line == "?" {
		line = "help"
	}
	// What is asked about a guess must not depend on how far the deduction has come.
	if b.Deducing && b.View().Threat().GhostCheck {
		b.deduce()
	}
	viewBefore, before := b.View(), b.Shown()
	if err := b.work(b.Enter(line)); err != nil {
		return err
	}
	if b.View() != viewBefore { // the caller announces the move, and then what is due
		return nil
	}
	if _, drafting := b.Step(); b.Question() != nil || drafting && b.Shown() != before {
		b.sayDue("")
	}
	return nil
}

// work follows a request to the composer, which ended with err: it runs the jobs
// that were left, and says any message. It returns errors as obey does.
func (b *board) work(err error) error {
	for job := b.TakeJob(); job != nil && err == nil; job = b.TakeJob() {
		err = job()()
	}
	if errors.Is(err, errQuit) || errors.Is(err, errLeave) {
		return err
	}
	if b.Refuse(err); b.Said().Text != "" {
		b.say("%s", b.Said().Text)
	}
	b.Hush()
	return nil
}

// sayDue says what is asked or else what is due, and then any remarks. Who names
// the player, as in "Your move".
func (b *board) sayDue(who string, remarks ...string) {
	due, _ := b.DrawWarning()
	if q := b.Asked(); q != nil {
		due = asking(q)
	} else {
		due = b.Status(who).Text + " " + due
	}
	b.say("%s %s", due, strings.Join(remarks, " "))
}

// asking words a question so that it says how to answer.
func asking(q *compose.Question) string {
	switch {
	case !q.YesOrNo():
		return q.Text
	case strings.HasSuffix(q.Text, "?"):
		return q.Text + " Yes or no?"
	default:
		return q.Text + " " + q.Answers[0].Label + "? Yes or no?"
	}
}

func (b *board) stepBack() error {
	if !b.TakeStepBack() {
		return errors.New("there is no knight step to take back")
	}
	b.say("The step is taken back. First step a knight.")
	return nil
}

// help tells how the actions of this game are typed, and lists the commands.
func (b *board) help() {
	variant := b.View().Variant()
	b.say("Type a move in notation, as in e4 or Bxc4, in coordinates, as in e2e4, or in words, as in bishop to c4 or castle kingside.")
	for _, term := range variant.Description().Moves {
		b.say("%s: %s.", term.Example, term.Meaning)
	}
	var letters []string
	for _, role := range variant.Roles() {
		if role != rules.Pawn {
			letters = append(letters, fmt.Sprintf("%c is the %s", role.Letter(b.letters()), role))
		}
	}
	b.say("In notation, %s.", text.List(letters, "and"))
	for _, command := range b.Available() {
		b.say("%s: %s.", strings.TrimSpace(command.Word+" "+command.Example), command.Does)
	}
	b.say("quit: leave errant.")
}

// telling makes a command that only says something.
func telling(word, does string, tell func()) compose.Command {
	return compose.Command{Word: word, Does: does, Do: compose.Just(tell), Reads: true}
}

func leave() error { return errLeave }
