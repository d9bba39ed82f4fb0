package server

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	gossh "golang.org/x/crypto/ssh"

	"errant/play/club"
	"errant/play/matchup"
	"errant/play/session"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A command is what a client may ask for in place of the lobby.
type command struct {
	name, arguments, help string
	// needsTerminal is set if it opens the screens. With any other command, a
	// player never counts as present.
	needsTerminal bool
	run           func(s *clientSession, args []string) error
}

const newArguments = "VARIANT [--days N] [--private] [--open]"

func commands() []command {
	return []command{
		{name: "join", arguments: "CODE", help: "take your seat, by a game's code or your rejoin code", needsTerminal: true, run: (*clientSession).join},
		{name: "watch", arguments: "CODE", help: "watch a game", needsTerminal: true, run: (*clientSession).watch},
		{name: "new", arguments: newArguments, help: "begin a correspondence game as White, and print its code", run: (*clientSession).create},
		{name: "accept", arguments: "CODE", help: "take the free seat", run: (*clientSession).accept},
		{name: "withdraw", arguments: "CODE", help: "take back a challenge that nobody has accepted", run: (*clientSession).withdraw},
		{name: "games", help: "list your games, and whose move it is", run: (*clientSession).listGames},
		{name: "show", arguments: "CODE", help: "print a game as you may see it", run: (*clientSession).show},
		{name: "move", arguments: "CODE TURN", help: "play a turn; or resign, abort, draw, undo, rematch, accept, decline, mute or unmute", run: (*clientSession).move},
		{name: "say", arguments: "CODE MESSAGE", help: "write to your opponent", run: (*clientSession).say},
		{name: "ratings", help: "print the ratings, and your score against each opponent", run: (*clientSession).listRatings},
		{name: "pgn", arguments: "CODE", help: "print a finished game", run: (*clientSession).printPGN},
	}
}

func usage(address club.Address) string {
	var b strings.Builder
	fmt.Fprintf(&b, "This is errant, a server for three chess variants.\n\n  %s\n      the lobby\n", address.SSH())
	for _, c := range commands() {
		ssh := address.SSH()
		if c.needsTerminal {
			ssh = address.SSH("-t")
		}
		fmt.Fprintf(&b, "  %s\n      %s\n", strings.TrimSpace(ssh+" "+c.name+" "+c.arguments), c.help)
	}
	return b.String() + "\nYour name is the one that you log in with: add -l NAME to change it.\n"
}

// run carries out a client's command line. An empty one opens the lobby.
func (s *clientSession) run(line string) error {
	words := strings.Fields(line)
	if len(words) == 0 {
		return s.showScreens(nil)
	}
	name := strings.ToLower(words[0])
	args := words[1:]
	if name == "help" {
		return s.print(usage(s.guest.Address))
	}
	all := commands()
	i := slices.IndexFunc(all, func(c command) bool { return c.name == name })
	if i < 0 {
		return fmt.Errorf("there is no command %s\n\n%s", quote(name), strings.TrimSpace(usage(s.guest.Address)))
	}
	chosen := all[i]
	switch {
	case len(args) == 0 && strings.HasPrefix(chosen.arguments, "CODE"):
		return fmt.Errorf("%s needs a code: %[1]s %s", name, chosen.arguments)
	case len(args) > 0 && chosen.arguments == "":
		return fmt.Errorf("%s takes nothing after it", name)
	}
	s.guest.Headless = !chosen.needsTerminal
	return chosen.run(s, args)
}

func (s *clientSession) print(output string) error {
	_, err := io.WriteString(s.stdout, output)
	return err
}

// quote makes a client's word safe to show in a message.
func quote(word string) string {
	const longest = 20
	return strconv.Quote(text.Shorten(text.Line(word), longest))
}

// codeIn joins a command's arguments, since a code may be typed with spaces.
func codeIn(args []string) string { return strings.Join(args, "") }

func (s *clientSession) join(args []string) error {
	return s.showScreens(func() (*club.Visit, error) { return s.guest.Join(codeIn(args)) })
}

func (s *clientSession) watch(args []string) error {
	return s.showScreens(func() (*club.Visit, error) { return s.guest.Watch(codeIn(args)) })
}

func (s *clientSession) printPGN(args []string) error {
	return s.guest.WritePGN(s.stdout, codeIn(args))
}

func (s *clientSession) create(args []string) error {
	terms, err := parseTerms(args)
	if err != nil {
		return err
	}
	game, err := s.guest.Challenge(terms)
	if err != nil {
		return err
	}
	defer s.printRejoinCode()
	return s.print(game.Code.String() + "\n")
}

