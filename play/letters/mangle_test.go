package letters

import (
	"encoding/base64"
	"html"
	"mime/quotedprintable"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

func quoted(letter string) string { return "> " + strings.ReplaceAll(letter, "\n", "\n> ") }

func flowed(letter string, width int) string {
	const hyphen = "\u2011" // mail breaks lines only at spaces
	words := strings.ReplaceAll(strings.Join(strings.Fields(letter), " "), "-", hyphen)
	return strings.ReplaceAll(ansi.Wordwrap(words, width, ""), hyphen, "-")
}

func signed(letter string) string {
	return "Hi Ann,\n\nI liked your 1. e4 {really}, and 2 things:\n1. Buy milk\n\n" + letter + "\nBest, Bob\n-- \nBob * 0-1 Main St. [home]\n"
}

func asHTML(text string) string {
	return "<div>" + strings.ReplaceAll(html.EscapeString(text), "\n", "<br>\n") + "</div>"
}

// part is one part of a MIME message.
func part(contentType, body string) string { return "Content-Type: " + contentType + "\n\n" + body }

// asMail is a message as a mail program saves it.
func asMail(contentType, body string) string {
	return "From: Bob <bob@example.org>\nSubject: Re: our game\nMIME-Version: 1.0\n" + part(contentType, body)
}

func multipartMail(subtype string, parts ...string) string {
	boundary := "\n--" + subtype
	return asMail("multipart/"+subtype+"; boundary="+subtype, boundary+"\n"+strings.Join(parts, boundary+"\n")+boundary+"--\n")
}

// manglings are what happens to a letter on its way, given the one that it answers.
var manglings = []struct {
	name   string
	mangle func(letter, earlier string) string
}{
	{"clean", func(l, _ string) string { return l }},
	{"signed", func(l, _ string) string { return signed(l) }},
	{"forwarded twice", func(l, e string) string { return "FYI\n" + quoted(quoted(signed(l)+quoted(e))) }},
	{"earlier below", func(l, e string) string { return signed(l) + "\nOn 1 May, Ann wrote:\n" + quoted(e) }},
	{"earlier above", func(l, e string) string { return "Ann wrote:\n" + quoted(e) + "\n" + l }},
	{"earlier unmarked", func(l, e string) string { return signed(l) + "-----Original Message-----\nFrom: Ann\n\n" + e }},
	{"earlier unmarked above", func(l, e string) string { return e + "\nMy answer:\n" + l }},
	{"wrapped narrow", func(l, e string) string { return quoted(flowed(l, 20) + "\n" + quoted(flowed(e, 31))) }},
	{"quoted and then wrapped", func(l, _ string) string { return flowed(quoted(l), 50) }},
	{"one line of chat", func(l, _ string) string { return "[12:01] Bob: here you go " + flowed(l, 1<<20) + " :)" }},
	{"fenced", func(l, _ string) string { return "```pgn\n" + strings.TrimSpace(l) + "```" }},
	{"double-spaced, with CRLF", func(l, _ string) string { return strings.ReplaceAll(signed(l), "\n", "\r\n\r\n") }},
	{"word processor", func(l, _ string) string {
		return strings.ReplaceAll(regexp.MustCompile(`"([^"]*)"`).ReplaceAllString(l, "“$1”"), " ", "\u00a0")
	}},
	{"saved, quoted-printable", func(l, e string) string {
		var body strings.Builder
		w := quotedprintable.NewWriter(&body)
		_, _ = w.Write([]byte(flowed(l, 200) + "\n" + quoted(e)))
		w.Close()
		return "From: bob@example.com\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n" + body.String()
	}},
	{"HTML only", func(l, e string) string {
		return asMail("text/html", "<style>p {margin: 0}</style><p>Hello,</p>"+asHTML(l)+"<blockquote>"+asHTML(e)+"</blockquote>")
	}},
	{"forwarded as an attachment", func(l, e string) string {
		return multipartMail("mixed", part("text/plain", "See below."), part("message/rfc822", asMail("text/plain", l+quoted(e))))
	}},
	{"forwarded in line", func(l, e string) string {
		return "---------- Forwarded message ---------\nFrom: Bob <bob@example.org>\nSubject: chess\n\n" + l + quoted(e)
	}},
	{"no star", func(l, _ string) string { return strings.TrimSuffix(l, "*\n") }},
	{"attached", func(l, e string) string {
		return "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nSee the file.\n" + quoted(e) +
			"\n--b\nContent-Type: application/x-chess-pgn\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString([]byte(l)) + "\n--b--\n"
	}},
}
