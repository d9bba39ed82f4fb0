// Package ghostai plays Ghostrider Chess from one seat's view.
//
// It keeps a belief: a weight for each possible placement of the enemy's ghosts,
// by how likely the enemy's moves would have been there (belief.go, update.go). To move,
// it uses determinization, or perfect information Monte Carlo. Each placement drawn
// from the belief is a world in which the ghosts are knights that the orthodox
// search can handle (world.go). It deepens the worlds in turn and picks the
// action that does best across them (payoffs.go), allowing for what the orthodox
// search cannot know (correct.go).
//
// At full strength it also plans (plan.go). It works out what the enemy believes of
// its own ghosts (mirror.go), lets the enemy reply to that and not to the truth
// (reply.go, trap.go), guards against unlikely ghosts (exposure.go) and tries a pawn's
// capture to find one (probe.go).
package ghostai
