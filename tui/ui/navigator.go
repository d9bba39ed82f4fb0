package ui

import tea "github.com/charmbracelet/bubbletea"

// A Navigator lets a screen change the stack of screens. Each change is made as
// soon as the current Init or Update returns. It is not done through a command,
// because keys typed ahead could then reach the screen that is closing.
type Navigator struct{ pending []func(*Root) tea.Cmd }

func (n *Navigator) enqueue(change func(*Root) tea.Cmd) { n.pending = append(n.pending, change) }

// Push covers the top screen with s.
func (n *Navigator) Push(s Screen) {
	n.enqueue(func(r *Root) tea.Cmd { return r.push(s) })
}

// Pop closes the top screen. Closing the last one shows the home screen.
func (n *Navigator) Pop() { n.enqueue((*Root).goBack) }

// Replace closes the top screen and shows s in its place.
func (n *Navigator) Replace(s Screen) {
	n.enqueue(func(r *Root) tea.Cmd {
		r.closeTop()
		return r.push(s)
	})
}

// Home closes every screen above the home screen.
func (n *Navigator) Home() { n.enqueue((*Root).goHome) }

// Open covers the top screen with the one that the route names. If that cannot
// be opened, a dialog says why.
func (n *Navigator) Open(route Route) {
	n.enqueue(func(r *Root) tea.Cmd { return r.open(route, false) })
}

// Redirect is like Open, but closes the top screen.
func (n *Navigator) Redirect(route Route) {
	n.enqueue(func(r *Root) tea.Cmd { return r.open(route, true) })
}

// Quit ends the program.
func (n *Navigator) Quit() { n.enqueue((*Root).quit) }

// Ask shows a dialog over the top screen until it is answered or dismissed.
func (n *Navigator) Ask(d *Dialog) {
	n.enqueue(func(r *Root) tea.Cmd {
		r.top().dialog = d
		return nil
	})
}

// Tell shows a message over the top screen until it is dismissed.
func (n *Navigator) Tell(title, text string) { n.Ask(Notice(title, text)) }

// A stackEntry is a screen on the stack.
type stackEntry struct {
	screen Screen
	dialog *Dialog // nil unless one is shown over the screen
	isHome bool
}

func (r *Root) top() *stackEntry { return r.stack[len(r.stack)-1] }

// navigate makes the changes that screens have asked of the Navigator, and adds
// the commands that result to cmd.
func (r *Root) navigate(cmd tea.Cmd) tea.Cmd {
	for len(r.env.pending) > 0 && len(r.stack) > 0 {
		change := r.env.pending[0]
		r.env.pending = r.env.pending[1:]
		cmd = tea.Batch(cmd, change(r))
	}
	return cmd
}

func (r *Root) push(s Screen) tea.Cmd {
	entry := &stackEntry{screen: s}
	r.stack = append(r.stack, entry)
	if starter, ok := s.(Starter); ok {
		return addressResult(entry, starter.Init())
	}
	return nil
}

func (r *Root) closeTop() {
	closing := r.Top()
	r.stack = r.stack[:len(r.stack)-1]
	if closer, ok := closing.(Closer); ok {
		closer.Close()
	}
}

func (r *Root) goBack() tea.Cmd {
	if r.top().isHome {
		return nil
	}
	r.closeTop()
	if len(r.stack) == 0 {
		return r.goHome()
	}
	return r.send(r.top(), ShownMsg{})
}

// goHome closes screens down to the home screen, which it creates if the program
// was started on another.
func (r *Root) goHome() tea.Cmd {
	for len(r.stack) > 0 && !r.top().isHome {
		r.closeTop()
	}
	if len(r.stack) > 0 {
		return r.send(r.top(), ShownMsg{})
	}
	home, err := r.router(r.env, Home{})
	if err != nil {
		return r.quit()
	}
	cmd := r.push(home)
	r.top().isHome = true
	return cmd
}

func (r *Root) open(route Route, replaceTop bool) tea.Cmd {
	screen, err := r.router(r.env, route)
	if err != nil {
		r.top().dialog = Notice("Cannot open", Sentence(err.Error()))
		return nil
	}
	if replaceTop {
		r.closeTop()
	}
	return r.push(screen)
}

func (r *Root) quit() tea.Cmd {
	r.hidden = true
	return tea.Quit
}
