package saves

import (
	"bytes"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/subtle"
	"encoding/base32"
	"fmt"
	"io"
	"strings"
	"unicode"

	"errant/rules"
	"errant/saves/pgn"
)

// The file of a running game with hidden moves is "sealed". It shows the public tags
// and what both players have heard, and holds the true record in a last comment:
//
//	{[%sealed LETTERS]}
//
// The letters are base 32 for a checksum followed by the record's PGN, padded with
// zero bytes and XORed with SHAKE128 of the checksum. There is no key, so this guards
// only against a glance. The checksum covers the visible text too, to detect edits.
const (
	sealStart = "[%sealed"
	sealEnd   = "]"
)

// sealEncoding has no digits, so that a search for a move finds no chance match.
var sealEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyzHJLSTV").WithPadding(base32.NoPadding)

// sealedPGN returns the file of a record that has secrets.
func (r *Record) sealedPGN() []byte {
	const lettersPerLine = 72
	view := r.Game.View(rules.Public)
	tags := append(r.publicHeader(), Tag{Name: tagSealed, Value: "1"})
	heard := heardComment(view)

	truth := r.plainPGN(rules.EngineLetters)
	padded := make([]byte, paddedSize(len(truth), len(view.Log())))
	copy(padded, truth)
	checksum := sealChecksum(tags, heard, padded)
	letters := sealEncoding.EncodeToString(append(checksum, mask(padded, checksum)...))

	var w textWriter
	w.writeTags(tags)
	w.writeComment(nil, heard)
	w.WriteString("\n\n{" + sealStart + "\n")
	for len(letters) > lettersPerLine {
		w.WriteString(letters[:lettersPerLine] + "\n")
		letters = letters[lettersPerLine:]
	}
	w.WriteString(letters + sealEnd + "}\n*\n\n")
	return w.Bytes()
}

// paddedSize returns the bytes to store for a record of the given size. It follows
// from the number of public announcements, so that the length of the file does not
// show a pending move or how a hidden move is spelled. Only long comments or tags
// outgrow it.
func paddedSize(size, announcements int) int {
	const forTags, perAnnouncement = 1024, 48
	padded := forTags + perAnnouncement*announcements
	for padded < size {
		padded *= 2
	}
	return padded
}

// mask XORs data with a stream made from the checksum. It is its own inverse. Without
// it, the padding would be visible, and two versions of a file could be compared.
func mask(data, checksum []byte) []byte {
	masked := sha3.SumSHAKE128(checksum, len(data))
	subtle.XORBytes(masked, masked, data)
	return masked
}

// sealChecksum covers the true record and the letters and digits of the visible text.
// Spacing and punctuation are left out, since mail programs and editors change them.
func sealChecksum(tags []Tag, comment string, padded []byte) []byte {
	sum := sha256.New()
	for _, tag := range tags {
		_, _ = io.WriteString(sum, lettersAndDigits(tag.Name+tag.Value)) // a hash never fails
	}
	_, _ = io.WriteString(sum, lettersAndDigits(comment))
	sum.Write(padded)
	return sum.Sum(nil)
}

func lettersAndDigits(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, s)
}

// isSealed reports whether a game has the tag or the comment of a sealed file. Either
// is enough, so that a file that has lost the other is not read as an empty game.
func isSealed(written *pgn.Game) bool {
	if _, ok := written.Tag(tagSealed); ok {
		return true
	}
	for _, comment := range written.Intro.Comments {
		if strings.HasPrefix(comment.Text, sealStart) {
			return true
		}
	}
	return false
}

// unseal returns the true record of a sealed file.
func unseal(written *pgn.Game, options ReadOptions) (*Record, error) {
	if !written.Ending.Marked {
		return nil, cutShortError(written)
	}
	truth, ok := sealedText(written)
	if ok {
		inner, found := pgn.NewScanner(bytes.NewReader(truth)).Next()
		if found {
			record, err := playGame(inner, ReadOptions{})
			if err == nil { // an error could quote a hidden move
				return record, nil
			}
		}
	}
	advice := "undo the edit, or restore the file from a copy"
	if options.Encoding != "" {
		advice = "leave out --encoding, or " + advice
	}
	return nil, fmt.Errorf("line %d: the file of this running game has been edited or damaged, and no longer matches its sealed moves; %s", written.Line, advice)
}

// sealedText decodes the PGN inside a sealed file. It reports false if the file is
// not as errant wrote it.
func sealedText(written *pgn.Game) ([]byte, bool) {
	if len(written.Steps) > 0 || len(written.Title) > 0 || written.Ending.Written != "*" {
		return nil, false
	}
	var tags []Tag
	for _, tag := range written.Tags {
		tags = append(tags, Tag{Name: tag.Name, Value: tag.Value})
	}
	var visible, letters strings.Builder
	for _, comment := range written.Intro.Comments {
		if sealed, ok := strings.CutPrefix(comment.Text, sealStart); ok {
			letters.WriteString(lettersAndDigits(sealed))
		} else {
			visible.WriteString(comment.Text)
		}
	}
	decoded, err := sealEncoding.DecodeString(letters.String())
	if err != nil || len(decoded) < sha256.Size {
		return nil, false
	}
	checksum := decoded[:sha256.Size]
	padded := mask(decoded[sha256.Size:], checksum)
	if !bytes.Equal(checksum, sealChecksum(tags, visible.String(), padded)) {
		return nil, false
	}
	return bytes.TrimRight(padded, "\x00"), true
}
