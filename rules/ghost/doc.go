// Package ghost implements the positions and moves of Ghostrider Chess, in which the
// knights are ghosts that the opponent cannot see.
//
// Three types separate what each party knows. [Visible] is what anyone can see.
// [Sight] adds one player's hidden ghosts, which is enough to list the moves that the
// player may attempt. [Position] adds both players' hidden ghosts, and so can judge
// and play an attempt.
//
// An attempt is within reach if the piece can move that way on the board that its
// player sees. It is available if it also leaves the king safe from visible pieces.
//
// A ghost has the role [board.Knight]. Generating and playing moves does not allocate.
package ghost
