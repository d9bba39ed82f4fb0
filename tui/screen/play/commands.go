package play

import (
	"fmt"
	"slices"

	"errant/play/compose"
	"errant/play/matchup"
	"errant/play/session"
	"errant/play/study"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
	"errant/tui/screen/post"
	"errant/tui/ui"
	"errant/tui/widget/help"
)

// frontEnd returns the actions that the session calls for commands that need the screen.
func (s *Screen) frontEnd() session.Front {
	env := s.env
	game := s.session
	just := compose.Just
	return session.Front{
		Tracker:  s.toggleTracker,
		Review:   just(func() { env.Open(ui.Study{Replay: game.Finished(), Task: study.Review, Flipped: s.isRemoteBlack()}) }),
		View:     just(func() { env.Open(ui.Study{Replay: game.Finished(), Flipped: s.isRemoteBlack()}) }),
		Export:   just(s.export),
		Letter:   just(s.showLetter),
		Settings: just(func() { env.Open(ui.Settings{}) }),
		Flip:     just(s.flip),
		Moves:    just(func() { help.Show(env, "The game so far", s.allAnnouncements) }),
		FEN:      just(func() { s.current.entry.Say(compose.Plain, s.current.state.View.FEN()) }),
		Rules:    just(func() { env.Open(ui.Rules{Variant: s.current.state.View.Variant()}) }),
		Help:     just(s.showHelp),
		Chat:     just(func() { help.Show(env, "Chat, newest first", s.allChat) }),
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

// isRemoteBlack reports whether the player has Black in a game on a server.
// The game's record does not say which side is ours.
func (s *Screen) isRemoteBlack() bool {
	return !s.session.Local() && s.current.state.View.Seat() == rules.BlackSeat
}

// flip turns the board for the current player, or for both if they share it.
func (s *Screen) flip() {
	flipped := !s.current.entry.Flipped
	for _, p := range s.seats {
		if p == s.current || s.session.SharedBoard() {
			p.entry.Flipped = flipped
		}
	}
}

func (s *Screen) toggleTracker() error {
	on := !s.env.Settings.Tracker
	return s.env.ChangeSettings(func(settings *saves.Settings) { settings.Tracker = on })
}

// allAnnouncements lists every announcement, in notation and in words.
func (s *Screen) allAnnouncements(styles *ui.Styles, width int) (lines []string) {
	const notationWidth = len("123. Nbd2, exd8=Q+ ")
	for _, a := range s.current.state.View.Log() {
		label := styles.Muted.Render(fmt.Sprintf("%3d. ", a.Number)) + rules.ScreenNotation(a.Notation(s.env.Letters()))
		for _, line := range ui.Wrap(a.String(), width-notationWidth) {
			lines = append(lines, ui.Pad(label, notationWidth)+line)
			label = ""
		}
	}
	lines = append(lines, post.MailLines(s.session.Post, width)...)
	if lines == nil {
		return []string{styles.Muted.Render("No move has been made.")}
	}
	return lines
}

func (s *Screen) showHelp() {
	variant := s.current.state.View.Variant()
	moving := help.Moving(variant)
	moving.Add("pgup pgdown", "scroll the move list")
	marks := help.Marks(s.env.Look, variant)
	marks.Terms = slices.DeleteFunc(marks.Terms, func(term rules.HelpTerm) bool {
		_, canHint := s.current.entry.Command("hint")
		return term.Meaning == "hint" && !canHint
	})
	help.Show(s.env, "Help", help.Topics(moving, s.current.entry.CommandHelp(), marks))
}

// showLetter opens our latest letter in a game by post.
func (s *Screen) showLetter() {
	s.env.Open(ui.Letter{Post: s.session.Post, Reply: s.receiveReply})
}

// export opens the export form or, while a game by post waits for the friend, our letter.
func (s *Screen) export() {
	if s.session.Post != nil && s.session.Post.Waiting() {
		s.showLetter()
		return
	}
	s.env.Open(ui.Export{Replay: s.session.Exportable(), Position: s.session.Public().View.Setup()})
}
