package club

import "errant/play/table"

// Connection is what a server gives to the screens of one client.
type Connection struct {
	Guest *Guest
	// First, if set, is the room to start in.
	First *Visit
	// Searches is the server's limit, which a study must keep to.
	Searches *table.Searches
	// Environ is the client's environment, which says what its terminal can show.
	Environ []string
	// Messages brings the screens each size of the window, and any Notice.
	Messages <-chan any
	// Busy reports whether the server has too many sessions to animate their boards.
	Busy func() bool
}

// Notice is a sentence from the server for a guest's screen to show.
type Notice string
