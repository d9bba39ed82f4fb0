package ui

import (
	"errant/ai"
	"errant/play/letters"
	"errant/play/matchup"
	"errant/play/publish"
	"errant/play/session"
	"errant/play/study"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

// A Route names a screen without importing its package, so that screens can
// open one another without import cycles.
type Route interface{ route() }

// A Router builds the screen that a route names.
type Router func(*Env, Route) (Screen, error)

// Home is the screen beneath all others: the menu, or a server's lobby.
type Home struct{}

// NewGame is the new-game form, filled in with a game and its start position.
type NewGame struct{ Setup rules.Setup }

// PlayFriend is the form for a game against a friend.
type PlayFriend struct{}

// Begin is a game of this variant from its usual start. The first time, the lessons are offered before it.
type Begin struct {
	Variant rules.Variant
	Match   matchup.Match
}

// PlayOn is the form for a new game that starts where another ends.
type PlayOn struct{ From matchup.Match }

// Play is the playing screen for a local game.
type Play struct{ Match matchup.Match }

// Resume is the playing screen for a saved game.
type Resume struct{ Path string }

// Seated is the playing screen for a player or a spectator of a server's game.
type Seated struct{ Session *session.Session }

// Rules is a game's rules page.
type Rules struct{ Variant rules.Variant }

// Settings is the settings screen.
type Settings struct{}

// Ladder is the list of opponents in each game.
type Ladder struct{}

// Progress is the player's results in each game.
type Progress struct{}

// Challenge is the form for a game against the computer. With no Opponent, it is set to the next one.
type Challenge struct {
	Variant  rules.Variant
	Opponent ai.Opponent
}

// Library is the list of saved games.
type Library struct{}

// PickFile is the file picker.
type PickFile struct{}

// Paste opens the game or the position in pasted text. If Text is empty, it asks for some.
type Paste struct{ Text string }

// OpenFile shows a file: on the study screen if it has one game, and otherwise as a list.
type OpenFile struct {
	Path    string
	Text    []byte // If it is not nil it is read instead, and Path is only a title.
	Options saves.ReadOptions
}

// Study is the study screen.
type Study struct {
	Replay  *study.Replay
	Task    study.Task
	Flipped bool
	// ListsChapters opens a study of several chapters at the list of them.
	ListsChapters bool
}

// Edit is the board editor.
type Edit struct {
	Setup rules.Setup
	// FEN is the text that the position was read from, if any. Its letters depend
	// on the variant, so the editor reads it again when that is changed.
	FEN string
}

// Export is the export form for a position, and for its game if Replay is not nil.
type Export struct {
	Replay   *study.Replay
	Position rules.Setup
	// Diagram, if not nil, shows the position. Otherwise a diagram is of the game's end.
	Diagram *publish.Diagram
}

// ByPost is the list of games by post.
type ByPost struct{}

// Letter is the export form for our latest letter in a game by post. Reply takes
// the answer, if that is pasted there.
type Letter struct {
	Post  *letters.Correspondence
	Reply func(pasted string)
}

// Trainer is the menu of puzzles and lessons, open at one game.
type Trainer struct{ Variant rules.Variant }

// Lessons is the list of lessons, open at one game.
type Lessons struct{ Variant rules.Variant }

// Practice is the trainer on a player's own puzzles.
type Practice struct {
	Title   string
	Puzzles []puzzles.Puzzle
	LeftOut error // why other records of the same file could not be used
}

// PracticeLines is the trainer on the lines of a study's chapter.
type PracticeLines struct {
	Chapter string
	Lines   []puzzles.Line
}

func (PracticeLines) route() {}
func (Home) route()          {}
func (NewGame) route()       {}
func (PlayFriend) route()    {}
func (Begin) route()         {}
func (Lessons) route()       {}
func (PlayOn) route()        {}
func (Play) route()          {}
func (Resume) route()        {}
func (Seated) route()        {}
func (Rules) route()         {}
func (Settings) route()      {}
func (Ladder) route()        {}
func (Progress) route()      {}
func (Challenge) route()     {}
func (ByPost) route()        {}
func (Letter) route()        {}
func (Library) route()       {}
func (PickFile) route()      {}
func (Paste) route()         {}
func (OpenFile) route()      {}
func (Study) route()         {}
func (Edit) route()          {}
func (Export) route()        {}
func (Trainer) route()       {}
func (Practice) route()      {}
