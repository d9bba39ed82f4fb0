// Package rules is the game: Peaceful Knights, Knightmate and Ghostrider Chess,
// and the orthodox chess that they start from.
//
// A [Game] is a [Setup] and the actions taken since. It is the referee: it says
// who must act, takes an [Action], and knows the whole truth. Players get a
// [View], which holds what one [Seat] knows and cannot hold more. A view lists
// what may be done, reads and writes notation, explains refusals and, in
// Ghostrider, deduces where the enemy's ghosts can be.
//
// The package does no I/O and uses no outside library.
package rules
