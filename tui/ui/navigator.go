package ui

import tea "github.com/charmbracelet/bubbletea"

// A Navigator changes the stack of screens, as soon as the current Init or Update
// returns. Were that a command, keys typed ahead could reach the screen that is leaving.
type Navigator struct{ moves []func(*Root) tea.Cmd }

func (n *Navigator) later(move func(*Root) tea.Cmd) { n.moves = append(n.moves, move) }

// Push covers the top screen with s.
func (n *Navigator) Push(s Screen) { n.later(func(r *Root) tea.Cmd { return r.push(s) }) }

// Pop closes the top screen. Below the last one lies the home screen.
func (n *Navigator) Pop() { n.later((*Root).back) }

// Replace closes the top screen and shows s in its place.
func (n *Navigator) Replace(s Screen) {
	n.later(func(r *Root) tea.Cmd {
		r.drop()
		return r.push(s)
	})
}

// Home closes every screen above the home screen.
func (n *Navigator) Home() { n.later((*Root).home) }

// Open covers the top screen with the one that the route names. If that cannot
// be opened, a dialog says why.
func (n *Navigator) Open(route Route) { n.later(func(r *Root) tea.Cmd { return r.open(route, false) }) }

// Redirect is Open in place of the top screen.
func (n *Navigator) Redirect(route Route) {
	n.later(func(r *Root) tea.Cmd { return r.open(route, true) })
}

// Quit ends the program.
func (n *Navigator) Quit() { n.later((*Root).quit) }

// Ask shows a dialog over the top screen until one of its buttons is pressed.
func (n *Navigator) Ask(d *Dialog) {
	n.later(func(r *Root) tea.Cmd {
		r.top().dialog = d
		return nil
	})
}

// Tell shows a message over the top screen until it is dismissed.
func (n *Navigator) Tell(title, text string) { n.Ask(Notice(title, text)) }
