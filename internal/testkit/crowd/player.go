//go:build linux

package main

import (
	"crypto/ed25519"
	"fmt"
	"io"
	"regexp"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
)

const patience = 30 * time.Second

// player is an SSH client with an 80x24 terminal and a key of its own.
type player struct {
	keys    io.Writer
	arrived chan struct{}

	mu     sync.Mutex
	output []byte
}

func connect(address, name, command string) (*player, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	signer, err := ssh.NewSignerFromKey(key)
	if err != nil {
		return nil, err
	}
	client, err := ssh.Dial("tcp", address, &ssh.ClientConfig{
		User: name, Auth: []ssh.AuthMethod{ssh.PublicKeys(signer)},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(), // the server is this program's own child
	})
	if err != nil {
		return nil, err
	}
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	p := &player{arrived: make(chan struct{}, 1)}
	session.Stdout = p
	if p.keys, err = session.StdinPipe(); err != nil {
		return nil, err
	}
	if err := session.RequestPty("xterm-256color", 24, 80, nil); err != nil {
		return nil, err
	}
	return p, session.Start(command)
}

// Write takes what the server sends.
func (p *player) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.output = append(p.output, data...)
	select {
	case p.arrived <- struct{}{}:
	default:
	}
	return len(data), nil
}

// send ignores a failure, which shows as a move that never arrives.
func (p *player) send(keys string) { _, _ = io.WriteString(p.keys, keys) }

func (p *player) forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.output = p.output[:0]
}

// await waits until the server has sent a match, and returns its last group.
func (p *player) await(pattern *regexp.Regexp) (string, error) {
	for deadline := time.After(patience); ; {
		p.mu.Lock()
		match := pattern.FindStringSubmatch(string(p.output))
		p.mu.Unlock()
		if match != nil {
			return match[len(match)-1], nil
		}
		select {
		case <-p.arrived:
		case <-deadline:
			return "", fmt.Errorf("the server never sent %q", pattern)
		}
	}
}
