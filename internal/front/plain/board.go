package plain

import (
	"errors"
	"fmt"
	"strings"

	"errant/rules"
)

// board is a view with the turn that is being put together on it. Games and
// puzzles both read it out, and get their actions from it.
type board struct {
	*Console
	view  *rules.View
	draft *rules.View // after a knight step that is still private
	// noTracker leaves the deduction to the player.
	noTracker bool
}

func (b *board) setView(view *rules.View) {
	if view != b.view {
		b.view, b.draft = view, nil
	}
}

func (b *board) shown() *rules.View {
	if b.draft != nil {
		return b.draft
	}
	return b.view
}

// prompt says what is due. Who names the player, as in "Your move".
func (b *board) prompt(who string) string {
	view := b.shown()
	if offer, ok := view.Offer(); ok {
		return fmt.Sprintf("%s's %s from %s to %s passes over your hidden ghost on %s. Type block %s or allow.",
			view.Turn().Other().Title(), view.At(offer.Move.From).Role, offer.Move.From, offer.Move.To,
			listSquares(offer.Blocks, "and"), listSquares(offer.Blocks, "or block"))
	}
	switch {
	case b.draft != nil:
		who = "Now move any other piece, or type back."
	case view.Phase() == rules.KnightStep:
		who += ": first step a knight."
	case view.Peaceful():
		who += ". No knight can step, so move another piece."
	default:
		who += "."
	}
	return threatWords(view) + who
}

func threatWords(view *rules.View) (words string) {
	threat := view.Threat()
	if threat.Check {
		var checkers []string
		for square := range threat.Checkers.All() {
			checkers = append(checkers, fmt.Sprintf("the %s on %s", view.At(square).Role, square))
		}
		words = "Check from " + list(checkers, "and")
		if view.Peaceful() && threat.Through != 0 {
			words += ", through the knight on " + listSquares(threat.Through, "and")
		}
		words += ". "
	}
	if threat.GhostCheck {
		words += "Ghost check: move your king, or guess the ghost's square and take it. A wrong guess loses. "
	}
	return words
}

// turnCommands are the words that help to put a turn together.
func (b *board) turnCommands() []command {
	if !b.view.Peaceful() {
		return nil
	}
	return []command{bare("back", "take back the knight step of this turn", b.stepBack)}
}

func (b *board) stepBack() error {
	if b.draft == nil {
		return errors.New("there is no knight step to take back")
	}
	b.draft = nil
	b.say("The step is taken back. First step a knight.")
	return nil
}

// explainMoves tells how the actions of this game are typed.
func (b *board) explainMoves() {
	variant := b.view.Variant()
	b.say("Type a move in notation, as in e4 or Bxc4, in coordinates, as in e2e4, or in words, as in bishop to c4 or castle kingside.")
	if b.view.Peaceful() {
		b.say("A turn is a knight step and then another move. Type them one at a time, or together, as in Nf3, e4.")
	}
	if variant == rules.PeacefulEvent && !b.view.Peaceful() {
		b.say("event: start Peaceful Knights, before your move.")
	}
	if variant.Hidden() {
		b.say("reveal e2: show your ghost on that square, before your move.")
		b.say("claim e5: take a hidden enemy ghost there, with your ghost that stands on the square or can reach it.")
		b.say("block, allow: answer a move that passes over your hidden ghost.")
	}
	var letters []string
	for _, role := range variant.Roles() {
		if role != rules.Pawn {
			letters = append(letters, fmt.Sprintf("%c is the %s", role.Letter(b.letters()), role))
		}
	}
	b.say("In notation, %s.", list(letters, "and"))
}

// compose reads a line as an action, and asks whatever it leaves open. It calls
// act unless the line was only a knight step, or the user thinks better of it.
func (b *board) compose(line string, act func(rules.Action) error) error {
	action, err := b.parse(notationOf(line, b.view.Variant(), b.letters()))
	if errors.Is(err, rules.ErrNeedsPromotion) {
		action, err = b.promote(action)
	}
	var doubt string
	switch {
	case errors.Is(err, rules.ErrUnreadable):
		return fmt.Errorf("%w. Type help for the commands", err)
	case errors.Is(err, rules.ErrNeedsReveal):
		doubt = fmt.Sprintf("That move is legal only if you reveal your ghost on %s. ", listSquares(action.Reveals, "and"))
	case err != nil && !errors.Is(err, rules.ErrNeedsMove):
		return err
	case action.HasStep() && !action.HasMove():
		if doubt, err = b.step(action.Step); doubt == "" {
			return err
		}
	}
	if threat := b.view.Threat(); action.HasMove() && threat.GhostCheck && action.Move.From != threat.King {
		doubt += "That is a guess: unless it takes the checking ghost, you lose at once. "
	}
	if doubt != "" {
		if sure, err := b.confirm(doubt + "Play it?"); !sure {
			b.say("Not played.")
			return err
		}
	}
	return act(action)
}

// parse lets a whole turn replace a knight step already made.
func (b *board) parse(notation string) (rules.Action, error) {
	if strings.Contains(notation, ",") {
		return b.view.Parse(notation, b.letters())
	}
	return b.shown().Parse(notation, b.letters())
}

// step drafts a knight step or, if that would end the game, returns a warning.
func (b *board) step(step rules.Move) (warning string, err error) {
	draft, err := b.view.Draft(step)
	switch {
	case err != nil:
		return "", err
	case draft.Outcome().Result == rules.Draw:
		return "That step leaves you no move: stalemate, a draw. ", nil
	case draft.Outcome().Over():
		return "That step leaves you no move: checkmate, and you lose. ", nil
	}
	b.draft = draft
	b.say("Knight %s to %s. %s", step.From, step.To, b.prompt(""))
	return "", nil
}

func (b *board) promote(action rules.Action) (rules.Action, error) {
	roles := b.view.Variant().Promotions()
	names := make([]string, len(roles))
	for i, role := range roles {
		names[i] = role.String()
	}
	err := b.ask("Promote to "+list(names, "or")+"?", func(answer string) error {
		for _, role := range roles {
			if strings.EqualFold(answer, role.String()) || strings.EqualFold(answer, string(role.Letter(b.letters()))) {
				action.Move.Promotion = role
				return nil
			}
		}
		return errors.New("name the piece, or its letter")
	})
	if err != nil {
		return action, err
	}
	// The choices know which reveals the finished move needs.
	for _, choice := range b.view.Choices() {
		if choice.Move == action.Move && action.Reveals == 0 && choice.Reveals != 0 {
			return choice, rules.ErrNeedsReveal
		}
	}
	return action, b.view.Check(action)
}
