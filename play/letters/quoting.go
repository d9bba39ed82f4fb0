package letters

import "strings"

// A line is one line of a mail, without its quoting marks.
type line struct {
	text string
	// depth is how many times the line has been quoted.
	depth int
}

var (
	// attributionPattern matches what a mail program writes above a quotation. It asks for
	// a date, an address or a bare name, so that a person's own sentence does not match.
	attributionPattern = pattern(`^(?:(?:On|Am|Le|El|Op|Il|Em) .*\d.* (?:wrote|schrieb.*|a écrit|escribió|schreef.*|ha scritto|escreveu)` +
		`|(?:\p{Lu}[\p{L}.'’-]* ){1,3}(?:<\S+@\S+> )?(?:wrote|writes)|\d.* <\S+@\S+>) ?:$`)
	forwardPattern = pattern(`(?i)^(?:-+ ?forwarded message ?-+|begin forwarded message:)$`)
	// separatorPattern matches the line above a message that is quoted without marks.
	separatorPattern = pattern(`(?i)^(?:-{2,} ?original message ?-{2,}|_{10,})$`)
	fromPattern      = pattern(`^\*?(?:From|Von|De|Van|Da) ?:`)
	headerPattern    = pattern(`^\*?(?:Sent|Date|To|Cc|Subject|Reply-To|Importance|Gesendet|Datum|An|Betreff|Envoyé|À|Objet` +
		`|Enviado|Fecha|Para|Asunto|Verzonden|Aan|Onderwerp|Inviato|Data|A|Oggetto) ?:`)
)

// splitLines splits the text of a mail into lines, and works out how deeply each is
// quoted. It empties the lines that a mail program added, since they are nobody's words.
func splitLines(text string) []line {
	var lines []line
	for written := range strings.SplitSeq(text, "\n") {
		unquoted := strings.TrimLeft(written, ">| ")
		marks := written[:len(written)-len(unquoted)]
		lines = append(lines, line{text: strings.TrimSpace(unquoted), depth: len(marks) - strings.Count(marks, " ")})
	}
	removeAttributions(lines)
	removeHeaders(lines)
	return lines
}

// removeAttributions empties each "On 1 May, Ann wrote:" that stands above a quotation.
// It may be wrapped over two lines.
func removeAttributions(lines []line) {
	for i := range lines {
		if !strings.HasSuffix(lines[i].text, ":") || mentionsDraw(lines[i].text) || mentionsResigning(lines[i].text) {
			continue
		}
		below := nextWithText(lines, i+1)
		if below == len(lines) || lines[below].depth <= lines[i].depth {
			continue
		}
		if i > 0 && isWrappedAttribution(lines[i-1].text, lines[i].text) {
			lines[i-1].text = ""
			lines[i].text = ""
		} else if attributionPattern().MatchString(lines[i].text) {
			lines[i].text = ""
		}
	}
}

// isWrappedAttribution reports whether two lines are one attribution. Only one with a
// date is long enough to wrap, which keeps a move above a short one from matching.
func isWrappedAttribution(first, second string) bool {
	const shortestWrapped = 30
	return len(first) >= shortestWrapped && !datedStartPattern().MatchString(second) &&
		datedStartPattern().MatchString(first) && attributionPattern().MatchString(first+" "+second)
}

var datedStartPattern = pattern(`^(?:On|Am|Le|El|Op|Il|Em) .*\d{4}`)

// removeHeaders empties each block of headers ("From:", "To:") within the text, and
// the line that introduces it. What follows a block is an earlier message that is quoted
// without marks, so its depth is raised, unless it is introduced as a forwarded one.
func removeHeaders(lines []line) {
	extraDepth := 0
	for i := 0; i < len(lines); i++ {
		forwarded := forwardPattern().MatchString(lines[i].text)
		start := i
		if forwarded || separatorPattern().MatchString(lines[i].text) {
			start = nextWithText(lines, i+1)
		}
		end := headersEnd(lines, start)
		if end == start {
			lines[i].depth += extraDepth
			continue
		}
		if !forwarded && lines[i].depth == 0 {
			extraDepth++
		}
		for j := i; j < end; j++ {
			lines[j].text = ""
		}
		i = end - 1
	}
}

// headersEnd returns the index after a block of headers that begins at start, or start
// if none begins there.
func headersEnd(lines []line, start int) int {
	if start == len(lines) || !fromPattern().MatchString(lines[start].text) {
		return start
	}
	end := start + 1
	for end < len(lines) && headerPattern().MatchString(lines[end].text) {
		end++
	}
	if end == start+1 { // a lone "From:" may be a part of a signature
		return start
	}
	return end
}

// nextWithText returns the index of the first line from start on that is not empty, or len(lines).
func nextWithText(lines []line, start int) int {
	for start < len(lines) && lines[start].text == "" {
		start++
	}
	return start
}
