// Package tui is errant's full-screen interface. Each screen has a package under
// tui/screen. This package connects them to one another and to the user's data, and runs them.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/charmbracelet/lipgloss"
	"golang.org/x/term"

	"errant/play/career"
	"errant/play/profile"
	"errant/play/session"
	"errant/play/trainer"
	"errant/rules/text"
	"errant/saves"
	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/ui"
)

// App is the interface for one terminal.
type App struct{ config }

// New returns the interface. With no options it opens the menu on the process's
// own terminal, with the user's settings and saved games.
func New(options ...Option) *App {
	app := &App{config: config{input: os.Stdin, output: os.Stdout, environ: os.Environ()}}
	app.router = app.route
	for _, option := range options {
		option(&app.config)
	}
	return app
}

// Run shows the interface until the user quits or ctx ends. However it ends,
// even by a panic in a screen, the terminal is restored and games are closed.
func (a *App) Run(ctx context.Context) error {
	if !a.remote && (!isTerminal(a.input) || !isTerminal(a.output)) {
		return errors.New("this needs a terminal; for a pipe, a file or a screen reader, use 'errant play VARIANT --plain'")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	hangUp := context.Background()
	if !a.remote {
		// Bubble Tea quits cleanly on SIGINT and SIGTERM, but not on SIGHUP.
		var stop context.CancelFunc
		hangUp, stop = signal.NotifyContext(hangUp, syscall.SIGHUP)
		defer stop()
		context.AfterFunc(hangUp, cancel)
	}
	env := a.newEnv(ctx)
	root, err := a.newRoot(env)
	if err != nil {
		return err
	}
	err = terminal.Run(ctx, root, terminal.Terminal{Input: a.input, Output: a.output, Environ: a.environ, Messages: a.messages})
	root.Close()
	if hangUp.Err() != nil {
		err = nil // Closing the terminal is an ordinary way to quit.
	}
	return a.reportExit(root.Crash(), err)
}

// reportExit prints where an unfinished game is saved, and returns the program's
// error. For a crash that is the panic, with its stack and the same information.
func (a *App) reportExit(crash *ui.CrashError, err error) error {
	var last session.Saved
	if a.lastGame != nil {
		last = a.lastGame.Saved()
	}
	if crash != nil {
		return fmt.Errorf("%w\n\n%s\n%s", crash, crash.Stack, a.whereSaved(last))
	}
	if last.FileNotice != "" {
		fmt.Fprintln(a.output, last.FileNotice)
	}
	_, statErr := os.Stat(last.Path) // The game may have been deleted since.
	canResume := statErr == nil && !last.Over
	if err == nil && (canResume || last.Warning != "") {
		fmt.Fprintln(a.output, a.whereSaved(last))
	}
	return err
}

// newEnv loads the user's profile, unless the user is a server's guest.
func (a *App) newEnv(ctx context.Context) *ui.Env {
	if a.remote {
		a.user = profile.Guest()
	} else {
		a.user = profile.Load()
	}
	if a.letters != nil {
		a.user.Settings.Letters = a.letters.String()
	}
	a.trainer = trainer.ForUser(a.user)
	a.career = career.New(a.user)
	env := ui.NewEnv(ctx, lipgloss.NewRenderer(a.output), themes.Detect(a.environ), a.user)
	env.Economical = a.remote
	env.Busy = a.busy
	env.CanSuspend = !a.remote && terminal.CanSuspend()
	return env
}

// newRoot builds the first screen at once, so that a failure is returned as an
// ordinary error before the terminal is taken over.
func (a *App) newRoot(env *ui.Env) (*ui.Root, error) {
	if a.start == nil {
		return ui.NewRoot(env, a.router, nil), nil
	}
	first, err := a.router(env, a.start)
	if err != nil {
		return nil, err
	}
	return ui.NewRoot(env, a.router, first), nil
}

// whereSaved returns the message that tells the user where to find their game.
func (a *App) whereSaved(game session.Saved) string {
	switch {
	case game.Warning != "" && game.Path != "":
		return text.Line(game.Warning) + "\nThe game as last saved is in " + game.Path
	case game.Warning != "":
		return text.Line(game.Warning)
	case game.Path != "":
		return "Your game is saved in " + game.Path + "\nContinue it with: errant resume"
	case a.remote:
		return ""
	default:
		return "Your games are saved in " + saves.GamesDir()
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
