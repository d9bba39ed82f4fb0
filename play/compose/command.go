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
	// Help says what the command is for, in a few words.
	Help string
	// When reports whether the command is available now. Nil means always.
	When func() bool
	// Otherwise is the error for typing the command while it is unavailable. Nil gives a general one.
	Otherwise error
	Do        func() error
	// DoWith replaces Do in a command that takes an argument. Example is one, for the help.
	DoWith  func(argument string) error
	Example string
	// NeedsArgument is true if the word alone does nothing.
	NeedsArgument bool
	// Verbatim passes the argument as it was typed. Otherwise it is made lower case.
	Verbatim bool
	// ReadOnly is true if the command only shows something. It then leaves a question open.
	ReadOnly bool
}

// Just wraps a function that cannot fail, for use as the Do of a command or an answer.
func Just(do func()) func() error {
	return func() error {
		do()
		return nil
	}
}

// Available lists the commands that can be used now.
func (c *Composer) Available() []Command {
	return slices.DeleteFunc(slices.Clone(c.Commands), func(command Command) bool { return !command.isAvailable() })
}

func (c Command) isAvailable() bool { return c.When == nil || c.When() }

// Command finds the available command for a word, in any letter case.
func (c *Composer) Command(word string) (Command, bool) {
	for _, command := range c.Commands {
		if strings.EqualFold(word, command.Word) && command.isAvailable() {
			return command, true
		}
	}
	return Command{}, false
}

// unavailableError returns the error for a command that is not available now. It returns
// nil if the word is no command.
func (c *Composer) unavailableError(word string) error {
	for _, command := range c.Commands {
		if command.Word == word {
			return cmp.Or(command.Otherwise, fmt.Errorf("%s is not on offer now", word))
		}
	}
	return nil
}

// Run carries out a command.
func (c *Composer) Run(command Command, argument string) error {
	c.Hush()
	if !command.ReadOnly {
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

// Suggestions returns the words that complete a text, in alphabetical order. They are the
// available commands, and the actions such as "block" that the rules allow now.
func (c *Composer) Suggestions(text string) []string {
	var words []string
	if text == "" {
		return nil
	}
	text = strings.ToLower(text)
	for _, command := range c.Commands {
		if strings.HasPrefix(command.Word, text) && command.isAvailable() {
			words = append(words, command.Word)
		}
	}
	switch view := c.view; {
	case c.locked != nil: // the player may not act, so only commands apply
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
