// Package uci speaks the Universal Chess Interface, so that other programs can
// use errant as an engine for the games that are played in the open.
//
// One goroutine reads, one thinks, and the loop in [Serve] hears from both. A
// command that cannot be obeyed during a search waits its turn, so nothing keeps
// "stop" or "isready" from being heard.
package uci

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules/board"
)

const longestLine = 1 << 20

// A session is one conversation.
type session struct {
	writing sync.Mutex
	out     io.Writer

	options
	engine *engine.Engine   // nil until it is needed
	game   []board.Position // nil after a position that was refused

	running   *thought
	waiting   []command // for the running search to end
	searchDue int       // how many of those are "go"
}

// A command is a line of input, less any unknown words before its name.
type command struct {
	name string
	args []string
}

var commandNames = []string{"uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"}

func readCommand(words []string) command {
	i := max(slices.IndexFunc(words, func(word string) bool { return slices.Contains(commandNames, word) }), 0)
	return command{words[i], words[i+1:]}
}

// Serve answers commands until "quit", the end of the input or the end of ctx.
// At the end of the input it lets the searches that have a limit finish.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &session{out: out, options: options{megabytes: defaultHash, threads: 1, lines: 1}}
	s.setVariant(variants()[defaultVariant])
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, longestLine)
	for commands := listen(ctx, lines); commands != nil || s.running != nil; {
		var thoughtOut <-chan struct{}
		if t := s.running; t != nil {
			// No one is going to stop it, or another search waits for it.
			if thoughtOut = t.done; t.endless() && (commands == nil || s.searchDue > 0) {
				t.cancel()
			}
		}
		select {
		case <-thoughtOut:
			s.resume(ctx)
		case <-ctx.Done():
			s.stop(ctx)
			return ctx.Err()
		case c, open := <-commands:
			switch {
			case !open:
				commands = nil
			case c.name == "quit":
				s.stop(ctx)
				return nil
			default:
				s.hear(ctx, c)
			}
		}
	}
	return lines.Err()
}

func listen(ctx context.Context, lines *bufio.Scanner) <-chan command {
	commands := make(chan command)
	go func() {
		defer close(commands)
		for ctx.Err() == nil && lines.Scan() {
			if words := strings.Fields(lines.Text()); len(words) > 0 {
				select {
				case commands <- readCommand(words):
				case <-ctx.Done():
				}
			}
		}
	}()
	return commands
}

// hear obeys a command now if it can, and otherwise keeps it for later.
func (s *session) hear(ctx context.Context, c command) {
	switch {
	case s.running == nil:
		s.complain(s.obey(ctx, c))
	case c.name == "isready":
		s.say("readyok")
	case c.name == "stop":
		s.stop(ctx)
	case c.name == "ponderhit":
		s.running.ponderHit()
	default:
		if s.waiting = append(s.waiting, c); c.name == "go" {
			s.searchDue++
		}
	}
}

// resume follows the end of a search with the commands that waited for it, as far
// as the next search.
func (s *session) resume(ctx context.Context) {
	for s.running = nil; s.running == nil && len(s.waiting) > 0; s.waiting = s.waiting[1:] {
		if s.waiting[0].name == "go" {
			s.searchDue--
		}
		s.complain(s.obey(ctx, s.waiting[0]))
	}
}

// stop ends the running search and all that wait. Each gives its best move.
func (s *session) stop(ctx context.Context) {
	for s.running != nil {
		s.running.cancel()
		<-s.running.done
		s.resume(ctx)
	}
}

// obey carries out a command while no search runs.
func (s *session) obey(ctx context.Context, c command) (err error) {
	switch c.name {
	case "uci":
		s.introduce()
	case "isready":
		if s.engine == nil {
			s.reset() // Take the memory now, and not on the clock.
		}
		s.say("readyok")
	case "setoption":
		err = s.setOption(c.args)
	case "ucinewgame":
		s.reset()
	case "position":
		s.game, err = readPosition(s.variant, c.args)
	case "go":
		if s.game != nil && len(c.args) == 2 && c.args[0] == "perft" {
			return s.perft(c.args[1])
		}
		if err := s.think(ctx, c.args); err != nil {
			s.complain(err)
			s.say("bestmove 0000") // so that no one is left waiting
		}
	case "debug", "register", "stop", "ponderhit":
	default:
		err = fmt.Errorf("unknown command %.40q", c.name)
	}
	return err
}

// reset readies an engine that remembers nothing.
func (s *session) reset() {
	if s.engine == nil {
		s.engine = &engine.Engine{Megabytes: s.megabytes, Threads: s.threads}
	}
	s.engine.Searcher(s.variant.rules).Reset(search.Handicap{})
}

func (s *session) position() *board.Position { return (*board.Position)(&s.game[len(s.game)-1]) }

func (s *session) complain(err error) {
	if err != nil {
		s.say("info string error: %v", err)
	}
}

func (s *session) say(format string, args ...any) {
	s.writing.Lock()
	defer s.writing.Unlock()
	fmt.Fprintf(s.out, format+"\n", args...)
}
