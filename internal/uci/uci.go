// Package uci speaks the Universal Chess Interface, so that other programs can
// use errant as an engine for the variants that have no hidden pieces.
//
// One goroutine reads commands, another searches, and the loop in [Serve] waits for
// both. A command that cannot run during a search is queued, so "stop" and "isready"
// are always answered at once.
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

// A session is the state of the engine for one client.
type session struct {
	writing sync.Mutex // guards out, which a search writes to as well
	out     io.Writer

	options
	engine *engine.Engine   // nil until it is needed
	game   []board.Position // nil after a position that was refused

	running        *task     // nil between searches
	queue          []command // waiting for the running search to end
	queuedSearches int       // how many of those are "go"
}

// A command is a line of input, without any unknown words before its name.
type command struct {
	name string
	args []string
}

var commandNames = []string{"uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"}

// parseCommand finds the first known command in a line, as the protocol asks. If there
// is none, the first word is the name.
func parseCommand(words []string) command {
	i := max(slices.IndexFunc(words, func(word string) bool { return slices.Contains(commandNames, word) }), 0)
	return command{name: words[i], args: words[i+1:]}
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
	commands := readCommands(ctx, lines) // nil after the end of the input
	for commands != nil || s.running != nil {
		var searchDone <-chan struct{}
		if s.running != nil {
			searchDone = s.running.done
			// End an endless search if no "stop" can come, or if another search waits for it.
			if s.running.isEndless() && (commands == nil || s.queuedSearches > 0) {
				s.running.cancel()
			}
		}
		select {
		case <-searchDone:
			s.runQueue(ctx)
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
				s.handle(ctx, c)
			}
		}
	}
	return lines.Err()
}

// readCommands sends the command of each line to a channel, and closes it at the end.
func readCommands(ctx context.Context, lines *bufio.Scanner) <-chan command {
	commands := make(chan command)
	go func() {
		defer close(commands)
		for ctx.Err() == nil && lines.Scan() {
			if words := strings.Fields(lines.Text()); len(words) > 0 {
				select {
				case commands <- parseCommand(words):
				case <-ctx.Done():
				}
			}
		}
	}()
	return commands
}

// handle runs a command now if it can, and otherwise queues it.
func (s *session) handle(ctx context.Context, c command) {
	switch {
	case s.running == nil:
		s.sendError(s.execute(ctx, c))
	case c.name == "isready":
		s.send("readyok")
	case c.name == "stop":
		s.stop(ctx)
	case c.name == "ponderhit":
		s.running.ponderHit()
	default:
		s.queue = append(s.queue, c)
		if c.name == "go" {
			s.queuedSearches++
		}
	}
}

// runQueue is called when a search has ended. It runs the queued commands, as far as
// the next one that starts a search.
func (s *session) runQueue(ctx context.Context) {
	s.running = nil
	for s.running == nil && len(s.queue) > 0 {
		c := s.queue[0]
		s.queue = s.queue[1:]
		if c.name == "go" {
			s.queuedSearches--
		}
		s.sendError(s.execute(ctx, c))
	}
}

// stop ends the running search and all that are queued. Each gives its best move.
func (s *session) stop(ctx context.Context) {
	for s.running != nil {
		s.running.cancel()
		<-s.running.done
		s.runQueue(ctx)
	}
}

// execute carries out a command while no search runs.
func (s *session) execute(ctx context.Context, c command) (err error) {
	switch c.name {
	case "uci":
		s.identify()
	case "isready":
		if s.engine == nil {
			s.reset() // Allocate the hash table now, and not while the engine's clock runs.
		}
		s.send("readyok")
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
		if err := s.startSearch(ctx, c.args); err != nil {
			s.sendError(err)
			s.send("bestmove 0000") // the client waits for an answer to every "go"
		}
	case "debug", "register", "stop", "ponderhit":
	default:
		err = fmt.Errorf("unknown command %.40q", c.name)
	}
	return err
}

// reset creates the engine if there is none, and clears what it has learnt from earlier searches.
func (s *session) reset() {
	if s.engine == nil {
		s.engine = &engine.Engine{Megabytes: s.megabytes, Threads: s.threads}
	}
	s.engine.Searcher(s.variant.rules).Reset(search.Handicap{})
}

// position returns the position to search.
func (s *session) position() *board.Position { return &s.game[len(s.game)-1] }

// sendError reports an error to the client, unless it is nil.
func (s *session) sendError(err error) {
	if err != nil {
		s.send("info string error: %v", err)
	}
}

// send writes one line to the client.
func (s *session) send(format string, args ...any) {
	s.writing.Lock()
	defer s.writing.Unlock()
	fmt.Fprintf(s.out, format+"\n", args...)
}
