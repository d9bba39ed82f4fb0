package letters

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"errant/rules"
	"errant/saves"
)

// A StaleError says why a sound letter changes nothing.
type StaleError string

func (e StaleError) Error() string { return string(e) + ", so nothing has changed" }

// The letters that change nothing.
const (
	ErrOwn      StaleError = "this is your own letter"
	ErrRepeated StaleError = "this letter is repeated: you have had it already"
	ErrOld      StaleError = "this is an old letter: the game has gone further"
)

// ErrOtherGame means that a letter has another game's id.
var ErrOtherGame = errors.New("this letter belongs to another game")

// readTags are the only ones of a letter that can bear on our copy.
var readTags = []string{"Date", "White", "Black", "Result", "Termination", "ErrantReason"}

// read gives the first n words of a passage to the reader of records. Where tags
// have been dropped, the game is taken to begin as ours does, if we have one.
func (p passage) read(n int, ours *rules.Game) (*saves.Record, error) {
	variant, fen := tagIn(p.tags, "Variant"), tagIn(p.tags, "FEN")
	if ours != nil {
		if named, err := rules.ParseVariant(variant); err != nil || named == rules.Chess {
			variant = ours.Variant().String()
		}
		if ours.Start() != ours.Variant().Start() {
			fen = cmp.Or(fen, ours.Start().FEN())
		}
	}
	tags, result := []saves.Tag{{Name: "Variant", Value: cmp.Or(variant, "?")}, {Name: "FEN", Value: fen}}, "*"
	if n == len(p.words) {
		for _, name := range readTags {
			tags = append(tags, saves.Tag{Name: name, Value: tagIn(p.tags, name)})
		}
		result = cmp.Or(p.result, result)
	}
	var pgn strings.Builder
	for _, tag := range tags {
		if tag.Value != "" {
			fmt.Fprintf(&pgn, "[%s \"%s\"]\n", tag.Name, tag.Value) // the value is still in PGN's escapes
		}
	}
	fmt.Fprintf(&pgn, "\n%s %s\n", strings.Join(p.words[:n], " "), result)
	for record, err := range saves.Read(strings.NewReader(pgn.String()), saves.ReadOptions{}) {
		if err != nil { // its line is one of our making
			return nil, errors.New(linePattern().ReplaceAllString(err.Error(), ""))
		}
		return record, nil
	}
	panic("reading gives a record or an error")
}

var linePattern = pattern(`^line \d+[,:] `)

// readPart returns the whole of a passage or, with the fault, as much as is legal:
// a changed move often shows only in a later one that can no longer be made.
func (p passage) readPart(ours *rules.Game) (record *saves.Record, fault error) {
	if record, fault = p.read(len(p.words), ours); fault == nil {
		return record, nil
	}
	var cuts []int // never within a turn of two parts
	for i, word := range p.words {
		if i == 0 || word[0] != ',' && !strings.HasSuffix(p.words[i-1], ",") {
			cuts = append(cuts, i)
		}
	}
	sort.Search(len(cuts), func(i int) bool {
		part, err := p.read(cuts[i], ours)
		if err == nil {
			record = part
		}
		return err != nil
	})
	return record, fault
}

// shared counts the turns with which two games begin alike.
func shared(a, b []turn) (n int) {
	for n < min(len(a), len(b)) && a[n].Action == b[n].Action {
		n++
	}
	return n
}

// Receive adds to our copy what the friend's letter has that is new. With an
// error, which may be a [StaleError], nothing has changed.
func (g Game) Receive(m *Mail) error {
	if m.id != "" && m.id != g.tag(tagID) {
		return ErrOtherGame
	}
	// Some mail programs do not mark the letters that they quote, so any may be the new one.
	var refusal, stale error
	furthest := -1
	for _, p := range m.passages {
		letter, fault := p.readPart(g.record.Game)
		err := g.compare(letter, fault)
		if err == nil {
			return g.take(letter)
		}
		if _, isStale := errors.AsType[StaleError](err); !isStale {
			refusal = cmp.Or(refusal, err)
		} else if letter.Game.Len() > furthest {
			furthest, stale = letter.Game.Len(), err
		}
	}
	answersUs := !m.hasGame() || errors.Is(stale, ErrOwn) && furthest == g.record.Game.Len()
	if action, ok := g.bareMove(m); ok && refusal == nil && answersUs {
		return g.Play(action)
	}
	return cmp.Or(refusal, stale, ErrNoLetter)
}

