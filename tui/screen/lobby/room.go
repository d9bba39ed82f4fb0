package lobby

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/play/study"
	"errant/rules"
	"errant/tui/terminal"
	"errant/tui/ui"
)

var withdraw = ui.Delete.As("withdraw")

// room is the screen that waits for an opponent. It then stays on the stack under
// the playing screen, so that the visit lasts as long as that is open.
type room struct {
	*lobby
	visit   *club.Visit
	status  club.Status
	watcher watcher
	// review opens a finished game on its review, over the playing screen.
	review bool
	// withdrawErr says why the challenge could not be withdrawn.
	withdrawErr error
}

func (l *lobby) newRoom(visit *club.Visit) ui.Screen { return &room{lobby: l, visit: visit} }

// enter replaces the top screen with the room of a visit, if there is one.
func (l *lobby) enter(visit *club.Visit, err error) error {
	if err == nil {
		l.env.Replace(l.newRoom(visit))
	}
	return err
}

func (r *room) Init() tea.Cmd { return r.refresh() }

func (r *room) Close() {
	r.watcher.stop()
	r.visit.Leave()
}

func (r *room) refresh() tea.Cmd {
	r.status = r.visit.Status()
	switch {
	case r.status.Withdrawn:
		r.env.Pop()
	case r.status.Seated:
		r.openGame()
	default:
		r.shownCode, _ = r.guest.RejoinCode()
		return r.watcher.watch(r.env, r.status.Change, 0)
	}
	return nil
}

// openGame opens the playing screen and, if it was asked for, the review above that.
func (r *room) openGame() {
	game := r.status.Session(r.env.Context)
	view := game.Here().State.View
	r.env.Open(ui.Seated{Session: game})
	_, played := view.Last()
	if r.review && played {
		if replay := game.Finished(); replay != nil {
			r.env.Open(ui.Study{Replay: replay, Task: study.Review, Flipped: view.Seat() == rules.BlackSeat})
		}
	}
	r.welcome(game.Here().State.Playing())
}

// welcome tells a visitor who found no free seat why they are watching, and makes
// sure that a player without a key has seen their rejoin code.
func (r *room) welcome(playing bool) {
	if r.status.Full {
		r.env.Tell("You are watching", "Both seats are taken. If one is yours, connect with the same SSH key, or join with your rejoin code.")
	}
	if !playing || r.status.Finished {
		return
	}
	code, keyless := r.guest.RejoinCode()
	if keyless && !r.guest.Rejoined() && code != r.shownCode {
		r.shownCode = code
		advice := ui.Notice("Your rejoin code", rejoinAdvice)
		advice.Verbatim = r.guest.Address.Join(code)
		r.env.Ask(advice)
	}
}

const rejoinAdvice = "You have no SSH key, so note this and keep it to yourself. If you lose the connection:"

// PasteRule implements ui.PasteCollector.
func (r *room) PasteRule() terminal.PasteRule { return terminal.PasteIfSeveralKeys }

func (r *room) Update(msg tea.Msg) tea.Cmd {
	switch {
	case r.watcher.woke(msg):
		return r.refresh()
	case msg == ui.ShownMsg{}, ui.Is(msg, ui.Back):
		r.env.Pop()
	case ui.Is(msg, withdraw):
		err := r.visit.Withdraw()
		// If someone has just accepted, the game is about to open, which says enough.
		if err != nil && !r.visit.Status().Started {
			r.withdrawErr = err
		}
	}
	return nil
}

// opponent returns the name of the member who is challenged, if any.
func (r *room) opponent() string { return r.status.Names[r.status.Challenger.Other()] }

// invitation says how an opponent gets here.
func (r *room) invitation() string {
	words := "A friend joins by it in the lobby, or with\n" + r.guest.Address.Join(r.status.Code)
	switch {
	case r.opponent() != "":
		words = r.opponent() + " finds the challenge under Your games."
	case r.status.Listed:
		words += "\nAnyone in the lobby may also accept."
	}
	if r.status.Days > 0 {
		words += "\nYou need not wait here."
	}
	return words
}

func (r *room) Draw(c *ui.Canvas) {
	body := c.Page("Waiting for an opponent", withdraw, ui.Back.As("lobby"))
	// paragraph moves below some lines and, if the window is tall enough, a blank one.
	paragraph := func(height int) { body.CutTop(height + min(body.H/12, 1)) }

	if r.withdrawErr != nil {
		paragraph(c.Text(body, c.Styles.Warning, ui.Sentence(r.withdrawErr.Error())))
	}
	paragraph(c.Text(body, c.Styles.Plain, describeTerms(r.status.Summary)+"\n"+pairing(r.status.Summary)))
	c.Lines(body, "Game code  "+c.Styles.Title.Render(r.status.Code.String()))
	paragraph(1)
	if r.status.Declined {
		c.Text(body, c.Styles.Warning, r.opponent()+" has declined.")
		return
	}
	paragraph(c.Text(body, c.Styles.Muted, r.invitation()))

	if code, keyless := r.guest.RejoinCode(); keyless {
		c.Text(body, c.Styles.Warning, rejoinAdvice+"\n"+r.guest.Address.Join(code))
	} else if r.status.Connections > 1 {
		c.Text(body, c.Styles.Warning, "Your key is here twice, and a key has one seat. To play both sides, connect once with -o PubkeyAuthentication=no.")
	}
}
