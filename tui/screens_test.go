package tui

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"errant/internal/testkit/gametest"
	"errant/play/club"
	"errant/play/matchup"
	"errant/play/session"
	"errant/play/study"
	"errant/play/table"
	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// sampleGames stop where each game has most to show.
var sampleGames = map[rules.Variant]string{
	rules.Peaceful:   "1. Nf3,e4 Nc6,d5 2. Nc3,exd5 Nf6,Qxd5 3. Ng5,d4 Nb4,Qe6+",
	rules.Knightmate: "1. e4 e5 2. d4 exd4 3. Qxd4 d6 4. Bc4 Qf6",
	rules.Ghostrider: "1. e4 e5 2. Gf3 Gc6 3. d4 exd4 4. Gxd4 Gf6",
}

// A testHome is a user's data folder, with a saved game of each kind between two named players.
type testHome struct {
	t     *testing.T
	app   *App
	env   *ui.Env
	names [2]string
	paths map[rules.Variant]string
}

func newTestHome(t *testing.T, terminal themes.Terminal, names [2]string) *testHome {
	t.Helper()
	t.Setenv("ERRANT_HOME", t.TempDir())
	app := New()
	s := &testHome{t: t, app: app, env: app.newEnv(t.Context()), names: names, paths: map[rules.Variant]string{}}
	s.env.Terminal = terminal
	s.env.Settings.Name, s.env.Settings.Guest = names[0], names[1]
	if err := s.env.Restyle(); err != nil {
		t.Fatal(err)
	}
	for variant := range sampleGames {
		record := s.record(variant)
		file := app.user.Games.Create(record)
		if err := file.Save(record); err != nil {
			t.Fatal(err)
		}
		s.paths[variant] = file.Path()
		file.Close()
	}
	return s
}

func (s *testHome) record(variant rules.Variant) *saves.Record {
	s.t.Helper()
	for record, err := range saves.Read(strings.NewReader(sampleGames[variant]), saves.ReadOptions{Variant: &variant}) {
		if err != nil {
			s.t.Fatal(err)
		}
		record.Players = [2]saves.Player{{Name: s.names[0]}, {Name: s.names[1]}}
		record.Control = saves.TimeControl{Base: 5 * time.Minute}
		record.Remaining = [2]time.Duration{298 * time.Second, 292 * time.Second}
		return record
	}
	return nil
}

func (s *testHome) resigned(record *saves.Record) *saves.Record {
	s.t.Helper()
	if err := record.Game.Conclude(rules.Outcome{Result: rules.WhiteWins, Reason: rules.Resignation}); err != nil {
		s.t.Fatal(err)
	}
	return record
}

// show opens a route, and then presses keys.
func (s *testHome) show(to ui.Route, keys ...string) *uitest.Driver {
	s.t.Helper()
	screen, err := s.app.route(s.env, to)
	if err != nil {
		s.t.Fatal(err)
	}
	d := uitest.Drive(s.t, ui.NewRoot(s.env, s.app.route, screen))
	d.Press(keys...)
	return d
}

// playing seats White at a sample game whose clocks stand still, and types there.
func (s *testHome) playing(variant rules.Variant, typed string) *uitest.Driver {
	s.t.Helper()
	game := table.New(s.record(variant), table.Options{Paused: true})
	s.t.Cleanup(game.Close)
	d := s.show(ui.Seated{Session: session.Join(s.t.Context(), game.Seat(rules.White))})
	d.Type(typed)
	return d
}

func enterClub(t *testing.T, server *club.Club, name string, key []byte) *club.Guest {
	t.Helper()
	guest, err := server.Enter(name, key, club.Origin{})
	if err != nil {
		t.Fatal(err)
	}
	return guest
}

func (s *testHome) openClub() *club.Club {
	server, err := club.Open(s.t.TempDir(), club.DefaultLimits(), slog.New(slog.DiscardHandler), nil)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(server.Close)
	return server
}

