package menu

import (
	"errant/play/profile"
	"errant/play/study"
	"errant/rules"
	"errant/rules/text"
	"errant/tui/ui"
)

// playOptions returns the rows that the main page always has.
func (s *Screen) playOptions() []option {
	var titles []string
	for _, game := range rules.Games() {
		titles = append(titles, game.Title())
	}
	computer := option{
		label: "Play the computer", about: text.List(titles, "or") + ".",
		do: s.afterExperience(func() { s.env.Open(ui.Challenge{Variant: s.latestGame()}) }),
	}
	friend := option{label: "Play a friend", about: "At this keyboard, or by post.", do: s.opens(ui.PlayFriend{})}
	puzzles := option{
		label: "Puzzles", about: "Rated puzzles, a daily one, streaks and endgame drills.",
		do: s.afterExperience(func() { s.env.Open(ui.Trainer{Variant: s.latestGame()}) }),
	}
	if s.today.Standing != nil && !s.today.IsNewcomer {
		computer.detail = s.today.NextOpponent()
		computer.about = "Your next opponent in " + s.today.Variant.Title() + " is " + s.today.Next().Title() + "."
		puzzles.detail = s.today.DailyStatus()
	}
	return []option{computer, friend, puzzles}
}

// barOptions returns the rest of the main page, most of it in groups.
func (s *Screen) barOptions() []option {
	group := func(label, about string, options ...option) option {
		return option{label: label, about: about, do: func() { s.showPage(label, options...) }}
	}
	return []option{
		group("Learn", "Lessons on the board, and the rules.",
			option{
				label: "Lessons", detail: s.today.LessonsStatus(), about: "From orthodox chess to a first game, in a few minutes.",
				do: func() { s.env.Open(ui.Lessons{Variant: s.latestGame()}) },
			},
			option{
				label: "Rules", about: "How each game is played, with diagrams.",
				do: func() { s.env.Open(ui.Rules{Variant: s.latestGame()}) },
			}),
		group("Results", "Your rating and results, and all the opponents.",
			option{label: "Your results", about: "Your rating over time, your results and your commonest mistake.", do: s.opens(ui.Progress{})},
			option{label: "Opponents", about: "Meet them all, see whom you have beaten, and play any of them.", do: s.afterExperience(s.opens(ui.Ladder{}))}),
		group("Games", "Saved games, game files, studies and the board editor.",
			option{label: "Saved games", about: "Continue, view, export or delete a game.", do: s.opens(ui.Library{})},
			option{label: "Open a game file", about: "From a file, or pasted from a magazine, a forum or another program.", do: s.opens(ui.PickFile{})},
			option{label: "New study", about: "Chapters of moves, comments and arrows, to keep, share and practise.", do: s.newStudy},
			option{label: "Board editor", about: "Set up a position to play, analyse or export.", do: s.opens(ui.Edit{Setup: rules.Games()[0].Start()})}),
		{label: "Settings", about: "Themes, pieces, colours and letters.", do: s.opens(ui.Settings{})},
		{label: "Quit", about: "Games are saved after every move.", do: s.env.Quit},
	}
}

// newStudy asks which game a study is of, and opens a blank one.
func (s *Screen) newStudy() {
	var games []option
	for _, variant := range rules.Variants() {
		games = append(games, option{
			label: variant.Title(), about: "Later chapters can be of any game.",
			do: func() { s.env.Open(ui.Study{Replay: study.Blank(variant)}) },
		})
	}
	s.showPage("A study of which game?", games...)
}

// latestGame returns the game that other screens open at. The results may not have been read yet.
func (s *Screen) latestGame() rules.Variant {
	s.career.Load()
	return s.career.Latest()
}

// afterExperience returns a function that asks a newcomer how much chess they know, and then calls do.
func (s *Screen) afterExperience(do func()) func() {
	return func() {
		if !s.career.NeedsExperience(s.env.Context) {
			do()
			return
		}
		var answers []option
		for _, experience := range profile.Experiences {
			answers = append(answers, option{label: experience.Label, about: s.career.StartFor(experience), do: func() {
				if err := s.career.SetExperience(experience); err != nil {
					s.warnings = append(s.warnings, err)
				}
				do()
			}})
		}
		s.showPage(profile.ExperienceQuestion, answers...)
	}
}
