// Seat is level 8 on one thread, as a program that an arena can play against. The
// arena of a later checkout compiles and runs it, so its protocol must not change.
// It answers each line with one line:
//
//	new VARIANT SEED NODES NANOSECONDS   ready
//	heard ACTION                         ready
//	go                                   action ACTION
//
// It keeps its own copy of the game, and shows the player only its seat's view.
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

// A seat is the current game and its player. Both are nil before the first "new".
type seat struct {
	game   *rules.Game
	player *ai.Player
}

func main() {
	var s seat
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() && lines.Text() != "quit" {
		answer, err := s.execute(lines.Text())
		if err != nil {
			answer = "error " + err.Error()
		}
		fmt.Println(answer)
	}
}

// execute carries out one line of the protocol.
func (s *seat) execute(line string) (answer string, err error) {
	command, argument, _ := strings.Cut(line, " ")
	switch {
	case command == "new":
		return "ready", s.newGame(argument)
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
		return "", fmt.Errorf("unexpected command %q", line)
	}
}

// newGame takes the arguments of "new".
func (s *seat) newGame(arguments string) error {
	var variantName string
	options := ai.Options{Level: ai.MaxLevel, Threads: 1}
	if _, err := fmt.Sscan(arguments, &variantName, &options.Seed, &options.Nodes, &options.MoveTime); err != nil {
		return err
	}
	variant, err := rules.ParseVariant(variantName)
	if err != nil {
		return err
	}
	s.player = ai.New(options)
	s.game, err = rules.NewGame(variant.Start())
	return err
}