// lobby connects to a server on which the other player has left an open challenge.
func (s *testHome) lobby(clicks ...string) *uitest.Driver {
	s.t.Helper()
	server := s.openClub()
	challenger := enterClub(s.t, server, s.names[1], []byte("challenger"))
	if _, err := challenger.Create(matchup.Choices{Variant: rules.Knightmate, Opponent: matchup.Anyone}); err != nil {
		s.t.Fatal(err)
	}
	app := New(WithConnection(club.Connection{Guest: enterClub(s.t, server, s.names[0], nil)}))
	d := uitest.Drive(s.t, ui.NewRoot(s.env, app.router, nil))
	for _, text := range clicks {
		d.Click(text)
	}
	return d
}

// club connects a member who is challenged, and who organises a tournament that the other
// player has left. The lobby opens on their games, and then gets some keys.
func (s *testHome) club(keys ...string) *uitest.Driver {
	s.t.Helper()
	server := s.openClub()
	var members []*club.Guest
	for _, name := range []string{s.names[0], s.names[1], "third"} {
		members = append(members, enterClub(s.t, server, name, []byte(name)))
	}
	me, other := members[0], members[1]
	terms := matchup.Choices{Variant: rules.Knightmate, Opponent: matchup.Friend, Days: 3, FEN: "4k3/4p3/8/8/8/8/4P3/4K3 b"}
	code, err := me.CreateTournament(matchup.Tournament{Choices: terms, Title: s.names[1]})
	for _, member := range members {
		err = errors.Join(err, member.JoinTournament(code.String()))
	}
	terms.Guest = me.Name()
	_, challengeErr := other.Challenge(terms)
	if err := errors.Join(err, challengeErr, me.StartTournament(code.String()), other.LeaveTournament(code.String())); err != nil {
		s.t.Fatal(err)
	}
	d := uitest.Drive(s.t, ui.NewRoot(s.env, New(WithConnection(club.Connection{Guest: me})).router, nil))
	d.Press(keys...)
	return d
}

func clubCase(name, shows, keys string) screenCase {
	return screenCase{name, shows, func(s *testHome) *uitest.Driver { return s.club(strings.Fields(keys)...) }}
}

// A screenCase is a way to one screen, and a text that shows when it has been reached.
type screenCase struct {
	name, shows string
	open        func(*testHome) *uitest.Driver
}

func routeCase(name, shows string, to ui.Route, keys ...string) screenCase {
	return screenCase{name, shows, func(s *testHome) *uitest.Driver { return s.show(to, keys...) }}
}

func playCase(name, shows string, variant rules.Variant, typed string) screenCase {
	return screenCase{name, shows, func(s *testHome) *uitest.Driver { return s.playing(variant, typed) }}
}

func lobbyCase(name, shows string, clicks ...string) screenCase {
	return screenCase{name, shows, func(s *testHome) *uitest.Driver { return s.lobby(clicks...) }}
}

