package ui

import (
	"errant/rules"
	"errant/saves"
)

// Library is the list of saved games.
type Library struct{}

// PickFile is the file picker.
type PickFile struct{}

// Paste leads to whatever a pasted text holds or, with none, asks for one.
type Paste struct{ Text string }

// OpenFile is the games of a file: the viewer if there is one, else their list.
type OpenFile struct {
	Path    string
	Text    []byte // if not nil it is read instead, and Path is only a title
	Options saves.ReadOptions
}

// View is the viewer, which takes over the record.
type View struct {
	Record *saves.Record
	// Path is the file that holds just this game, if one does.
	Path string
	// ReadOnly says that another running copy is playing the game.
	ReadOnly bool
}

// Edit is the board editor.
type Edit struct {
	Setup rules.Setup
	// FEN is what the position was read from, since its letters depend on the game.
	FEN string
}

// Export is the export form for a position, and for its game if Record is not nil.
type Export struct {
	Record   *saves.Record
	Position rules.Setup
}

func (Library) route()  {}
func (PickFile) route() {}
func (Paste) route()    {}
func (OpenFile) route() {}
func (View) route()     {}
func (Edit) route()     {}
func (Export) route()   {}
