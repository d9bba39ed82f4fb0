package lobby

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/play/study"
	"errant/rules"
	"errant/tui/ui"
)

var withdraw = ui.Bind("w", "withdraw")

// room waits for an opponent. It then lies under the playing screen, so that
// the visit lasts as long as that is open.
type room struct {
	*lobby
	visit   *club.Visit
	status  club.Status
	watcher watcher
	// review opens a finished game on its review, over the playing screen.
	review bool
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
	switch r.status = r.visit.Status(); {
	case r.status.Withdrawn:
		r.env.Pop()
	case r.status.Seated:
		game := r.status.Session(r.env.Context)
		view := game.Here().State.View
		r.env.Open(ui.Seated{Session: game})
		if _, played := view.Last(); r.review && played {
			if replay := game.Finished(); replay != nil {
				r.env.Open(ui.Study{Replay: replay, Task: study.Review, Flipped: view.Seat() == rules.BlackSeat})
			}
		}
		r.welcome(game.Here().State.Playing())
	default:
		r.shownCode, _ = r.guest.RejoinCode()
		return r.watcher.watch(r.env, r.status.Change)
	}
	return nil
}

// welcome makes sure that a player without a key has seen the way back.
func (r *room) welcome(playing bool) {
	if r.status.Full {
		r.env.Tell("You are watching", "Both seats are taken. If one is yours, connect with the same SSH key, or join with your rejoin code.")
	}
	if !playing || r.status.Finished {
		return
	}
	if code, keyless := r.guest.RejoinCode(); keyless && !r.guest.Rejoined() && code != r.shownCode {
		r.shownCode = code
		advice := ui.Notice("Your rejoin code", rejoinAdvice)
		advice.Verbatim = r.guest.Address.Join(code)
		r.env.Ask(advice)
	}
}

const rejoinAdvice = "You have no SSH key, so note this and keep it to yourself. If you lose the connection:"

// Gathers implements ui.Gatherer.
func (r *room) Gathers() ui.Gathering { return ui.AnyText }

func (r *room) Update(msg tea.Msg) tea.Cmd {
	switch {
	case r.watcher.woke(msg):
		return r.refresh()
	case msg == ui.ShownMsg{}, ui.Is(msg, ui.Back):
		r.env.Pop()
	case ui.Is(msg, withdraw):
		_ = r.visit.Withdraw() // too late means that the game is about to open
	}
	return nil
}

func (r *room) Draw(c *ui.Canvas) {
	body := c.Page("Waiting for an opponent", withdraw, ui.Bind("esc", "lobby"))
	paragraph := func(height int) { body.CutTop(height + min(body.H/12, 1)) }

	paragraph(c.Text(body, c.Styles.Plain, terms(r.status.Summary)+"\n"+pairing(r.status.Summary)))
	c.Lines(body, "Game code  "+c.Styles.Title.Render(r.status.Code.String()))
	paragraph(1)
	invitation := "A friend joins by it in the lobby, or with\n" + r.guest.Address.Join(r.status.Code)
	if r.status.Open {
		invitation += "\nAnyone in the lobby may also accept."
	}
	if r.status.Days > 0 {
		invitation += "\nYou need not wait here."
	}
	paragraph(c.Text(body, c.Styles.Muted, invitation))

	if code, keyless := r.guest.RejoinCode(); keyless {
		c.Text(body, c.Styles.Warning, rejoinAdvice+"\n"+r.guest.Address.Join(code))
	} else if r.status.Connections > 1 {
		c.Text(body, c.Styles.Warning, "Your key is here twice, and a key has one seat. To play both sides, connect once with -o PubkeyAuthentication=no.")
	}
}
