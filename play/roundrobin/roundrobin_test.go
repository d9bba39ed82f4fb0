package roundrobin

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"errant/rules"
	"errant/saves"
)

func TestScheduleIsBergersTable(t *testing.T) {
	for players, want := range map[int]string{
		3: "2-3 | 1-2 | 3-1",
		4: "1-4 2-3 | 4-3 1-2 | 2-4 3-1",
		6: "1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1",
		8: "1-8 2-7 3-6 4-5 | 8-5 6-4 7-3 1-2 | 2-8 3-1 4-7 5-6 | 8-6 7-5 1-4 2-3 | 3-8 4-2 5-1 6-7 | 8-7 1-6 2-5 3-4 | 4-8 5-3 6-2 7-1",
	} {
		var words []string
		round := 1
		for _, game := range Schedule(players, false) {
			if game.Round != round {
				words = append(words, "|")
			}
			round = game.Round
			words = append(words, fmt.Sprintf("%d-%d", game.White+1, game.Black+1))
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%d players:\n got %s\nwant %s", players, got, want)
		}
	}
}

func TestEveryScheduleIsFair(t *testing.T) {
	for players := MinPlayers; players <= MaxPlayers; players++ {
		for cycles := 1; cycles <= 2; cycles++ {
			t.Run(fmt.Sprint(players, "x", cycles), func(t *testing.T) { checkSchedule(t, players, cycles) })
		}
	}
}

func checkSchedule(t *testing.T, players, cycles int) {
	rounds := cycles * (players - 1 + players%2)
	// colors has a letter for each round: w, b, or a space for a bye.
	colors := make([][]byte, players)
	for player := range colors {
		colors[player] = []byte(strings.Repeat(" ", rounds))
	}
	met := map[[2]int]int{}
	for _, game := range Schedule(players, cycles == 2) {
		if colors[game.White][game.Round-1] != ' ' || colors[game.Black][game.Round-1] != ' ' {
			t.Fatalf("a player of %+v has two games in that round", game)
		}
		colors[game.White][game.Round-1] = 'w'
		colors[game.Black][game.Round-1] = 'b'
		met[[2]int{game.White, game.Black}]++
	}
	for a := range players {
		for b := range a {
			asWhite, asBlack := met[[2]int{a, b}], met[[2]int{b, a}]
			if asWhite+asBlack != cycles || asWhite > 1 || asBlack > 1 {
				t.Errorf("%d has White against %d in %d games, and Black in %d", a, b, asWhite, asBlack)
			}
		}
		sequence := string(colors[a])
		played := strings.ReplaceAll(sequence, " ", "")
		imbalance := strings.Count(played, "w") - strings.Count(played, "b")
		switch {
		case rounds-len(played) != cycles*(players%2):
			t.Errorf("%d has the wrong number of byes: %q", a, sequence)
		case imbalance < -1 || imbalance > 1:
			t.Errorf("%d has unequal colours: %q", a, sequence)
		case strings.Contains(played, "www") || strings.Contains(played, "bbb"):
			t.Errorf("%d has one colour three times in a row: %q", a, sequence)
		}
	}
}

// tabulate makes a crosstable from games such as "ab 1-0". A withdrawn player is in out.
func tabulate(names, out string, results ...string) Crosstable {
	var players []Player
	for _, name := range names {
		players = append(players, Player{Name: string(name), Withdrawn: strings.ContainsRune(out, name)})
	}
	outcomes := map[string]Game{
		"1-0": {Result: rules.WhiteWins}, "0-1": {Result: rules.BlackWins}, "½-½": {Result: rules.Draw},
		"+/-": {Result: rules.WhiteWins, Forfeit: true}, "-/+": {Result: rules.BlackWins, Forfeit: true}, "-/-": {Forfeit: true},
	}
	var games []Game
	for _, result := range results {
		game := outcomes[result[3:]]
		game.White = strings.IndexByte(names, result[0])
		game.Black = strings.IndexByte(names, result[1])
		games = append(games, game)
	}
	return NewCrosstable(players, games)
}

