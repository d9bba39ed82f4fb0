package ui

import "slices"

// This file is the one table of keys. Screens take every key from it, and the help
// lines, the help pages and the manual are made from it.
//
// The prompt is always live on a board, so a command's key there is a control key or a
// symbol. These are left alone: Ctrl+B and Ctrl+A, which are the prefixes of tmux and GNU
// Screen; Ctrl+S and Ctrl+Q, which terminals take; and the keys that edit a line. A command
// that loses something, such as resign, delete, skip or solution, has no key.

// The general keys work on whatever has the focus. A help line may say what that
// comes to on its screen, with [Binding.As].
var (
	Up        = bind("↑", "", "up")
	Down      = bind("↓", "", "down")
	Left      = bind("←", "", "left")
	Right     = bind("→", "", "right")
	PageUp    = bind("pgup", "", "pgup")
	PageDown  = bind("pgdown", "", "pgdown")
	First     = bind("home", "", "home")
	Last      = bind("end", "", "end")
	Next      = bind("tab", "next", "tab")
	Previous  = bind("shift+tab", "previous", "shift+tab")
	Space     = bind("space", "go on", " ")
	Enter     = bind("enter", "choose", "enter")
	Back      = bind("esc", "back", "esc")
	Backspace = bind("backspace", "erase", "backspace", "ctrl+h")
	Delete    = bind("del", "delete", "delete")

	// These stand for two keys in a help line.
	UpDown       = Binding{label: "↑↓", action: "move"}
	LeftRight    = Binding{label: "←→", action: "change"}
	EarlierLater = Binding{label: "shift+←→", action: "look back"}
)

// The keys of commands that can also be typed. Each one's action is the command's word.
var (
	HelpKey    = bind("?", "help", "?")
	RulesKey   = bind("^r", "rules", "ctrl+r", "f1")
	MenuKey    = bind("^o", "menu", "ctrl+o")
	UndoKey    = bind("^t", "undo", "ctrl+t")
	HintKey    = bind("^g", "hint", "ctrl+g")
	FlipKey    = bind("^f", "flip", "ctrl+f")
	AnalyseKey = bind("^l", "analyse", "ctrl+l")
	HideKey    = bind("^x", "hide", "ctrl+x")

	commandKeys = []Binding{HelpKey, RulesKey, MenuKey, UndoKey, HintKey, FlipKey, AnalyseKey, HideKey}
)

// The keys that move through a game.
var (
	EarlierKey         = bind("shift+←", "earlier", "shift+left")
	LaterKey           = bind("shift+→", "later", "shift+right")
	PreviousMistakeKey = bind("[", "previous mistake", "[")
	NextMistakeKey     = bind("]", "next mistake", "]")
	GlyphKey           = bind("!", "mark", "!")
	BestLineKey        = bind(">", "best line", ">")
)

// The keys that edit text.
var (
	OlderLineKey  = bind("^p", "earlier line", "ctrl+p")
	NewerLineKey  = bind("^n", "later line", "ctrl+n")
	ClearLineKey  = bind("^u", "clear", "ctrl+u")
	TypeGameKey   = bind("^d", "open as text", "ctrl+d")
	NewLineKey    = bind("^j", "", "ctrl+j")
	lineStartKey  = bind("^a", "", "ctrl+a")
	lineEndKey    = bind("^e", "", "ctrl+e")
	deleteWordKey = bind("^w", "", "ctrl+w")
	deleteRestKey = bind("^k", "", "ctrl+k")
)

// The keys of screens that have no prompt. None of the board editor's is a piece's letter.
var (
	QuitKey     = bind("q", "quit", "q")
	YesKey      = bind("y", "yes", "y")
	NoKey       = bind("n", "no", "n")
	FindKey     = bind("/", "find", "/")
	ViewKey     = bind("v", "view", "v")
	OpenFileKey = bind("o", "open a file", "o")
	ExportKey   = bind("e", "export", "e")
	VariantKey  = bind("w", "which game", "w")
	OpeningsKey = bind("h", "how to open", "h")
	ReloadKey   = bind("r", "reload", "r")

	StartGameKey       = bind("s", "start a game", "s")
	TurnKey            = bind("t", "turn", "t")
	ClearBoardKey      = bind("c", "clear", "c")
	InitialPositionKey = bind("i", "initial position", "i")
	CastlingKeys       = []Binding{bind("1", "", "1"), bind("2", "", "2"), bind("3", "", "3"), bind("4", "", "4")}
	EnPassantKey       = bind("5", "en passant", "5")
)

