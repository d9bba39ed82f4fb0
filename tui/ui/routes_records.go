package ui

import (
	"errant/play/letters"
	"errant/play/study"
	"errant/rules"
	"errant/saves"
)

// Library is the list of saved games.
type Library struct{}

// PickFile is the file picker.
type PickFile struct{}

// Paste leads to whatever a pasted text holds or, with none, asks for one.
type Paste struct{ Text string }

// OpenFile is the games of a file: the study if there is one, else their list.
type OpenFile struct {
	Path    string
	Text    []byte // if not nil it is read instead, and Path is only a title
	Options saves.ReadOptions
}

// Study is the study screen.
type Study struct {
	Replay  *study.Replay
	Task    study.Task
	Flipped bool
}

// Edit is the board editor.
type Edit struct {
	Setup rules.Setup
	// FEN is what the position was read from, since its letters depend on the game.
	FEN string
}

// Export is the export form for a position, and for its game if Replay is not nil.
type Export struct {
	Replay   *study.Replay
	Position rules.Setup
}

// ByPost is the list of games by post.
type ByPost struct{}

// Letter is the export form for our latest letter in a game by post. Reply takes
// the answer, if that is pasted there.
type Letter struct {
	Post  *letters.Correspondence
	Reply func(pasted string)
}

func (ByPost) route()   {}
func (Letter) route()   {}
func (Library) route()  {}
func (PickFile) route() {}
func (Paste) route()    {}
func (OpenFile) route() {}
func (Study) route()    {}
func (Edit) route()     {}
func (Export) route()   {}
