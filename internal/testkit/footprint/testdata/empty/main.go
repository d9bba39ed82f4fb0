// Empty is the least Bubble Tea program that draws a frame and answers a key.
package main

import (
	"fmt"
	"log"

	tea "github.com/charmbracelet/bubbletea"
)

type keys int

func (k keys) Init() tea.Cmd { return nil }

func (k keys) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if _, ok := msg.(tea.KeyMsg); ok {
		k++
	}
	return k, nil
}

func (k keys) View() string { return fmt.Sprintf("empty\n%d keys", k) }

func main() {
	if _, err := tea.NewProgram(keys(0), tea.WithAltScreen()).Run(); err != nil {
		log.Fatal(err)
	}
}
