package uci

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"errant/ai/convert"
	"errant/rules"
	"errant/rules/board"
)

const (
	defaultHash, maxHash = 16, 4096
	maxThreads           = 128
	maxLines             = 256
	defaultVariant       = "chess"
)

// options are what "setoption" sets.
type options struct {
	variant                   variant
	megabytes, threads, lines int
	ponder                    bool // the best move comes with a reply to ponder on
}

// A variant is a value of the option UCI_Variant.
type variant struct {
	game  rules.Variant
	rules board.Rules
}

// variants returns the games that UCI can carry, by name.
func variants() map[string]variant {
	all := map[string]variant{}
	for _, game := range rules.Variants() {
		if movement, err := convert.Movement(game); err == nil {
			all[game.String()] = variant{game: game, rules: movement}
		}
	}
	return all
}

func variantNames() []string { return slices.Sorted(maps.Keys(variants())) }

// identify answers "uci" with the engine's name and options.
func (s *session) identify() {
	s.send("id name errant")
	s.send("id author the errant project")
	s.send("option name Hash type spin default %d min 1 max %d", defaultHash, maxHash)
	s.send("option name Threads type spin default 1 min 1 max %d", maxThreads)
	s.send("option name MultiPV type spin default 1 min 1 max %d", maxLines)
	s.send("option name Ponder type check default false")
	s.send("option name UCI_Variant type combo default %s var %s", defaultVariant, strings.Join(variantNames(), " var "))
	s.send("uciok")
}

// setOption carries out "setoption". It ignores the options that it does not know.
func (s *session) setOption(args []string) error {
	name, value, _ := strings.Cut(strings.ToLower(strings.Join(args, " ")), " value ")
	switch name {
	case "name hash":
		s.engine = nil
		return readSpin(&s.megabytes, "Hash", value, maxHash)
	case "name threads":
		s.engine = nil
		return readSpin(&s.threads, "Threads", value, maxThreads)
	case "name multipv":
		return readSpin(&s.lines, "MultiPV", value, maxLines)
	case "name ponder":
		if value != "true" && value != "false" {
			return fmt.Errorf("the option Ponder is %.40q, and must be true or false", value)
		}
		s.ponder = value == "true"
	case "name uci_variant":
		v, known := variants()[value]
		if !known {
			return fmt.Errorf("UCI_Variant is %.40q, and must be one of %s", value, strings.Join(variantNames(), ", "))
		}
		s.setVariant(v)
	}
	return nil
}

// readSpin sets a numeric option ("spin" in UCI) to a value from 1 to most. For any other
// value it leaves the number as it is.
func readSpin(number *int, name, value string, most int) error {
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > most {
		return fmt.Errorf("%s is %.40q, and must be a number from 1 to %d", name, value, most)
	}
	*number = n
	return nil
}

// setVariant changes to the start of a variant, with a new engine.
func (s *session) setVariant(v variant) {
	s.variant = v
	s.game = []board.Position{board.Start(v.rules)}
	s.engine = nil
}
