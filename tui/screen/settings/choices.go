package settings

import (
	"strconv"
	"strings"

	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/tui/widget/boardview"
)

// choices lists the rows of the form, the theme first.
func choices(list []*themes.Theme, detected themes.Terminal) []choice {
	var themeOptions []option
	for _, theme := range list {
		themeOptions = append(themeOptions, option{theme.Name, theme.Name, theme.Description})
	}
	return []choice{
		textChoice("Theme", func(s *saves.Settings) *string { return &s.Theme }, themeOptions...),
		textChoice("Pieces", func(s *saves.Settings) *string { return &s.Pieces },
			option{boardview.Auto, "automatic", "Drawn in a large window, and the font's symbols in a small one."},
			option{boardview.Outlined, "outlined", "Pixel art with an outline, in a very large window."},
			option{boardview.Glyphs, "symbols", "The font's chess symbols, at every size."},
			option{boardview.Letters, "letters", "Capitals for White and small letters for Black."}),
		textChoice("Graphics", func(s *saves.Settings) *string { return &s.Graphics },
			option{"auto", "automatic", "The board is a picture, if the terminal says that it can show one."},
			option{"kitty", "Kitty", "Pictures by Kitty's protocol. If the board is blank, the terminal lacks it."},
			option{"sixel", "Sixel", "Pictures by Sixel. If the board is blank, the terminal lacks it."},
			option{"off", "off", "The board is text, as it always is under tmux or Screen."}),
		colorChoice(detected.Depth),
		charsetChoice(detected.ASCII),
		textChoice("Knightmate", func(s *saves.Settings) *string { return &s.Letters },
			option{rules.InventorLetters.String(), "N and K", "The inventor's letters: N is the royal knight and K a commoner."},
			option{rules.EngineLetters.String(), "K and M", "The engines' letters: K is the royal knight and M a commoner."}),
		switchChoice("Marks", func(s *saves.Settings) *bool { return &s.Marks },
			option{"false", "automatic", "Colour alone marks a square, where the theme and the terminal allow."},
			option{"true", "always", "Brackets and signs repeat all that the colours of a text board say."}),
		switchChoice("Tracker", func(s *saves.Settings) *bool { return &s.Tracker },
			option{"true", "on", "Ghostrider marks where the enemy's ghosts can be."},
			option{"false", "off", "You keep track of the enemy's ghosts yourself."}),
		switchChoice("Replies", func(s *saves.Settings) *bool { return &s.Pause },
			option{"true", "natural", "The computer takes a moment, and longer in a hard position."},
			option{"false", "at once", "The computer moves as soon as it has chosen."}),
	}
}

func colorChoice(detected themes.Depth) choice {
	depths := []option{
		themes.NoColor:   {themes.NoColor.String(), "none", "A ruled board, with every mark a plain character."},
		themes.Colors16:  {themes.Colors16.String(), "16", "Your terminal's own palette."},
		themes.Colors256: {themes.Colors256.String(), "256", "Nearly every terminal has these."},
		themes.TrueColor: {themes.TrueColor.String(), "true colour", "Each theme exactly as it was made."},
	}
	auto := option{"auto", "automatic", "What this terminal says it has: " + depths[detected].label + "."}
	return textChoice("Colours", func(s *saves.Settings) *string { return &s.Colors }, append([]option{auto}, depths...)...)
}

func charsetChoice(isASCII bool) choice {
	detected := "Unicode"
	if isASCII {
		detected = "ASCII"
	}
	return textChoice("Characters", func(s *saves.Settings) *string { return &s.Charset },
		option{"auto", "automatic", "What this terminal and locale call for: " + detected + "."},
		option{"unicode", "Unicode", "Chess symbols, blocks and lines."},
		option{"ascii", "ASCII", "For when symbols show as boxes, or push the board out of line."})
}

func textChoice(label string, field func(*saves.Settings) *string, options ...option) choice {
	return choice{
		label:   label,
		options: options,
		get:     func(s saves.Settings) string { return strings.ToLower(*field(&s)) },
		set:     func(s *saves.Settings, value string) { *field(s) = value },
	}
}

func switchChoice(label string, field func(*saves.Settings) *bool, options ...option) choice {
	return choice{
		label:   label,
		options: options,
		get:     func(s saves.Settings) string { return strconv.FormatBool(*field(&s)) },
		set:     func(s *saves.Settings, value string) { *field(s) = value == "true" },
	}
}
