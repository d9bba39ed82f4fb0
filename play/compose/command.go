package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errant/rules"
)

// A Command is a word that the player can type in place of a move.
type Command struct {
	Word string
	// Does says what the command is for, in a few words.
	Does string
	// When says whether the command is on offer now. Nil means always.
	When func() bool
	// Otherwise is the refusal while it is not, if there is more to say than that.
	Otherwise error
	Do        func() error
	// DoWith stands in for Do if something, such as Example, may follow the word.
	DoWith  func(argument string) error
	Example string
	// Verbatim keeps the letter case of that.
	Verbatim bool
	// Reads is set if the command only tells something, so that a question stays open.
	Reads bool
}

// Just adapts what cannot fail to a command or an answer.
func Just(do func()) func() error {
	return func() error {
		do()
		return nil
	}
}

// Available lists the commands that are on offer now.
func (c *Composer) Available() []Command {
	return slices.DeleteFunc(slices.Clone(c.Commands), func(command Command) bool { return !command.onOffer() })
}

func (c Command) onOffer() bool { return c.When == nil || c.When() }

// Command finds the command on offer for a word, in any letter case.
func (c *Composer) Command(word string) (Command, bool) {
	for _, command := range c.Commands {
		if strings.EqualFold(word, command.Word) && command.onOffer() {
			return command, true
		}
	}
	return Command{}, false
}

// whyNot refuses the word of a command that is not on offer. It is nil for any other.
func (c *Composer) whyNot(word string) error {
	for _, command := range c.Commands {
		if command.Word == word {
			return cmp.Or(command.Otherwise, fmt.Errorf("%s is not on offer now", word))
		}
	}
	return nil
}

// Run carries out a command.
func (c *Composer) Run(command Command, argument string) error {
	if c.Hush(); !command.Reads {
		c.question = nil
	}
	switch {
	case command.DoWith != nil:
		return command.DoWith(argument)
	case argument != "":
		return fmt.Errorf("%s takes nothing after it", command.Word)
	default:
		return command.Do()
	}
}

// Suggestions are the commands, and the words of the rules that apply now, of
// which the text is only the beginning. They are in alphabetical order.
func (c *Composer) Suggestions(text string) []string {
	var words []string
	if text = strings.ToLower(text); text == "" {
		return nil
	}
	for _, command := range c.Commands {
		if strings.HasPrefix(command.Word, text) && command.onOffer() {
			words = append(words, command.Word)
		}
	}
	switch view := c.view; {
	case c.locked != nil:
	case view.Phase() == rules.BlockOffer:
		words = append(words, "block", "allow")
	case view.Ghosts(view.Turn()) != 0:
		words = append(words, "reveal", "claim")
	case c.canStartEvent():
		words = append(words, "event")
	}
	slices.Sort(words)
	return slices.DeleteFunc(words, func(word string) bool {
		return word == text || !strings.HasPrefix(word, text)
	})
}
