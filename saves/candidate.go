package saves

import (
	"fmt"

	"errant/rules"
	"errant/rules/board"
	"errant/saves/pgn"
)

// A candidate is a written game played under one set of rules and letters.
type candidate struct {
	variant  rules.Variant
	record   *Record
	mainLine *replayer
	err      error
	reached  int  // how far it got, for choosing among failures
	illegal  bool // it failed on a rule, and might pass under others
}

func play(written *pgn.Game, variant rules.Variant, letters rules.Letters) candidate {
	record := &Record{Reading: Reading{Saved: isSave(written)}}
	game, err := record.startGame(written, variant)
	if err != nil {
		return candidate{variant: variant, err: err}
	}
	record.Game = game
	r := &replayer{game: game, letters: letters, steps: written.Steps}
	if written.FirstNumber > 0 {
		r.renumber = written.FirstNumber - game.Start().MoveNumber
	}
	if step, err := r.playAll(); err != nil {
		return candidate{variant: variant, err: err, reached: 1 + game.Len(), illegal: step.Kind != pgn.Fault}
	}
	return candidate{variant: variant, record: record, mainLine: r, reached: 2 + game.Len()}
}

func (r *Record) startGame(written *pgn.Game, variant rules.Variant) (*rules.Game, error) {
	const fenFields = 6 // the last is the move number
	tag, _ := written.Tag(tagFEN)
	if tag.Value == "" {
		if written.FirstNumber > 1 {
			if err := startsLate(written, "the record starts in mid-game, with no FEN tag to give the position"); err != nil {
				return nil, err
			}
		}
		return rules.NewGame(variant.Start())
	}
	setup, warnings, err := rules.ReadFEN(variant, tag.Value)
	if err != nil {
		return nil, tagError(tag, err)
	}
	r.Reading.Warnings = warnings
	if len(written.Title) > 0 && written.FirstNumber == setup.MoveNumber+1 {
		if err := startsLate(written, "the move before this one is missing, or is in a line that reads as a title"); err != nil {
			return nil, err
		}
	}
	if fields, _ := board.SplitFEN(tag.Value); len(fields) < fenFields && written.FirstNumber > 0 {
		setup.MoveNumber = min(written.FirstNumber, pgn.MaxActions)
	}
	game, err := rules.NewGame(setup)
	return game, tagError(tag, err)
}

// startsLate refuses the first move, unless there is none or it has a fault of its own.
func startsLate(written *pgn.Game, reason string) error {
	if len(written.Steps) == 0 || written.Steps[0].Kind == pgn.Fault {
		return nil
	}
	first := written.Steps[0]
	return fmt.Errorf("line %d, move %d, %s: %s", first.Line, written.FirstNumber, excerpt(first.Written), reason)
}
