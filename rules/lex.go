package rules

import (
	"strings"
	"unicode"

	"errant/rules/notation"
)

// dialect is what decides the meaning of a piece's letter.
type dialect struct {
	variant Variant
	letters Letters
}

// role reads a letter in either case. Where only one piece can be meant, it
// takes letters from outside the dialect too, such as N for a ghost.
func (d dialect) role(letter byte) Role {
	letter = byte(unicode.ToUpper(rune(letter)))
	for _, letters := range [...]Letters{d.letters, d.letters ^ 1} {
		for role := Pawn; role <= Ghost; role++ {
			if role.Letter(letters) == letter && d.variant.has(role) {
				return role
			}
		}
	}
	if letter == 'N' && d.variant.has(Ghost) {
		return Ghost
	}
	return NoRole
}

// bareMove drops spaces, and the remarks that may follow a move.
func bareMove(text string) string {
	text = strings.ReplaceAll(text, " ", "")
	for before := ""; before != text; {
		before, text = text, strings.TrimRight(text, "+#!?=.")
		for _, remark := range [...]string{"e.p", "ep", "(e.p.)", "(ep)", "ch", "mate"} {
			if cut := len(text) - len(remark); cut > 0 && strings.EqualFold(text[cut:], remark) {
				text = text[:cut]
			}
		}
	}
	return text
}

// readings returns what a single move may mean, the likeliest first. There are
// two when its first letter could be a piece or a file, as in "bxc4".
func (d dialect) readings(text string) []token {
	text = bareMove(text)
	if side, rest := notation.CutCastling(text); side != notation.NoCastling && rest == "" {
		return []token{{castle: side}}
	}
	t, head, ok := d.readTail(text)
	if !ok {
		return nil
	}
	unlettered, isUnlettered := t.withOrigin(head)
	if unlettered.fromRank == 0 {
		unlettered.role = Pawn
	}
	isUnlettered = isUnlettered && (unlettered.fromFile != 0 || head == "")
	var lettered token
	var isLettered bool
	if head != "" {
		lettered, isLettered = t.withOrigin(head[1:])
		lettered.role = d.role(head[0])
		isLettered = isLettered && lettered.role != NoRole
	}

	switch capital := head != "" && unicode.IsUpper(rune(head[0])); {
	case isLettered && isUnlettered && !capital:
		return []token{unlettered, lettered}
	case isLettered && isUnlettered && text == strings.ToUpper(text):
		return []token{lettered, unlettered}
	case isLettered:
		return []token{lettered}
	case isUnlettered:
		return []token{unlettered}
	default:
		return nil
	}
}

// readTail reads the promotion, destination and capture sign, and returns what
// comes before them.
func (d dialect) readTail(text string) (t token, head string, ok bool) {
	text = strings.TrimSuffix(text, ")")
	if last := len(text) - 1; last > 0 && unicode.IsLetter(rune(text[last])) {
		if t.promotion = d.role(text[last]); t.promotion == NoRole {
			return t, "", false
		}
		text = strings.TrimRight(text[:last], "=(/")
	}
	text, t.capture = strings.CutSuffix(text, ":")
	cut := max(len(text)-2, 0)
	if t.to, ok = ParseSquare(text[cut:]); !ok {
		return t, "", false
	}
	head = text[:cut]
	if last := len(head) - 1; last >= 0 && strings.IndexByte("xX:-", head[last]) >= 0 {
		t.capture, head = t.capture || head[last] != '-', head[:last]
	}
	return t, head, true
}

// withOrigin reads a file, a rank, both or neither.
func (t token) withOrigin(text string) (token, bool) {
	text = strings.ToLower(text)
	if text != "" && 'a' <= text[0] && text[0] <= 'h' {
		t.fromFile, text = text[0], text[1:]
	}
	if text != "" && '1' <= text[0] && text[0] <= '8' {
		t.fromRank, text = text[0], text[1:]
	}
	return t, text == ""
}

// readReveal reads "G@e2", with N for G or no letter at all.
func readReveal(text string) (Square, bool) {
	letter, name, found := strings.Cut(bareMove(text), "@")
	square, ok := ParseSquare(name)
	return square, ok && found && (letter == "" || strings.EqualFold(letter, "G") || strings.EqualFold(letter, "N"))
}
