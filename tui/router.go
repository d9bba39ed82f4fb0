package tui

import (
	"slices"

	"errant/play/letters"
	"errant/play/library"
	"errant/play/matchup"
	"errant/play/session"
	careerscreen "errant/tui/screen/career"
	"errant/tui/screen/menu"
	"errant/tui/screen/newgame"
	"errant/tui/screen/play"
	"errant/tui/screen/rulespage"
	"errant/tui/screen/settings"
	"errant/tui/screen/trainer"
	"errant/tui/ui"
)

// route builds the screen that a route names, and hands it the stores that it uses.
func (c *config) route(env *ui.Env, to ui.Route) (ui.Screen, error) {
	switch to := to.(type) {
	case ui.Home:
		return menu.New(env, library.New(c.user), c.career, c.user.Warnings), nil
	case ui.ByPost:
		return menu.NewByPost(env, library.New(c.user)), nil
	case ui.NewGame:
		if offer, due := c.trainer.OfferLessons(to.Setup); due {
			return trainer.New(env, c.trainer, offer), nil
		}
		return newgame.Local(env, matchup.NewGame(to.Setup, env.Settings).Recorded(c.career)), nil
	case ui.Challenge:
		return newgame.Local(env, matchup.NewGame(to.Variant.Start(), env.Settings).Recorded(c.career).Against(to.Opponent)), nil
	case ui.Ladder:
		return careerscreen.NewLadder(env, c.career), nil
	case ui.Progress:
		return careerscreen.NewProgress(env, c.career), nil
	case ui.PlayOn:
		return newgame.Local(env, matchup.PlayOn(to.From, env.Settings).Recorded(c.career)), nil
	case ui.Trainer:
		return trainer.NewMenu(env, c.trainer, to.Variant), nil
	case ui.Practice:
		return trainer.New(env, c.trainer, c.trainer.List(to.Title, to.Puzzles).WithLeftOut(to.LeftOut)), nil
	case ui.Play:
		return c.play(env, to.Match)
	case ui.Seated:
		return play.New(env, to.Session), nil
	case ui.Rules:
		return rulespage.New(env, to.Variant), nil
	case ui.Settings:
		return settings.New(env), nil
	default:
		return c.routeRecords(env, to)
	}
}

// play opens a local game, and remembers it for the parting message.
func (c *config) play(env *ui.Env, match matchup.Match, notes ...error) (ui.Screen, error) {
	game, err := session.Open(env.Context, match, session.Options{
		Games: c.user.Games, Post: letters.NewBox(c.user), Career: c.career, ReviewsDir: c.user.ReviewsDir, KeepPuzzle: c.trainer.Keep,
	})
	if err != nil {
		return nil, err
	}
	c.lastGame = game
	return play.New(env, game, slices.Concat(c.user.Warnings, notes)...), nil
}