// parseTerms reads the arguments of the command new.
func parseTerms(args []string) (matchup.Choices, error) {
	const longestError = 60 // The library's errors quote the client's words.
	flags := pflag.NewFlagSet("new", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	days := flags.String("days", strconv.Itoa(matchup.UsualDays), "")
	open := flags.Bool("open", false, "")
	private := flags.Bool("private", false, "")
	err := flags.Parse(args)
	if err != nil {
		return matchup.Choices{}, fmt.Errorf("%s: the form is new %s", text.Shorten(text.Line(err.Error()), longestError), newArguments)
	}
	if flags.NArg() == 0 {
		return matchup.Choices{}, fmt.Errorf("new needs a game, such as %s: new %s", rules.Games()[0], newArguments)
	}

	terms := matchup.Choices{Opponent: matchup.Friend, Private: *private}
	terms.Variant, err = rules.ParseVariant(text.Line(strings.Join(flags.Args(), " ")))
	if err != nil {
		return matchup.Choices{}, err
	}
	terms.Days, err = parseDays(*days)
	if err != nil {
		return matchup.Choices{}, err
	}
	if *open && terms.Days == 0 {
		return matchup.Choices{}, errors.New("--open needs a number of days: without them, the lobby lists only those who wait there")
	}
	if *open {
		terms.Opponent = matchup.Anyone
	}
	return terms, nil
}

// parseDays reads the value of --days. It returns 0 for no deadline.
func parseDays(value string) (int, error) {
	if value == "none" {
		return 0, nil
	}
	days, err := strconv.Atoi(value)
	if err != nil || days < 1 || days > matchup.MostDays {
		return 0, fmt.Errorf("--days takes a number from 1 to %d, or none for no deadline, not %s", matchup.MostDays, quote(value))
	}
	return days, nil
}

// printRejoinCode tells a guest who has just taken a seat without a key how to come back.
func (s *clientSession) printRejoinCode() {
	code, keyless := s.guest.RejoinCode()
	if keyless && !s.guest.Rejoined() {
		fmt.Fprintf(s.stderr, "You have no SSH key, so note your rejoin code and keep it to yourself: %s\nGive it to show and move in place of the game's code.\n", code)
	}
}

func (s *clientSession) accept(args []string) error {
	game, err := s.guest.Accept(codeIn(args))
	if err != nil {
		return err
	}
	defer s.printRejoinCode()
	return s.print(formatGames(game))
}

func (s *clientSession) withdraw(args []string) error {
	visit, err := s.guest.Return(codeIn(args))
	if err != nil {
		return err
	}
	defer visit.Leave()
	return visit.Withdraw()
}

func (s *clientSession) listGames([]string) error {
	key := s.client.PublicKey()
	if key == nil {
		return errors.New("games knows you by your SSH key, and you have none: use show with your rejoin code")
	}
	games, err := s.guest.Games()
	if err != nil {
		return err
	}
	if len(games) == 0 {
		fmt.Fprintf(s.stderr, "There are no games for the key %s.\nIf you play with another key, choose it with: -i FILE -o IdentitiesOnly=yes\n",
			gossh.FingerprintSHA256(bareKey(key)))
	}
	return s.print(formatGames(games...))
}

func (s *clientSession) listRatings([]string) error {
	rankings, err := s.guest.Ratings()
	if err != nil {
		return err
	}
	return s.print(formatRankings(rankings))
}

// withGame enters the room that a code names, runs action there, leaves, and then prints
// what action returned. A challenge has no game yet, so action then gets nil.
func (s *clientSession) withGame(code string, action func(visit *club.Visit, game *session.Session) (string, error)) error {
	visit, err := s.guest.Return(code)
	if err != nil {
		return err
	}
	var game *session.Session
	if status := visit.Status(); status.Seated {
		game = status.Headless(s.client.Context(), saves.DefaultSettings().PieceLetters())
		defer game.Close()
	}
	output, err := action(visit, game)
	visit.Leave() // A client that reads slowly must not keep the game open.
	if err != nil {
		return err
	}
	return s.print(output)
}

func (s *clientSession) show(args []string) error {
	return s.withGame(codeIn(args), func(visit *club.Visit, game *session.Session) (string, error) {
		summary, err := visit.Summary()
		if err != nil {
			return "", err
		}
		unread := visit.ReadChat()
		if game != nil {
			game.Refresh() // for a message that has only just been counted
		}
		return describeGame(game, summary, unread), nil
	})
}

func (s *clientSession) move(args []string) error {
	if len(args) < 2 {
		return errors.New("move needs a turn after the code, such as e4")
	}
	return s.sendLine(args[0], strings.Join(args[1:], " "))
}

func (s *clientSession) say(args []string) error {
	return s.sendLine(args[0], "say "+strings.Join(args[1:], " "))
}

// sendLine enters a line in a game, as if at its prompt, and prints what came of it.
func (s *clientSession) sendLine(code, line string) error {
	return s.withGame(code, func(_ *club.Visit, game *session.Session) (string, error) {
		if game == nil {
			return "", errors.New("nobody has accepted that challenge yet; withdraw takes it back")
		}
		before := game.Here().State
		err := game.Send(text.Line(line))
		return describeChange(game, before), err
	})
}
