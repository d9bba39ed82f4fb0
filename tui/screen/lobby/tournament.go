package lobby

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/play/roundrobin"
	"errant/play/rulebook"
	"errant/rules/text"
	"errant/tui/ui"
)

// tournament shows one tournament's players or its crosstable, and what the guest can do there.
type tournament struct {
	*lobby
	code    club.Code
	state   club.Tournament
	err     error
	buttons buttonRow
	pager   ui.Pager
	watcher watcher
}

func (l *lobby) newTournament(code club.Code) ui.Screen { return &tournament{lobby: l, code: code} }

func (t *tournament) Init() tea.Cmd { return t.refresh() }

func (t *tournament) Close() { t.watcher.stop() }

func (t *tournament) refresh() tea.Cmd {
	t.state, t.err = t.guest.Tournament(t.code.String())
	t.buttons.set(t.choices()...)
	return t.watcher.watch(t.env, t.state.Change, listInterval)
}

// choices returns the buttons that apply to the guest now.
func (t *tournament) choices() []button {
	state := t.state
	code := t.code.String()
	open := state.State == club.TournamentOpen
	organises := state.Organises && !state.State.Ended()
	var buttons []button
	add := func(applies bool, label string, press func() error) {
		if applies {
			buttons = append(buttons, button{label: label, press: press})
		}
	}
	push := func(screen func(club.Code) ui.Screen) func() error {
		return func() error {
			t.watcher.stop()
			t.env.Push(screen(t.code))
			return nil
		}
	}
	addConfirmed := func(applies bool, label, question, consequence string, change func(code string) error) {
		add(applies, label, func() error {
			t.confirm(question, consequence, label, func() error { return change(code) })
			return nil
		})
	}
	add(state.Rounds > 0, "Games", push(t.newPairingList))
	add(open && !state.Plays && t.guest.IsMember(), "Join", func() error { return t.guest.JoinTournament(code) })
	addConfirmed(open && organises, "Start", "Start with "+text.Count(state.Players, "player")+"?", "Nobody can join after that.", t.guest.StartTournament)
	addConfirmed(state.Plays && !state.State.Ended(), "Leave", "Leave the tournament?", state.WithdrawalRule(), t.guest.LeaveTournament)
	add(organises && state.Players > 0, "Remove a player", push(t.newRemovalList))
	addConfirmed(organises, "Call it off", "Call the tournament off?", "Its unfinished games end without a result.", t.guest.CancelTournament)
	return buttons
}

func (t *tournament) Update(msg tea.Msg) tea.Cmd {
	switch {
	case t.watcher.woke(msg), msg == ui.ShownMsg{}:
		return t.refresh()
	case ui.Is(msg, ui.Back):
		t.env.Pop()
	default:
		t.pager.Update(msg)
		if err := t.buttons.update(msg); err != nil {
			t.env.Tell(t.state.Title, ui.Sentence(err.Error()))
		}
	}
	return nil
}

func (t *tournament) Draw(c *ui.Canvas) {
	if t.err != nil {
		c.Text(c.Page("Tournament", ui.Back), c.Styles.Warning, ui.Sentence(t.err.Error()))
		return
	}
	buttons := len(t.buttons.list)
	body := c.Page(t.state.Title, ui.LeftRight.As("move").If(buttons > 1), ui.Enter.If(buttons > 0), ui.UpDown.As("scroll"), ui.Back)
	t.buttons.draw(c, &body)
	t.pager.Draw(c, body, t.lines(c.Styles, body.W-2))
}

func (t *tournament) lines(styles *ui.Styles, width int) []string {
	state := t.state
	muted := func(paragraphs ...string) []string {
		return ui.Styled(styles.Muted, ui.Wrap(strings.Join(paragraphs, "\n"), width))
	}
	terms := strings.Join(append(state.Phrases(), "code "+state.Code.String()), separator)
	lines := slices.Concat(muted(terms), ui.Wrap(state.Progress(), width), []string{""})
	if state.Rounds > 0 {
		lines = append(lines, t.crosstable(styles, width)...)
		lines = append(lines, muted(state.Crosstable.Notes()...)...)
	} else {
		lines = append(lines, ui.Wrap(listEntrants(state.Entrants), width)...)
	}
	if state.FEN != "" {
		start := state.Start()
		lines = append(lines, "", "Each game starts here, with "+start.Turn.Title()+" to move:")
		lines = append(lines, strings.Split(rulebook.Grid(start, t.env.Letters()), "\n")...)
	}
	if state.Rounds > 0 {
		lines = append(lines, "")
		lines = append(lines, muted("To fetch the games: "+t.guest.Address.SSH()+" tournament pgn "+state.Code.String())...)
	}
	return lines
}

// crosstable marks the headings and the guest's own row.
func (t *tournament) crosstable(styles *ui.Styles, width int) []string {
	lines := t.state.Crosstable.Lines(width)
	lines[0] = styles.Bold.Render(lines[0])
	for i, row := range t.state.Crosstable {
		if row.Number == t.state.OwnNumber {
			lines[i+1] = styles.Accent.Render(lines[i+1])
		}
	}
	return lines
}

func listEntrants(entrants []roundrobin.Player) string {
	if len(entrants) == 0 {
		return "Nobody has joined yet."
	}
	var names []string
	for _, entrant := range entrants {
		names = append(names, entrant.Name)
	}
	return text.Count(len(names), "player") + ": " + text.List(names, "and") + "."
}
