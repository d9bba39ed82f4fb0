// Package plain is errant as a dialogue of whole lines with no escape codes,
// for screen readers, dumb terminals and pipes. It plays through the same
// sessions and views as the screens do.
//
// Input is read only when it is the user's turn, so a script on a pipe gets the
// same answers as a person who waits for each one.
package plain

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"errant/play/career"
	"errant/play/letters"
	"errant/play/profile"
	"errant/rules"
	"errant/rules/text"
	"errant/saves/decode"
)

// The most bytes that are kept of a line. A pasted letter may be all on one line, and must
// then be refused as too long, and never cut.
const (
	maxPromptLine = 1024
	maxPastedLine = letters.MaxMail + 1
)

// Options configures a dialogue.
type Options struct {
	In  io.Reader
	Out io.Writer
	// Live is true if a person is typing, and not a script. The computer then pauses before it replies.
	Live bool
	*profile.Profile
}

// Console is one dialogue with the user.
type Console struct {
	Options
	ctx    context.Context
	stop   context.CancelCauseFunc
	lines  chan string
	career *career.Career
}

var (
	// errQuit ends the dialogue normally.
	errQuit = errors.New("quit")
	// errLeave ends a game or the trainer, and goes back to the menu.
	errLeave = errors.New("leave")
	// errInterrupted means that something else happened before a line was read.
	errInterrupted = errors.New("interrupted")
)

// Run runs a dialogue, such as (*Console).Menu, until the user quits, the input ends or ctx
// is cancelled. If the user leaves the dialogue by typing "menu", the menu follows.
func Run(ctx context.Context, opts Options, dialogue func(*Console) error) error {
	c := &Console{Options: opts, lines: make(chan string), career: career.New(opts.Profile)}
	c.ctx, c.stop = context.WithCancelCause(ctx)
	defer c.stop(nil)
	go c.listen()

	for _, warning := range c.Warnings {
		c.Warn(warning)
	}
	err := dialogue(c)
	if errors.Is(err, errLeave) {
		err = c.Menu()
	}
	if errors.Is(err, errQuit) || ctx.Err() != nil {
		err = nil
	}
	if ctx.Err() == nil && c.ctx.Err() != nil { // writing to the output failed
		return context.Cause(c.ctx)
	}
	return err
}

// listen sends the lines of the input to c.lines, each cut to maxPastedLine bytes.
func (c *Console) listen() {
	defer close(c.lines)
	reader := bufio.NewReader(c.In)
	for {
		line, err := readLine(reader)
		if err != nil && line == "" {
			return
		}
		select {
		case c.lines <- line:
		case <-c.ctx.Done():
			return
		}
	}
}

func readLine(reader *bufio.Reader) (string, error) {
	var line []byte
	for {
		part, more, err := reader.ReadLine()
		if len(line) < maxPastedLine {
			line = append(line, part...)
		}
		if !more || err != nil {
			return decode.String(line), err
		}
	}
}

// read returns the next line, cleaned for use at a prompt, unless the interrupt comes first.
func (c *Console) read(interrupt <-chan struct{}) (string, error) {
	line, err := c.readRaw(interrupt)
	return promptLine(line), err
}

// promptLine shortens a raw line, and removes control characters and extra spaces.
func promptLine(raw string) string { return text.Line(raw[:min(len(raw), maxPromptLine)]) }

// readRaw is read for a line as it came, which must not be printed.
func (c *Console) readRaw(interrupt <-chan struct{}) (string, error) {
	select {
	case line, ok := <-c.lines:
		if ok && !slices.Contains([]string{"quit", "exit"}, strings.ToLower(promptLine(line))) {
			return line, nil
		}
	case <-interrupt:
		return "", errInterrupted
	case <-c.ctx.Done():
	}
	return "", errQuit
}

// say writes a line, without any control characters.
func (c *Console) say(format string, args ...any) {
	c.write(text.Line(fmt.Sprintf(format, args...)))
}

// write writes lines as they are. If the output fails, the dialogue ends.
func (c *Console) write(lines string) {
	if _, err := fmt.Fprintln(c.Out, lines); err != nil {
		c.stop(err)
	}
}

// Warn reports an error that does not end the dialogue. It does nothing if err is nil.
func (c *Console) Warn(err error) {
	if err != nil {
		c.say("Warning: %s", text.Sentence(err.Error()))
	}
}

// sayError says why something was not done.
func (c *Console) sayError(reason error) { c.say("%s", text.Sentence(reason.Error())) }

func (c *Console) pieceLetters() rules.Letters { return c.Settings.PieceLetters() }

// ask repeats a question until accept returns nil for the answer.
func (c *Console) ask(question string, accept func(answer string) error) error {
	for {
		c.say("%s", question)
		answer, err := c.read(nil)
		if err != nil {
			return err
		}
		err = accept(answer)
		if err == nil {
			return nil
		}
		c.sayError(err)
	}
}

// choose returns the index of an option, named by its number or by the start of
// one of its words. An empty answer takes the first.
func (c *Console) choose(question string, options ...string) (int, error) {
	return c.chooseWithDefault(0, question, options...)
}

// chooseWithDefault is choose, but an empty answer takes the option with the index byDefault.
func (c *Console) chooseWithDefault(byDefault int, question string, options ...string) (chosen int, err error) {
	numbered := make([]string, len(options))
	for i, option := range options {
		numbered[i] = fmt.Sprintf("%d, %s.", i+1, option)
	}
	if byDefault > 0 {
		numbered = append(numbered, fmt.Sprintf("An empty line takes %d.", byDefault+1))
	}
	err = c.ask(question+" "+strings.Join(numbered, " "), func(answer string) error {
		chosen = optionNamed(cmp.Or(answer, fmt.Sprint(byDefault+1)), options)
		if chosen < 0 {
			return fmt.Errorf("answer with a number from 1 to %d, or with a word of your choice", len(options))
		}
		return nil
	})
	return chosen, err
}

// optionNamed returns the index of the option that an answer names, or -1. It tries the
// numbers first, then the start of each option, then the start of any later word.
func optionNamed(answer string, options []string) int {
	answer = strings.ToLower(answer)
	for i := range options {
		if answer == fmt.Sprint(i+1) {
			return i
		}
	}
	if i := slices.IndexFunc(options, func(option string) bool { return strings.HasPrefix(strings.ToLower(option), answer) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(options, func(option string) bool { return strings.Contains(strings.ToLower(option), " "+answer) })
}
