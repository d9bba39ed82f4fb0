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

	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// A buildPlayer is level 8 of another checkout of errant, in any variant. It runs
// that checkout's arena/seat program. Unlike `errant best`, the program lives for a
// whole match, and so keeps its tables and beliefs as in real play.
type buildPlayer struct {
	*process
	folder      string // a temporary one, which holds the program
	conditions  conditions
	actionsSent int           // of the current game
	evaluator   engine.Engine // for Score
}

// newBuildPlayer takes the checkout's folder, which it leaves unchanged.
func newBuildPlayer(checkout string, c conditions) (player, error) {
	if c.control.isSet() {
		return nil, errors.New("a build plays by --movetime or --nodes; on a clock, name it as uci:COMMAND")
	}
	folder, err := os.MkdirTemp("", "arena")
	if err != nil {
		return nil, err
	}
	p := &buildPlayer{folder: folder, conditions: c}
	program, err := compileSeat(checkout, folder)
	if err == nil {
		p.process, err = startProcess(program)
	}
	if err != nil {
		p.removeFolder()
		return nil, err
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
	if seatFolder == "" {
		return "", fmt.Errorf("%q has no arena/seat program", checkout)
	}
	replacements := map[string]string{"main.go": filepath.Join(seatFolder, "main.go")}
	overlay, err := json.Marshal(map[string]any{"Replace": replacements})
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
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Dir = checkout
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("building the errant in %q: %w: %s", checkout, err, stderr.String())
	}
	return strings.TrimSpace(string(output)), nil
}

// request sends a line, and returns the rest of the answer that begins with
// firstWord. Any other answer is an error.
func (p *buildPlayer) request(firstWord, format string, args ...any) (string, error) {
	p.send(format, args...)
	unexpected := func(words []string) error { return errors.New(strings.Join(words, " ")) }
	words, err := p.await(firstWord, unexpected)
	if err != nil {
		return "", err
	}
	return strings.Join(words[1:], " "), nil
}

func (p *buildPlayer) NewGame(seed uint64) error {
	p.actionsSent = 0
	settings := p.conditions.topLevelSettings()
	_, err := p.request("ready", "new %v %d %d %d", p.conditions.variant, seed, settings.Nodes, settings.MoveTime)
	return err
}

func (p *buildPlayer) Act(_ context.Context, g *rules.Game, _ search.Clock) (reply, error) {
	for ; p.actionsSent < g.Len(); p.actionsSent++ {
		if _, err := p.request("ready", "heard %s", g.Entry(p.actionsSent).Text); err != nil {
			return reply{}, err
		}
	}
	text, err := p.request("action", "go")
	if err != nil {
		return reply{}, err
	}
	action, err := g.Parse(text, rules.EngineLetters)
	return reply{action: action}, err
}

// Score makes up for the seat program's giving no score. It runs a short search of
// the true position, and scores that for the side that must act.
func (p *buildPlayer) Score(ctx context.Context, g *rules.Game) (search.Score, bool) {
	const nodes = 2000
	position, ok := convert.TruePosition(g)
	if !ok {
		return 0, false
	}
	// An earlier game's entries would make the result depend on the order of the games.
	p.evaluator.Searcher(position.Rules()).Reset(search.Handicap{})
	score := p.evaluator.Search(ctx, []board.Position{position}, search.Limits{Nodes: nodes}, nil).Score
	if position.Turn() != g.ToAct() { // A block is decided out of turn.
		score = -score
	}
	return score, true
}

func (p *buildPlayer) Close() {
	p.process.Close()
	p.removeFolder()
}

func (p *buildPlayer) removeFolder() {
	_ = os.RemoveAll(p.folder) // A failure only leaves a file in the system's temporary folder.
}
