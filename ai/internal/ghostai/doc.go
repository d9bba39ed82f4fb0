// Package ghostai plays Ghostrider Chess from one seat's view.
//
// It keeps a belief: a weight for each possible placement of the enemy's ghosts,
// by how good the enemy's moves would have been there (belief.go). To move, it
// draws placements from the belief. Each is a world in which the ghosts are
// knights that the orthodox search can handle (world.go). It deepens the worlds
// in turn and picks the action that does best across them (deliberate.go),
// allowing for what the orthodox search cannot know (haunt.go).
package ghostai
