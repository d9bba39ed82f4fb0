package plain

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"errant/play/compose"
	"errant/play/letters"
	"errant/play/library"
	"errant/rules/text"
)

// addPost adds the games by post to the menu, and the way to open a letter.
func (c *Console) addPost(labels []string, actions []func() error) ([]string, []func() error) {
	for _, game := range library.New(c.Profile).ByPost() {
		labels = append(labels, fmt.Sprintf("By post with %s, %s at move %d: %s", game.Friend, game.Variant.Title(), game.MoveNumber, game.Status))
		actions = append(actions, func() error { return c.Resume(game.Path) })
	}
	return append(labels, "Letter from a friend"), append(actions, c.openLetter)
}

func (c *Console) openLetter() error {
	mail, err := c.askForLetter()
	if err != nil {
		return err
	}
	return c.playOpened(library.New(c.Profile).Deliver(mail, true))
}

// Receive takes in a letter, and plays its game.
func (c *Console) Receive(letter library.Source) error {
	return c.playOpened(library.New(c.Profile).Receive(letter))
}

func (c *Console) askForLetter() (*letters.Mail, error) {
	c.say("Give the letter's file, or paste the letter and then type end on a line by itself.")
	line, err := c.read(nil)
	if err != nil {
		return nil, err
	}
	if file, err := os.Open(line); err == nil {
		defer file.Close()
		return letters.ReadMail(file, "")
	}
	return c.readPasted(line)
}

func (c *Console) readPasted(line string) (*letters.Mail, error) {
	var letter strings.Builder
	for !strings.EqualFold(line, "end") {
		if letter.Len() <= letters.MaxMail {
			letter.WriteString(line + "\n")
		}
		var err error
		if line, err = c.read(nil); err != nil {
			return nil, err
		}
	}
	return letters.ReadMail(strings.NewReader(letter.String()), "")
}

// byPost fits the dialogue to a game by post.
func (g *game) byPost() {
	g.Letters = g.session.Post.Letters(g.Letters)
	g.Commands = append(g.Commands,
		compose.Command{Word: "reply", Does: "take in your friend's letter, pasted or from a file", Do: func() error { return g.receive(g.askForLetter()) }},
		compose.Command{Word: "save", Example: "letter.pgn", Does: "write your letter to a file", DoWith: g.saveLetter, Verbatim: true})
}

// isLetterStart reports a line that shows a letter to have been pasted unannounced.
func (g *game) isLetterStart(line string) bool {
	return g.session.Post != nil && strings.HasPrefix(strings.TrimLeft(line, "> "), "[Event ")
}

func (g *game) pasted(first string) error {
	g.say("Reading a letter. After it, type end on a line by itself.")
	return g.work(g.receive(g.readPasted(first)))
}

func (g *game) receive(mail *letters.Mail, err error) error {
	if err == nil {
		err = g.session.Post.Receive(mail)
	}
	if errors.Is(err, letters.ErrOtherGame) {
		return fmt.Errorf("%w: type menu, and give it there", err)
	}
	return err
}

// printLetter shows our letter, which from then on counts as sent.
func (g *game) printLetter() error {
	mail := g.session.Post
	letter, err := mail.Letter(mail.Message, mail.Offer)
	if err != nil {
		return err
	}
	g.announce()
	g.say("Send %s this letter, or type save to write it to a file.", mail.Friend)
	g.write("\n" + letter)
	return mail.Keep(mail.Message, mail.Offer, true)
}

func (g *game) saveLetter(path string) error {
	mail := g.session.Post
	letter, err := mail.Letter(mail.Message, mail.Offer)
	if path == "" {
		path = mail.FileName()
	}
	if err == nil {
		err = library.New(g.Profile).Export(path, letter, false)
	}
	if err == nil {
		g.say("The letter is saved as %s", text.Line(path))
	}
	return err
}

// sayPost says what the friend wrote, and reports whether it has said what is due too.
func (g *game) sayPost() bool {
	mail := g.session.Post
	if heard := mail.Heard(); heard != "" {
		g.say("%s", heard)
	}
	switch {
	case mail.Over && mail.Unsent:
		g.say("%s. %s", g.View().Outcome(), mail.Waits())
	case mail.Over:
		g.say("%s. Type menu or quit.", g.View().Outcome())
	case mail.Ours:
		g.say("%s", mail.Waits())
	}
	return mail.Over || mail.Ours
}
