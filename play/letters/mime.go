package letters

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/emersion/go-message"

	"errant/saves/decode"
)

// maxNesting is how deep the parts of a saved mail may be nested.
const maxNesting = 20

// A textPart is the body of a mail, or one of its attachments, as plain text.
type textPart struct {
	text     string
	attached bool
}

// An extractor collects the readable text of a file, which may be a saved mail.
type extractor struct {
	encoding string // if not empty, it overrides the mail's own charsets

	subjects  []string
	isMail    bool
	truncated bool // a part of the mail could not be read to its end
}

// extract returns the text parts of a saved mail. Any other content is one part.
func (e *extractor) extract(content []byte, nesting int) ([]textPart, error) {
	mail, ok := parseMail(content)
	if !ok {
		text, err := e.decode(content, "")
		return []textPart{{text: text}}, err
	}
	e.isMail = true
	subject, _ := mail.Header.Text("Subject") // one that cannot be decoded comes back as it is
	e.subjects = append(e.subjects, subject)
	return e.textParts(mail, nesting)
}

// parseMail reports false unless content begins with the headers of a mail.
func parseMail(content []byte) (*message.Entity, bool) {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	if bytes.HasPrefix(content, []byte("From ")) { // the separator line of an mbox file
		_, content, _ = bytes.Cut(content, []byte("\n"))
	}
	mail, _ := message.Read(bytes.NewReader(content)) // it is not nil if only the charset is unknown
	if mail == nil {
		return nil, false
	}
	// A line such as "Move: d4" has the form of a header too.
	has := mail.Header.Has
	return mail, has("Content-Type") || has("Content-Transfer-Encoding") || has("From") && has("Subject")
}

// textParts returns the text in one part of a mail, and in the parts within it.
func (e *extractor) textParts(part *message.Entity, nesting int) ([]textPart, error) {
	if nesting > maxNesting {
		return nil, fmt.Errorf("the mail's parts are nested more than %d deep", maxNesting)
	}
	mediaType, parameters, _ := part.Header.ContentType() // a malformed type is read as an unknown one
	if children := part.MultipartReader(); children != nil {
		return e.multipartText(children, mediaType == "multipart/alternative", nesting)
	}
	body, err := io.ReadAll(part.Body)
	if err != nil {
		e.truncated = true
	}
	disposition, dispositionParameters, _ := part.Header.ContentDisposition() // most parts have none
	fileName := cmp.Or(dispositionParameters["filename"], parameters["name"])
	extension := strings.ToLower(path.Ext(fileName))

	switch {
	case mediaType == "message/rfc822" || extension == ".eml":
		return e.extract(body, nesting+1)
	case !holdsText(mediaType, extension, body):
		return nil, nil
	}
	text, err := e.decode(body, parameters["charset"])
	if mediaType == "text/html" {
		text = htmlToText(text)
	}
	return []textPart{{text: text, attached: disposition == "attachment" || fileName != ""}}, err
}

// holdsText reports whether a part may hold a letter or the writer's words, unlike a
// picture or an address card. Many mail programs give a PGN file no useful type.
func holdsText(mediaType, extension string, body []byte) bool {
	return strings.HasPrefix(mediaType, "text/plain") || mediaType == "text/html" || strings.Contains(mediaType, "pgn") ||
		extension == ".pgn" || extension == ".txt" || bytes.Contains(body, []byte("[Event "))
}

func (e *extractor) multipartText(children message.MultipartReader, areAlternatives bool, nesting int) ([]textPart, error) {
	var texts [][]textPart
	for {
		child, err := children.NextPart()
		if child == nil {
			// A bare io.EOF is the closing boundary. The library wraps the end of a truncated mail.
			if !errors.Is(err, io.EOF) || errors.Unwrap(err) != nil {
				e.truncated = true
			}
			break
		}
		parts, err := e.textParts(child, nesting+1)
		if err != nil {
			return nil, err
		}
		texts = append(texts, parts)
	}
	if areAlternatives {
		return chooseAlternative(texts), nil
	}
	return slices.Concat(texts...), nil
}

// chooseAlternative takes one of several versions of the same body, such as plain text
// and HTML: the first with a PGN tag, or else the first with any text. It keeps the
// attachments of them all, because some programs put those beside the HTML alone.
func chooseAlternative(versions [][]textPart) []textPart {
	firstWith := func(test func(string) bool) int {
		return slices.IndexFunc(versions, func(parts []textPart) bool {
			return slices.ContainsFunc(parts, func(part textPart) bool { return !part.attached && test(part.text) })
		})
	}
	chosen := firstWith(func(text string) bool { return strings.Contains(text, "[Event") })
	if chosen < 0 {
		chosen = firstWith(func(text string) bool { return strings.TrimSpace(text) != "" })
	}
	var kept []textPart
	for i, parts := range versions {
		for _, part := range parts {
			if i == chosen || part.attached {
				kept = append(kept, part)
			}
		}
	}
	return kept
}

// decode turns bytes into text. The mail library leaves that to us, so that its own
// tables of charsets stay out of the program.
func (e *extractor) decode(content []byte, charset string) (string, error) {
	if strings.EqualFold(charset, "us-ascii") {
		charset = "" // ASCII is a part of the default encoding
	}
	decoded, err := decode.NewReaderOf(bytes.NewReader(content), cmp.Or(e.encoding, charset))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(decoded)
	return string(text), err
}
