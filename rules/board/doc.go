// Package board holds bitboards, positions and move generation for the games
// that are played in the open: orthodox chess, Knightmate and Peaceful Knights.
//
// A [Position] is a small value: copy it, then [Position.Play] a move on the
// copy. Nothing here allocates per move, does I/O or uses an outside library.
//
// Package rules exports [Square], [Bitboard] and [Color] under its own names,
// so their methods must keep working. All the rest is free to be tuned.
package board
