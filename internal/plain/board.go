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

// A board is the dialogue about one composer: it reads the position out, and passes typed
// lines on. Games and puzzles both use it.
type board struct {
	*Console
	*compose.Composer
	// noTracker is true if the player is not to be told where the enemy's ghosts can be.
	noTracker bool
	// stopClocks is called before the player is made to wait for a deduction.
	stopClocks func()
}

// newBoard switches a composer to spoken wording, and adds the commands that describe the position.
func (c *Console) newBoard(composer *compose.Composer) *board {
	b := &board{Console: c, Composer: composer, stopClocks: func() {}}
	back := compose.Command{Word: "back", Help: "take back the knight step of this turn", When: func() bool { return b.View().Peaceful() }, Do: b.stepBack}
	b.Letters = c.pieceLetters
	b.Spoken = true
	b.Commands = slices.Concat([]compose.Command{back}, b.readingCommands(), b.Commands)
	return b
}

// handleLine gives a line to the composer, and says the result. It returns only an error that
// ends the dialogue.
func (b *board) handleLine(line string) error {
	if line == "?" {
		line = "help"
	}
	// Finish the deduction first, so that the warning about a guess does not depend on timing.
	if b.Deducing && b.View().Threat().GhostCheck {
		b.deduce()
	}
	viewBefore := b.View()
	shownBefore := b.Shown()
	if err := b.finishRequest(b.Enter(line)); err != nil {
		return err
	}
	if b.View() != viewBefore { // the caller announces the move, and then what is due
		return nil
	}
	if _, drafting := b.Step(); b.Question() != nil || drafting && b.Shown() != shownBefore {
		b.sayPrompt("")
	}
	return nil
}

// finishRequest follows a call to the composer that returned err. It runs any jobs that the call
// started, and says the error or the message. It returns only an error that ends the dialogue.
func (b *board) finishRequest(err error) error {
	for job := b.TakeJob(); job != nil && err == nil; job = b.TakeJob() {
		finish := job()
		err = finish()
	}
	if errors.Is(err, errQuit) || errors.Is(err, errLeave) {
		return err
	}
	b.Refuse(err)
	if b.Said().Text != "" {
		b.say("%s", b.Said().Text)
	}
	b.Hush()
	return nil
}

// sayPrompt says the open question or else what the player must do, and then any remarks.
// who is the phrase that addresses the player, such as "Your move".
func (b *board) sayPrompt(who string, remarks ...string) {
	drawWarning, _ := b.DrawWarning()
	prompt := b.Status(who).Text + " " + drawWarning
	if q := b.Asked(); q != nil {
		prompt = questionText(q)
	}
	b.say("%s %s", prompt, strings.Join(remarks, " "))
}

// questionText returns the text of a question, with how to answer if that is yes or no.
func questionText(q *compose.Question) string {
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

// help explains how the actions of this game are typed, and lists the commands.
func (b *board) help() {
	variant := b.View().Variant()
	b.say("Type a move in notation, as in e4 or Bxc4, in coordinates, as in e2e4, or in words, as in bishop to c4 or castle kingside.")
	for _, term := range variant.Description().Moves {
		b.say("%s: %s.", term.Example, term.Meaning)
	}
	var letters []string
	for _, role := range variant.Roles() {
		if role != rules.Pawn {
			letters = append(letters, fmt.Sprintf("%c is the %s", role.Letter(b.pieceLetters()), role))
		}
	}
	b.say("In notation, %s.", text.List(letters, "and"))
	for _, command := range b.Available() {
		b.say("%s: %s.", strings.TrimSpace(command.Word+" "+command.Example), command.Help)
	}
	b.say("quit: leave errant.")
}

// infoCommand makes a command that only says something.
func infoCommand(word, does string, say func()) compose.Command {
	return compose.Command{Word: word, Help: does, Do: compose.Just(say), ReadOnly: true}
}

func leave() error { return errLeave }
