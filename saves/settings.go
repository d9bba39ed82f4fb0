package saves

import "errant/rules"

// Settings are the user's preferences. Start from DefaultSettings or
// LoadSettings: the zero value is not the default.
type Settings struct {
	Theme    string // a built-in or user theme's name; empty for the default
	Pieces   string // how pieces are drawn: "auto", "outlined", "glyphs" or "letters"
	Graphics string // how the board is sent as a picture: "auto", "kitty", "sixel" or "off"
	Colors   string // "auto", "truecolor", "256", "16" or "none"
	Charset  string // "auto", "unicode" or "ascii"
	Letters  string // Knightmate's letters on screen: "inventor" or "engine"
	Marks    bool   // repeat in characters what the board says in colour, on any terminal
	Tracker  bool   // mark where enemy ghosts can be
	Pause    bool   // the computer takes a moment over its replies

	Animation bool // a move slides to its square
	Notify    bool // a window that lacks the focus signals the user's turn
	// Experience is how much chess the user knows: "new", "casual", "club" or "strong".
	// It is "unknown" until the menu has asked.
	Experience string

	// The last choices on the new-game form.
	Name      string // the user's name
	Guest     string // the second player's name in hot-seat
	Variant   string // a variant's name
	Opponent  string // "ai" or "human"
	Side      string // "white", "black" or "random"
	Level     int    // the computer's level
	Character string // the computer's character, if it is not the level's own, or "even"
	Clock     string // such as "5+3"; empty for no clock
}

// DefaultSettings returns the settings of a new user.
func DefaultSettings() Settings {
	return Settings{
		Pieces: "auto", Graphics: "auto", Colors: "auto", Charset: "auto", Letters: "inventor", Tracker: true, Pause: true,
		Animation: true, Notify: true, Experience: "unknown",
		Variant: "peaceful", Opponent: "ai", Side: "white", Level: 3,
	}
}

// PieceLetters returns the letters that the user reads and types.
func (s Settings) PieceLetters() rules.Letters {
	if letters, ok := rules.ParseLetters(s.Letters); ok {
		return letters
	}
	return rules.InventorLetters
}

// options lists the lines of the settings file, each bound to its field of s.
func (s *Settings) options() []option {
	var variants []string
	for _, variant := range rules.Variants() {
		variants = append(variants, variant.String())
	}
	return []option{
		textOption("theme", &s.Theme, "The board's colours and piece art: a built-in theme, or one in the themes folder."),
		choiceOption("pieces", &s.Pieces, "How pieces are drawn", "auto", "outlined", "glyphs", "letters"),
		choiceOption("graphics", &s.Graphics, "The protocol by which the board is shown as a picture", "auto", "kitty", "sixel", "off"),
		choiceOption("colors", &s.Colors, "The colours that the terminal can show", "auto", "truecolor", "256", "16", "none"),
		choiceOption("charset", &s.Charset, "The characters that the terminal can show", "auto", "unicode", "ascii"),
		choiceOption("letters", &s.Letters, "Knightmate's letters on screen (inventor: N and K; engine: K and M)", "inventor", "engine"),
		boolOption("marks", &s.Marks, "Always repeat in brackets and signs what the board's colours say"),
		boolOption("tracker", &s.Tracker, "In Ghostrider, mark where the enemy's ghosts can be"),
		boolOption("pause", &s.Pause, "The computer takes a moment over a reply, and longer in a hard position"),
		boolOption("animation", &s.Animation, "A move slides to its square"),
		boolOption("notify", &s.Notify, "Ring the bell or notify when it is your turn and the window lacks the focus"),
		choiceOption("experience", &s.Experience, "How much chess you know, which sets your first opponents and puzzles", "unknown", "new", "casual", "club", "strong"),
		textOption("name", &s.Name, "Your name in saved games."),
		textOption("guest", &s.Guest, "The other player's name in hot-seat games."),
		choiceOption("variant", &s.Variant, "A new game's rules", variants...),
		choiceOption("opponent", &s.Opponent, "A new game's opponent", "ai", "human"),
		choiceOption("side", &s.Side, "Your side against the computer", "white", "black", "random"),
		numberOption("level", &s.Level, "The computer's level", 1, maxLevel),
		textOption("character", &s.Character, `An opponent of that level by name, such as "Dragon"; "even" for one near your rating; empty for the level's own.`),
		textOption("clock", &s.Clock, `A new game's clock in minutes plus seconds a move, such as "5+3"; empty for none.`),
	}
}

const maxLevel = 8
