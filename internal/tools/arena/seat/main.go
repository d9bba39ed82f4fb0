// Seat is level 8 on one thread, as a program for the arena to speak to. Every
// checkout of errant has its own, so the protocol must not change. It answers each
// line with one:
//
//	new VARIANT SEED NODES NANOSECONDS   ready
//	heard ACTION                         ready
//	go                                   action ACTION
//
// It keeps a copy of the referee's game, and shows the player only its seat's view.
package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"

	"errant/ai"
	"errant/ai/search"
	"errant/rules"
)

type seat struct {
	game   *rules.Game
	player *ai.Player
}

func main() {
	var s seat
	for lines := bufio.NewScanner(os.Stdin); lines.Scan() && lines.Text() != "quit"; {
		answer, err := s.obey(lines.Text())
		if err != nil {
			answer = "error " + err.Error()
		}
		fmt.Println(answer)
	}
}

func (s *seat) obey(line string) (answer string, err error) {
	switch command, argument, _ := strings.Cut(line, " "); {
	case command == "new":
		return "ready", s.begin(argument)
	case command == "heard" && s.game != nil:
		action, err := s.game.Parse(argument, rules.EngineLetters)
		if err != nil {
			return "", err
		}
		return "ready", s.game.Apply(action)
	case command == "go" && s.game != nil:
		view := s.game.View(rules.SeatOf(s.game.ToAct()))
		action, err := s.player.Choose(context.Background(), view, search.Clock{})
		return "action " + view.Notation(action, rules.EngineLetters), err
	default:
		return "", fmt.Errorf("%q is no command here", line)
	}
}

func (s *seat) begin(terms string) error {
	var name string
	options := ai.Options{Level: ai.MaxLevel, Threads: 1}
	if _, err := fmt.Sscan(terms, &name, &options.Seed, &options.Nodes, &options.MoveTime); err != nil {
		return err
	}
	variant, err := rules.ParseVariant(name)
	if err != nil {
		return err
	}
	s.player = ai.New(options)
	s.game, err = rules.NewGame(variant.Start())
	return err
}
