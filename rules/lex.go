package rules

import (
	"strings"
	"unicode"

	"errant/rules/notation"
)

// moveLexer reads the text of a single move, without looking at a position. The
// variant and the letters decide which piece a letter means.
type moveLexer struct {
	variant Variant
	letters Letters
}

// role reads a piece letter in either case, or returns NoRole. A letter that means
// nothing in the lexer's own set is tried in the other set, and N may mean a ghost.
func (l moveLexer) role(letter byte) Role {
	letter = byte(unicode.ToUpper(rune(letter)))
	otherLetters := l.letters ^ 1
	for _, letters := range [...]Letters{l.letters, otherLetters} {
		for role := Pawn; role <= Ghost; role++ {
			if role.Letter(letters) == letter && l.variant.has(role) {
				return role
			}
		}
	}
	if letter == 'N' && l.variant.has(Ghost) {
		return Ghost
	}
	return NoRole
}

// stripAnnotations removes all spaces from a move, and every trailing sign or remark
// such as "+", "!?" or "e.p.".
func stripAnnotations(text string) string {
	text = strings.ReplaceAll(text, " ", "")
	for {
		before := text
		text = strings.TrimRight(text, "+#!?=.")
		for _, remark := range [...]string{"e.p", "ep", "(e.p.)", "(ep)", "ch", "mate"} {
			cut := len(text) - len(remark)
			if cut > 0 && strings.EqualFold(text[cut:], remark) {
				text = text[:cut]
			}
		}
		if text == before {
			return text
		}
	}
}

// interpretations returns what the text of one move may mean, the likeliest first.
// There are two if its first letter could be a piece or a file, as in "bxc4", and
// none if it is not a move.
func (l moveLexer) interpretations(text string) []writtenMove {
	text = stripAnnotations(text)
	if side, rest := notation.CutCastling(text); side != notation.NoCastling && rest == "" {
		return []writtenMove{{castle: side}}
	}
	tail, head, ok := l.readTail(text)
	if !ok {
		return nil
	}
	asFile, isFile := readHeadAsOrigin(tail, head)
	asPiece, isPiece := l.readHeadAsPiece(tail, head)
	switch {
	case isFile && isPiece && !unicode.IsUpper(rune(head[0])):
		return []writtenMove{asFile, asPiece}
	case isFile && isPiece && text == strings.ToUpper(text): // All in capitals, "B" may be a file.
		return []writtenMove{asPiece, asFile}
	case isPiece:
		return []writtenMove{asPiece}
	case isFile:
		return []writtenMove{asFile}
	default:
		return nil
	}
}

// readHeadAsOrigin completes a move whose head names no piece. An empty head or a
// file means a pawn ("e4", "exd5"), and a whole square means any piece ("g1f3").
func readHeadAsOrigin(tail writtenMove, head string) (writtenMove, bool) {
	move, ok := tail.withOrigin(head)
	if move.fromRank == 0 {
		move.role = Pawn
	}
	return move, ok && (head == "" || move.fromFile != 0)
}

// readHeadAsPiece completes a move whose head is a piece letter and an optional origin.
func (l moveLexer) readHeadAsPiece(tail writtenMove, head string) (writtenMove, bool) {
	if head == "" {
		return writtenMove{}, false
	}
	move, ok := tail.withOrigin(head[1:])
	move.role = l.role(head[0])
	return move, ok && move.role != NoRole
}

// readTail reads a move from its end: the promotion, the destination and the capture
// sign. It returns the text before them as head, such as "Nb" for "Nbxd7".
func (l moveLexer) readTail(text string) (tail writtenMove, head string, ok bool) {
	text = strings.TrimSuffix(text, ")") // as in "e8(Q)"
	if last := len(text) - 1; last > 0 && unicode.IsLetter(rune(text[last])) {
		tail.promotion = l.role(text[last])
		if tail.promotion == NoRole {
			return tail, "", false
		}
		text = strings.TrimRight(text[:last], "=(/")
	}
	text, tail.capture = strings.CutSuffix(text, ":") // as in "ed5:"
	cut := max(len(text)-len("e4"), 0)
	tail.to, ok = ParseSquare(text[cut:])
	if !ok {
		return tail, "", false
	}
	head = text[:cut]
	if last := len(head) - 1; last >= 0 && strings.IndexByte("xX:-", head[last]) >= 0 {
		tail.capture = tail.capture || head[last] != '-'
		head = head[:last]
	}
	return tail, head, true
}

// withOrigin returns the move with the origin that text gives: a file, a rank, both
// or neither. It reports false if text holds anything else.
func (w writtenMove) withOrigin(text string) (writtenMove, bool) {
	text = strings.ToLower(text)
	if text != "" && 'a' <= text[0] && text[0] <= 'h' {
		w.fromFile = text[0]
		text = text[1:]
	}
	if text != "" && '1' <= text[0] && text[0] <= '8' {
		w.fromRank = text[0]
		text = text[1:]
	}
	return w, text == ""
}

// readReveal reads the reveal of a ghost: "G@e2", "N@e2" or "@e2".
func readReveal(text string) (Square, bool) {
	letter, name, found := strings.Cut(stripAnnotations(text), "@")
	square, ok := ParseSquare(name)
	return square, ok && found && (letter == "" || strings.EqualFold(letter, "G") || strings.EqualFold(letter, "N"))
}
