// Package board implements bitboards, positions and legal move generation for the
// games with nothing hidden: orthodox chess, Knightmate and Peaceful Knights.
//
// A [Position] is a small value. There is no undo: copy the position, and call
// [Position.Play] on the copy. Nothing here allocates for a move, or does I/O.
//
// Roles keep their orthodox names in every game. In Knightmate the [King] is the
// royal knight, which leaps like a knight, and the [Knight] is the commoner, which
// moves like a king. "Royal" and "minor" mean those two roles under any rules.
//
// A Peaceful Knights turn is two plies by the same side: a knight step to an empty
// square, then an ordinary move by any other piece. Its knights never capture, are
// never captured and give no check.
//
// Hot loops walk a bitboard with "rest &= rest - 1", which removes its lowest square.
// "rest & -rest" is that square alone. Indexes are masked, as in "s&63", so that the
// compiler omits the bounds check.
package board
