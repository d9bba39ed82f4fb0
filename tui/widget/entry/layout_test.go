package entry

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"errant/play/profile"
	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
	"errant/tui/widget/boardview"
)

// envsOfEveryLook returns an Env for each set of board sizes, by name.
func envsOfEveryLook(t *testing.T) map[string]*ui.Env {
	envs := map[string]*ui.Env{
		"no colour": uitest.NewEnv(),
		"ASCII":     uitest.EnvOf(profile.Guest(), themes.Terminal{Depth: themes.Colors16, ASCII: true}),
	}
	inColor := themes.Terminal{Depth: themes.TrueColor}
	for _, pieces := range []string{boardview.Auto, boardview.Outlined, boardview.Glyphs} {
		user := profile.Guest()
		user.Settings.Pieces = pieces
		envs[pieces] = uitest.EnvOf(user, inColor)
	}
	for _, cell := range []terminal.CellSize{{Width: 6, Height: 13}, {Width: 8, Height: 16}, {Width: 9, Height: 22}, {Width: 20, Height: 36}} {
		env := uitest.EnvOf(profile.Guest(), inColor)
		env.Support = terminal.PictureSupport{Possible: true, Kitty: true, Cell: cell}
		if err := env.Restyle(); err != nil {
			t.Fatal(err)
		}
		envs[fmt.Sprint("pictures ", cell)] = env
	}
	return envs
}

func arrangeIn(env *ui.Env, width, height int) Layout {
	env.Width, env.Height = width, height
	return Arrange(env)
}

// checkParts returns an error if a part of the layout leaves the window or overlaps another.
func checkParts(l Layout, width, height int) error {
	var parts []image.Rectangle
	for _, r := range []ui.Rect{l.Title, l.Board, l.Panel, l.Messages, l.Prompt, l.Help} {
		part := image.Rect(r.X, r.Y, r.X+r.W, r.Y+r.H)
		if !part.In(image.Rect(0, 0, width, height)) {
			return fmt.Errorf("%v leaves the window", part)
		}
		for _, other := range parts {
			if part.Overlaps(other) {
				return fmt.Errorf("%v overlaps %v", part, other)
			}
		}
		parts = append(parts, part)
	}
	return nil
}

// checkSize returns what is wrong with the layout of one window, or nil.
func checkSize(env *ui.Env, width, height int) error {
	l := arrangeIn(env, width, height)
	drawnWidth, drawnHeight := env.Look.Size(l.Board.W, l.Board.H)
	taller, wider := arrangeIn(env, width, height+1).Board, arrangeIn(env, width+1, height).Board
	switch {
	case min(l.Title.H, l.Messages.H, l.Prompt.H, l.Help.H) < 1 || l.Panel.W < minPanelWidth:
		return fmt.Errorf("a part has no room in %+v", l)
	case drawnWidth != l.Board.W || drawnHeight != l.Board.H:
		return errors.New("the board is drawn at another size than its area")
	case taller.W < l.Board.W || taller.H < l.Board.H:
		return errors.New("one more row gives a smaller board")
	case wider.H < l.Board.H:
		return errors.New("one more column gives a smaller board")
	}
	for rows := range usualMessageRows + 1 {
		grown := l
		grown.MakeRoom(rows)
		grown.hidePrompt(rows)
		if err := checkParts(grown, width, height); err != nil {
			return err
		}
		if grown.Messages.H < rows {
			return fmt.Errorf("no room for %d rows of messages", rows)
		}
	}
	return nil
}

func TestAtEverySizeNothingOverlapsAndMoreRoomNeverShrinksTheBoard(t *testing.T) {
	for name, env := range envsOfEveryLook(t) {
		for width := ui.MinWidth; width <= 200; width++ {
			for height := ui.MinHeight; height <= 60; height++ {
				if err := checkSize(env, width, height); err != nil {
					t.Fatalf("%s at %dx%d: %v", name, width, height, err)
				}
			}
		}
	}
}

func TestCommonWindowsGetALargeBoard(t *testing.T) {
	env := envsOfEveryLook(t)[boardview.Auto]
	for _, c := range []struct{ width, height, boardHeight int }{{80, 24, 18}, {80, 23, 18}, {80, 22, 18}, {100, 29, 25}, {120, 37, 33}} {
		if got := arrangeIn(env, c.width, c.height).Board.H; got != c.boardHeight {
			t.Errorf("at %dx%d the board has %d rows, want %d", c.width, c.height, got, c.boardHeight)
		}
	}
	if width, height := WindowForLargePieces(env.Look); width != 91 || height != 29 {
		t.Errorf("large pieces need %dx%d, want 91x29", width, height)
	}
}