// bareMove finds the friend's answer on a line by itself, if there is just one.
func (g Game) bareMove(m *Mail) (rules.Action, bool) {
	game := g.record.Game
	number := fmt.Sprint(game.View(rules.Public).MoveNumber())
	var found []rules.Action
	for _, line := range m.lines {
		line = strings.Trim(strings.TrimPrefix(line, number), ".… ")
		if action, err := game.Parse(line, Letters); err == nil && action.Kind == rules.Play {
			found = append(found, action)
		}
	}
	if len(slices.Compact(found)) != 1 || !g.Status().Waiting() {
		return rules.Action{}, false
	}
	return found[0], true
}

// compare returns nil if a letter has news that the friend has the right to give.
func (g Game) compare(letter *saves.Record, fault error) error {
	if letter == nil {
		return fmt.Errorf("the letter cannot be read: %w", fault)
	}
	game := g.record.Game
	ours, theirs := turnsOf(game), turnsOf(letter.Game)
	switch same := shared(ours, theirs); {
	case letter.Game.Start() != game.Start():
		return errors.New("the letter is refused: its rules or its first position differ from your copy's")
	case same < min(len(ours), len(theirs)):
		return fmt.Errorf("the letter differs from your copy at %s: it has %s, and you have %s", ours[same].place(), theirs[same], ours[same])
	case fault != nil && same < len(ours):
		return fmt.Errorf("the letter differs from your copy at %s, where you have %s (%w)", ours[same].place(), ours[same], fault)
	case fault != nil:
		return fmt.Errorf("the letter cannot be played: %w", fault)
	case len(theirs) > len(ours) && game.Outcome().Over():
		return fmt.Errorf("the letter goes on with %s, but the game is over: %s", theirs[same], game.Outcome())
	}
	for _, added := range theirs[min(len(ours), len(theirs)):] {
		if added.By == g.mine() {
			return fmt.Errorf("the letter has a move of yours, %s, that you have not made in this copy", added)
		}
	}
	if endedInWords(letter.Game) && letter.Game.Outcome().Result != game.Outcome().Result {
		return g.checkEnding(letter.Game, len(ours)-len(theirs))
	}
	return g.staleness(letter, len(ours)-len(theirs))
}

// checkEnding allows the friend to resign, even across our last letter, and to accept our offer.
func (g Game) checkEnding(letter *rules.Game, behind int) error {
	winner, won := letter.Outcome().Winner()
	switch status := g.Status(); {
	case status.Over:
		return fmt.Errorf("the letter gives the result %s, but the game is over: %s", letter.Outcome().Result, g.record.Game.Outcome())
	case won && winner != status.Mine:
		return errors.New("the letter says that you have lost, but you have not resigned")
	case !won && (!status.Offer || !status.Ours || behind != 0):
		return errors.New("the letter says that the game is drawn, but no offer of yours stands")
	case behind > 1:
		return ErrOld
	}
	return nil
}

// staleness is nil for a letter with a new turn, or with new remarks on the last.
func (g Game) staleness(letter *saves.Record, behind int) error {
	status, said := g.Status(), remarksOn(letter)
	if behind == 0 && status.Over && !letter.Game.Outcome().Over() {
		behind = 1
	}
	switch {
	case behind < 0:
		return nil
	case authorOf(letter.Game) == status.Mine:
		return ErrOwn
	case behind > 1, behind == 1 && !status.Ours:
		return ErrOld
	case behind == 0 && !status.Over && (said.offer && !status.Offer || status.Message == "" && said.messages[g.author()] != ""):
		return nil
	}
	return ErrRepeated
}

// take copies from a letter that compare has passed, and only what is the friend's to say.
func (g Game) take(letter *saves.Record) error {
	game, friend := g.record.Game, g.mine().Other()
	if ours, theirs := turnsOf(game), turnsOf(letter.Game); len(theirs) > len(ours) {
		next := game.Prefix(endOf(ours))
		for i := endOf(theirs[:len(ours)]); i < endOf(theirs); i++ {
			if err := next.Apply(letter.Game.Entry(i).Action); err != nil {
				return err
			}
		}
		g.record.Game, game = next, next
	}
	if _, won := letter.Game.Outcome().Winner(); endedInWords(letter.Game) && !game.Outcome().Over() {
		end := g.Accept
		if won {
			end = g.Resign
		}
		if err := end(friend); err != nil {
			return err
		}
	}
	said, theirs := g.remarks(), remarksOn(letter)
	said.messages[friend] = cmp.Or(theirs.messages[friend], said.messages[friend])
	said.offer = said.offer || theirs.offer && game.ToAct() != friend && game.Len() > 0
	g.setRemarks(said)
	g.record.Players[friend].Name = cmp.Or(g.record.Players[friend].Name, letter.Players[friend].Name)
	g.changedBy(friend)
	return nil
}