func wantRows(t *testing.T, table Crosstable, want ...string) {
	t.Helper()
	var got []string
	for _, cells := range table.Cells()[1:] {
		got = append(got, strings.Join(cells, " "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestSonnebornBergerBreaksTies(t *testing.T) {
	wantRows(t, tabulate("abcd", "", "ad 1-0", "bc ½-½", "dc 0-1", "ab 0-1", "bd ½-½", "ca 0-1"),
		"1 b x 1 ½ ½ 2.0 3.00",
		"2 a 0 x 1 1 2.0 2.00",
		"3 c ½ 0 x 1 1.5 1.50",
		"4 d ½ 0 0 x 0.5 1.00")
}

func TestLevelPlayersShareARank(t *testing.T) {
	table := tabulate("abc", "", "bc 1-0", "ab 1-0", "ca +/-", "cb -/-", "ba *", "ac *")
	wantRows(t, table,
		"1= a x 1. -. 1.0 1.00",
		"1= b 0. x 1- 1.0 1.00",
		"1= c +. 0- x 1.0 1.00")
	if leaders := table.Leaders(); len(leaders) != 3 {
		t.Errorf("the leaders are %q", leaders)
	}
}

func TestAWithdrawalCountsFromHalfTheGames(t *testing.T) {
	others := []string{"bc 1-0", "bd 0-1", "be 1-0", "cd ½-½", "ce 1-0", "de 1-0"}
	wantRows(t, tabulate("abcde", "a", append(others, "ab 1-0", "ac -/+", "ad -/+", "ae -/+")...),
		"1 d x 1 ½ 1 + 2.5 2.75",
		"2 b 0 x 1 1 0 2.0 1.50",
		"3 c ½ 0 x 1 + 1.5 1.25",
		"4 e 0 0 0 x + 0.0 0.00",
		"- a - 1 - - x - -")
	wantRows(t, tabulate("abcde", "a", append(others, "ab 1-0", "ac 0-1", "ad -/+", "ae -/+")...),
		"1 d x ½ 1 + 1 3.5 5.25",
		"2 c ½ x 0 1 1 2.5 3.75",
		"3 b 0 1 x 0 1 2.0 3.50",
		"4 a - 0 1 x - 1.0 2.00",
		"5 e 0 0 0 + x 1.0 1.00")
}

func TestFromRecords(t *testing.T) {
	read := func(games ...string) (records []*saves.Record) {
		for _, game := range games {
			f := strings.Split(game, "|")
			pgn := fmt.Sprintf("[Event %q]\n[Round %q]\n[White %q]\n[Black %q]\n[Result %q]\n[Termination %q]\n\n%s %[5]s\n", f[0], f[1], f[2], f[3], f[4], f[5], f[6])
			record, err := saves.ReadAsReferee([]byte(pgn))
			if err != nil {
				t.Fatal(err)
			}
			records = append(records, record)
		}
		return records
	}
	games := []string{"Cup|4.1|b|a|1/2-1/2|normal|1. e4 e5", "Cup|1|a|b|1-0|time forfeit|1. e4 e5 2. d4", "Cup|2|c|a|0-1|abandoned|"}
	event, table, ok := FromRecords(read(games...))
	if event != "Cup" || !ok {
		t.Fatalf("the event is %q, %v", event, ok)
	}
	wantRows(t, table, "1 a x 1½ + 2.5 0.75", "2 b 0½ x  0.5 1.25", "3 c -  x 0.0 0.00")

	for _, other := range [][]string{nil, games[:2], append(games, "Other|1|a|b|1-0|normal|"), append(games, "Cup|1|a|?|1-0|normal|")} {
		if _, _, ok := FromRecords(read(other...)); ok {
			t.Errorf("%q made a crosstable", other)
		}
	}
}

func TestLinesFitTheirWidth(t *testing.T) {
	table := tabulate("abc", "", "bc 1-0", "ab ½-½", "ca *")
	table[0].Name = "馬 of a long name"
	for width, want := range map[int]string{
		80: "1  馬 of a long name  x  ½  1  1.5  0.25",
		30: "1 馬 of a long… x ½ 1 1.5 0.25",
		20: "1 馬 of a … 1.5 0.25",
	} {
		lines := table.Lines(width)
		if lines[1] != want {
			t.Errorf("in %d columns the first row is %q", width, lines[1])
		}
		for _, line := range lines {
			if got := uniseg.StringWidth(line); got > width || got != uniseg.StringWidth(lines[0]) {
				t.Errorf("in %d columns, %q takes %d", width, line, got)
			}
		}
	}
}
