package server

// This file reads the arguments of commands. The ssh client joins its arguments with
// spaces and drops their quotes, so a value of several words may come with or without any.

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"errant/play/matchup"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A usageError is followed by the command's form when it is shown.
type usageError string

func (e usageError) Error() string { return string(e) }

func newFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// parseFlags sets the flags, and returns the other words.
func parseFlags(flags *pflag.FlagSet, args []string) ([]string, error) {
	const longestError = 60 // The library's errors quote the client's words.
	if err := flags.Parse(joinValues(args)); err != nil {
		return nil, usageError(text.Shorten(text.Line(err.Error()), longestError))
	}
	return flags.Args(), nil
}

// joinValues makes one argument of each flag whose value can have several words, and that value.
func joinValues(words []string) []string {
	const fenFields = 6
	mostWords := map[string]int{"--fen": fenFields, "--name": len(words)}
	var joined []string
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		flag, attached, _ := strings.Cut(word, "=")
		if mostWords[flag] == 0 {
			joined = append(joined, word)
			continue
		}
		if attached != "" {
			words = append([]string{attached}, words...)
		}
		length := valueLength(words, mostWords[flag])
		joined = append(joined, flag+"="+unquote(strings.Join(words[:length], " ")))
		words = words[length:]
	}
	return joined
}

// valueLength counts the words of a value: up to a closing quote, or else up to the next flag or a limit.
func valueLength(words []string, most int) int {
	for i := range words {
		if value := strings.Join(words[:i+1], " "); unquote(value) != value {
			return i + 1
		}
	}
	words = words[:min(len(words), most)]
	if next := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "--") }); next >= 0 {
		return next
	}
	return len(words)
}

// unquote removes a pair of quotes from around a value. A lone one, as in "Ann's Cup", stays.
func unquote(value string) string {
	for _, mark := range []string{`"`, `'`} {
		if len(value) >= 2 && strings.HasPrefix(value, mark) && strings.HasSuffix(value, mark) {
			return value[1 : len(value)-1]
		}
	}
	return value
}

// nameIn joins a command's arguments into a member's name.
func nameIn(words []string) string { return unquote(strings.Join(words, " ")) }

// termFlags are the flags that games and tournaments share.
type termFlags struct {
	*pflag.FlagSet
	days, clock, fen *string
	unrated          *bool
}

func newTermFlags() termFlags {
	flags := newFlags()
	return termFlags{
		FlagSet: flags,
		days:    flags.String("days", strconv.Itoa(matchup.UsualDays), ""),
		clock:   flags.String("clock", "", ""),
		fen:     flags.String("fen", "", ""),
		unrated: flags.Bool("unrated", false, ""),
	}
}

// choices reads the parsed flags, and the words that name the game. It tells warn of
// anything that it drops from a position.
func (f termFlags) choices(game []string, warn func(string)) (matchup.Choices, error) {
	if len(game) == 0 {
		return matchup.Choices{}, usageError(fmt.Sprintf("this needs a game, such as %s, before any flag", rules.Games()[0]))
	}
	variant, err := parseVariant(game)
	if err != nil {
		return matchup.Choices{}, err
	}
	choices := matchup.Choices{Variant: variant, Opponent: matchup.Friend, FEN: text.Line(*f.fen), Unrated: *f.unrated}
	if f.Changed("fen") {
		_, dropped, err := rules.ReadFEN(variant, choices.FEN)
		if err != nil {
			return choices, fmt.Errorf("--fen: %w", err)
		}
		for _, warning := range dropped {
			warn(warning)
		}
	}
	switch {
	case f.Changed("clock") && f.Changed("days"):
		return choices, usageError("give --days or --clock, not both")
	case f.Changed("clock"):
		choices.Control, err = saves.ParseTimeControl(text.Line(*f.clock))
	default:
		choices.Days, err = parseDays(*f.days)
	}
	return choices, err
}

func parseVariant(words []string) (rules.Variant, error) {
	return rules.ParseVariant(text.Line(nameIn(words)))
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

// gameFlags are the flags that the commands new and challenge share.
type gameFlags struct {
	termFlags
	side    *string
	private *bool
}

func newGameFlags() gameFlags {
	flags := newTermFlags()
	return gameFlags{
		termFlags: flags,
		side:      flags.String("side", matchup.SideNames[matchup.White], ""),
		private:   flags.Bool("private", false, ""),
	}
}

func (f gameFlags) choices(game []string, warn func(string)) (matchup.Choices, error) {
	choices, err := f.termFlags.choices(game, warn)
	if err != nil {
		return choices, err
	}
	side, known := matchup.Named[matchup.Side](matchup.SideNames, *f.side)
	if !known {
		return choices, fmt.Errorf("--side takes %s, not %s", text.List(matchup.SideNames, "or"), quote(*f.side))
	}
	choices.Side = side
	choices.Seed = matchup.NewSeed()
	choices.Private = *f.private
	return choices, nil
}

// parseNew reads the arguments of the command new.
func parseNew(args []string, warn func(string)) (matchup.Choices, error) {
	flags := newGameFlags()
	open := flags.Bool("open", false, "")
	words, err := parseFlags(flags.FlagSet, args)
	if err != nil {
		return matchup.Choices{}, err
	}
	choices, err := flags.choices(words, warn)
	switch {
	case err != nil, !*open:
		return choices, err
	case choices.Days == 0:
		return choices, errors.New("--open needs a number of days: without them, the lobby lists only those who wait there")
	}
	choices.Opponent = matchup.Anyone
	return choices, nil
}

// parseChallenge reads the arguments of the command challenge.
func parseChallenge(args []string, warn func(string)) (matchup.Choices, error) {
	flags := newGameFlags()
	words, err := parseFlags(flags.FlagSet, args)
	if err != nil {
		return matchup.Choices{}, err
	}
	if len(words) < 2 {
		return matchup.Choices{}, usageError("this needs a member's name and a game")
	}
	// Both the name and the game may have several words. The game takes as many as it can.
	nameLength := 1
	for ; nameLength < len(words)-1; nameLength++ {
		if _, err := parseVariant(words[nameLength:]); err == nil {
			break
		}
	}
	choices, err := flags.choices(words[nameLength:], warn)
	choices.Guest = nameIn(words[:nameLength])
	if err == nil && choices.Guest == "" {
		err = usageError("this needs a member's name")
	}
	return choices, err
}

// parseTournament reads the arguments of the command tournament new.
func parseTournament(args []string, warn func(string)) (matchup.Tournament, error) {
	flags := newTermFlags()
	double := flags.Bool("double", false, "")
	title := flags.String("name", "", "")
	words, err := parseFlags(flags.FlagSet, args)
	if err != nil {
		return matchup.Tournament{}, err
	}
	choices, err := flags.choices(words, warn)
	return matchup.Tournament{Choices: choices, Title: *title, Double: *double}, err
}
