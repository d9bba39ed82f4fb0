package letters

import (
	"errors"
	"slices"
	"strings"

	"errant/play/compose"
	"errant/rules"
)

// An UnclearError means that a mail may hold the friend's reply, but not in a form that
// can be taken without asking. The player must read [Mail.Words] and say what they mean.
type UnclearError struct {
	// reason is why the mail was not taken.
	reason string
	// moves are the friend's legal moves that the mail mentions, in its order.
	moves []rules.Action
}

func (e *UnclearError) Error() string { return e.reason + ", so nothing has changed" }

// unclear returns the error for a mail that was not taken for the given reason.
func (c Copy) unclear(m *Mail, reason error) error {
	e := &UnclearError{reason: reason.Error()}
	if isStale(reason) {
		e.reason = errNotJustAMove.Error()
	}
	if ambiguous, ok := errors.AsType[*ambiguousMoveError](reason); ok {
		e.moves = ambiguous.readings
	} else if c.Status().Waiting() {
		e.moves = mentionedMoves(moverView(c.record.Game), m.Words())
	}
	return e
}

// writtenMove is a regular expression for one move, in short, long or coordinate notation.
const writtenMove = `(?:[KQRBNMkqrbnm]?[a-h]?[1-8]?[x-]?[a-h][1-8](?:=?[QRBNMK])?|[O0]-[O0](?:-[O0])?)`

var (
	// moveMentionPattern also matches the two moves of a turn in Peaceful Knights.
	moveMentionPattern   = pattern(`\b(` + writtenMove + `)(?:, ?(` + writtenMove + `))?\b`)
	drawMentionPattern   = pattern(`(?i)\b(draws?|remis|nulle|tablas)\b|\(=\)|\d[+!? ]*=$|½|1/2`)
	resignMentionPattern = pattern(`(?i)\b(resign\w*|give up|1-0|0-1)\b`)
)

func mentionsDraw(lines ...string) bool {
	return slices.ContainsFunc(lines, drawMentionPattern().MatchString)
}

func mentionsResigning(lines ...string) bool {
	return slices.ContainsFunc(lines, resignMentionPattern().MatchString)
}

// mentionsPlay reports whether some words mention a move, a draw or a resignation. It
// only decides whether to ask the player: nothing is ever played because of it.
func mentionsPlay(lines ...string) bool {
	return mentionsDraw(lines...) || mentionsResigning(lines...) || slices.ContainsFunc(lines, moveMentionPattern().MatchString)
}

// mentionedMoves returns the first few legal moves that some words mention.
func mentionedMoves(view *rules.View, lines []string) []rules.Action {
	const maxMoves, maxMentions = 3, 500
	var moves []rules.Action
	for _, match := range moveMentionPattern().FindAllStringSubmatch(strings.Join(lines, " "), maxMentions) {
		for _, written := range match { // the pair of moves, then each one alone
			for _, action := range compose.Readings(view, written) {
				if len(moves) < maxMoves && !slices.Contains(moves, action) {
					moves = append(moves, action)
				}
			}
		}
	}
	return moves
}
