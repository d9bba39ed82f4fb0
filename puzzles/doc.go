// Package puzzles holds errant's puzzles, lessons and endgame drills, judges
// answers to them, and keeps a player's ratings. It has no user interface.
//
// A [Puzzle], a [Lesson] and a [Drill] each start a [Session], which states the
// task, takes answers and gives hints. [Progress] chooses the next puzzle and
// remembers the results.
package puzzles
