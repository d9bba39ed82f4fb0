package play

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/table"
	"errant/rules"
	"errant/saves"
	"errant/tui/terminal"
)

// A gamePair is two Ghostrider games that the observer must not be able to tell apart.
type gamePair struct {
	observer rules.Color
	games    [2][]rules.Action
}

// secrets returns the squares that hold an enemy ghost in only one of the games, as
// a move begins.
func (p gamePair) secrets(moveNumber int) (squares rules.Squares) {
	for _, actions := range p.games {
		game := must(rules.NewGame(rules.Ghostrider.Start()))
		for _, action := range actions {
			if game.ToAct() == p.observer && game.View(rules.Public).MoveNumber() >= moveNumber || game.Apply(action) != nil {
				break
			}
		}
		squares ^= game.Truth().Ghosts[p.observer.Other()]
	}
	return squares
}

func writtenPairs(t *testing.T) (pairs []gamePair) {
	for _, written := range []struct {
		observer rules.Color
		games    [2]string
	}{
		{rules.Black, [2]string{"Gf3 e5 Gg5", "Ga3 e5 Gb5"}},
		// Bb5 is pending in the first game only.
		{rules.White, [2]string{"e4 Gc6 a3 Ga5 a4 Gc4 Bb5 allow h6", "e4 Gf6 a3 Gh5 a4 Gf4 Bb5 h6"}},
		// Bb5 takes a hidden ghost in the first game only, and White has yet to hear.
		{rules.White, [2]string{"e4 Gc6 a3 Gd4 a4 Gb5 Bb5", "e4 Gf6 a3 Gh5 a4 Gf4 Bb5"}},
		// Two ghosts share d4 in the first game only.
		{rules.Black, [2]string{"Gf3 Gc6 Gd4 Gd4 a3", "Gc3 Gc6 Gb1 Gd4 a3"}},
		{rules.Black, [2]string{"Gc3 d5 Gf3 a6 Gxd5", "Gf3 d5 Gc3 a6 Gxd5"}},
		// Ghost check from f3 or from d3.
		{rules.White, [2]string{"e4 Gc6 e5 Gxe5 d4 Gf3 Ke2", "e4 Gc6 e5 Gxe5 d4 Gd3 Ke2"}},
		// The same refusal, with the ghosts elsewhere.
		{rules.White, [2]string{"e4 Gc6 exd5 d4", "e4 Gh6 exd5 d4"}},
	} {
		p := gamePair{observer: written.observer}
		for i, moves := range written.games {
			game := newRecord(t, rules.Ghostrider, "", strings.Fields(moves)...).Game
			for n := range game.Len() {
				p.games[i] = append(p.games[i], game.Entry(n).Action)
			}
		}
		pairs = append(pairs, p)
	}
	return pairs
}

// randomPair plays the same visible moves in two games, and different quiet
// ghost moves for the observer's opponent, for as long as their announcements are the same.
func randomPair(seed uint64) gamePair {
	const turns = 20
	random := rand.New(rand.NewPCG(seed, 0))
	p := gamePair{observer: rules.Color(seed % 2)}
	games := [2]*rules.Game{must(rules.NewGame(rules.Ghostrider.Start())), must(rules.NewGame(rules.Ghostrider.Start()))}
	for tries := 0; len(p.games[0]) < turns && tries < 20*turns; tries++ {
		movesGhost := games[0].ToAct() != p.observer && random.IntN(2) == 0
		var next [2]*rules.Game
		var actions [2][]rules.Action
		for i, game := range games {
			actions[i] = []rules.Action{randomMove(random, game, movesGhost)}
			if i == 1 && !movesGhost {
				actions[1][0] = actions[0][0]
			}
			next[i] = game.Prefix(game.Len())
			if next[i].Apply(actions[i][0]) != nil {
				next[i] = nil
			}
		}
		if !sameAnnouncements(next, p.observer) {
			continue
		}
		for i, game := range next {
			if allow := (rules.Action{Kind: rules.Allow}); game.Pending() && game.Apply(allow) == nil {
				actions[i] = append(actions[i], allow)
			}
		}
		if sameAnnouncements(next, p.observer) && (games[0].ToAct() == p.observer || len(actions[0]) == len(actions[1])) {
			games, p.games = next, [2][]rules.Action{append(p.games[0], actions[0]...), append(p.games[1], actions[1]...)}
		}
	}
	return p
}

