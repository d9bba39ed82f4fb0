package plain

import (
	"errors"
	"fmt"
	"strings"
)

// A command is a word that the user can type in place of a move.
type command struct {
	word string
	// argument is an example of what may follow the word.
	argument string
	does     string
	run      func(argument string) error
}

// bare makes a command that takes no argument.
func bare(word, does string, run func() error) command {
	return command{word, "", does, func(argument string) error {
		if argument != "" {
			return fmt.Errorf("%s takes nothing after it", word)
		}
		return run()
	}}
}

// telling makes a command that takes no argument and cannot fail.
func telling(word, does string, run func()) command {
	return bare(word, does, func() error { run(); return nil })
}

// obey runs the command that a line names, or else takes the line for a move.
// It says what went wrong, and returns only an error that ends the dialogue.
func (c *Console) obey(line string, commands []command, move func(line string) error) error {
	word, argument, _ := strings.Cut(strings.ToLower(line), " ")
	if word == "?" {
		word = "help"
	}
	run := func(string) error { return move(line) }
	for _, command := range commands {
		if command.word == word {
			run = command.run
		}
	}
	err := run(argument)
	if err == nil || errors.Is(err, errQuit) || errors.Is(err, errLeave) || errors.Is(err, errNext) {
		return err
	}
	c.refuse(err)
	return nil
}

func (c *Console) listCommands(commands []command) {
	for _, command := range commands {
		c.say("%s: %s.", strings.TrimSpace(command.word+" "+command.argument), command.does)
	}
	c.say("quit: leave errant.")
}

func leaveCommand(does string) command { return bare("menu", does, func() error { return errLeave }) }
