package ui

import (
	"errant/play/matchup"
	"errant/play/session"
	"errant/rules"
)

// A Route names a screen without importing its package, so that screens can
// open one another in any order.
type Route interface{ route() }

// A Router builds the screen that a route names.
type Router func(*Env, Route) (Screen, error)

// Home is the screen beneath all others: the menu, or a server's lobby.
type Home struct{}

func (Home) route() {}

// NewGame is the new-game form, filled in with a game and its start position.
type NewGame struct{ Setup rules.Setup }

// PlayOn is the form for a new game that goes on from the end of another.
type PlayOn struct{ From matchup.Match }

// Play is the playing screen at a table of its own.
type Play struct{ Match matchup.Match }

// Resume is the playing screen on a saved game.
type Resume struct{ Path string }

// Seated is the playing screen for one seat at someone else's table.
type Seated struct{ Session *session.Session }

// Rules is a game's rules page.
type Rules struct{ Variant rules.Variant }

func (NewGame) route() {}
func (PlayOn) route()  {}
func (Play) route()    {}
func (Resume) route()  {}
func (Seated) route()  {}
func (Rules) route()   {}

// Settings is the settings screen.
type Settings struct{}

func (Settings) route() {}
