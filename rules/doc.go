// Package rules implements Peaceful Knights, Knightmate, Ghostrider Chess and
// orthodox chess. It does no I/O and uses no outside library.
//
// A [Game] is a starting [Setup] and the actions taken since. It is the referee:
// it knows the true position, says who must act, and applies each [Action].
//
// Players are given a [View] instead, which holds only what one [Seat] knows. A
// view lists the legal actions, reads and writes notation, and explains why an
// action is illegal. In Ghostrider it also deduces where the enemy ghosts can be.
//
// # Terms
//
//   - An open game is a variant with nothing hidden: any but Ghostrider.
//   - The royal piece is the one that can be mated: the king, or in Knightmate
//     the royal knight.
//   - A turn is all that one side plays before the other does. In Peaceful Knights
//     that is a knight step and then an ordinary move.
//   - A ghost is Ghostrider's knight. It is hidden from the opponent and blocks no
//     line, until its owner reveals it.
//   - A claim is how a ghost captures a hidden ghost: it declares that both are on
//     one square, either on arrival or without moving (a standing claim).
//   - An attempt is a Ghostrider move that looks legal to its player. The referee
//     may refuse it because of a hidden ghost.
//   - A move is pending if it passed over a hidden enemy ghost, and the ghost's
//     owner has yet to block it or allow it.
//   - A placement is a set of squares on which the enemy ghosts might stand.
package rules
