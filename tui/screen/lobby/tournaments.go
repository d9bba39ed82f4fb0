package lobby

import (
	"cmp"
	"fmt"
	"strings"

	"errant/play/club"
	"errant/play/matchup"
	"errant/tui/screen/newgame"
	"errant/tui/ui"
)

func (l *lobby) newTournamentList() ui.Screen {
	return l.newList(func(string) (page, error) {
		tournaments, change, err := l.guest.Tournaments()
		p := page{title: "Tournaments", empty: "There are none.", change: change}
		for _, t := range tournaments {
			r := actionRow(t.Title, func() ui.Screen { return l.newTournament(t.Code) })
			r.key = t.Code
			r.detail = fixed(t.Status())
			r.note = strings.Join(t.Phrases(), separator) + "\nOrganised by " + t.Organiser + "."
			p.rows = append(p.rows, r)
		}
		if l.guest.IsMember() {
			p.rows = append([]row{actionRow("Create a tournament", l.newTournamentForm)}, p.rows...)
		}
		return p, err
	})
}

func (l *lobby) newTournamentForm() ui.Screen {
	asked := matchup.NewTournament()
	return newgame.New(l.env, asked, func() error {
		choices, err := asked.Tournament()
		if err != nil {
			return err
		}
		code, err := l.guest.CreateTournament(choices)
		if err == nil {
			l.env.Replace(l.newTournament(code))
		}
		return err
	})
}

// newPairingList shows a tournament's games, round by round.
func (l *lobby) newPairingList(code club.Code) ui.Screen {
	return l.newList(func(string) (page, error) {
		t, err := l.guest.Tournament(code.String())
		p := page{title: t.Title, change: t.Change}
		for _, game := range t.Games {
			state := game.Score()
			if game.Running {
				state = "playing"
			}
			open := func() (ui.Screen, error) {
				visit, err := l.guest.Board(game)
				return l.newRoom(visit), err
			}
			r := row{key: game.Pairing, label: versus(game.Names), verb: "open", choose: open}
			r.detail = fixed(fmt.Sprintf("%-7s  round %-2d", cmp.Or(state, "·"), game.Round))
			for _, name := range t.Byes(game.Round) {
				r.note = fmt.Sprintf("%s has a bye in round %d.", name, game.Round)
			}
			p.rows = append(p.rows, r)
		}
		return p, err
	})
}

// newRemovalList lets the organiser choose a player to remove.
func (l *lobby) newRemovalList(code club.Code) ui.Screen {
	return l.newList(func(string) (page, error) {
		t, err := l.guest.Tournament(code.String())
		p := page{title: "Remove a player", empty: "Nobody is playing.", change: t.Change}
		for _, entrant := range t.Entrants {
			ask := func() (ui.Screen, error) {
				l.confirm("Remove "+entrant.Name+"?", t.WithdrawalRule(), "Remove", func() error { return l.guest.RemoveFromTournament(code.String(), entrant.Name) })
				return nil, nil
			}
			if !entrant.Withdrawn && !t.State.Ended() {
				p.rows = append(p.rows, row{label: entrant.Name, verb: "remove", choose: ask})
			}
		}
		return p, err
	})
}