func randomMove(random *rand.Rand, game *rules.Game, movesGhost bool) rules.Action {
	view := game.View(rules.SeatOf(game.ToAct()))
	choices := view.Choices()
	ghostMoves := slices.DeleteFunc(slices.Clone(choices), func(a rules.Action) bool { return view.At(a.Move.From).Role != rules.Ghost })
	if movesGhost && len(ghostMoves) > 0 {
		choices = ghostMoves
	}
	return choices[random.IntN(len(choices))]
}

// sameAnnouncements compares only the referee's announcements to the observer.
func sameAnnouncements(games [2]*rules.Game, observer rules.Color) bool {
	var heard [2]string
	for i, game := range games {
		if game == nil || game.Outcome().Over() {
			return false
		}
		view := game.View(rules.SeatOf(observer))
		heard[i] = fmt.Sprint(view.Log())
		if offer, ok := view.Offer(); ok {
			heard[i] += offer.Text
		}
	}
	return heard[0] == heard[1]
}

// A frameRecorder keeps every frame that the observer could see.
type frameRecorder struct {
	*fixture
	frames  []string
	painted terminal.Screen
}

func newFrameRecorder(r *fixture, protocol terminal.Protocol) *frameRecorder {
	if protocol != terminal.NoPictures {
		r.ShowPictures(protocol)
	}
	r.Send(tea.BlurMsg{}) // so that every alert is signalled
	return &frameRecorder{fixture: r}
}

// recordFrame records the frame, if the observer could see it. Where there are pictures
// it records the bytes sent to the terminal, which also depend on earlier frames.
func (w *frameRecorder) recordFrame(seen bool) {
	frame := fmt.Sprintln(w.Root.Window()) + w.Frame()
	if pictures := w.Root.Pictures(); pictures.Mode.Protocol != terminal.NoPictures {
		frame = w.painted.Update(terminal.Frame{Lines: w.Root.Lines(), Pictures: pictures, Window: w.Root.Window()})
	}
	if seen && frame != "" {
		w.add(frame)
	}
}

func (w *frameRecorder) add(frame string) {
	if n := len(w.frames); n == 0 || w.frames[n-1] != frame {
		w.frames = append(w.frames, frame)
	}
}

type inputMethod int

const (
	byTyping inputMethod = iota
	byCursor
	byMouse
)

// act takes an action as a player would.
func (r *fixture) act(action rules.Action, how inputMethod) {
	view := r.screen.current.state.View
	from, to := action.Move.From.String(), action.Move.To.String()
	switch plain := action.Kind == rules.Play && from != to && action.Reveals == 0 && action.Move.Promotion == rules.NoRole; {
	case action.Kind == rules.Allow && how == byMouse:
		r.Click("Allow")
	case action.Kind == rules.Allow && how == byCursor:
		r.Press("enter", "enter")
	case plain && how == byMouse:
		r.clickSquares(from, to)
	case plain && how == byCursor:
		r.pickSquares(from, to)
	default:
		r.Type(view.Notation(action, rules.EngineLetters) + "\n")
	}
	if r.Shows("is a guess") {
		r.Type("y\n")
	}
	if r.Shows("Click Done") {
		r.Click("Done")
	}
	if r.screen.current.state.View == view {
		r.t.Fatalf("%v was not played:\n%s", action, r.Text())
	}
}

// probeSquares tries everything that an observer could do to learn about some squares, short of moving.
func (r *fixture) probeSquares(secrets rules.Squares) {
	view := r.screen.current.state.View
	lines := []string{"fen", "moves", "allow"}
	for sq := range secrets.All() {
		for _, format := range []string{"%s", "claim %s", "reveal %s"} {
			lines = append(lines, fmt.Sprintf(format, sq))
		}
	}
	for _, line := range lines {
		r.Paste(line)
		if _, err := view.Parse(line, rules.EngineLetters); err != nil {
			r.Press("enter")
		}
		r.Press("esc")
	}
	r.Press("shift+left", "esc")
	if view.Phase() == rules.OrdinaryMove {
		r.Press("tab", "enter", "tab", "esc")
	}
}

// watchHotSeat returns what the observer sees of a game at one keyboard: their own
// turns, every curtain, and where the pointer was left.
func watchHotSeat(t *testing.T, p gamePair, actions []rules.Action, how inputMethod, protocol terminal.Protocol) []string {
	w := newFrameRecorder(local(t, newRecord(t, rules.Ghostrider, "")), protocol)
	seat := w.screen.session.Places()[p.observer]
	w.Watch = func() { w.recordFrame(w.screen.session.Curtained() || w.screen.session.Here() == seat) }
	for {
		w.waitForCurtain()
		if w.screen.session.Curtained() {
			w.add(fmt.Sprint("pointer at ", w.Pointer))
		}
		w.liftCurtain()
		if w.screen.session.Here() == seat {
			w.probeSquares(p.secrets(w.screen.current.state.View.MoveNumber()))
		}
		if len(actions) == 0 {
			return w.frames
		}
		w.act(actions[0], how)
		actions = actions[1:]
	}
}

