package uci

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/ai/convert"
	"errant/rules"
	"errant/rules/board"
)

// readPosition reads "startpos" or "fen FEN", and then "moves" and any moves.
// It returns the position at the start of each turn.
func readPosition(v variant, args []string) ([]board.Position, error) {
	var moves []string
	if i := slices.Index(args, "moves"); i >= 0 {
		args, moves = args[:i], args[i+1:]
	}
	p, err := readStart(v, args)
	if err != nil {
		return nil, err
	}
	game := []board.Position{p}
	for text := range strings.SplitSeq(strings.Join(moves, ","), ",") {
		if text == "" {
			continue
		}
		plies, err := convert.ReadPlies(p, text)
		if err != nil {
			return nil, err
		}
		if !p.Stepped() { // a knight step and the move after it are one turn
			game = append(game, board.Position{})
		}
		p.Play(plies[0])
		game[len(game)-1] = p
	}
	return game, nil
}

// readStart reads "startpos" or "fen FEN".
func readStart(v variant, args []string) (board.Position, error) {
	switch {
	case len(args) == 1 && args[0] == "startpos":
		return board.Start(v.rules), nil
	case len(args) > 0 && args[0] == "fen":
		setup, _, err := rules.ReadFEN(v.game, strings.Join(args[1:], " ")) // It reads both sets of letters.
		if err != nil {
			return board.Position{}, err
		}
		return new(setup.ToBoard()).Position(v.rules)
	}
	return board.Position{}, errors.New("position needs startpos or fen")
}

// readTurn reads one turn, or a knight step alone.
func readTurn(p board.Position, text string) (rules.Action, error) {
	plies, err := convert.ReadPlies(p, text)
	if err != nil {
		return rules.Action{}, err
	}
	turns := convert.Actions(p, plies)
	switch {
	case len(turns) == 0:
		return rules.Action{Step: rules.Move{From: plies[0].From(), To: plies[0].To()}}, nil
	case !strings.EqualFold(turns[0].Coordinates(), text):
		return rules.Action{}, fmt.Errorf("%.40q is more than one turn", text)
	default:
		return turns[0], nil
	}
}
