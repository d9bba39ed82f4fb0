package play

import (
	"errant/internal/play/table"
	"errant/rules"
	"errant/tui/internal/widget/entry"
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
		p.entry.Standing = s.consentQuestion(now.offer)
	case now.outcome.Over():
		p.entry.Standing = s.endQuestion(now.outcome)
	case now.canClaimWin:
		p.entry.Standing = &entry.Question{
			Text: "Your opponent has gone. Wait, or type win to claim the game.", Tone: entry.Warning, Focus: entry.NoFocus,
			Answers: []entry.Answer{{Label: "Claim the win", Do: s.claimWin}},
		}
	default:
		p.entry.Standing = nil
	}
}

func (s *Screen) consentQuestion(offer table.Offer) *entry.Question {
	text := offer.String() + ". Do you accept?"
	if s.hotSeat() {
		text = offer.String() + ". " + offer.By.Other().Title() + ", do you accept?"
	}
	return &entry.Question{
		Text: text, Tone: entry.Warning, Focus: entry.NoFocus,
		Answers: []entry.Answer{
			{Label: "Accept", Words: entry.Yes, Do: s.answer(true)},
			{Label: "Decline", Words: entry.No, Do: s.answer(false)},
		},
	}
}

// endQuestion has no focus at first, so that a spare Enter cannot skip it.
func (s *Screen) endQuestion(outcome rules.Outcome) *entry.Question {
	q := &entry.Question{Text: outcome.String() + ".", Focus: entry.NoFocus}
	for _, word := range []string{"Rematch", "Review", "View", "Export", "Menu"} {
		if command, ok := s.here.entry.Command(word); ok {
			q.Answers = append(q.Answers, entry.Answer{Label: word, Do: command.Do})
		}
	}
	return q
}
