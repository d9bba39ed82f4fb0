// Package saves reads and writes what errant keeps on disk: game records in
// PGN, the folder of saved games, and the settings. A [Record] is one game, and its
// [Tree] holds the variations.
//
// A game with hidden moves that is still being played is saved sealed, and is read as
// a [RunningGameError] unless the caller asks for it with [AsReferee].
//
// Reading is tolerant, since records come from magazines, forums and other
// programs. Writing is strict, atomic and synced, and a file that could not be
// understood is never overwritten.
package saves
