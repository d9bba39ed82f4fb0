package terminal

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// PictureSupport is what is known about a terminal's ability to show pictures.
// The zero value means that it shows none.
type PictureSupport struct {
	// Possible is false if the terminal is known to have no pictures, or is a
	// multiplexer. A multiplexer repaints from its own copy of the text, which
	// loses pictures or leaves them in the wrong place.
	Possible     bool
	Kitty, Sixel bool
	Cell         CellSize
}

var (
	textOnlyVariable = regexp.MustCompile(`^((TMUX|STY|ZELLIJ)=.|TERM=(screen|tmux|linux|dumb|vt[12]))`)
	multiplexerName  = regexp.MustCompile(`(?i)tmux|screen|zellij`)
)

// supportFromEnviron judges a terminal by its environment, a list of NAME=value.
func supportFromEnviron(environ []string) PictureSupport {
	return PictureSupport{Possible: !slices.ContainsFunc(environ, textOnlyVariable.MatchString)}
}

// Mode chooses how to send pictures. The setting is "kitty", "sixel" or "off",
// and any other value chooses automatically.
func (s PictureSupport) Mode(setting string) PictureMode {
	vt340Cell := CellSize{Width: 10, Height: 20} // Windows Terminal imitates it.
	cell := cmp.Or(s.Cell, vt340Cell)
	switch {
	case !s.Possible, setting == "off":
		return PictureMode{}
	case setting == "sixel":
		return PictureMode{Protocol: Sixel, Cell: cell}
	case setting == "kitty", s.Kitty: // The terminal scales each picture, so a guessed cell size will do.
		return PictureMode{Protocol: Kitty, Cell: cell}
	case s.Sixel && s.Cell != CellSize{}:
		return PictureMode{Protocol: Sixel, Cell: s.Cell}
	}
	return PictureMode{}
}

// The queries sent to a terminal. Each ends by asking for the primary device
// attributes, which every terminal reports and which tell whether it has Sixel.
// Once that reply is in, a missing reply to the rest means "not supported".
const (
	// CellSizeQuery asks for the size of a cell, which changes with the font.
	CellSizeQuery = "\x1b[16t" + ansi.RequestPrimaryDeviceAttributes
	// identityQuery also asks for the terminal's name and model number.
	identityQuery = ansi.RequestNameVersion + ansi.RequestSecondaryDeviceAttributes + CellSizeQuery
	// kittyQuery also asks for Kitty's protocol. tmux and GNU Screen would take
	// it as a title, so it is sent only after identityQuery has ruled them out.
	// Some other terminals print it.
	kittyQuery = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\" + CellSizeQuery
)

// maxReplyLength limits how much of an unfinished reply is buffered.
const maxReplyLength = 200

var (
	// replyPattern has a group for each field of a reply, in the same order.
	replyPattern = regexp.MustCompile(`^\x1b(?:\[\?([\d;]*)c|\[>(\d*)[\d;]*c|\[6;(\d*);(\d*)t|_G([ -~]*)\x1b\\|P>\|([ -~]*)\x1b\\)`)
	// replyPrefixPattern matches every unfinished reply.
	replyPrefixPattern = regexp.MustCompile(`^\x1b(?:\[(?:[?>6][\d;]*)?|_(?:G[ -~]*\x1b?)?|P(?:>(?:\|[ -~]*\x1b?)?)?)?$`)
)

// A reply is a terminal's answer to one part of a query. The fields that belong
// to other parts are empty.
type reply struct {
	attributes            string // the primary device attributes, such as "62;4"
	model                 string // the first of the secondary device attributes
	cellHeight, cellWidth string
	kitty                 string
	name                  string
}

// parseReply reads a reply at the start of the input. The length is 0 if there is none.
func parseReply(input []byte) (r reply, length int) {
	match := replyPattern.FindSubmatch(input[:min(len(input), maxReplyLength)])
	if match == nil {
		return reply{}, 0
	}
	return reply{
		attributes: string(match[1]),
		model:      string(match[2]),
		cellHeight: string(match[3]),
		cellWidth:  string(match[4]),
		kitty:      string(match[5]),
		name:       string(match[6]),
	}, len(match[0])
}

// isReplyPrefix reports whether the input could be a reply whose end has not arrived.
func isReplyPrefix(input []byte) bool {
	return len(input) < maxReplyLength && replyPrefixPattern.Match(input)
}

// endsQuery reports whether this is the last reply to a query.
func (r reply) endsQuery() bool { return r.attributes != "" }

// cellSize returns the size in the reply, or zero if it has none.
func (r reply) cellSize() CellSize {
	// A malformed number gives an implausible size.
	width, _ := strconv.Atoi(r.cellWidth)
	height, _ := strconv.Atoi(r.cellHeight)
	return CellSize{Width: width, Height: height}.ifPlausible()
}

// isFromMultiplexer recognises a multiplexer by its name, or by its model number,
// which is all that GNU Screen and old versions of tmux report.
func (r reply) isFromMultiplexer() bool {
	const gnuScreenModel, tmuxModel = "83", "84"
	return multiplexerName.MatchString(r.name) || r.model == gnuScreenModel || r.model == tmuxModel
}

// learn adds what a reply says about the terminal.
func (s *PictureSupport) learn(r reply) {
	const sixelFeature = "4"
	features := strings.Split(r.attributes, ";")[1:] // The first attribute is the terminal's class.
	s.Sixel = s.Sixel || slices.Contains(features, sixelFeature)
	s.Kitty = s.Kitty || r.kitty == "i=31;OK"
	s.Possible = s.Possible && !r.isFromMultiplexer()
	s.Cell = cmp.Or(r.cellSize(), s.Cell)
}
