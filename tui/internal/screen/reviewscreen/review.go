// Package reviewscreen shows where a finished game was won and lost, and lets
// the player try its turns again.
package reviewscreen

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"errant/ai"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/internal/ui"
)

var (
	retryKey  = ui.Bind("r", "retry")
	betterKey = ui.Bind("b", "hide better")
	keepKey   = ui.Bind("k", "keep as puzzle")
	flipKey   = ui.Bind("f", "flip")
)

// Screen is the review. It fills in as the turns are judged.
type Screen struct {
	env      *ui.Env
	game     *rules.Game
	turns    int // to be judged
	verdicts []ai.Verdict
	judged   chan ai.Verdict
	ctx      context.Context
	cancel   context.CancelFunc

	at         int  // the verdict shown
	moved      bool // the player has chosen it, so it is not to be changed for them
	flipped    bool
	hideBetter bool
	message    string
}

type (
	goTo int // a click on a turn
	kept struct {
		puzzle puzzles.Puzzle
		err    error
	}
)

// New returns the review of a game, which must be over if it has secrets.
func New(env *ui.Env, source ui.Review) *Screen {
	game, players := source.Record.Game, source.Record.Players
	s := &Screen{env: env, game: game, turns: len(ai.JudgedTurns(game)), judged: make(chan ai.Verdict)}
	s.flipped = players[rules.White].Level > 0 && players[rules.Black].Level == 0
	s.ctx, s.cancel = context.WithCancel(env.Context)
	return s
}

// Init implements ui.Screen.
func (s *Screen) Init() tea.Cmd {
	game := s.game.Prefix(s.game.Len()) // A game is for one goroutine.
	judge := func() tea.Msg {
		defer close(s.judged)
		for verdict := range ai.Review(s.ctx, game) {
			select {
			case s.judged <- verdict:
			case <-s.ctx.Done():
			}
		}
		return nil
	}
	return tea.Batch(judge, s.awaitVerdict)
}

func (s *Screen) awaitVerdict() tea.Msg {
	if verdict, ok := <-s.judged; ok {
		return verdict
	}
	return nil
}

// Close implements ui.Closer.
func (s *Screen) Close() { s.cancel() }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case ai.Verdict:
		// The board follows the work as far as the first mistake, and waits there.
		if current := s.current(); !s.moved && (current == nil || current.Grade() < ai.Mistake) {
			s.at = len(s.verdicts)
		}
		s.verdicts = append(s.verdicts, msg)
		return s.awaitVerdict
	case kept:
		s.finishKeeping(msg)
	case goTo:
		s.show(int(msg))
	case tea.MouseMsg:
		if notches := ui.Wheel(msg); notches != 0 {
			s.show(s.at + notches)
		}
	case tea.KeyMsg:
		return s.key(msg)
	}
	return nil
}

func (s *Screen) key(k tea.KeyMsg) tea.Cmd {
	switch current := s.current(); {
	case ui.Is(k, ui.Back):
		s.env.Pop()
	case current == nil:
	case ui.Is(k, ui.Left):
		s.show(s.at - 1)
	case ui.Is(k, ui.Right, ui.Space):
		s.show(s.at + 1)
	case ui.Is(k, ui.Up, ui.Previous):
		s.showFault(-1)
	case ui.Is(k, ui.Down, ui.Next):
		s.showFault(1)
	case ui.Is(k, ui.First):
		s.show(0)
	case ui.Is(k, ui.Last):
		s.show(len(s.verdicts))
	case ui.Is(k, flipKey):
		s.flipped = !s.flipped
	case ui.Is(k, betterKey):
		s.hideBetter = !s.hideBetter
	case ui.Is(k, retryKey, ui.Enter):
		s.moved = true
		s.env.Push(newRetry(s.ctx, s.env, *current, s.flipped))
	case ui.Is(k, keepKey) && current.Grade() > ai.Sound:
		return s.keep(*current)
	}
	return nil
}

func (s *Screen) current() *ai.Verdict {
	if s.at >= len(s.verdicts) {
		return nil
	}
	return &s.verdicts[s.at]
}

func (s *Screen) show(at int) {
	s.at, s.moved, s.message = max(min(at, len(s.verdicts)-1), 0), true, ""
}

// showFault goes to the nearest turn that was not sound, in a direction.
func (s *Screen) showFault(direction int) {
	for at := s.at + direction; 0 <= at && at < len(s.verdicts); at += direction {
		if s.verdicts[at].Grade() > ai.Sound {
			s.show(at)
			return
		}
	}
}

func (s *Screen) keep(v ai.Verdict) tea.Cmd {
	s.moved, s.message = true, "Making a puzzle of it…"
	game := s.game.Prefix(v.Index + 1)
	return func() tea.Msg {
		puzzle, err := puzzles.FromMistake(s.ctx, game, v.Index, v.Best)
		return kept{puzzle, err}
	}
}

func (s *Screen) finishKeeping(k kept) {
	if k.err == nil {
		k.err = s.env.Progress().Keep(k.puzzle)
	}
	s.message = "Kept. It will come back among your puzzles."
	if k.err != nil {
		s.message = ui.Sentence(k.err.Error())
	}
}
