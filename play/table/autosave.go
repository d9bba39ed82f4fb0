package table

import "errant/saves"

// autosave keeps each game of a table in a file of its own.
type autosave struct {
	store *saves.Store
	file  *saves.File
	saved string // the latest game's path, once its file is closed
	// notice says why the latest game has moved to another file, if it has.
	notice string
}

func (a *autosave) write(record *saves.Record) error {
	if a.file == nil {
		// A game that nobody has moved in would only clutter the library.
		if a.store == nil || record.Game.Len() == 0 {
			return nil
		}
		a.file = a.store.Create(record)
	}
	err := a.file.Save(record)
	a.notice = a.file.Notice()
	return err
}

func (a *autosave) path() string {
	if a.file != nil {
		return a.file.Path()
	}
	return a.saved
}

// release unlocks the game's file. The next write starts a new one.
func (a *autosave) release() {
	if a.file != nil {
		a.file.Close()
		a.saved = a.file.Path()
		a.notice = a.file.Notice()
		a.file = nil
	}
}