// The keys that the root handles for every screen.
var (
	InterruptKey = bind("^c", "quit", "ctrl+c")
	SuspendKey   = bind("^z", "suspend", "ctrl+z")
)

// A KeyRow gives the one meaning of a key, or of a few keys that belong together.
type KeyRow struct {
	Keys    []Binding
	Meaning string
}

// A KeyGroup is the rows of the table that apply in the same places.
type KeyGroup struct {
	Where string
	Rows  []KeyRow
}

// Label returns the row's keys as a screen shows them.
func (r KeyRow) Label() string { return Labels(r.Keys...) }

// RowOf returns the row of the table that has a key.
func RowOf(key Binding) KeyRow {
	for _, group := range KeyTable {
		for _, r := range group.Rows {
			if slices.ContainsFunc(r.Keys, func(b Binding) bool { return b.label == key.label }) {
				return r
			}
		}
	}
	return KeyRow{}
}

func row(meaning string, keys ...Binding) KeyRow { return KeyRow{Keys: keys, Meaning: meaning} }

// The groups of the table.
var (
	GeneralKeys = KeyGroup{Where: "Everywhere", Rows: []KeyRow{
		row("move the cursor, or through the moves", Up, Down, Left, Right),
		row("move by a page, or to either end", PageUp, PageDown, First, Last),
		row("go to the next or previous piece, field or tab; complete a word", Next, Previous),
		row("choose what is under the cursor, or enter what is typed", Enter),
		row("go on: lift the curtain, or show the next page, option or move", Space),
		row("go back one step; it never quits or resigns", Back),
		row("delete what is at the cursor; a saved game only after asking", Backspace, Delete),
		row("quit; suspend", InterruptKey, SuspendKey),
	}}
	BoardKeys = KeyGroup{Where: "At a board", Rows: []KeyRow{
		row("show the help", HelpKey),
		row("show the rules", RulesKey),
		row("go to the menu", MenuKey),
		row("undo", UndoKey),
		row("give a hint", HintKey),
		row("flip the board", FlipKey),
		row("analyse with the computer", AnalyseKey),
		row("hide the board behind the curtain", HideKey),
		row("show an earlier or a later position", EarlierKey, LaterKey),
	}}
	StudyKeys = KeyGroup{Where: "Studying a game", Rows: []KeyRow{
		row("go to the previous or the next mistake", PreviousMistakeKey, NextMistakeKey),
		row("step into the best line", BestLineKey),
		row("begin to type a glyph, such as !?", GlyphKey),
	}}
	TypingKeys = KeyGroup{Where: "Typing", Rows: []KeyRow{
		row("recall an earlier or a later line", OlderLineKey, NewerLineKey),
		row("go to the start or the end of the line", lineStartKey, lineEndKey),
		row("delete a word, all before the cursor, or all after it", deleteWordKey, ClearLineKey, deleteRestKey),
		row("open a game from typed text: once to begin, and again at its end", TypeGameKey),
		row("start a new line of that text", NewLineKey),
	}}
	PageKeys = KeyGroup{Where: "With no prompt", Rows: []KeyRow{
		row("answer yes or no", YesKey, NoKey),
		row("quit, from the menu", QuitKey),
		row("find a game or a player; view a game; open a game file", FindKey, ViewKey, OpenFileKey),
		row("export", ExportKey),
		row("choose which of the games a position or a file is for", VariantKey),
		row("show or hide how to open, in the rules", OpeningsKey),
		row("reload the themes", ReloadKey),
	}}
	EditorKeys = KeyGroup{Where: "Board editor", Rows: []KeyRow{
		row("start a game from the position", StartGameKey),
		row("clear the board; set up the initial position", ClearBoardKey, InitialPositionKey),
		row("change the side to move; castling rights; en passant", TurnKey, CastlingKeys[0], CastlingKeys[1], CastlingKeys[2], CastlingKeys[3], EnPassantKey),
	}}

	// KeyTable has every key.
	KeyTable = []KeyGroup{GeneralKeys, BoardKeys, StudyKeys, TypingKeys, PageKeys, EditorKeys}
)
