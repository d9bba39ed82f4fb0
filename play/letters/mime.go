package letters

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"strings"

	"errant/saves/decode"
)

// unwrap returns the text of a message that was saved with its headers, and its
// character set. Anything else is returned as it is.
func unwrap(content []byte) (body []byte, charset string) {
	message, err := mail.ReadMessage(bytes.NewReader(content))
	if err != nil || message.Header.Get("Content-Type")+message.Header.Get("Content-Transfer-Encoding") == "" {
		return content, ""
	}
	const deepest = 4
	return textOf(textproto.MIMEHeader(message.Header), message.Body, deepest)
}

// textOf joins the plain text of a part and any games that are attached to it. A
// damaged part gives what can be read of it.
func textOf(header textproto.MIMEHeader, body io.Reader, depth int) (content []byte, charset string) {
	kind, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	}
	switch {
	case strings.HasPrefix(kind, "multipart/") && depth > 0:
		parts := multipart.NewReader(body, parameters["boundary"])
		for part, err := parts.NextRawPart(); err == nil; part, err = parts.NextRawPart() {
			more, its := textOf(part.Header, part, depth-1)
			if content = append(append(content, more...), '\n'); charset == "" {
				charset = its
			}
		}
	case kind == "", kind == "text/plain", strings.Contains(strings.ToLower(kind+header.Get("Content-Disposition")), "pgn"):
		content, _ = io.ReadAll(body)
		charset = parameters["charset"]
	}
	return content, charset
}

// A textPart is the body of a mail as plain text.
type textPart struct{ text string }

// An extractor collects the readable text of a file, which may be a saved mail.
type extractor struct {
	encoding          string
	subjects          []string
	isMail, truncated bool
}

func (e *extractor) extract(content []byte, _ int) ([]textPart, error) {
	body, charset := unwrap(content)
	e.isMail = len(body) != len(content)
	decoded, err := decode.NewReaderOf(bytes.NewReader(body), cmp.Or(e.encoding, charset))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(decoded)
	return []textPart{{text: string(text)}}, err
}
