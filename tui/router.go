package tui

import (
	"fmt"

	"errant/tui/internal/menu"
	"errant/tui/internal/newgame"
	"errant/tui/internal/play"
	"errant/tui/internal/rulespage"
	"errant/tui/internal/settings"
	"errant/tui/internal/ui"
)

// route is the one place that knows every screen.
func route(env *ui.Env, to ui.Route) (ui.Screen, error) {
	switch to := to.(type) {
	case ui.Home:
		return menu.New(env), nil
	case ui.NewGame:
		return newgame.New(env, to.Setup), nil
	case ui.Play:
		return play.Local(env, to.Record, to.File), nil
	case ui.Resume:
		return resume(env, to.Path)
	case ui.Seated:
		return play.Seated(env, to.Seat), nil
	case ui.Rules:
		return rulespage.New(env, to.Variant), nil
	case ui.Settings:
		return settings.New(env), nil
	default:
		return nil, fmt.Errorf("there is no screen for %T", to)
	}
}

func resume(env *ui.Env, path string) (ui.Screen, error) {
	record, file, err := env.Games.Resume(path)
	if err != nil {
		return nil, err
	}
	return play.Local(env, record, file), nil
}
