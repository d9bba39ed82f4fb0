// Package uci speaks the Universal Chess Interface, so that other programs can
// use errant as an engine for Knightmate, Peaceful Knights and chess.
package uci

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"errant/ai"
	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/rules"
)

const (
	defaultHash, maxHash = 16, 4096
	maxThreads           = 128
	defaultVariant       = "chess"
	longestLine          = 1 << 20
)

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
			all[game.String()] = variant{game, movement}
		}
	}
	return all
}

func variantNames() []string { return slices.Sorted(maps.Keys(variants())) }

// A session is one conversation.
type session struct {
	writing sync.Mutex
	out     io.Writer

	variant            variant
	megabytes, threads int
	engine             *ai.Engine       // nil until it is needed
	game               []rules.Position // nil after a position that was refused
	running            *thought
}

// Serve answers commands until "quit" or the end of the input. At the end of
// the input it lets a search that has a limit finish.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s := &session{out: out, megabytes: defaultHash, threads: 1}
	s.setVariant(variants()[defaultVariant])
	defer s.finish()
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, longestLine)
	for lines.Scan() {
		words := strings.Fields(lines.Text())
		if len(words) == 0 {
			continue
		}
		if words[0] == "quit" {
			s.stop()
			break
		}
		if err := s.obey(ctx, words[0], words[1:]); err != nil {
			s.say("info string error: %v", err)
		}
	}
	return lines.Err()
}

func (s *session) obey(ctx context.Context, command string, args []string) error {
	if slices.Contains([]string{"setoption", "ucinewgame", "position", "go"}, command) {
		s.finish()
	}
	switch command {
	case "uci":
		s.introduce()
	case "isready":
		if s.engine == nil {
			s.reset() // Take the memory now, and not on the clock.
		}
		s.say("readyok")
	case "setoption":
		return s.setOption(args)
	case "ucinewgame":
		s.reset()
	case "position":
		var err error
		s.game, err = readPosition(s.variant, args)
		return err
	case "go":
		if s.game != nil && len(args) == 2 && args[0] == "perft" {
			return s.perft(args[1])
		}
		if err := s.think(ctx, args); err != nil {
			s.say("info string error: %v\nbestmove 0000", err) // so that no one is left waiting
		}
	case "stop":
		s.stop()
	case "debug", "register", "ponderhit":
	default:
		return fmt.Errorf("unknown command %.40q", command)
	}
	return nil
}

func (s *session) introduce() {
	s.say("id name errant")
	s.say("id author the errant project")
	s.say("option name Hash type spin default %d min 1 max %d", defaultHash, maxHash)
	s.say("option name Threads type spin default 1 min 1 max %d", maxThreads)
	s.say("option name UCI_Variant type combo default %s var %s", defaultVariant, strings.Join(variantNames(), " var "))
	s.say("uciok")
}

// setOption ignores the options that it does not know.
func (s *session) setOption(args []string) error {
	name, value, _ := strings.Cut(strings.ToLower(strings.Join(args, " ")), " value ")
	megabytes, threads := s.megabytes, s.threads
	var err error
	switch name {
	case "name hash":
		megabytes, err = readSpin("Hash", value, maxHash)
	case "name threads":
		threads, err = readSpin("Threads", value, maxThreads)
	case "name uci_variant":
		v, known := variants()[value]
		if !known {
			return fmt.Errorf("UCI_Variant is %.40q, and must be one of %s", value, strings.Join(variantNames(), ", "))
		}
		s.setVariant(v)
	default:
		return nil
	}
	if err == nil {
		s.megabytes, s.threads, s.engine = megabytes, threads, nil
	}
	return err
}

func readSpin(name, value string, most int) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("%s is %.40q, and must be a number from 1 to %d", name, value, most)
	}
	return n, nil
}

func (s *session) setVariant(v variant) {
	s.variant, s.game, s.engine = v, []rules.Position{rules.Position(board.Start(v.rules))}, nil
}

// reset readies an engine that remembers nothing.
func (s *session) reset() {
	s.engine = cmp.Or(s.engine, ai.NewEngine(s.megabytes, s.threads))
	s.engine.Reset(rules.Position(board.Start(s.variant.rules)))
}

func (s *session) position() *board.Position { return (*board.Position)(&s.game[len(s.game)-1]) }

func (s *session) say(format string, args ...any) {
	s.writing.Lock()
	defer s.writing.Unlock()
	fmt.Fprintf(s.out, format+"\n", args...)
}
