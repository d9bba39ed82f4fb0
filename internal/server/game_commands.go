package server

import (
	"errors"
	"fmt"
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"errant/play/club"
	"errant/play/matchup"
	"errant/play/session"
	"errant/rules/text"
	"errant/saves"
)

func gameCommands() []command {
	const terms = "[--days N | --clock 10+5] [--side SIDE] [--fen FEN] [--unrated] [--private]"
	return []command{
		{name: "join", arguments: "CODE", help: "take your seat, by a game's code or your rejoin code", needsTerminal: true, run: (*clientSession).join},
		{name: "watch", arguments: "CODE", help: "watch a game", needsTerminal: true, run: (*clientSession).watch},
		{name: "new", arguments: "VARIANT " + terms + " [--open]", help: "begin a game, by default as White with 3 days a turn, and print its code", run: (*clientSession).create},
		{name: "challenge", arguments: "NAME VARIANT " + terms, help: "the same, for one member only", run: (*clientSession).challenge},
		{name: "accept", arguments: "CODE", help: "take the free seat", run: (*clientSession).accept},
		{name: "decline", arguments: "CODE", help: "turn down a challenge to you", run: (*clientSession).decline},
		{name: "withdraw", arguments: "CODE", help: "take back a challenge that nobody has accepted", run: (*clientSession).withdraw},
		{name: "games", help: "list your games and the challenges to you, and whose move it is", run: (*clientSession).listGames},
		{name: "show", arguments: "CODE", help: "print a game as you may see it", run: (*clientSession).show},
		{name: "move", arguments: "CODE TURN", help: "play a turn; or resign, abort, draw, undo, rematch, accept, decline, mute or unmute", run: (*clientSession).move},
		{name: "say", arguments: "CODE MESSAGE", help: "write to your opponent", run: (*clientSession).say},
		{name: "ratings", help: "print the ratings, and your score against each opponent", run: (*clientSession).listRatings},
		{name: "pgn", arguments: "CODE", help: "print a finished game", run: (*clientSession).printPGN},
		{name: "archive", arguments: "[NAME | --game N]", help: "print the finished games that were not private: all, a member's, or one", run: (*clientSession).printArchive},
	}
}

func (s *clientSession) join(args []string) error {
	return s.showScreens(func() (*club.Visit, error) { return s.guest.Join(codeIn(args)) })
}

func (s *clientSession) watch(args []string) error {
	return s.showScreens(func() (*club.Visit, error) { return s.guest.Watch(codeIn(args)) })
}

func (s *clientSession) printPGN(args []string) error {
	return s.guest.WritePGN(s.stdout, codeIn(args))
}

func (s *clientSession) printArchive(args []string) error {
	flags := newFlags()
	number := flags.Int64("game", 0, "")
	words, err := parseFlags(flags, args)
	switch {
	case err != nil:
		return err
	case !flags.Changed("game"):
		return s.guest.WriteArchive(s.stdout, nameIn(words))
	case len(words) > 0:
		return usageError("give a name or a number, not both")
	}
	pgn, err := s.guest.ArchivedPGN(*number)
	if err != nil {
		return err
	}
	return s.print(pgn)
}

func (s *clientSession) create(args []string) error {
	choices, err := parseNew(args, s.warn)
	if err != nil {
		return err
	}
	return s.storeChallenge(choices)
}

func (s *clientSession) challenge(args []string) error {
	choices, err := parseChallenge(args, s.warn)
	if err != nil {
		return err
	}
	return s.storeChallenge(choices)
}

func (s *clientSession) storeChallenge(choices matchup.Choices) error {
	game, err := s.guest.Challenge(choices)
	if err != nil {
		return err
	}
	defer s.printRejoinCode()
	return s.print(game.Code.String() + "\n")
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

func (s *clientSession) decline(args []string) error { return s.guest.Decline(codeIn(args)) }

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
	return s.withGame(code, func(visit *club.Visit, game *session.Session) (string, error) {
		if game == nil {
			return "", whyNotStarted(visit)
		}
		before := game.Here().State
		err := game.Send(text.Line(line))
		return describeChange(game, before), err
	})
}

// whyNotStarted says what can be done with a challenge, to someone who took it for a game.
func whyNotStarted(visit *club.Visit) error {
	summary, err := visit.Summary()
	switch {
	case err != nil:
		return err
	case summary.Challenged:
		return fmt.Errorf("that is a challenge to you: answer it with accept %s or decline %[1]s", summary.Code)
	default:
		return errors.New("nobody has accepted that challenge yet; withdraw takes it back")
	}
}
