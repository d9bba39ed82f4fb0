package main

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"errant/ai/ghostai"
	"errant/ai/ghostai/model"
	"errant/rules"
)

func newLearnCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "learn RESULTS...",
		Short:   "Fit the Ghostrider player's model to saved games, and print it",
		Example: "  arena learn games.jsonl > fitted.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var games []gameResult
			for _, path := range paths {
				inFile, err := readResults(path)
				if err != nil {
					return err
				}
				games = append(games, inFile...)
			}
			m, err := fitModel(games, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(m.Encode())
			return err
		},
	}
}

// fitModel learns from the Ghostrider games among some results. It holds out every tenth
// pair of games, and logs the loss on those to show whether the model has learnt more than noise.
func fitModel(games []gameResult, log io.Writer) (*model.Model, error) {
	const (
		randomTurns  = 4 // The opening's turns are random, so there is nothing to learn from them.
		holdOutEvery = 10
		movePenalty  = 1 // The penalties regularise the weights.
		// The positions of one game share its result, so each tells little.
		positionPenalty = 300
	)
	var training, heldOut ghostai.Examples
	for _, result := range games {
		if !strings.HasPrefix(result.Match, rules.Ghostrider.String()+",") {
			continue
		}
		g, err := replayGhostrider(result)
		if err != nil {
			return nil, err
		}
		whitePoints := result.Points
		if result.firstPlayerColor() == rules.Black {
			whitePoints = 1 - result.Points
		}
		set := &training
		if pair := result.Number / 2; pair%holdOutEvery == holdOutEvery-1 {
			set = &heldOut
		}
		set.AddGame(g, randomTurns, whitePoints)
	}
	if len(training.Moves) == 0 {
		return nil, errors.New("there are no Ghostrider moves to learn from")
	}
	m := new(model.Model)
	fit := func(name string, training, heldOut []model.Example, penalty float64) {
		before := m.Loss(heldOut)
		m.Fit(training, penalty)
		fmt.Fprintf(log, "%d %s: held-out loss from %.4f to %.4f\n", len(training), name, before, m.Loss(heldOut))
	}
	fit("moves", training.Moves, heldOut.Moves, movePenalty)
	fit("positions", training.Results, heldOut.Results, positionPenalty)
	return m, nil
}

// actionPattern matches one action of a result's moves. A block or a reveal has two words.
var actionPattern = regexp.MustCompile(`(?:block |reveal )?\S+`)

func replayGhostrider(result gameResult) (*rules.Game, error) {
	g, err := rules.NewGame(rules.Ghostrider.Start())
	if err != nil {
		return nil, err
	}
	for _, text := range actionPattern.FindAllString(result.Moves, -1) {
		action, err := g.Parse(text, rules.EngineLetters)
		if err == nil {
			err = g.Apply(action)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, game %d, at %s: %w", result.Match, result.Number, text, err)
		}
	}
	return g, nil
}
