package play

import (
	"errant/internal/play/compose"
	"errant/internal/play/table"
	"errant/rules"
)

// standing is what the buttons under the board depend on. They are rebuilt only
// when it changes, so that they keep their focus.
type standing struct {
	offer       table.Offer // if this seat must answer it
	outcome     rules.Outcome
	canClaimWin bool
}

func (s *Screen) stand() {
	p := s.here
	now := standing{outcome: p.state.View.Outcome(), canClaimWin: p.state.CanClaimWin}
	if p.state.MustAnswer() {
		now.offer = p.state.Offer
	}
	if now == p.standing {
		return
	}
	p.standing = now
	switch {
	case now.offer.Kind != table.NoOffer:
		p.entry.Persistent = s.consentQuestion(now.offer)
	case now.outcome.Over():
		p.entry.Persistent = s.endQuestion(now.outcome)
	case now.canClaimWin:
		p.entry.Persistent = &compose.Question{
			Text: "Your opponent has gone. Wait, or type win to claim the game.", Tone: compose.Warning, Focus: compose.NoFocus,
			Answers: []compose.Answer{{Label: "Claim the win", Do: s.here.entry.Then(s.claimWin)}},
		}
	default:
		p.entry.Persistent = nil
	}
}

func (s *Screen) consentQuestion(offer table.Offer) *compose.Question {
	text := offer.String() + ". Do you accept?"
	if s.hotSeat() {
		text = offer.String() + ". " + offer.By.Other().Title() + ", do you accept?"
	}
	return &compose.Question{
		Text: text, Tone: compose.Warning, Focus: compose.NoFocus,
		Answers: []compose.Answer{
			{Label: "Accept", Words: compose.Yes, Do: s.here.entry.Then(s.answer(true))},
			{Label: "Decline", Words: compose.No, Do: s.here.entry.Then(s.answer(false))},
		},
	}
}

// endQuestion has no focus at first, so that a spare Enter cannot skip it.
func (s *Screen) endQuestion(outcome rules.Outcome) *compose.Question {
	q := &compose.Question{Text: outcome.String() + ".", Focus: compose.NoFocus}
	for _, word := range []string{"Rematch", "Review", "View", "Export", "Menu"} {
		if command, ok := s.here.entry.Command(word); ok {
			q.Answers = append(q.Answers, compose.Answer{Label: word, Do: command.Do})
		}
	}
	return q
}
