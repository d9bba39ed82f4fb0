package uci

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/rules"
)

// readPosition reads "startpos" or "fen FEN", and then "moves" and any moves.
// It returns the position at the start of each turn.
func readPosition(v variant, args []string) ([]rules.Position, error) {
	var moves []string
	if i := slices.Index(args, "moves"); i >= 0 {
		args, moves = args[:i], args[i+1:]
	}
	p, err := readStart(v, args)
	if err != nil {
		return nil, err
	}
	game := []rules.Position{rules.Position(p)}
	for text := range strings.SplitSeq(strings.Join(moves, ","), ",") {
		if text == "" {
			continue
		}
		ply := findPly(&p, strings.ToLower(text))
		if ply == board.NoMove {
			return nil, fmt.Errorf("the move %.20q is not legal in %s", text, p.FEN())
		}
		if !p.Stepped() {
			game = append(game, rules.Position{})
		}
		p.Play(ply)
		game[len(game)-1] = rules.Position(p)
	}
	return game, nil
}

func readStart(v variant, args []string) (board.Position, error) {
	switch {
	case len(args) == 1 && args[0] == "startpos":
		return board.Start(v.rules), nil
	case len(args) > 0 && args[0] == "fen":
		setup, err := rules.ParseFEN(v.game, strings.Join(args[1:], " ")) // It reads both sets of letters.
		if err != nil {
			return board.Position{}, err
		}
		return new(convert.ToBoard(setup)).Position(v.rules)
	}
	return board.Position{}, errors.New("position needs startpos or fen")
}

func findPly(p *board.Position, text string) board.Move {
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	for _, m := range list.Moves() {
		if strings.HasPrefix(text, m.From().String()) && m.Coordinates(p.Rules()) == text {
			return m
		}
	}
	return board.NoMove
}
