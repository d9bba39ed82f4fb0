package ui

import tea "github.com/charmbracelet/bubbletea"

func (r *Root) top() *layer { return r.stack[len(r.stack)-1] }

// settle carries out the navigation that screens have asked for.
func (r *Root) settle(cmd tea.Cmd) tea.Cmd {
	for len(r.env.moves) > 0 && len(r.stack) > 0 {
		move := r.env.moves[0]
		r.env.moves = r.env.moves[1:]
		cmd = tea.Batch(cmd, move(r))
	}
	return cmd
}

func (r *Root) push(s Screen) tea.Cmd {
	l := &layer{screen: s}
	r.stack = append(r.stack, l)
	if starter, ok := s.(Starter); ok {
		return address(l, starter.Init())
	}
	return nil
}

func (r *Root) drop() {
	leaving := r.Top()
	r.stack = r.stack[:len(r.stack)-1]
	if c, ok := leaving.(Closer); ok {
		c.Close()
	}
}

func (r *Root) back() tea.Cmd {
	if r.top().home {
		return nil
	}
	if r.drop(); len(r.stack) == 0 {
		return r.home()
	}
	return r.send(r.top(), ShownMsg{})
}

func (r *Root) home() tea.Cmd {
	for len(r.stack) > 0 && !r.top().home {
		r.drop()
	}
	if len(r.stack) > 0 {
		return r.send(r.top(), ShownMsg{})
	}
	s, err := r.router(r.env, Home{})
	if err != nil {
		return r.quit()
	}
	cmd := r.push(s)
	r.top().home = true
	return cmd
}

func (r *Root) open(route Route, replace bool) tea.Cmd {
	s, err := r.router(r.env, route)
	if err != nil {
		r.top().dialog = Notice("Cannot open", Sentence(err.Error()))
		return nil
	}
	if replace {
		r.drop()
	}
	return r.push(s)
}

func (r *Root) quit() tea.Cmd {
	r.blank = true
	return tea.Quit
}
