package ui_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func TestACancelledJobDeliversNothingAndLaterJobsRun(t *testing.T) {
	env := uitest.NewEnv()
	var background ui.Background
	started, results := make(chan struct{}), make(chan tea.Msg)
	running := background.Run(env, func(ctx context.Context) tea.Msg {
		close(started)
		<-ctx.Done()
		return "running"
	})
	notStarted := background.Run(env, func(context.Context) tea.Msg { panic("a cancelled job was started") })
	go func() { results <- running() }()
	<-started
	background.Cancel()
	later := background.Run(env, func(context.Context) tea.Msg { return "later" })
	if got := [3]tea.Msg{<-results, notStarted(), later()}; got != [3]tea.Msg{nil, nil, "later"} {
		t.Errorf("the results are %v", got)
	}
}

func TestCloseWaitsForAJobThatWasCancelledEarlier(t *testing.T) {
	var background ui.Background
	var finished atomic.Bool
	started := make(chan struct{})
	job := background.Run(uitest.NewEnv(), func(ctx context.Context) tea.Msg {
		close(started)
		<-ctx.Done()
		time.Sleep(20 * time.Millisecond) // as if it were finishing a file
		finished.Store(true)
		return nil
	})
	go job()
	<-started
	background.Cancel()
	background.Close()
	if !finished.Load() {
		t.Error("Close returned while the job was running")
	}
}
