package main

import (
	"context"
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

// compileSeat builds a checkout's own arena/seat program in folder. The program takes
// the place of the checkout's main.go, so that it is compiled with the same profile.
func compileSeat(checkout, folder string) (program string, err error) {
	seatFolder, err := runGo(checkout, "list", "-f", "{{.Dir}}", "./.../arena/seat")
	if err != nil {
		return "", err
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {"main.go": filepath.Join(seatFolder, "main.go")}})
	if err != nil {
		return "", err
	}
	overlayPath := filepath.Join(folder, "overlay.json")
	if err := os.WriteFile(overlayPath, overlay, 0o600); err != nil {
		return "", err
	}
	program = filepath.Join(folder, "seat.exe")
	_, err = runGo(checkout, "build", "-overlay", overlayPath, "-o", program, ".")
	return program, err
}

// runGo runs the go command in a checkout, and returns its standard output.
func runGo(checkout string, args ...string) (string, error) {
	var problems strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Dir = checkout
	cmd.Stderr = &problems
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("building the errant in %q: %w: %s", checkout, err, problems.String())
	}
	return strings.TrimSpace(string(output)), nil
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
