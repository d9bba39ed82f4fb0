// Package ghost holds the positions and moves of Ghostrider Chess.
//
// Three types keep knowledge apart. [Visible] is what anyone may see. [Sight]
// adds one player's hidden ghosts, and is enough to say which attempts that
// player may make. [Position] adds both players', and says what comes of them.
//
// A ghost is [board.Knight] wherever a role is wanted. Nothing here allocates.
package ghost
