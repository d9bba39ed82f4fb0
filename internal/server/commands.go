package server

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"errant/play/club"
	"errant/rules/text"
)

// A command is what a client may ask for in place of the lobby.
type command struct {
	// name may be two words. Arguments that are not in brackets are required.
	name, arguments, help string
	// needsTerminal is set if it opens the screens. With any other command, a
	// player never counts as present.
	needsTerminal bool
	run           func(s *clientSession, args []string) error
}

func (c command) form() string { return strings.TrimSpace(c.name + " " + c.arguments) }

func commands() []command {
	return slices.Concat(gameCommands(), memberCommands(), tournamentCommands())
}

func usage(address club.Address) string {
	var b strings.Builder
	fmt.Fprintf(&b, "This is errant, a server for three chess variants.\n\n  %s\n      the lobby\n", address.SSH())
	for _, c := range commands() {
		ssh := address.SSH()
		if c.needsTerminal {
			ssh = address.SSH("-t")
		}
		fmt.Fprintf(&b, "  %s %s\n      %s\n", ssh, c.form(), c.help)
	}
	return b.String() + "\nYour name is the one that your key first logged in with, as in: " + address.SSH("-l", "NAME") + "\n"
}

// run carries out a client's command line. An empty one opens the lobby.
func (s *clientSession) run(line string) error {
	words := strings.Fields(line)
	if len(words) == 0 {
		return s.showScreens(nil)
	}
	if strings.EqualFold(words[0], "help") {
		return s.print(usage(s.guest.Address))
	}
	chosen, args, err := findCommand(words)
	if errors.Is(err, errNoCommand) {
		return fmt.Errorf("%w %s\n\n%s", err, quote(strings.ToLower(words[0])), strings.TrimSpace(usage(s.guest.Address)))
	}
	if err != nil {
		return err
	}
	s.guest.Headless = !chosen.needsTerminal
	if s.guest.Headless && s.guest.Welcome != "" {
		fmt.Fprintln(s.stderr, s.guest.Welcome)
	}
	err = chosen.run(s, args)
	if _, misused := errors.AsType[usageError](err); misused {
		return fmt.Errorf("%w: the form is %s", err, chosen.form())
	}
	return err
}

var errNoCommand = errors.New("there is no command")

// findCommand returns the command that some words begin with, and its arguments.
func findCommand(words []string) (command, []string, error) {
	var chosen command
	var args, seconds []string
	for _, c := range commands() {
		first, second, twoWords := strings.Cut(c.name, " ")
		switch {
		case !strings.EqualFold(first, words[0]):
		case !twoWords:
			chosen, args = c, words[1:]
		case len(words) > 1 && strings.EqualFold(second, words[1]):
			chosen, args = c, words[2:]
		default:
			seconds = append(seconds, second)
		}
	}
	switch {
	case chosen.run == nil && seconds == nil:
		return chosen, nil, errNoCommand
	case chosen.run == nil:
		return chosen, nil, fmt.Errorf("after %s comes %s", strings.ToLower(words[0]), text.List(seconds, "or"))
	case len(args) == 0 && strings.HasPrefix(chosen.arguments, "CODE"):
		return chosen, nil, fmt.Errorf("%s needs a code: %s", chosen.name, chosen.form())
	case len(args) > 0 && chosen.arguments == "":
		return chosen, nil, fmt.Errorf("%s takes nothing after it", chosen.name)
	}
	return chosen, args, nil
}

func (s *clientSession) print(output string) error {
	_, err := io.WriteString(s.stdout, output)
	return err
}

// warn prints what a script should not take as the answer.
func (s *clientSession) warn(clause string) { fmt.Fprintln(s.stderr, text.Sentence(clause)) }

// quote makes a client's word safe to show in a message.
func quote(word string) string {
	const longest = 20
	return strconv.Quote(text.Shorten(text.Line(word), longest))
}

// codeIn joins a command's arguments, since a code may be typed with spaces.
func codeIn(args []string) string { return strings.Join(args, "") }
