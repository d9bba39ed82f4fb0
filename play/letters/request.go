package letters

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A Request is one exchange of letters, for someone who cannot be asked anything.
type Request struct {
	// Mail is the letter received, and ID names the game. With neither, the Move
	// begins a game of the Variant.
	Mail    *Mail
	ID      string
	Variant *rules.Variant
	// Reply is the friend's turn, if it came with no letter.
	Reply string

	Move                 string
	Letters              rules.Letters // of the Move
	Message              string
	Draw, Accept, Resign bool
}

func (r Request) answers() bool { return r.Move != "" || r.Accept || r.Resign }

// Handle carries out a request, gives send any letter that comes of it, and says
// how the game stands. If any part is refused, none is kept.
func (b *Box) Handle(r Request, send func(letter string) error) (sentences []string, err error) {
	held, err := b.takeOut(r)
	if held == nil {
		return nil, err
	}
	defer held.Close()
	// A letter that was only read last time can still be answered.
	if status := held.Status(); errors.Is(err, ErrRepeated) && r.answers() && !status.Ours && !status.Over {
		err = nil
	}
	if err != nil {
		return nil, fmt.Errorf("%w (game %s: %s)", err, held.Status().ID, held.Status())
	}
	if variant := held.record.Game.Variant(); r.Variant != nil && *r.Variant != variant {
		return nil, fmt.Errorf("this is a game of %s, not %s", variant.Title(), r.Variant.Title())
	}
	if err := held.playTyped(r.Reply, held.mine().Other(), Letters); err != nil {
		return nil, err
	}
	if r.Mail != nil || r.Reply != "" {
		sentences = held.news()
	}
	if status := held.Status(); status.Over && !status.Ours && r.answers() { // their last word is still to be kept
		return sentences, cmp.Or(held.Save(), errors.New("the game is over, so there is nothing to answer"))
	}
	if err := held.answer(r); err != nil {
		return nil, err
	}
	if err := held.Save(); err != nil {
		return nil, err
	}
	if status := held.Status(); !status.Ours {
		return append(sentences, fmt.Sprintf("Game %s: %s.", status.ID, status)), nil
	}
	letter, err := held.Letter()
	if err == nil {
		err = send(letter)
	}
	if err != nil {
		return sentences, err
	}
	held.Sent()
	return sentences, held.Save()
}

// takeOut may return a game with a [StaleError].
func (b *Box) takeOut(r Request) (*Held, error) {
	switch {
	case r.ID == "" && r.Mail != nil:
		return b.Deliver(r.Mail, true)
	case r.ID == "":
		return b.beginWith(r)
	}
	held, err := b.Find(r.ID)
	if err == nil && r.Mail != nil {
		err = held.Receive(r.Mail)
	}
	return held, err
}

// beginWith starts a game as White. With no variant, it is the first whose rules allow the move.
func (b *Box) beginWith(r Request) (*Held, error) {
	variants := rules.Games()
	if r.Variant != nil {
		variants = []rules.Variant{*r.Variant}
	}
	for _, variant := range variants {
		game, err := rules.NewGame(variant.Start())
		if err = cmp.Or(err, Check(variant)); err == nil && r.Variant == nil {
			_, err = game.Parse(r.Move, r.Letters)
		}
		if err == nil {
			record := saves.NewRecord(game)
			record.Players[rules.White].Name = text.Name(b.user.Settings.Name)
			return b.hold(Begin(record, rules.White)), nil
		}
		if r.Variant != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%.40q is a first move in none of the games: name yours with --variant to learn why", r.Move)
}

// playTyped plays a side's whole turn, if there is one. The word event may come first.
func (g Game) playTyped(typed string, side rules.Color, letters rules.Letters) error {
	game := g.record.Game
	switch {
	case typed == "":
		return nil
	case game.Outcome().Over():
		return errOver
	case game.ToAct() != side:
		return fmt.Errorf("%.40q cannot be played: it is %s's move", typed, game.ToAct().Title())
	}
	parts := []string{typed}
	if rest, called := strings.CutPrefix(typed, "event"); called {
		parts = []string{"event", strings.TrimLeft(rest, " ,")}
	}
	for _, part := range parts {
		action, err := game.Parse(part, letters)
		if err == nil {
			err = g.Play(action)
		}
		if err != nil {
			return fmt.Errorf("%s's move %.40q: %w", side.Title(), typed, err)
		}
	}
	return nil
}

func (g Game) answer(r Request) error {
	err := g.playTyped(r.Move, g.mine(), r.Letters)
	switch {
	case err != nil:
	case r.Accept:
		err = g.Accept(g.mine())
	case r.Resign:
		err = g.Resign(g.mine())
	case r.Draw:
		err = g.Offer(g.mine(), true)
	}
	if err == nil && r.Message != "" {
		err = g.Write(r.Message)
	}
	return err
}

// news tells of the friend's latest letter.
func (g Game) news() (sentences []string) {
	status, game := g.Status(), g.record.Game
	if turns := turnsOf(game); len(turns) > 0 && turns[len(turns)-1].By != status.Mine {
		sentences = append(sentences, fmt.Sprintf("%s played %s.", status.Friend, turns[len(turns)-1]))
	}
	if status.Offer {
		sentences = append(sentences, status.Friend+" offers a draw.")
	}
	if heard := status.Heard(); heard != "" {
		sentences = append(sentences, heard)
	}
	if status.Over {
		sentences = append(sentences, game.Outcome().String()+".")
	}
	return sentences
}
