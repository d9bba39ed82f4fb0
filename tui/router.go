package tui

import (
	"errors"
	"fmt"
	"slices"

	"errant/play/letters"
	"errant/play/library"
	"errant/play/matchup"
	"errant/play/session"
	"errant/play/study"
	"errant/saves"
	careerscreen "errant/tui/screen/career"
	"errant/tui/screen/editor"
	"errant/tui/screen/export"
	libraryscreen "errant/tui/screen/library"
	"errant/tui/screen/menu"
	"errant/tui/screen/newgame"
	"errant/tui/screen/opener"
	"errant/tui/screen/play"
	"errant/tui/screen/post"
	"errant/tui/screen/rulespage"
	"errant/tui/screen/settings"
	studyscreen "errant/tui/screen/study"
	"errant/tui/screen/trainer"
	"errant/tui/ui"
)

// route builds the screen that a route names, and gives it the stores that it uses.
func (c *config) route(env *ui.Env, to ui.Route) (ui.Screen, error) {
	switch to := to.(type) {
	case ui.Home:
		return menu.New(env, library.New(c.user), c.career, c.user.Warnings), nil
	case ui.ByPost:
		return post.NewList(env, library.New(c.user)), nil
	case ui.NewGame:
		return newgame.Local(env, matchup.NewGame(to.Setup, env.Settings).WithCareer(c.career)), nil
	case ui.Challenge:
		form := matchup.AgainstComputer(to.Variant, env.Settings, c.career)
		if to.Opponent != "" {
			form.Against(to.Opponent)
		}
		return newgame.WithLessons(env, form), nil
	case ui.PlayFriend:
		return newgame.WithLessons(env, matchup.AgainstFriend(env.Settings, c.career)), nil
	case ui.Begin:
		if offer, due := c.trainer.OfferLessons(to.Variant, to.Match); due {
			return trainer.New(env, c.trainer, offer), nil
		}
		return c.play(env, to.Match)
	case ui.Ladder:
		return careerscreen.NewLadder(env, c.career), nil
	case ui.Progress:
		return careerscreen.NewProgress(env, c.career), nil
	case ui.PlayOn:
		return newgame.Local(env, matchup.PlayOn(to.From, env.Settings).WithCareer(c.career)), nil
	case ui.Trainer:
		return trainer.NewMenu(env, c.trainer, to.Variant), nil
	case ui.Lessons:
		return trainer.NewLessons(env, c.trainer, to.Variant), nil
	case ui.Practice:
		return trainer.New(env, c.trainer, c.trainer.List(to.Title, to.Puzzles).WithLeftOut(to.LeftOut)), nil
	case ui.PracticeLines:
		return trainer.NewLines(env, c.trainer, to), nil
	case ui.Play:
		return c.play(env, to.Match)
	case ui.Seated:
		return play.New(env, to.Session), nil
	case ui.Rules:
		return rulespage.New(env, to.Variant), nil
	case ui.Settings:
		return settings.New(env), nil
	case ui.Resume:
		return c.resume(env, to.Path)
	case ui.Library:
		return libraryscreen.New(env, library.New(c.user)), nil
	case ui.PickFile:
		return opener.NewPicker(env), nil
	case ui.Paste:
		if to.Text != "" {
			return c.route(env, opener.RouteFor(to.Text))
		}
		return opener.NewPaste(env), nil
	case ui.OpenFile:
		return c.open(env, to)
	case ui.Study:
		return studyscreen.New(env, to, study.Stores{Profile: c.user, KeepPuzzle: c.trainer.Keep}), nil
	case ui.Edit:
		return editor.New(env, to), nil
	case ui.Export:
		return export.New(env, library.New(c.user), to), nil
	case ui.Letter:
		return post.NewLetter(env, library.New(c.user), to), nil
	default:
		return nil, fmt.Errorf("there is no screen for %T", to)
	}
}

// play opens a local game, and remembers it for the message that is printed on exit.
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

// open shows a file or pasted text: a letter in its game by post, and anything
// else as the games that it holds.
func (c *config) open(env *ui.Env, file ui.OpenFile) (ui.Screen, error) {
	match, notes, err := library.New(c.user).Receive(library.Source(file))
	switch {
	case errors.Is(err, letters.ErrNoLetter):
		return libraryscreen.Contents(env, file), nil
	case err != nil:
		return nil, err
	default:
		return c.play(env, match, notes...)
	}
}

// resume continues a saved game. One that another running errant is playing is shown read-only.
func (c *config) resume(env *ui.Env, path string) (ui.Screen, error) {
	match, notes, err := library.New(c.user).Resume(path)
	inUse, isInUse := errors.AsType[*library.InUseError](err)
	switch {
	case isInUse:
		return c.route(env, ui.Study{Replay: inUse.Replay})
	case errors.Is(err, saves.ErrSeveralGames):
		return c.route(env, ui.OpenFile{Path: path})
	case err != nil:
		return nil, err
	}
	return c.play(env, match, notes...)
}
