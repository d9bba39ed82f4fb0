package solver

import (
	"fmt"

	"errant/rules"
)

// Write converts a line of actions to the notation of records. A block is written
// "block c4", after the move that it undoes. Allowing a move is not written.
func (t Task) Write(line []rules.Action) []string {
	game := t.Game()
	from := game.Len()
	for _, action := range line {
		if game.Apply(action) != nil {
			break
		}
	}
	var texts []string
	for i := from; i < game.Len(); i++ {
		if entry := game.Entry(i); entry.Action.Kind != rules.Allow {
			texts = append(texts, entry.Text)
		}
	}
	return texts
}

// Read is the inverse of [Task.Write]. It restores the actions that allow a move.
func (t Task) Read(texts []string) ([]rules.Action, error) {
	var line []rules.Action
	game := t.Game()
	take := func(action rules.Action) error {
		line = append(line, action)
		return game.Apply(action)
	}
	allow := rules.Action{Kind: rules.Allow}
	for _, text := range texts {
		action, err := game.Parse(text, rules.EngineLetters)
		if err != nil && game.Pending() { // The text is not a block, so the move was allowed.
			if err := take(allow); err != nil {
				return nil, fmt.Errorf("%s: %w", text, err)
			}
			action, err = game.Parse(text, rules.EngineLetters)
		}
		if err == nil {
			err = take(action)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", text, err)
		}
	}
	if game.Pending() && game.ToAct() != t.player {
		line = append(line, allow)
	}
	return line, nil
}
