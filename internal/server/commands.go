package server

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"errant/play/club"
	"errant/play/matchup"
	play "errant/play/session"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A command is what a client may ask for in place of the lobby.
type command struct {
	name, takes, does string
	// screen is set if it needs a terminal. The others never count as being there.
	screen bool
	run    func(s *session, args []string) error
}

func commands() []command {
	return []command{
		{"join", "CODE", "take your seat, by a game's code or your rejoin code", true, func(s *session, args []string) error {
			return s.showScreens(func() (*club.Visit, error) { return s.guest.Join(strings.Join(args, "")) })
		}},
		{"watch", "CODE", "watch a game", true, func(s *session, args []string) error {
			return s.showScreens(func() (*club.Visit, error) { return s.guest.Watch(strings.Join(args, "")) })
		}},
		{"new", "VARIANT [--days N] [--private] [--open]", "begin a correspondence game as White, and print its code", false, (*session).create},
		{"accept", "CODE", "take the free seat", false, (*session).accept},
		{"withdraw", "CODE", "take back a challenge that nobody has accepted", false, (*session).withdraw},
		{"games", "", "list your games, and whose move it is", false, (*session).listGames},
		{"show", "CODE", "print a game as you may see it", false, (*session).show},
		{"move", "CODE TURN", "play a turn; or resign, draw, undo, rematch, accept, decline, mute or unmute", false, (*session).move},
		{"say", "CODE MESSAGE", "write to your opponent", false, (*session).say},
		{"ratings", "", "print the ratings, and your score against each opponent", false, (*session).listRatings},
		{"pgn", "CODE", "print a finished game", false, func(s *session, args []string) error {
			return s.guest.WritePGN(s.out, strings.Join(args, ""))
		}},
	}
}

func usage(address club.Address) string {
	var b strings.Builder
	fmt.Fprintf(&b, "This is errant, a server for three chess variants.\n\n  %s\n      the lobby\n", address.SSH())
	for _, c := range commands() {
		ssh := address.SSH()
		if c.screen {
			ssh = address.SSH("-t")
		}
		fmt.Fprintf(&b, "  %s\n      %s\n", strings.TrimSpace(ssh+" "+c.name+" "+c.takes), c.does)
	}
	return b.String() + "\nYour name is the one that you log in with: add -l NAME to change it.\n"
}

func (s *session) run(line string) error {
	words := strings.Fields(line)
	if len(words) == 0 {
		return s.showScreens(nil)
	}
	name, args, all := strings.ToLower(words[0]), words[1:], commands()
	i := slices.IndexFunc(all, func(c command) bool { return c.name == name })
	switch {
	case name == "help":
		_, err := io.WriteString(s.out, usage(s.guest.Address))
		return err
	case i < 0:
		return fmt.Errorf("there is no command %s\n\n%s", quote(name), strings.TrimSpace(usage(s.guest.Address)))
	case len(args) == 0 && strings.HasPrefix(all[i].takes, "CODE"):
		return fmt.Errorf("%s needs a code: %[1]s %s", name, all[i].takes)
	case len(args) > 0 && all[i].takes == "":
		return fmt.Errorf("%s takes nothing after it", name)
	}
	s.guest.Brief = !all[i].screen
	return all[i].run(s, args)
}

func quote(word string) string { return strconv.Quote(text.Shorten(text.Line(word), 20)) }

func (s *session) create(args []string) error {
	terms, err := parseTerms(args)
	if err != nil {
		return err
	}
	visit, err := s.guest.Create(terms)
	if err != nil {
		return err
	}
	visit.Leave()
	fmt.Fprintln(s.out, visit.Status().Code)
	s.adviseKeyless()
	return nil
}

