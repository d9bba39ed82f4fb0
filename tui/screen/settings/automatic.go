package settings

import (
	"fmt"

	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
	"errant/tui/widget/entry"
)

// automatic is the label of the option that leaves a choice to errant.
const automatic = "auto"

// A resolver says what the automatic option of a row has come to on this terminal, and why.
// It may assume that the option is chosen.
type resolver func(*ui.Env) (result, why string)

func resolvePieces(env *ui.Env) (result, why string) {
	board := entry.Arrange(env).Board
	width, height := entry.WindowForLargePieces(env.Look)
	switch {
	case env.PictureMode.Protocol != terminal.NoPictures:
		return "pictures", "The board is a picture: see Graphics."
	case env.ASCII:
		return "letters", "Text is ASCII, which has no chess symbols."
	case env.Look.Options().Pieces == boardview.Letters:
		return "letters", "With no colours, only letters tell the sides apart."
	case env.Look.HasLargePieces(board.W, board.H):
		return "drawn", fmt.Sprintf("The window is at least %d×%d. A smaller one has the font's symbols.", width, height)
	default:
		return "symbols", fmt.Sprintf("Drawn pieces need a window of %d×%d, and this one is %d×%d.", width, height, env.Width, env.Height)
	}
}

func resolveGraphics(env *ui.Env) (result, why string) {
	switch {
	case env.PictureMode.Protocol == terminal.Kitty:
		return "Kitty", "The terminal says that it shows pictures by Kitty's protocol."
	case env.PictureMode.Protocol == terminal.Sixel:
		return "Sixel", "The terminal says that it shows pictures by Sixel."
	case !env.Support.Possible:
		return "off", "Pictures cannot be shown under tmux, Screen or Zellij, or on a text console."
	case !env.WantsPictures:
		return "off", "Symbols, letters and no colours each call for a text board."
	case env.Support.Sixel:
		return "off", "The terminal has Sixel, but does not tell the size of its cells. Try Sixel."
	default:
		return "off", "The terminal does not say that it can show pictures."
	}
}

func resolveColors(env *ui.Env) (result, why string) {
	depth := env.Capabilities().Depth
	if depth != env.Terminal.Depth {
		return depthOptions[depth].label, "TERM promises 16 colours, but a terminal with pictures has more."
	}
	return depthOptions[depth].label, env.Terminal.DepthReason
}

func resolveCharset(env *ui.Env) (result, why string) {
	if env.ASCII {
		return "ASCII", env.Terminal.CharsetReason
	}
	return "Unicode", env.Terminal.CharsetReason
}

func resolveMarks(env *ui.Env) (result, why string) {
	switch {
	case !env.Look.Options().Marks:
		return "off", "There are colours enough to mark a square by colour alone."
	case env.Capabilities().Depth <= themes.Colors16:
		return "on", "With 16 colours or none, a square needs brackets and signs too."
	default:
		return "on", "This theme asks for brackets and signs as well as colours."
	}
}
