package letters

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/rules"
	"errant/saves"
)

// ErrOtherGame means that a letter has another game's id.
var ErrOtherGame = errors.New("this letter belongs to another game")

var (
	errNotJustAMove = errors.New("the reply is neither a whole letter nor just a move")
	errOnlyWords    = errors.New("this is your own letter, with words that name no move")
	errCutShort     = errors.New("the reply may have been cut short")
	errNoEnd        = errors.New("the letter stops before its end, so it may have been cut short")
	errTwoLetters   = errors.New("the mail has two letters that differ, so neither is taken")
)

// receive adds to our copy what is new in a mail. With an error, which may be a
// [StaleError] or an [UnclearError], nothing has changed.
func (c Copy) receive(m *Mail) error {
	letter, err := c.interpret(m)
	if err != nil {
		return err
	}
	return c.merge(letter)
}

// interpret returns the game as the friend has it, if a mail says so beyond doubt and
// has something new.
func (c Copy) interpret(m *Mail) (*saves.Record, error) {
	if m.id != "" && m.id != c.id() {
		return nil, ErrOtherGame
	}
	letter, err := c.newestLetter(m)
	_, unclear := errors.AsType[*UnclearError](err)
	switch {
	case err == nil || unclear:
		return letter, err
	case len(m.shown.lines) == 0:
		return nil, err
	case errors.Is(err, ErrNoLetter) || errors.Is(err, ErrOwn):
		return c.interpretWords(m, letter)
	}
	// The letter is refused or stale. If it is only quoted, the reply may be in the words above it.
	isQuoted := m.shown.depth < wholeLetters(m.passages)[0].depth
	if isQuoted && c.Status().Waiting() && mentionsPlay(m.shown.lines...) {
		return nil, c.unclear(m, err)
	}
	return nil, err
}

// newestLetter returns the whole letter of a mail that has something new. Some mail
// programs do not mark the letters that they quote, so any of them may be the one. With a
// StaleError it returns the longest letter. The error is ErrNoLetter if none is whole.
func (c Copy) newestLetter(m *Mail) (*saves.Record, error) {
	var newest, longestStale *saves.Record
	var refusal, staleErr error
	for _, p := range wholeLetters(m.passages) {
		letter, readErr := p.readLegalPart(c.record.Game)
		err := c.compare(letter, readErr)
		switch {
		case err == nil:
			if doubt := c.checkPieceLetters(p, letter); doubt != nil {
				return nil, c.unclear(m, doubt)
			}
			if newest != nil && !sameGame(newest.Game, letter.Game) {
				return nil, errTwoLetters
			}
			if newest == nil || remarksOn(letter).offersDraw {
				newest = letter
			}
		case !isStale(err):
			if refusal == nil {
				refusal = err
			}
		case longestStale == nil || letter.Game.Len() > longestStale.Game.Len():
			longestStale, staleErr = letter, err
		}
	}
	switch {
	case newest != nil:
		return newest, nil
	case refusal != nil:
		return nil, refusal
	case staleErr != nil:
		return longestStale, staleErr
	}
	return nil, ErrNoLetter
}

// sameGame reports whether two games from one first position have the same turns and result.
func sameGame(a, b *rules.Game) bool {
	turnsA, turnsB := turnsOf(a), turnsOf(b)
	return len(turnsA) == len(turnsB) && commonTurns(turnsA, turnsB) == len(turnsA) && a.Outcome().Result == b.Outcome().Result
}

// checkPieceLetters returns an error if a person typed a letter's new move, and it can mean
// two moves. A program's letter has a Variant tag, and any diagram shows the new position.
func (c Copy) checkPieceLetters(p passage, letter *saves.Record) error {
	turns := turnsOf(letter.Game)
	hasOldDiagram := strings.Contains(p.diagram(), toMove(c.friendSide()))
	typedByHand := p.variantName() == "" || hasOldDiagram
	if !typedByHand || len(turns) <= len(turnsOf(c.record.Game)) {
		return nil
	}
	last := turns[len(turns)-1]
	view := moverView(letter.Game.Prefix(last.lengthAfter - 1))
	for _, token := range slices.Backward(p.tokens) {
		written := strings.TrimLeft(token, "0123456789.…")
		action, err := parseInAnyLetters(view, written)
		if ambiguous, ok := errors.AsType[*ambiguousMoveError](err); ok && slices.Contains(ambiguous.readings, last.Action) {
			return fmt.Errorf("%s's move %.40q: %w", last.By.Title(), written, err)
		}
		if err == nil && action == last.Action {
			break
		}
	}
	return nil
}