// watchRemote returns what the observer and a spectator see, on screens of their own,
// throughout a game.
func watchRemote(t *testing.T, p gamePair, actions []rules.Action, how inputMethod, protocol terminal.Protocol) []string {
	record := newRecord(t, rules.Ghostrider, "")
	record.Control = must(saves.ParseTimeControl("5+3"))
	shared := table.New(record, table.Options{Remote: true})
	defer shared.Close()
	players := [2]*fixture{remote(t, shared.Seat(rules.White)), remote(t, shared.Seat(rules.Black))}
	witnesses := []*frameRecorder{newFrameRecorder(players[p.observer], protocol), newFrameRecorder(remote(t, shared.Spectator()), protocol)}
	for _, w := range witnesses {
		w.Watch = func() { w.recordFrame(true) }
	}
	for _, action := range actions {
		players[shared.Spectator().State().ToAct].act(action, how)
		for _, r := range []*fixture{players[0], players[1], witnesses[1].fixture} {
			r.advanceClock(0)
		}
		if action.Kind != rules.Allow && !players[p.observer].screen.current.state.MustAct() {
			for _, line := range []string{"fen", "allow"} {
				players[p.observer].Paste(line)
				players[p.observer].Press("enter")
			}
		}
	}
	return append(witnesses[0].frames, witnesses[1].frames...)
}

type watcher func(*testing.T, gamePair, []rules.Action, inputMethod, terminal.Protocol) []string

// firstDifference plays both games of a pair, and shows where their frames first differ.
func firstDifference(t *testing.T, p gamePair, watch watcher, how inputMethod, protocol terminal.Protocol) string {
	var seen [2][]string
	for i, actions := range p.games {
		onFakeClock(t, func(t *testing.T) { seen[i] = append(watch(t, p, actions, how, protocol), "the end") })
	}
	for i := range seen[0] {
		if seen[0][i] != seen[1][i] {
			return fmt.Sprintf("frame %d:\n%s\nagainst\n%s", i, seen[0][i], seen[1][i])
		}
	}
	return ""
}

var allPictures = flag.Bool("pictures", false, "play every pair of games under both picture protocols")

var protocols = []terminal.Protocol{terminal.NoPictures, terminal.Kitty, terminal.Sixel}

func TestNoLeak(t *testing.T) {
	check := func(name string, p gamePair, how inputMethod, protocol terminal.Protocol) {
		t.Run(fmt.Sprint(name, " by ", []string{"typing", "cursor", "mouse"}[how], []string{"", " in Kitty", " in Sixel"}[protocol]), func(t *testing.T) {
			if slices.Equal(p.games[0], p.games[1]) {
				t.Fatal("the two games are the same")
			}
			for _, watch := range []watcher{watchHotSeat, watchRemote} {
				if difference := firstDifference(t, p, watch, how, protocol); difference != "" {
					t.Error(difference)
				}
			}
		})
	}
	for i, p := range writtenPairs(t) {
		for _, how := range []inputMethod{byTyping, byCursor, byMouse} {
			check(fmt.Sprint("pair ", i), p, how, terminal.NoPictures)
		}
		if *allPictures || i == 1 || i == 3 {
			check(fmt.Sprint("pair ", i), p, byMouse, terminal.Kitty)
			check(fmt.Sprint("pair ", i), p, byCursor, terminal.Sixel)
		}
	}
	for seed := range uint64(3) {
		for _, protocol := range protocols {
			if *allPictures || protocol == terminal.NoPictures {
				check(fmt.Sprint("seed ", seed), randomPair(seed), inputMethod(seed%3), protocol)
			}
		}
	}
}

func TestTheNoLeakTestSeesWhatTheOtherSideKnows(t *testing.T) {
	p := writtenPairs(t)[0]
	p.observer = p.observer.Other()
	for _, watch := range []watcher{watchHotSeat, watchRemote} {
		for _, protocol := range protocols {
			if firstDifference(t, p, watch, byTyping, protocol) == "" {
				t.Error("a player cannot see their own ghosts")
			}
		}
	}
}