// parseTerms reads what follows "new".
func parseTerms(args []string) (terms matchup.Choices, err error) {
	flags := pflag.NewFlagSet("new", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	days, open := flags.String("days", fmt.Sprint(matchup.UsualDays), ""), flags.Bool("open", false, "")
	flags.BoolVar(&terms.Private, "private", false, "")
	const form = "new VARIANT [--days N] [--private] [--open]"
	if err := flags.Parse(args); err != nil {
		return terms, fmt.Errorf("%s: the form is %s", text.Shorten(text.Line(err.Error()), 60), form)
	}
	if flags.NArg() == 0 {
		return terms, errors.New("new needs a game, such as " + rules.Games()[0].String() + ": " + form)
	}
	if terms.Variant, err = rules.ParseVariant(text.Line(strings.Join(flags.Args(), " "))); err != nil {
		return terms, err
	}
	if terms.Days, err = strconv.Atoi(*days); *days != "none" && (err != nil || terms.Days < 1 || terms.Days > matchup.MostDays) {
		return terms, fmt.Errorf("--days takes a number from 1 to %d, or none for no deadline, not %s", matchup.MostDays, quote(*days))
	}
	if terms.Opponent = matchup.Friend; *open {
		terms.Opponent = matchup.Anyone
	}
	if *open && terms.Days == 0 {
		return terms, errors.New("--open needs a number of days: without them, the lobby lists only those who wait there")
	}
	return terms, nil
}

// adviseKeyless tells a guest who has just been given a rejoin code what it is for.
func (s *session) adviseKeyless() {
	if code, keyless := s.guest.RejoinCode(); keyless && !s.guest.Rejoined() {
		fmt.Fprintf(s.aside, "You have no SSH key, so note your rejoin code and keep it to yourself: %s\nGive it to show and move in place of the game's code.\n", code)
	}
}

func (s *session) accept(args []string) error {
	visit, err := s.guest.Accept(strings.Join(args, ""))
	if err != nil {
		return err
	}
	visit.Leave()
	defer s.adviseKeyless()
	return writeGames(s.out, visit.Status().Summary)
}

func (s *session) withdraw(args []string) error {
	visit, err := s.guest.Return(strings.Join(args, ""))
	if err != nil {
		return err
	}
	defer visit.Leave()
	return visit.Withdraw()
}

var errNoKey = errors.New("games knows you by your SSH key, and you have none: use show with your rejoin code")

func (s *session) listGames([]string) error {
	if _, keyless := s.guest.RejoinCode(); keyless {
		return errNoKey
	}
	return writeGames(s.out, s.guest.Games()...)
}

// writeGames writes a line for each. A name has no spaces there, so that it is one
// field, and cannot pass for the words that a script looks for.
func writeGames(w io.Writer, games ...club.Summary) error {
	var lines strings.Builder
	columns := tabwriter.NewWriter(&lines, 0, 0, 2, ' ', 0)
	for _, game := range games {
		names := game.Names
		for i, name := range names {
			if names[i] = strings.ReplaceAll(name, " ", "_"); name == "" {
				names[i] = "?"
			}
		}
		fmt.Fprintf(columns, "%s\t%s\t%s v %s\t%s\t%s\n", game.Code, game.Variant, names[rules.White], names[rules.Black], game.Pace(), game.State())
	}
	_ = columns.Flush() // a Builder never fails
	_, err := io.WriteString(w, lines.String())
	return err
}

func (s *session) listRatings([]string) error {
	var lines strings.Builder
	columns := tabwriter.NewWriter(&lines, 0, 0, 2, ' ', 0)
	sheets := s.guest.Ratings()
	if len(sheets) == 0 {
		fmt.Fprintln(columns, club.NoRatings)
	}
	for i, sheet := range sheets {
		if i > 0 {
			fmt.Fprintln(columns)
		}
		fmt.Fprintln(columns, sheet.Title)
		for _, row := range sheet.Rows {
			fmt.Fprintf(columns, "%s\t%s\t%s\t%s\n", row.Rank, row.Name, row.Rating, row.Score)
		}
	}
	_ = columns.Flush() // a Builder never fails
	_, err := io.WriteString(s.out, lines.String())
	return err
}

var errNotAccepted = errors.New("nobody has accepted that challenge yet")

// atGame sits at a game for as long as tell takes to say something of it, and then
// prints that. The game is nil until it has an opponent.
func (s *session) atGame(code string, tell func(visit *club.Visit, game *play.Session) (string, error)) error {
	visit, err := s.guest.Return(code)
	if err != nil {
		return err
	}
	var game *play.Session
	if status := visit.Status(); status.Seated {
		game = status.Dictated(s.client.Context(), saves.DefaultSettings().PieceLetters())
		defer game.Close()
	}
	told, err := tell(visit, game)
	if visit.Leave(); err == nil {
		_, err = io.WriteString(s.out, told)
	}
	return err
}

func (s *session) show(args []string) error {
	return s.atGame(strings.Join(args, ""), func(visit *club.Visit, game *play.Session) (string, error) {
		unread := visit.ReadChat()
		if game != nil {
			game.Refresh() // for a message that has only just been counted
		}
		return describe(game, visit.Status().Summary, unread), nil
	})
}

func (s *session) move(args []string) error {
	if len(args) < 2 {
		return errors.New("move needs a turn after the code, such as e4")
	}
	return s.send(args[0], strings.Join(args[1:], " "))
}

func (s *session) say(args []string) error {
	return s.send(args[0], "say "+strings.Join(args[1:], " "))
}

func (s *session) send(code, line string) error {
	return s.atGame(code, func(_ *club.Visit, game *play.Session) (string, error) {
		if game == nil {
			return "", errNotAccepted
		}
		before := game.Here().State
		err := game.Send(text.Line(line))
		return describeChange(game, before), err
	})
}