// interpretWords is interpret for a mail with no whole letter from the friend. ownLetter
// is the letter of ours that it quotes, or nil.
func (c Copy) interpretWords(m *Mail, ownLetter *saves.Record) (*saves.Record, error) {
	fragments := slices.DeleteFunc(slices.Clone(m.passages), passage.isWhole)
	switch {
	case m.truncated:
		return nil, c.unclear(m, errCutShort)
	case ownLetter != nil && len(fragments) == 0 && !mentionsPlay(m.shown.lines...):
		return nil, c.unclear(m, errOnlyWords)
	case len(fragments) > 0 && len(fragments[0].tags) > 0 && fragments[0].depth <= m.shown.depth:
		return nil, c.unclear(m, errNoEnd)
	case len(fragments) == 1 && len(fragments[0].tags) == 0 && (len(m.prose.lines) == 0 || m.prose.depth > fragments[0].depth):
		return c.interpretMoveList(m, fragments[0])
	case len(m.prose.lines) != 1 || m.prose.depth > 0:
		return nil, c.unclear(m, errNotJustAMove)
	}
	if len(fragments) > 0 && !c.isTrimmedOwnLetter(fragments[0]) {
		return nil, c.unclear(m, errNotJustAMove)
	}
	// The move answers the letter that it quotes, which need not be our latest.
	answered := c.clone()
	if ownLetter != nil {
		answered = Copy{record: ownLetter}
	}
	return c.interpretBareMove(m, answered)
}

// isTrimmedOwnLetter reports whether a passage is quoted, and has just the moves of our copy.
func (c Copy) isTrimmedOwnLetter(p passage) bool {
	letter, err := p.read(c.record.Game)
	return p.depth > 0 && err == nil && sameGame(letter.Game, c.record.Game)
}

// interpretMoveList reads a mail that is nothing but the game's moves, with no result after them.
func (c Copy) interpretMoveList(m *Mail, list passage) (*saves.Record, error) {
	letter, readErr := list.readLegalPart(c.record.Game)
	err := c.compare(letter, readErr)
	switch {
	case readErr != nil: // it may be a sentence that begins with moves
		return nil, c.unclear(m, err)
	case err != nil:
		return nil, err
	case mayBeHalfOfCastling(letter.Game):
		return nil, c.unclear(m, errCutShort)
	}
	if doubt := c.checkPieceLetters(list, letter); doubt != nil {
		return nil, c.unclear(m, doubt)
	}
	return letter, nil
}

// interpretBareMove reads a mail's one line of prose as the friend's next turn in the game
// answered, which it changes.
func (c Copy) interpretBareMove(m *Mail, answered Copy) (*saves.Record, error) {
	game := answered.record.Game
	move := withoutMoveNumber(m.prose.lines[0], game.View(rules.Public).MoveNumber())
	if strings.HasSuffix(move, "=") { // the sign for a draw offer, which the parser ignores
		return nil, c.unclear(m, errNotJustAMove)
	}
	err := answered.playTyped(move, c.friendSide(), parseInAnyLetters)
	switch {
	case err != nil && !moveMentionPattern().MatchString(move), errors.Is(err, rules.ErrUnreadable):
		return nil, c.unclear(m, errNotJustAMove)
	case err != nil:
		return nil, c.unclear(m, err)
	case m.endsInProse && mayBeHalfOfCastling(game):
		return nil, c.unclear(m, errCutShort)
	}
	if err := c.compare(answered.record, nil); err != nil {
		return nil, err
	}
	return answered.record, nil
}

// withoutMoveNumber removes "12." or "12..." from the start of a move, if number is 12.
func withoutMoveNumber(move string, number int) string {
	return strings.Trim(strings.TrimPrefix(move, strconv.Itoa(number)), ".… ")
}

// mayBeHalfOfCastling reports whether a game's last move is O-O where O-O-O was legal too.
// It is the one move that is still legal, and another move, when it is cut short.
func mayBeHalfOfCastling(game *rules.Game) bool {
	turns := turnsOf(game)
	if len(turns) == 0 {
		return false
	}
	last := turns[len(turns)-1]
	written := strings.TrimRight(last.Text, "+#")
	if !strings.HasSuffix(written, "O-O") || strings.HasSuffix(written, "O-O-O") {
		return false
	}
	_, err := game.Prefix(last.lengthAfter-1).Parse(written+"-O", pieceLetters)
	return err == nil
}
