package ui

// A Route names a screen without importing its package, so that screens can
// open one another in any order.
type Route interface{ route() }

// A Router builds the screen that a route names.
type Router func(*Env, Route) (Screen, error)

// Home is the screen beneath all others: the menu, or a server's lobby.
type Home struct{}

func (Home) route() {}
