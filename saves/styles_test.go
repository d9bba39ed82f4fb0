package saves

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"errant/rules"
)

// A style is one way in which people write games down.
type style struct {
	number, joint string // what comes before White's move, with N for its number; what joins the parts of a turn
	move          func(short, long string) string
	spaces        []string
}

func randomStyle(random *rand.Rand) style {
	figurines := strings.NewReplacer("K", "♔", "Q", "♛", "R", "♖", "B", "♝", "N", "♘", "x", "×", "O-O-O", "0–0–0", "O-O", "0–0")
	promotion := regexp.MustCompile(`=(.)`)
	moves := []func(short, long string) string{
		func(short, _ string) string { return promotion.ReplaceAllString(short, "($1)") + "!?" },
		func(short, _ string) string { return figurines.Replace(strings.ReplaceAll(short, "=", "")) },
		func(_, long string) string { return long },
		func(_, long string) string {
			return strings.NewReplacer("-", "", "=", "").Replace(strings.ToLower(long))
		},
		func(_, long string) string { return strings.ToUpper(long) },
	}
	return style{
		number: []string{"N.", "N. ", "N ", "N) ", "\nN.\t", "", "\n- "}[random.IntN(7)],
		joint:  []string{",", ", ", ",\n"}[random.IntN(3)],
		move:   moves[random.IntN(len(moves))],
		spaces: [][]string{{" "}, {" ", "\r\n"}, {"\u00a0", "\n\n", " {so} ", " (or 1. e4) "}}[random.IntN(3)],
	}
}

func (s style) write(random *rand.Rand, game *rules.Game) string {
	var text strings.Builder
	for i := range game.Len() {
		entry, view := game.Entry(i), game.ViewAt(i, rules.Public)
		if entry.By == rules.White {
			text.WriteString(strings.ReplaceAll(s.number, "N", strconv.Itoa(entry.Number)))
		}
		moves := []rules.Move{entry.Action.Step, entry.Action.Move}
		if !entry.Action.HasStep() {
			moves = moves[1:]
		}
		var parts []string
		for part, short := range strings.Split(strings.TrimRight(view.Notation(entry.Action, rules.InventorLetters), "="), ",") {
			move := moves[part]
			long := move.From.String() + "-" + move.To.String()
			if move.Promotion != rules.NoRole {
				long += "=" + string(move.Promotion.Letter(rules.InventorLetters))
			}
			parts = append(parts, s.move(short, long))
		}
		text.WriteString(strings.Join(parts, s.joint) + s.spaces[random.IntN(len(s.spaces))])
	}
	return text.String()
}

func TestEveryStyleGivesTheSameGame(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		variant := []rules.Variant{rules.Chess, rules.Peaceful, rules.Knightmate}[seed%3]
		game := randomGame(t, random, variant.Start(), 20+random.IntN(100))
		text := "Round 3, 1992\n" + randomStyle(random).write(random, game)
		games, options := 0, ReadOptions{Letters: new(rules.InventorLetters)}
		if variant == rules.Knightmate {
			options.Variant = &variant // a short one may be legal as chess too
		}
		for record, err := range Read(strings.NewReader(text), options) {
			games++
			if err != nil || games > 1 || record.Game.Truth() != game.Truth() {
				t.Fatalf("seed %d: game %d of %s gave %v:\n%s", seed, games, variant, err, text)
			}
		}
	}
}
