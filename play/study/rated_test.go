package study

import (
	"strings"
	"testing"

	"errant/play/career"
	"errant/play/profile"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

func TestTheComputersHelpMakesARunningGameUnrated(t *testing.T) {
	const moves = `[Variant "knightmate"] 1. e4 e5 2. d4 d6`
	type opener func(t *testing.T, running *saves.Record) *Replay
	itself := func(_ *testing.T, running *saves.Record) *Replay { return NewReplay(running.Clone()) }
	itsPosition := func(t *testing.T, running *saves.Record) *Replay {
		replay, err := SetUp(running.Game.View(rules.Public).Setup())
		if err != nil {
			t.Fatal(err)
		}
		return replay
	}
	typed := func(pgn string) opener {
		return func(t *testing.T, _ *saves.Record) *Replay { return read(t, pgn) }
	}
	for name, c := range map[string]struct {
		open        opener
		lines       string
		wantUnrated bool
	}{
		"analysis":                        {open: itself, lines: "analyse", wantUnrated: true},
		"analysis of an earlier move":     {open: itself, lines: "go 1;lines 2", wantUnrated: true},
		"review":                          {open: itself, lines: "review", wantUnrated: true},
		"the book":                        {open: itself, lines: "openings", wantUnrated: true},
		"its position":                    {open: itsPosition, lines: "analyse", wantUnrated: true},
		"its moves, typed again":          {open: typed(`[Variant "knightmate"] 1. e4`), lines: "analyse;e5;d4;d6", wantUnrated: true},
		"only browsing":                   {open: itself, lines: "go 1;a6"},
		"another position":                {open: typed(`[Variant "knightmate"] 1. e4 e6`), lines: "analyse"},
		"a finished game with the same":   {open: typed(moves + " 1-0"), lines: "go 2;d6;analyse"},
		"a game that only began the same": {open: typed(moves + " 3. a3 a6 4. b3 b6 5. c3 c6"), lines: "analyse"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("ERRANT_HOME", t.TempDir())
			user := profile.Load()
			running := read(t, `[BlackLevel "1"] `+moves).record
			terms.Begin(running, true)
			file := user.Games.Create(running) // it stays locked, as by another running copy
			defer file.Close()
			if err := file.Save(running); err != nil {
				t.Fatal(err)
			}

			s := openFor(t, user, c.open(t, running))
			enter(t, s, strings.Split(c.lines, ";")...)
			if told := strings.Contains(s.Said().Text, "unrated"); told != c.wantUnrated {
				t.Errorf("the study says %q", s.Said().Text)
			}
			record := career.New(user)
			stakes := record.Stakes(rules.Knightmate, running.Players, terms.Of(running)).Text
			if err := running.Game.Conclude(rules.Outcome{Result: rules.WhiteWins, Reason: rules.Resignation}); err != nil {
				t.Fatal(err)
			}
			for _, said := range []string{stakes, record.Count(running).Text} {
				if strings.Contains(said, "not rated: it was analysed") != c.wantUnrated {
					t.Errorf("the game says %q", said)
				}
			}
		})
	}
}
