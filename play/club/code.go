package club

import (
	"crypto/rand"
	"strings"
)

// Code is a secret that people pass on by voice or by hand. A game's code has
// 40 random bits, and a player's rejoin code 80.
type Code string

const (
	gameCodeLength   = 8
	rejoinCodeLength = 16
	codeGroupLength  = 4
	// codeAlphabet is Crockford's base 32, which has no two characters that look alike.
	codeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
)

func randomCode(length int) Code {
	code := make([]byte, length)
	_, _ = rand.Read(code) // It is documented never to fail.
	for i, b := range code {
		code[i] = codeAlphabet[int(b)%len(codeAlphabet)]
	}
	return Code(code)
}

// unusedCode returns a code that no room or tournament has, and no result of a deleted room.
func unusedCode(tx *querier) (Code, error) {
	for {
		code := randomCode(gameCodeLength)
		used, err := queryValue[bool](tx, `
			SELECT EXISTS (SELECT 1 FROM rooms WHERE code = ?1) OR EXISTS (SELECT 1 FROM results WHERE code = ?1)
				OR EXISTS (SELECT 1 FROM tournaments WHERE code = ?1)`, code)
		if err != nil || !used {
			return code, err
		}
	}
}

// parseCode reads a code in any letter case, with separators, and with letters
// typed for the digits that they look like.
func parseCode(text string) (Code, error) {
	normalizer := strings.NewReplacer("-", "", " ", "", "O", "0", "I", "1", "L", "1")
	code := normalizer.Replace(strings.ToUpper(strings.TrimSpace(text)))
	validLength := len(code) == gameCodeLength || len(code) == rejoinCodeLength
	if !validLength || strings.Trim(code, codeAlphabet) != "" {
		return "", errNotACode
	}
	return Code(code), nil
}

// String writes the code in groups of four: "K7QM-2XWD".
func (c Code) String() string {
	if len(c) <= codeGroupLength {
		return string(c)
	}
	return string(c[:codeGroupLength]) + "-" + c[codeGroupLength:].String()
}
