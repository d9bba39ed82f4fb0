package plain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"errant/play/compose"
	"errant/play/letters"
	"errant/play/library"
	"errant/rules/text"
)

// postItems returns the menu items for the games by post, and for opening a letter.
func (c *Console) postItems() []menuItem {
	games, warnings := library.New(c.Profile).ByPost()
	for _, warning := range warnings {
		c.Warn(warning)
	}
	var items []menuItem
	for _, game := range games {
		label := fmt.Sprintf("By post with %s, %s at move %d: %s", game.Friend, game.Variant.Title(), game.MoveNumber, game.Status)
		items = append(items, menuItem{label: label, do: func() error { return c.Resume(game.Path) }})
	}
	return append(items, menuItem{label: "Letter from a friend", do: c.openLetter})
}

// openLetter asks for a letter, and plays its game.
func (c *Console) openLetter() error {
	mail, err := c.askForLetter()
	if err != nil {
		return err
	}
	return c.playOpened(library.New(c.Profile).Deliver(letters.Delivery{Mail: mail, IsReply: true}))
}

// Receive takes in a letter, and plays its game.
func (c *Console) Receive(letter library.Source) error {
	return c.playOpened(library.New(c.Profile).Receive(letter))
}

// askForLetter reads a mail from a file that the user names, or from pasted lines.
func (c *Console) askForLetter() (*letters.Mail, error) {
	c.say("Give the letter's file, or paste the letter and then type end on a line by itself.")
	line, err := c.readRaw(nil)
	if err != nil {
		return nil, err
	}
	if file, err := os.Open(promptLine(line)); err == nil {
		defer file.Close()
		return letters.ReadMail(file, "")
	}
	return c.readPastedMail(line)
}

// readPastedMail reads a mail up to the line "end". Its first lines have been read already.
func (c *Console) readPastedMail(lines ...string) (*letters.Mail, error) {
	var mail strings.Builder
	for {
		if len(lines) == 0 {
			line, err := c.readRaw(nil)
			if err != nil {
				return nil, err
			}
			lines = []string{line}
		}
		if strings.EqualFold(promptLine(lines[0]), "end") {
			return letters.ReadMail(strings.NewReader(mail.String()), "")
		}
		if mail.Len() <= letters.MaxMail { // one line more, so that the mail is refused as too long
			mail.WriteString(lines[0] + "\n")
		}
		lines = lines[1:]
	}
}

// addPostCommands adds the commands that only plain mode needs in a game by post.
func (g *game) addPostCommands() {
	g.Commands = append(g.Commands,
		compose.Command{Word: "reply", Help: "take in your friend's letter, pasted or from a file", Do: func() error { return g.receive(g.askForLetter()) }},
		compose.Command{Word: "save", Example: "letter.pgn", Help: "write your letter to a file", DoWith: g.saveLetter, Verbatim: true})
}

// pasteGap is the longest pause between two lines of one paste. Nobody types a line so fast.
const pasteGap = 50 * time.Millisecond

// startOfPaste returns the lines read so far if a line at the prompt begins a pasted reply,
// and otherwise nil. Without this, each line of a paste that looks like a move would be played.
func (g *game) startOfPaste(raw string) []string {
	post, line := g.session.Post, promptLine(raw)
	if post == nil || line == "" {
		return nil
	}
	if post.BeginsMail(line) {
		return []string{raw}
	}
	word, _, _ := strings.Cut(line, " ")
	if _, isCommand := g.Command(word); isCommand || !g.Live || !post.Waiting() {
		return nil
	}
	// On a terminal, a line that is followed at once by another is part of a paste.
	gap, cancel := context.WithTimeout(g.ctx, pasteGap)
	defer cancel()
	next, err := g.readRaw(gap.Done())
	if errors.Is(err, errQuit) {
		g.quitPending = true
	}
	if err != nil {
		return nil
	}
	return []string{raw, next}
}

// receivePasted takes in a reply that was pasted at the prompt, whose first lines have been read.
func (g *game) receivePasted(lines []string) error {
	g.say("Reading a reply. After it, type end on a line by itself.")
	mail, readErr := g.readPastedMail(lines...)
	receiveErr := g.receive(mail, readErr)
	if err := g.finishRequest(receiveErr); err != nil {
		return err
	}
	if g.Question() != nil {
		g.sayPrompt("")
	}
	return nil
}

// receive takes the results of reading a mail, and gives the mail to the game.
func (g *game) receive(mail *letters.Mail, err error) error {
	if err == nil {
		err = g.session.Post.Receive(mail)
		g.sayMailText()
	}
	if errors.Is(err, letters.ErrOtherGame) {
		return fmt.Errorf("%w: type menu, and give it there", err)
	}
	return err
}

// remarks are what a friend's letter has besides the move.
type remarks struct {
	message    string
	offersDraw bool
}

// updateRemarks reports whether the friend has added a message or an offer since it was last called.
func (g *game) updateRemarks() bool {
	post := g.session.Post
	if post == nil {
		return false
	}
	before := g.remarks
	g.remarks = remarks{message: post.FriendsMessage(), offersDraw: post.DrawOffered && !post.WeWroteLast}
	return g.remarks != before && g.remarks != remarks{}
}

// sayMailText says the words that came with the latest mail.
func (g *game) sayMailText() {
	for _, line := range g.session.Post.MailText() {
		g.say("%s", line)
	}
}

// printLetter prints our letter, which from then on counts as sent.
func (g *game) printLetter() error {
	post := g.session.Post
	letter, err := post.Letter(post.Draft())
	if err != nil {
		return err
	}
	g.announce()
	g.say("Send %s this letter, or type save to write it to a file.", post.Friend)
	g.write("\n" + letter)
	return post.SaveDraft(post.Draft(), true)
}

// saveLetter writes our letter to a new file. An empty path takes a suggested name.
func (g *game) saveLetter(path string) error {
	post := g.session.Post
	letter, err := post.Letter(post.Draft())
	if err != nil {
		return err
	}
	if path == "" {
		path = post.FileName()
	}
	if err := library.New(g.Profile).Export(path, letter, false); err != nil {
		return err
	}
	g.say("The letter is saved as %s", text.Line(path))
	return nil
}

// sayPostStatus says the friend's message, and then what the game by post is waiting for.
func (g *game) sayPostStatus() {
	post := g.session.Post
	if message := post.FriendsMessage(); message != "" {
		g.say("%s", message)
	}
	switch {
	case post.Over && post.Unsent:
		g.say("%s. %s", g.View().Outcome(), post.WaitingText())
	case post.Over:
		g.say("%s. Type menu or quit.", g.View().Outcome())
	case post.WeWroteLast && g.Question() == nil:
		g.say("%s", post.WaitingText())
	default:
		g.sayPrompt(g.session.Mover())
	}
}
