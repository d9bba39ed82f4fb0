package server

import (
	"fmt"
	"math"
	"strings"

	"errant/play/club"
	"errant/rules/text"
)

func tournamentCommands() []command {
	return []command{
		{
			name:      "tournament new",
			arguments: "VARIANT [--days N | --clock 10+5] [--double] [--fen FEN] [--unrated] [--name TEXT]",
			help:      "create a round robin, and print its code",
			run:       (*clientSession).createTournament,
		},
		{name: "tournament list", help: "list the tournaments", run: (*clientSession).listTournaments},
		{name: "tournament join", arguments: "CODE", help: "enter, as its organiser must too in order to play", run: changeTournament((*club.Guest).JoinTournament)},
		{name: "tournament leave", arguments: "CODE", help: "withdraw, and forfeit any games that remain", run: changeTournament((*club.Guest).LeaveTournament)},
		{name: "tournament show", arguments: "CODE", help: "print the crosstable and the pairings", run: (*clientSession).showTournament},
		{name: "tournament pgn", arguments: "CODE", help: "print the games that count in the crosstable", run: (*clientSession).printTournamentPGN},
		{name: "tournament start", arguments: "CODE", help: "for the organiser: pair the players, and begin", run: changeTournament((*club.Guest).StartTournament)},
		{name: "tournament remove", arguments: "CODE NAME", help: "for the organiser: withdraw a player", run: (*clientSession).removeFromTournament},
		{name: "tournament cancel", arguments: "CODE", help: "for the organiser: call it off", run: changeTournament((*club.Guest).CancelTournament)},
	}
}

func (s *clientSession) createTournament(args []string) error {
	choices, err := parseTournament(args, s.warn)
	if err != nil {
		return err
	}
	code, err := s.guest.CreateTournament(choices)
	if err != nil {
		return err
	}
	return s.print(code.String() + "\n")
}

// changeTournament returns a command that makes a change, and prints the tournament's line of the list.
func changeTournament(change func(g *club.Guest, code string) error) func(*clientSession, []string) error {
	return func(s *clientSession, args []string) error {
		if err := change(s.guest, codeIn(args)); err != nil {
			return err
		}
		tournament, err := s.guest.Tournament(codeIn(args))
		if err != nil {
			s.warn("that is done, but " + err.Error())
			return nil //nolint:nilerr // A command that fails must have changed nothing.
		}
		return s.print(formatTournaments(tournament.TournamentSummary))
	}
}

func (s *clientSession) removeFromTournament(args []string) error {
	if len(args) < 2 {
		return usageError("this needs a player's name after the code")
	}
	remove := func(g *club.Guest, code string) error { return g.RemoveFromTournament(code, nameIn(args[1:])) }
	return changeTournament(remove)(s, args[:1])
}

func (s *clientSession) listTournaments([]string) error {
	tournaments, _, err := s.guest.Tournaments()
	if err != nil {
		return err
	}
	if len(tournaments) == 0 {
		s.warn("there are no tournaments")
	}
	return s.print(formatTournaments(tournaments...))
}

// formatTournaments returns a line for each. The title comes last, since it can say anything.
func formatTournaments(tournaments ...club.TournamentSummary) string {
	var lines []string
	for _, t := range tournaments {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s\t%s\t%s", t.Code, t.Variant, t.Pace(), t.Status(), t.Title))
	}
	return alignColumns(lines)
}

func (s *clientSession) printTournamentPGN(args []string) error {
	return s.guest.WriteTournament(s.stdout, codeIn(args))
}

func (s *clientSession) showTournament(args []string) error {
	t, err := s.guest.Tournament(codeIn(args))
	if err != nil {
		return err
	}
	lines := []string{t.Title, strings.Join(t.Phrases(), ", "), t.Progress(), ""}
	if t.FEN != "" {
		lines = append(lines, describeStart(t.Terms), "")
	}
	if t.Rounds == 0 {
		lines = append(lines, text.Count(len(t.Entrants), "player"))
		for _, entrant := range t.Entrants {
			lines = append(lines, "  "+entrant.Name)
		}
	} else {
		lines = append(lines, t.Crosstable.Lines(math.MaxInt)...)
		lines = append(lines, t.Crosstable.Notes()...)
		lines = append(lines, "")
	}
	for round := 1; round <= t.Rounds; round++ {
		lines = append(lines, formatRound(t, round))
	}
	return s.print(strings.Join(lines, "\n") + "\n")
}

// formatRound writes a round's games on one line: "Round 2: ann v ben 1-0, cai v dee, eve has a bye".
func formatRound(t club.Tournament, round int) string {
	var games []string
	for _, game := range t.Games {
		if game.Round == round {
			games = append(games, strings.TrimSpace(pairing(game.Names)+" "+game.Score()))
		}
	}
	for _, name := range t.Byes(round) {
		games = append(games, oneWord(name)+" has a bye")
	}
	return fmt.Sprintf("Round %d: %s", round, strings.Join(games, ", "))
}
