package session

import (
	"strings"

	"errant/ai"
	"errant/play/career"
	"errant/play/compose"
	"errant/rules"
)

// Verdict says who won a game that is over, as the person at the keyboard would put it.
func (s *Session) Verdict() string {
	state := s.here.State
	winner, decisive := state.View.Outcome().Winner()
	me, playing := state.Color()
	switch {
	case state.Aborted:
		return "Game aborted"
	case !decisive:
		return "Draw"
	case !playing || s.HotSeat():
		return nameOf(state, winner) + " won"
	case winner == me:
		return "You won"
	default:
		return "You lost"
	}
}

// Won reports whether someone at this keyboard has won the game.
func (s *Session) Won() bool {
	winner, decisive := s.here.State.View.Outcome().Winner()
	me, playing := s.here.State.Color()
	return decisive && playing && (winner == me || s.HotSeat())
}

// Opponent returns the computer's opponent whom the person at the keyboard plays, if any.
func (s *Session) Opponent() (ai.Opponent, bool) {
	me, playing := s.here.State.Color()
	player := s.here.State.Players[me.Other()]
	if !playing || !player.IsComputer() {
		return "", false
	}
	return ai.OpponentOf(player.Name, ai.Level(player.Level)), true
}

// OpponentTitle returns the name and rating of the computer's opponent: "Squire, rated 1200".
func (s *Session) OpponentTitle() string {
	opponent, _ := s.Opponent()
	rating, _ := opponent.Rating(s.here.State.View.Variant())
	return career.Rung{Opponent: opponent, Rating: rating}.Title()
}

// Remark returns what the computer's opponent says once the game has a result, or "".
func (s *Session) Remark() string {
	opponent, isComputer := s.Opponent()
	state := s.here.State
	if !isComputer || !state.HasResult() {
		return ""
	}
	me, _ := state.Color()
	return opponent.Remark(state.View.Outcome(), me.Other())
}

// endingText says how the game ended, with "you" for a person who played it alone at this keyboard.
func (s *Session) endingText() string {
	state := s.here.State
	outcome := state.View.Outcome()
	winner, decisive := outcome.Winner()
	if !decisive || !state.Playing() || s.HotSeat() || outcome.Reason == rules.Abandonment && !s.Won() {
		return state.Ending()
	}
	return strings.Replace(state.Ending(), winner.Title()+" wins", s.Verdict(), 1)
}

// endingQuestion asks what to do after the game. The first answer is the default.
func (s *Session) endingQuestion(p *Place) *compose.Question {
	q := &compose.Question{Text: s.endingText() + "."}
	if s.Won() {
		q.Tone = compose.Good
	}
	if s.hasNextOpponent() {
		q.Text += " " + s.Result().Advice
	}
	for _, word := range []string{"Letter", "Next", "Rematch", "Review", "Menu"} {
		if command, ok := p.Command(word); ok {
			q.Answers = append(q.Answers, compose.Answer{Label: word, Do: command.Do})
		}
	}
	return q
}
