// Package ghostai plays Ghostrider Chess from one seat's view.
//
// These words have one meaning throughout:
//
//   - The player is the computer, and the enemy is its opponent.
//   - A placement is the set of squares that one side's ghosts are on.
//   - A belief gives a probability to each possible placement.
//   - An attempt is a move that is put to the referee. It stands if the referee
//     accepts it. After one that is refused or blocked, the same side moves again.
//   - An option is an attempt that the player is considering.
//   - A probe is an attempt to capture on a square that looks empty.
//   - A raid is a ghost's approach to a piece, through squares where it could be taken.
//   - A world is the game with one placement of the enemy's ghosts taken as true.
//   - A utility is about the share of a point that the player can expect.
//
// The method is determinization, also called perfect information Monte Carlo:
//
//  1. Update the belief, by how likely the enemy's moves would have been in each
//     placement (belief.go, update.go).
//  2. Draw worlds from it. In a world the ghosts are knights, so the orthodox search
//     can score it (task.go, world.go, convert.go).
//  3. Fill a table of options by worlds, ever more deeply (payoffs.go), and correct
//     it for what the orthodox search cannot know (correct.go).
//  4. Rank the options by their averages (rank.go).
//  5. Find the squares from which a ghost would punish them, however unlikely (threat.go),
//     and the raids that have paid before (raid.go). Solve a small game against an enemy
//     who picks such a square (defence.go, regret.go), and draw a probe and a move from it.
//     A ghost check has rules of its own (check.go).
//
// At full strength the player also plans for what each side does not know (plan.go).
// It tracks what the enemy should believe of the player's ghosts (enemybelief.go),
// predicts replies from that and not from the truth (reply.go, trap.go, wariness.go),
// allows for unlikely ghosts (exposure.go) and varies its openings (opening.go).
// Analysis gives the odds of the player's own raids (gamble.go).
package ghostai
