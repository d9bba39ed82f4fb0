package reviewscreen

import (
	"context"
	"errors"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/ai"
	"errant/internal/play/compose"
	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/entry"
)

var (
	showKey    = ui.Bind("ctrl+g", "show the best")
	errJudging = errors.New("the last try is still being judged")
)

// retry is a turn of the game, to be played again as often as the player likes.
type retry struct {
	ctx      context.Context
	env      *ui.Env
	original ai.Verdict
	entry    *entry.Entry
	tries    []ai.Verdict
}

func newRetry(ctx context.Context, env *ui.Env, original ai.Verdict, flipped bool) *retry {
	r := &retry{ctx: ctx, env: env, original: original}
	r.entry = entry.New(env, compose.New(func(action rules.Action) error {
		return r.entry.Then(func() tea.Cmd { return r.try(action) })()
	}))
	r.entry.Flipped = flipped
	r.entry.Shortcuts = shortcuts
	r.entry.Commands = []compose.Command{{Word: "hint", Does: "show the best turn", Do: r.entry.Then(r.showBest)}}
	r.entry.SetView(original.Before, nil)
	return r
}

func (r *retry) Init() tea.Cmd { return nil }

func (r *retry) Update(msg tea.Msg) tea.Cmd {
	switch verdict, judged := msg.(ai.Verdict); {
	case judged:
		r.hear(verdict)
	case ui.Is(msg, ui.Back) && !r.entry.Busy():
		r.env.Pop()
	default:
		return r.entry.Update(msg)
	}
	return nil
}

func (r *retry) try(action rules.Action) tea.Cmd {
	original := r.original
	r.entry.TakeStepBack()
	switch {
	case action.Kind != rules.Play:
		r.entry.Say(compose.Quiet, "Only a move can be tried here.")
	case action == original.Played:
		r.hear(original)
	case action == original.Best:
		original.Played, original.PlayedScore = original.Best, original.BestScore
		r.hear(original)
	default:
		r.entry.SetView(original.Before, errJudging)
		r.entry.Say(compose.Quiet, "Thinking…")
		return func() tea.Msg { return ai.Judge(r.ctx, original.Before, action) }
	}
	return nil
}

func (r *retry) hear(v ai.Verdict) {
	r.tries = append(r.tries, v)
	r.entry.SetView(r.original.Before, nil)
	text := notation(&v, v.Played, r.env.Letters()) + " " + judgement(&v)
	if v.Grade() == ai.Sound {
		r.entry.Say(compose.Good, text)
	} else {
		r.entry.Say(compose.Warning, text)
	}
}

func (r *retry) showBest() tea.Cmd {
	r.entry.Suggested = r.original.Best
	r.entry.Say(compose.Plain, "The computer would play "+notation(&r.original, r.original.Best, r.env.Letters())+".")
	return nil
}

func (r *retry) Draw(c *ui.Canvas) {
	layout, letters := entry.Arrange(r.env), r.env.Letters()
	c.Lines(layout.Title, c.Styles.Title.Render("Review")+c.Styles.Muted.Render(" · trying again"))
	r.entry.DrawBoard(c, layout.Board, r.entry.Scene())

	lines := []string{c.Styles.Muted.Render("In the game"), label(&r.original, letters)}
	if len(r.tries) > 0 {
		lines = append(lines, "", c.Styles.Muted.Render("Your tries"))
	}
	for _, try := range r.tries[max(len(r.tries)-max(layout.Side.H-len(lines), 0), 0):] {
		lines = append(lines, gradeStyle(c, try.Grade()).Render(label(&try, letters)))
	}
	c.Lines(layout.Side, lines...)

	r.entry.DrawTalk(c, layout.Talk, compose.Message{}, r.entry.Status("Find a better turn for "+r.original.By().Title()))
	r.entry.DrawPrompt(c, layout.Prompt)
	keys := r.entry.Keys()
	if !r.entry.Busy() {
		keys = append(keys[:min(len(keys), 1)], showKey, ui.Back)
	}
	c.Help(layout.Help, keys...)
}

var shortcuts = map[string]key.Binding{"hint": showKey}
