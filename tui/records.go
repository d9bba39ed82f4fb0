package tui

import (
	"errors"
	"fmt"

	"errant/play/letters"
	"errant/play/library"
	"errant/play/study"
	"errant/saves"
	"errant/tui/screen/editor"
	"errant/tui/screen/export"
	libraryscreen "errant/tui/screen/library"
	"errant/tui/screen/opener"
	studyscreen "errant/tui/screen/study"
	"errant/tui/ui"
)

// WithSavedGame starts by resuming the game in a file. If another running copy
// is playing it, it is shown read-only.
func WithSavedGame(path string) Option {
	return func(c *config) { c.start = ui.Resume{Path: path} }
}

// WithFile starts on the study screen, or on a list if the file holds several games.
// If content is not nil it is read in place of the file, whose path is then only a title.
func WithFile(path string, content []byte, options saves.ReadOptions) Option {
	return func(c *config) { c.start = ui.OpenFile{Path: path, Text: content, Options: options} }
}

// routeRecords builds the screens that open, show and write records.
func (c *config) routeRecords(env *ui.Env, to ui.Route) (ui.Screen, error) {
	switch to := to.(type) {
	case ui.Resume:
		return c.resume(env, to.Path)
	case ui.Library:
		return libraryscreen.New(env, library.New(c.user)), nil
	case ui.PickFile:
		return opener.NewPicker(env), nil
	case ui.Paste:
		if to.Text != "" {
			return c.routeRecords(env, opener.RouteFor(to.Text))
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
		return export.NewLetter(env, library.New(c.user), to), nil
	default:
		return nil, fmt.Errorf("there is no screen for %T", to)
	}
}

// open leads a letter to its game by post, and anything else to the games that it holds.
func (c *config) open(env *ui.Env, file ui.OpenFile) (ui.Screen, error) {
	switch match, notes, err := library.New(c.user).Receive(library.Source(file)); {
	case errors.Is(err, letters.ErrNoLetter):
		return libraryscreen.Contents(env, file), nil
	case err != nil:
		return nil, err
	default:
		return c.play(env, match, notes...)
	}
}

func (c *config) resume(env *ui.Env, path string) (ui.Screen, error) {
	match, notes, err := library.New(c.user).Resume(path)
	switch inUse, ok := errors.AsType[*library.InUseError](err); {
	case ok:
		return c.route(env, ui.Study{Replay: inUse.Replay})
	case errors.Is(err, saves.ErrSeveralGames):
		return c.route(env, ui.OpenFile{Path: path})
	case err != nil:
		return nil, err
	}
	return c.play(env, match, notes...)
}
