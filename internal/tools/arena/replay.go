package main

import (
	"fmt"
	"os"
	"regexp"

	"errant/ai/engine"
	"errant/rules"
	"errant/rules/board"
)

// A kept game is one from a results file, with its players by colour.
type keptGame struct {
	record
	variant rules.Variant
	players [2]string
}

var titlePattern = regexp.MustCompile(`^(\S+), (.+?) against (.+?), `)

// readGames reads results files.
func readGames(paths []string) (games []keptGame, err error) {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return nil, err
		}
		kept, err := openResults(path)
		if err != nil {
			return nil, err
		}
		kept.file.Close()
		for _, r := range kept.records {
			title := titlePattern.FindStringSubmatch(r.Match)
			if title == nil || r.Game < 0 {
				return nil, fmt.Errorf("%s: %.80q is not the title of a match", path, r.Match)
			}
			game := keptGame{record: r, players: [2]string{title[2+r.Game%2], title[3-r.Game%2]}}
			if game.variant, err = rules.ParseVariant(title[1]); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			games = append(games, game)
		}
	}
	return games, nil
}

var actionPattern = regexp.MustCompile(`(?:block |reveal )?\S+`)

func (k keptGame) actions() []string { return actionPattern.FindAllString(k.Moves, -1) }

func (k keptGame) apply(g *rules.Game, text string) (rules.Action, error) {
	action, err := g.Parse(text, rules.EngineLetters)
	if err == nil {
		err = g.Apply(action)
	}
	if err != nil {
		return action, fmt.Errorf("%s, game %d, at %s: %w", k.Match, k.Game, text, err)
	}
	return action, nil
}

// replay plays the whole game again.
func (k keptGame) replay() (*rules.Game, error) {
	g, err := rules.NewGame(k.variant.Start())
	for _, text := range k.actions() {
		if err == nil {
			_, err = k.apply(g, text)
		}
	}
	return g, err
}

// A turn is one that was played, as the arena's measures need it.
type turn struct {
	by     rules.Color
	action rules.Action
	news   rules.Announcement // as its player heard it
	// The position before it: as its player saw it, and with every ghost. Orthodox
	// chess has no room for some of Ghostrider's, and those turns are left out.
	seen, truth board.Position
	revealed    rules.Squares // its player's ghosts that the enemy could see
}

// turns plays a game again up to a move, and lists its turns after the random ones.
func (k keptGame) turns(lastMove int) (turns []turn, err error) {
	const randomTurns = 4
	g, err := rules.NewGame(k.variant.Start())
	if err != nil {
		return nil, err
	}
	for _, text := range k.actions() {
		t := turn{by: g.ToAct()}
		seat := rules.SeatOf(t.by)
		view := g.View(seat)
		if view.MoveNumber() > lastMove {
			break
		}
		var isSeen, isTrue bool
		t.seen, isSeen = engine.Visible(view)
		t.revealed = view.Revealed(t.by)
		t.truth, isTrue = withEveryGhost(g, t.seen)
		if t.action, err = k.apply(g, text); err != nil {
			return nil, err
		}
		if t.action.Kind == rules.Block && len(turns) > 0 && turns[len(turns)-1].by != t.by {
			turns = turns[:len(turns)-1]
		}
		if t.news, _ = g.View(seat).Last(); t.action.Kind == rules.Play && t.news.EndsTurn() && isSeen && isTrue && g.Len() > randomTurns {
			turns = append(turns, t)
		}
	}
	return turns, nil
}

// withEveryGhost adds to a seen position the ghosts that its mover cannot see.
func withEveryGhost(g *rules.Game, seen board.Position) (board.Position, bool) {
	if !g.Variant().Hidden() {
		return seen, true
	}
	setup, enemy := seen.Setup(), g.ToAct().Other()
	for square := range (g.Truth().Ghosts[enemy] &^ seen.Occupied()).All() {
		setup.Board[square] = board.MakePiece(enemy, board.Knight)
	}
	p, err := setup.Position(board.Orthodox)
	return p, err == nil
}