var everyScreen = []screenCase{
	routeCase("menu", "Continue", ui.Home{}),
	{"menu with games by post", "All games by post", func(s *testHome) *uitest.Driver { return s.withLetters(4).show(ui.Home{}) }},
	{"games by post", "Your move", func(s *testHome) *uitest.Driver { return s.withLetters(2).show(ui.ByPost{}) }},
	{"game by post", "offers a draw", func(s *testHome) *uitest.Driver { return s.show(ui.Paste{Text: s.letter(0)}) }},
	{"letter", "Your letter", func(s *testHome) *uitest.Driver { return s.show(ui.Paste{Text: s.letter(0)}, "e", "5", "enter") }},
	routeCase("offer of lessons", "New to", ui.Challenge{Variant: rules.Knightmate}, "enter"),
	routeCase("new game", "New game", ui.NewGame{Setup: rules.Knightmate.Start()}),
	routeCase("play a friend", "At this keyboard", ui.PlayFriend{}),
	routeCase("experience", "How much chess", ui.Home{}, "down", "enter"),
	routeCase("group of the menu", "Board editor", ui.Home{}, "end", "left", "left", "enter"),
	routeCase("lessons of each game", "after a first", ui.Lessons{Variant: rules.Peaceful}),
	routeCase("challenge", "Start the game", ui.Challenge{Variant: rules.Ghostrider, Opponent: matchup.Even}, "up"),
	{"ladder", "Squire", func(s *testHome) *uitest.Driver { return s.withRecord().show(ui.Ladder{}) }},
	{"progress", "Review a game", func(s *testHome) *uitest.Driver { return s.withRecord().show(ui.Progress{}) }},
	{"rated game over", "Your rating", func(s *testHome) *uitest.Driver {
		d := s.show(ui.Play{Match: s.against("Squire")})
		d.Type("e4\n") // A game is rated only once both sides have moved.
		d.Wait("Black: ")
		d.Type("resign\ny\n")
		return d
	}},
	routeCase("rules", "The rules of", ui.Rules{Variant: rules.Ghostrider}, "pgdown"),
	routeCase("settings", "Settings", ui.Settings{}),
	routeCase("themes", "Themes", ui.Settings{}, "enter"),
	playCase("peaceful", "Knight step", rules.Peaceful, "Ne2\n"),
	playCase("knightmate", "Knightmate", rules.Knightmate, "Qx"),
	playCase("ghostrider", "Tracker", rules.Ghostrider, ""),
	playCase("refusal", "captur", rules.Peaceful, "Nxe6\n"),
	playCase("question", "Resign", rules.Knightmate, "resign\n"),
	playCase("help", "Moving", rules.Ghostrider, "?"),
	{"game over", "wins", func(s *testHome) *uitest.Driver {
		return s.show(ui.Play{Match: matchup.MatchOf(s.resigned(s.record(rules.Ghostrider)), nil)})
	}},
	{"curtain", "Space", func(s *testHome) *uitest.Driver { return s.show(ui.Resume{Path: s.paths[rules.Ghostrider]}) }},
	{"study", "Qf6", func(s *testHome) *uitest.Driver {
		return s.show(ui.Study{Replay: study.NewReplay(s.record(rules.Knightmate))}, "ctrl+l")
	}},
	{"chapters", "Ladder", func(s *testHome) *uitest.Driver { return s.show(ui.OpenFile{Path: lichessStudy}) }},
	routeCase("details of a study", "Chapter", ui.Study{Replay: study.Blank(rules.Knightmate)}),
	routeCase("commands of a study", "Commands", ui.Study{Replay: study.Blank(rules.Peaceful)}, "esc", "m", "o", "r", "e", "enter"),
	{"export", "Export", func(s *testHome) *uitest.Driver {
		return s.show(ui.Export{Replay: study.NewReplay(s.record(rules.Peaceful)), Position: rules.Peaceful.Start()})
	}},
	routeCase("library", "move 5", ui.Library{}),
	routeCase("file picker", "Open", ui.PickFile{}),
	routeCase("paste", "Paste", ui.Paste{}),
	routeCase("editor", "Board editor", ui.Edit{Setup: rules.Knightmate.Start()}),
	{"review", "100%", func(s *testHome) *uitest.Driver {
		record := s.record(rules.Knightmate)
		// A mate is perfect play by any evaluation.
		record.Game, record.Notes = gametest.New(s.t, rules.Knightmate, "7k/p7/8/8/8/8/8/K5Q1 b", "a6", "Qg7"), nil
		return s.show(ui.Study{Replay: study.NewReplay(record), Task: study.Review})
	}},
	routeCase("trainer", "Knightmate", ui.Trainer{Variant: rules.Knightmate}),
	routeCase("puzzle", "> ", ui.Trainer{Variant: rules.Ghostrider}, "enter"),
	routeCase("lessons", "Peaceful", ui.Trainer{Variant: rules.Peaceful}, "down", "down", "enter"),
	routeCase("lesson", "> ", ui.Trainer{Variant: rules.Peaceful}, "down", "down", "enter", "enter"),
	lobbyCase("lobby", "errant"),
	lobbyCase("challenges", "Knightmate", "Open challenges"),
	clubCase("challenge to a member", "Decline", "down enter"),
	clubCase("new tournament", "Pairs meet", "esc down enter enter"),
	clubCase("crosstable", "Pts", "esc down enter down enter"),
	clubCase("pairings", "has a bye", "esc down enter down enter enter"),
	clubCase("members", "third", "esc down down enter"),
	clubCase("archive", "archive --game", "esc down down down enter"),
	lobbyCase("joining", "Code", "Join by code"),
	lobbyCase("creating", "Clock", "Create a game"),
	{"waiting room", "Waiting", func(s *testHome) *uitest.Driver {
		d := s.lobby("Create a game")
		d.Press("enter")
		return d
	}},
}
