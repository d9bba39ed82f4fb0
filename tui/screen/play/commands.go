package play

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"

	"errant/play/compose"
	"errant/play/matchup"
	"errant/play/session"
	"errant/play/study"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
	"errant/tui/widget/help"
)

var shortcuts = map[string]key.Binding{
	"help":  help.Key,
	"rules": ui.Bind("ctrl+r", "rules", "f1"),
	"undo":  ui.Bind("ctrl+t", "undo"),
	"hint":  ui.Bind("ctrl+g", "hint"),
	"flip":  ui.Bind("ctrl+f", "flip"),
	"hide":  ui.Bind("ctrl+x", "hide"),
	"menu":  ui.Bind("ctrl+o", "menu"),
}

// front is the screen's part in the session's commands.
func (s *Screen) front() session.Front {
	env, game, just := s.env, s.session, compose.Just
	return session.Front{
		Tracker:  s.toggleTracker,
		Review:   just(func() { env.Open(ui.Study{Replay: game.Finished(), Task: study.Review, Flipped: s.remoteBlack()}) }),
		View:     just(func() { env.Open(ui.Study{Replay: game.Finished(), Flipped: s.remoteBlack()}) }),
		Export:   just(s.export),
		Letter:   just(s.showLetter),
		Settings: just(func() { env.Open(ui.Settings{}) }),
		Flip:     just(s.flip),
		Moves:    just(func() { help.Show(env, "The game so far", s.wholeGame) }),
		FEN:      just(func() { s.here.entry.Say(compose.Plain, s.here.state.View.FEN()) }),
		Rules:    just(func() { env.Open(ui.Rules{Variant: s.here.state.View.Variant()}) }),
		Help:     just(s.showHelp),
		Chat:     just(func() { help.Show(env, "Chat, newest first", s.wholeChat) }),
		Menu:     just(env.Home),
		Quit:     just(env.Quit),
		Play: func(match matchup.Match) error {
			env.Redirect(ui.Play{Match: match})
			return nil
		},
		Practise: func(title string, list []puzzles.Puzzle) error {
			env.Open(ui.Practice{Title: title, Puzzles: list})
			return nil
		},
	}
}

// remoteBlack reports whether the player has Black against someone elsewhere, which no record says.
func (s *Screen) remoteBlack() bool {
	return !s.session.Local() && s.here.state.View.Seat() == rules.BlackSeat
}

func (s *Screen) flip() {
	flipped := !s.here.entry.Flipped
	for _, p := range s.places {
		if p == s.here || s.session.SharedBoard() {
			p.entry.Flipped = flipped
		}
	}
}

func (s *Screen) toggleTracker() error {
	on := !s.env.Settings.Tracker
	return s.env.ChangeSettings(func(settings *saves.Settings) { settings.Tracker = on })
}

// wholeGame is every announcement, in notation and in words.
func (s *Screen) wholeGame(styles *ui.Styles, width int) (lines []string) {
	const notationWidth = len("123. Nbd2, exd8=Q+ ")
	for _, a := range s.here.state.View.Log() {
		label := styles.Muted.Render(fmt.Sprintf("%3d. ", a.Number)) + rules.ScreenNotation(a.Notation(s.env.Letters()))
		for _, line := range ui.Wrap(a.String(), width-notationWidth) {
			lines, label = append(lines, ui.Pad(label, notationWidth)+line), ""
		}
	}
	lines = append(lines, s.mailLines(width)...)
	if lines == nil {
		return []string{styles.Muted.Render("No move has been made.")}
	}
	return lines
}

func (s *Screen) showHelp() {
	variant := s.here.state.View.Variant()
	moving := help.Moving(variant)
	moving.Add("pgup pgdown", "scroll the move list")
	marks := help.Marks(s.env.Look, variant)
	marks.Terms = slices.DeleteFunc(marks.Terms, func(term rules.HelpTerm) bool {
		_, hinting := s.here.entry.Command("hint")
		return term.Meaning == "hint" && !hinting
	})
	help.Show(s.env, "Help", help.Topics(moving, s.here.entry.CommandHelp(), marks))
}
