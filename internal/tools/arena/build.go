package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules"
)

//go:embed seat/main.go
var seatSource []byte

// A buildPeer is level 8 of another checkout of errant. Unlike `errant best` it
// lives for a whole match, and so keeps its tables and beliefs as in real play.
type buildPeer struct {
	*process
	folder string // holds the program
	terms  terms
	heard  int // the actions that it knows of
	umpire levelPlayer
}

// newBuildPeer takes the checkout's folder, which it leaves unchanged.
func newBuildPeer(checkout string, t terms) (player, error) {
	if t.control.timed() {
		return nil, errors.New("a build plays by --movetime or --nodes; on a clock, seat it as uci:COMMAND")
	}
	folder, err := os.MkdirTemp("", "arena")
	if err != nil {
		return nil, err
	}
	const umpireNodes = 2000
	p := &buildPeer{folder: folder, terms: t, umpire: levelPlayer{assume: seeing, settings: engine.Settings{Nodes: umpireNodes}}}
	program, err := compileSeat(checkout, folder)
	if err == nil {
		p.process, err = startProcess(program)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	return p, nil
}

// compileSeat builds the seat in place of a checkout's main.go, so that it is
// compiled as that errant is, with its profile.
func compileSeat(checkout, folder string) (program string, err error) {
	source, overlay, program := filepath.Join(folder, "main.go"), filepath.Join(folder, "overlay.json"), filepath.Join(folder, "seat.exe")
	replacement, err := json.Marshal(map[string]map[string]string{"Replace": {"main.go": source}})
	if err := errors.Join(err, os.WriteFile(source, seatSource, 0o600), os.WriteFile(overlay, replacement, 0o600)); err != nil {
		return "", err
	}
	if output, err := exec.Command("go", "build", "-C", checkout, "-overlay", overlay, "-o", program, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the errant in %q: %w: %s", checkout, err, output)
	}
	return program, nil
}

// ask sends a line, and returns what follows the first word of its answer.
func (p *buildPeer) ask(answer, format string, args ...any) (string, error) {
	p.send(format, args...)
	words, err := p.await(answer, func(words []string) error { return errors.New(strings.Join(words, " ")) })
	if err != nil {
		return "", err
	}
	return strings.Join(words[1:], " "), nil
}

func (p *buildPeer) Begin(seed uint64) error {
	p.heard = 0
	s := p.terms.topLevel()
	_, err := p.ask("ready", "new %v %d %d %d", p.terms.variant, seed, s.Nodes, s.MoveTime)
	return errors.Join(err, p.umpire.Begin(seed))
}

func (p *buildPeer) Act(_ context.Context, g *rules.Game, _ search.Clock) (r reply, err error) {
	for ; p.heard < g.Len(); p.heard++ {
		if _, err := p.ask("ready", "heard %s", g.Entry(p.heard).Text); err != nil {
			return r, err
		}
	}
	text, err := p.ask("action", "go")
	if err == nil {
		r.action, err = g.Parse(text, rules.EngineLetters)
	}
	return r, err
}

// Score stands in for the score that package ai does not tell, with a short
// search of the true position.
func (p *buildPeer) Score(ctx context.Context, g *rules.Game) (search.Score, bool) {
	r, err := p.umpire.Act(ctx, g, search.Clock{})
	return r.score, err == nil
}

func (p *buildPeer) Close() {
	p.process.Close()
	_ = os.RemoveAll(p.folder) // It is in the system's temporary folder.
}
