package play

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/internal/ui"
)

// A sheet is a page of text over the game.
type sheet struct {
	env   *ui.Env
	title string
	lines func(styles *ui.Styles, width int) []string
	pager ui.Pager
}

func (*sheet) Init() tea.Cmd { return nil }

func (s *sheet) Update(msg tea.Msg) tea.Cmd {
	// A sheet may hold a secret, and must not stay over the curtain.
	if _, suspending := msg.(ui.SuspendMsg); suspending || ui.Is(msg, ui.Back, ui.Enter, helpKey) {
		s.env.Pop()
	}
	s.pager.Update(msg)
	return nil
}

func (s *sheet) Draw(c *ui.Canvas) {
	body := c.Page(s.title, ui.Tip("↑↓", "scroll"), ui.Bind("esc", "back to the game"))
	s.pager.Draw(c, body, s.lines(c.Styles, body.W-2))
}

func (s *Screen) showMoves() {
	s.env.Push(&sheet{env: s.env, title: "The game so far", lines: func(styles *ui.Styles, width int) []string {
		if lines := s.moveLines(styles, s.here.state.View.Log(), width); len(lines) > 0 {
			return lines
		}
		return []string{styles.Muted.Render("No move has been made.")}
	}})
}

func (s *Screen) showHelp() { s.env.Push(&sheet{env: s.env, title: "Help", lines: s.helpLines}) }

// A topic is a heading over pairs of a term and its meaning.
type topic struct {
	heading string
	terms   [][2]string
}

func (s *Screen) helpLines(styles *ui.Styles, width int) (lines []string) {
	const termWidth = 15
	for _, t := range s.topics() {
		lines = append(lines, styles.Bold.Render(t.heading))
		for _, pair := range t.terms {
			term := styles.Accent.Render(pair[0])
			for _, line := range ui.Wrap(pair[1], width-termWidth) {
				lines, term = append(lines, " "+ui.Pad(term, termWidth-1)+line), ""
			}
		}
		lines = append(lines, "")
	}
	return lines[:len(lines)-1]
}

func (s *Screen) topics() []topic {
	variant := s.here.state.View.Variant()
	moving := topic{"Moving", [][2]string{
		{"e4  e2e4", "type a move in notation or coordinates, then press Enter"},
		{"arrows enter", "with the prompt empty, pick a piece and then its square"},
		{"mouse", "click a piece and then its square, or drag it"},
		{"tab", "go to the next piece or square, or complete a word"},
		{"esc", "clear the prompt, drop a piece, or take a knight step back"},
		{"^p ^n", "recall lines typed earlier"},
		{"shift+← →", "look back at earlier positions"},
		{"pgup pgdown", "scroll the move list"},
	}}
	commands := topic{heading: "Commands"}
	for _, command := range s.here.entry.Commands {
		commands.terms = append(commands.terms, [2]string{strings.TrimSpace(ui.Pad(command.Word, 9) + shortcuts[command.Word].Help().Key), command.Does})
	}
	marks := topic{heading: "On the board"}
	for _, meaning := range s.env.Look.Legend(variant.Roles()) {
		marks.terms = append(marks.terms, [2]string{meaning.Sample, meaning.Text})
	}
	moving.terms = append(moving.terms, specialMoves[variant]...)
	return []topic{moving, commands, marks}
}

var twoSteps = [2]string{"Nf3, e4", "a knight step and then a move, at once or one at a time"}

var specialMoves = map[rules.Variant][][2]string{
	rules.Peaceful:      {twoSteps},
	rules.PeacefulEvent: {{"event", "start Peaceful Knights, before your move"}, twoSteps},
	rules.Ghostrider: {
		{"Gf3", "move a ghost; picking one also offers its claims and reveals"},
		{"claim e5", "take a hidden ghost on e5, on arrival (Gxe5) or standing there"},
		{"reveal e2", "show your ghost, so that it stands in the way; it costs no move"},
		{"Ge2,G@e2", "move, and reveal a ghost after the move"},
		{"block  allow", "answer a move that passed through your hidden ghost"},
	},
}
