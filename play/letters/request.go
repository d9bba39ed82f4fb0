package letters

import (
	"errors"
	"fmt"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A Request is one exchange of letters on the command line, where nobody can be asked anything.
type Request struct {
	// Mail is the mail received, and ID names the game. With neither, Move starts a
	// game of Variant.
	Mail    *Mail
	ID      string
	Variant *rules.Variant
	// Reply is what the friend did, if no whole letter says so: a turn, a turn and then
	// "draw" for an offer, "accept" or "resign".
	Reply string

	// The rest is our answer.
	Move                 string
	Message              string
	Draw, Accept, Resign bool
	// PieceLetters is nil unless the user has named the letters that Move is typed in.
	PieceLetters *rules.Letters
}

func (r Request) hasAnswer() bool { return r.Move != "" || r.Accept || r.Resign }

// parseMove reads our own move: in the letters that the user named, or else in any.
func (r Request) parseMove(view *rules.View, typed string) (rules.Action, error) {
	if r.PieceLetters != nil {
		return view.Parse(typed, *r.PieceLetters)
	}
	return r.parseReply(view, typed)
}

// parseReply reads the friend's move. The friend may use other letters than the user
// does, so those that the user named decide only between two legal readings.
func (r Request) parseReply(view *rules.View, typed string) (rules.Action, error) {
	action, err := parseInAnyLetters(view, typed)
	if _, ambiguous := errors.AsType[*ambiguousMoveError](err); !ambiguous {
		return action, err
	}
	if r.PieceLetters != nil {
		return view.Parse(typed, *r.PieceLetters)
	}
	return action, fmt.Errorf("%w. Write it in coordinates, or add --letters engine (K is the royal knight) or --letters inventor (K is the commoner)", err)
}

// Handle carries out a request, and calls send with our letter if there is one. It returns
// lines to show the user, even with an error. If any part is refused, none is saved.
func (b *Box) Handle(r Request, send func(letter string) error) (report []string, err error) {
	game, mailErr := b.openFor(r)
	if game == nil {
		if r.Mail != nil && !errors.Is(mailErr, ErrNoLetter) {
			report = quoteWords("The mail says:", r.Mail.Words())
		}
		return report, mailErr
	}
	for _, warning := range game.Warnings {
		report = append(report, "Warning: "+warning.Error())
	}
	report = append(report, quoteWords(game.wordsHeading(), game.words)...)
	news, err := game.exchange(r, mailErr, send)
	report = append(report, news...)
	game.Close()
	if notice := game.file.Notice(); notice != "" {
		report = append(report, notice)
	}
	return report, err
}

// wordsHeading introduces the words of the mail that came last.
func (g *OpenGame) wordsHeading() string {
	if g.unclear != nil {
		return g.friendName() + "'s reply says:"
	}
	return "The mail also says:"
}

// quoteWords marks each line as quoted, so that none can pass for errant's own.
func quoteWords(heading string, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	lines := []string{heading}
	for _, line := range words {
		lines = append(lines, "> "+line)
	}
	return lines
}

// openFor opens the game of a request and gives it any mail. It may return the game
// together with the reason why the mail changed nothing.
func (b *Box) openFor(r Request) (*OpenGame, error) {
	switch {
	case r.ID == "" && r.Mail != nil:
		return b.Deliver(Delivery{Mail: r.Mail, IsReply: true, Variant: r.Variant})
	case r.ID == "":
		return b.startAsWhite(r)
	}
	game, err := b.openByID(r.ID)
	if err != nil || r.Mail == nil {
		return game, err
	}
	return game, game.receiveMail(r.Mail)
}

// startAsWhite starts a game of the request's variant or, if it has none, of the first
// variant in which its move is legal.
func (b *Box) startAsWhite(r Request) (*OpenGame, error) {
	variants := rules.Games()
	if r.Variant != nil {
		if err := Check(*r.Variant); err != nil {
			return nil, err
		}
		variants = []rules.Variant{*r.Variant}
	}
	for _, variant := range variants {
		game, err := rules.NewGame(variant.Start())
		if err != nil {
			return nil, err
		}
		_, moveErr := r.parseMove(moverView(game), r.Move)
		if r.Variant != nil || Check(variant) == nil && moveErr == nil {
			record := saves.NewRecord(game)
			record.Players[rules.White].Name = text.Name(b.user.Settings.Name)
			return b.create(Begin(record, rules.White)), nil
		}
	}
	return nil, fmt.Errorf("%.40q is a first move in none of the games: name yours with --variant to learn why", r.Move)
}

// exchange does the rest of a request, once its game is open. mailErr is the reason why
// its mail changed nothing, or nil. It returns sentences on what the friend did.
func (g *OpenGame) exchange(r Request, mailErr error, send func(letter string) error) ([]string, error) {
	if err := g.checkMail(r, mailErr); err != nil {
		return nil, err
	}
	if variant := g.record.Game.Variant(); r.Variant != nil && *r.Variant != variant {
		return nil, fmt.Errorf("this is a game of %s, not %s", variant.Title(), r.Variant.Title())
	}
	if r.Reply != "" {
		if err := g.playReply(r); err != nil {
			return nil, err
		}
	}
	var news []string
	if r.Mail != nil || r.Reply != "" {
		news = g.news()
	}
	if status := g.Status(); status.Over && !status.WeWroteLast && r.hasAnswer() {
		if err := g.Save(); err != nil { // the friend's last letter is kept all the same
			return news, err
		}
		return news, errors.New("the game is over, so there is nothing to answer")
	}
	if err := g.answer(r); err != nil {
		return nil, err
	}
	if err := g.Save(); err != nil {
		return nil, err
	}
	if status := g.Status(); !status.WeWroteLast {
		return append(news, fmt.Sprintf("Game %s: %s.", status.ID, status)), nil
	}
	letter, err := g.letter()
	if err != nil {
		return news, err
	}
	if err := send(letter); err != nil {
		return news, err
	}
	g.markSent()
	return news, g.Save()
}

// checkMail returns nil if a request can go on although its mail gave mailErr. Otherwise
// it returns that error, with advice.
func (g *OpenGame) checkMail(r Request, mailErr error) error {
	status := g.Status()
	switch {
	case mailErr == nil:
		return nil
	case g.unclear != nil && r.Reply != "": // the user has read the words
		return nil
	case errors.Is(mailErr, ErrRepeated) && r.hasAnswer() && status.ourMove(): // it was only read last time
		return nil
	case g.unclear != nil && status.Waiting():
		return fmt.Errorf(`%w. Give what %s means with 'errant post --game %s --reply TURN'. In place of TURN it takes "TURN draw" for a move with a draw offer, "accept" or "resign"`,
			mailErr, status.Friend, status.ID)
	case g.unclear != nil && !status.Over:
		return fmt.Errorf(`%w. It is your move: make it with 'errant post --game %s --move TURN', or give --reply "draw" or "resign" if %s offers a draw or resigns`,
			mailErr, status.ID, status.Friend)
	}
	return fmt.Errorf("%w (game %s: %s)", mailErr, status.ID, status)
}

// playReply applies what the request says that the friend did.
func (c Copy) playReply(r Request) error {
	friend := c.friendSide()
	reply := strings.TrimSpace(r.Reply)
	switch strings.ToLower(reply) {
	case "resign":
		return c.resign(friend)
	case "accept":
		return c.acceptDraw(friend)
	}
	move, offersDraw := strings.CutSuffix(reply, "draw")
	move = strings.TrimRight(move, " ,")
	if move != "" || !offersDraw {
		move = withoutMoveNumber(move, moverView(c.record.Game).MoveNumber())
		if err := c.playTyped(move, friend, r.parseReply); err != nil {
			return err
		}
	}
	if offersDraw {
		return c.setDrawOffer(friend, true)
	}
	return nil
}

// answer applies our own part of a request.
func (c Copy) answer(r Request) error {
	mine := c.mySide()
	if r.Move != "" {
		if err := c.playTyped(r.Move, mine, r.parseMove); err != nil {
			return err
		}
	}
	var err error
	switch {
	case r.Accept:
		err = c.acceptDraw(mine)
	case r.Resign:
		err = c.resign(mine)
	case r.Draw:
		err = c.setDrawOffer(mine, true)
	}
	if err != nil || r.Message == "" {
		return err
	}
	return c.setMessage(r.Message)
}

// news returns sentences on what the friend's latest letter did.
func (c Copy) news() []string {
	var sentences []string
	status := c.Status()
	if turns := turnsOf(c.record.Game); len(turns) > 0 && turns[len(turns)-1].By != status.Mine {
		sentences = append(sentences, fmt.Sprintf("%s played %s.", status.Friend, turns[len(turns)-1]))
	}
	if status.DrawOffered {
		sentences = append(sentences, status.Friend+" offers a draw.")
	}
	if message := status.FriendsMessage(); message != "" {
		sentences = append(sentences, message)
	}
	if status.Over {
		sentences = append(sentences, c.record.Game.Outcome().String()+".")
	}
	return sentences
}
