// Package publish makes files for people who do not have errant: a [Page] of games for a
// browser, and a [Diagram] of one position.
//
// Every position is worked out here and drawn with package vectorart, so a page's script
// knows no rules. Games come as a [study.Replay], which gives only the public view of one
// that has secrets.
package publish

import (
	"path/filepath"
	"strings"

	"errant/play/study"
	"errant/rules"
	"errant/themes"
)

// A Format is a kind of published file. Its value is the file's usual extension.
type Format string

// The formats. HTML is a page, and the others are diagrams.
const (
	HTML Format = ".html"
	SVG  Format = ".svg"
	PNG  Format = ".png"
)

// FormatOf returns the format that a file's name asks for, if it asks for one.
func FormatOf(path string) (Format, bool) {
	switch format := Format(strings.ToLower(filepath.Ext(path))); format {
	case HTML, SVG, PNG:
		return format, true
	case ".htm":
		return HTML, true
	}
	return "", false
}

// Options say how games are shown.
type Options struct {
	Theme   *themes.Theme
	Letters rules.Letters
	// ReviewsDir is the folder of cached reviews, or "" to leave them out.
	ReviewsDir string
	// Side, if not nil, is at the bottom of the board. A game with hidden moves is shown as
	// that side saw it, unless it has secrets.
	Side *rules.Color
	// Move, if not nil, is the position of a diagram, or the one at which a page's first
	// game opens.
	Move *Move
}

// File returns a page of a game's whole study, or a diagram of the game.
func File(replay *study.Replay, format Format, options Options) ([]byte, error) {
	if format != HTML {
		d, err := GameDiagram(replay, options)
		if err != nil {
			return nil, err
		}
		return d.File(format, options.Theme)
	}
	var page Page
	for _, chapter := range replay.Chapters() {
		if err := page.Add(chapter); err != nil {
			return nil, err
		}
	}
	return page.HTML(options)
}
