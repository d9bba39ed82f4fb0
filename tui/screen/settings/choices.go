package settings

import (
	"strconv"
	"strings"

	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/tui/widget/boardview"
)

const experienceNote = "Your opponents and puzzles start here, until you have results."

// choices lists the rows of the form, the theme first.
func choices(list []*themes.Theme) []choice {
	var themeOptions []option
	for _, theme := range list {
		themeOptions = append(themeOptions, option{value: theme.Name, label: theme.Name, note: theme.Description})
	}
	return []choice{
		textChoice("Theme", func(s *saves.Settings) *string { return &s.Theme }, themeOptions...),
		textChoice("Pieces", func(s *saves.Settings) *string { return &s.Pieces },
			option{value: boardview.Auto, label: automatic, resolve: resolvePieces},
			option{value: boardview.Outlined, label: "outlined", note: "Pixel art with an outline, in a very large window."},
			option{value: boardview.Glyphs, label: "symbols", note: "The font's chess symbols, at every size."},
			option{value: boardview.Letters, label: "letters", note: "Capitals for White and small letters for Black."}),
		textChoice("Graphics", func(s *saves.Settings) *string { return &s.Graphics },
			option{value: "auto", label: automatic, resolve: resolveGraphics},
			option{value: "kitty", label: "Kitty", note: "Pictures by Kitty's protocol. If the board is blank, the terminal lacks it."},
			option{value: "sixel", label: "Sixel", note: "Pictures by Sixel. If the board is blank, the terminal lacks it."},
			option{value: "off", label: "off", note: "The board is text, as it always is under tmux or Screen."}),
		textChoice("Colours", func(s *saves.Settings) *string { return &s.Colors },
			append([]option{{value: "auto", label: automatic, resolve: resolveColors}}, depthOptions...)...),
		textChoice("Text", func(s *saves.Settings) *string { return &s.Charset },
			option{value: "auto", label: automatic, resolve: resolveCharset},
			option{value: "unicode", label: "Unicode", note: "Chess symbols, blocks and lines."},
			option{value: "ascii", label: "ASCII", note: "For when symbols show as boxes, or push the board out of line."}),
		textChoice("Knightmate", func(s *saves.Settings) *string { return &s.Letters },
			option{value: rules.InventorLetters.String(), label: "N and K", note: "The inventor's letters: N is the royal knight and K a commoner."},
			option{value: rules.EngineLetters.String(), label: "K and M", note: "The engines' letters: K is the royal knight and M a commoner."}),
		boolChoice("Marks", func(s *saves.Settings) *bool { return &s.Marks },
			option{value: "false", label: automatic, resolve: resolveMarks},
			option{value: "true", label: "always", note: "Brackets and signs repeat all that the colours of a text board say."}),
		boolChoice("Tracker", func(s *saves.Settings) *bool { return &s.Tracker },
			option{value: "true", label: "on", note: "Ghostrider marks where the enemy's ghosts can be."},
			option{value: "false", label: "off", note: "You keep track of the enemy's ghosts yourself."}),
		boolChoice("Replies", func(s *saves.Settings) *bool { return &s.Pause },
			option{value: "true", label: "natural", note: "The computer takes a moment, and longer in a hard position."},
			option{value: "false", label: "at once", note: "The computer moves as soon as it has chosen."}),
		boolChoice("Animation", func(s *saves.Settings) *bool { return &s.Animation },
			option{value: "true", label: "on", note: "A move slides to its square."},
			option{value: "false", label: "off", note: "A move appears at once."}),
		boolChoice("Notify", func(s *saves.Settings) *bool { return &s.Notify },
			option{value: "true", label: "on", note: "A bell or a notification says that it is your turn, if you are in another window."},
			option{value: "false", label: "off", note: "Only the window's title says that it is your turn."}),
		textChoice("Your chess", func(s *saves.Settings) *string { return &s.Experience },
			option{value: "unknown", label: "not said", note: "The menu asks before your first game or puzzle."},
			option{value: "new", label: "beginner", note: experienceNote},
			option{value: "casual", label: "casual", note: experienceNote},
			option{value: "club", label: "club player", note: experienceNote},
			option{value: "strong", label: "strong", note: experienceNote}),
	}
}

// depthOptions is indexed by themes.Depth.
var depthOptions = []option{
	themes.NoColor:   {value: themes.NoColor.String(), label: "none", note: "A ruled board, with every mark a plain character."},
	themes.Colors16:  {value: themes.Colors16.String(), label: "16", note: "Your terminal's own palette."},
	themes.Colors256: {value: themes.Colors256.String(), label: "256", note: "Nearly every terminal has these."},
	themes.TrueColor: {value: themes.TrueColor.String(), label: "24-bit", note: "True colour: each theme exactly as it was made."},
}

// textChoice binds a row to a string field of the settings.
func textChoice(label string, field func(*saves.Settings) *string, options ...option) choice {
	return choice{
		label:   label,
		options: options,
		get:     func(s saves.Settings) string { return strings.ToLower(*field(&s)) },
		set:     func(s *saves.Settings, value string) { *field(s) = value },
	}
}

// boolChoice binds a row to a bool field. Its options have the values "true" and "false".
func boolChoice(label string, field func(*saves.Settings) *bool, options ...option) choice {
	return choice{
		label:   label,
		options: options,
		get:     func(s saves.Settings) string { return strconv.FormatBool(*field(&s)) },
		set:     func(s *saves.Settings, value string) { *field(s) = value == "true" },
	}
}
