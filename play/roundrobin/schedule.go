// Package roundrobin pairs the players of an all-play-all tournament, and works out
// its crosstable. It does no I/O: the games may come from a server or from a file.
package roundrobin

// The least and the most players that a tournament on a server can have.
const (
	MinPlayers = 3
	MaxPlayers = 16
)

// A Pairing is one game of a schedule. Rounds count from 1, and players from 0.
type Pairing struct{ Round, White, Black int }

// Schedule returns the games of a tournament, in the order of Berger's tables. With
// an odd number of players, each has a bye in one round. A double round robin plays
// the table twice, the second time with the colours reversed.
func Schedule(players int, double bool) []Pairing {
	firstCycle := bergerTable(players)
	var secondCycle [][]Pairing
	if double {
		for _, round := range firstCycle {
			secondCycle = append(secondCycle, reverseColors(round))
		}
	}
	if double && players%2 == 0 && players > 2 {
		// FIDE advises this swap, so that nobody has one colour three times in a row.
		last := len(firstCycle) - 1
		firstCycle[last-1], firstCycle[last] = firstCycle[last], firstCycle[last-1]
	}

	var schedule []Pairing
	for i, round := range append(firstCycle, secondCycle...) {
		for _, pairing := range round {
			pairing.Round = i + 1
			schedule = append(schedule, pairing)
		}
	}
	return schedule
}

// bergerTable returns each round's games, with no round numbers. The last of an even
// number of places stays still, while the others rotate by half the table each round.
// With an odd number of players that place is empty, and to meet it is a bye.
func bergerTable(players int) [][]Pairing {
	places := players + players%2
	fixed := places - 1
	rotating := places - 1
	var rounds [][]Pairing
	for round := range rotating {
		var games []Pairing
		first := round * places / 2 % rotating
		switch {
		case fixed == players:
		case round%2 == 0:
			games = append(games, Pairing{White: first, Black: fixed})
		default:
			games = append(games, Pairing{White: fixed, Black: first})
		}
		for board := 1; board < places/2; board++ {
			games = append(games, Pairing{White: (first + board) % rotating, Black: (first - board + rotating) % rotating})
		}
		rounds = append(rounds, games)
	}
	return rounds
}

func reverseColors(games []Pairing) []Pairing {
	var reversed []Pairing
	for _, game := range games {
		reversed = append(reversed, Pairing{White: game.Black, Black: game.White})
	}
	return reversed
}
