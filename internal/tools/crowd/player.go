//go:build linux

package main

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"io"
	"regexp"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
)

// timeout is how long a player waits for anything.
const timeout = 30 * time.Second

// player is an SSH client with an 80x24 terminal and a key of its own.
type player struct {
	keys    io.Writer
	arrived chan struct{}

	mu     sync.Mutex
	output []byte
}

// keyOf gives each name a key of its own.
func keyOf(name string) ssh.Signer {
	seed := sha256.Sum256([]byte(name))
	signer, _ := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:])) // it takes every Ed25519 key
	return signer
}

func dial(address, name string) (*ssh.Client, error) {
	return ssh.Dial("tcp", address, &ssh.ClientConfig{
		User: name, Auth: []ssh.AuthMethod{ssh.PublicKeys(keyOf(name))},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(), // the server is this program's own child
	})
}

// runCommand runs one command with no terminal, on a connection of its own.
func runCommand(address, name, command string) (string, error) {
	client, err := dial(address, name)
	if err != nil {
		return "", err
	}
	defer client.Close()
	session, err := client.NewSession()
	if err != nil {
		return "", err
	}
	output, err := session.Output(command)
	return string(output), err
}

func connect(address, name, command string) (*player, error) {
	client, err := dial(address, name)
	if err != nil {
		return nil, err
	}
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	p := &player{arrived: make(chan struct{}, 1)}
	session.Stdout = p
	p.keys, err = session.StdinPipe()
	if err != nil {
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

func (p *player) clearOutput() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.output = p.output[:0]
}

// await waits until the server has sent a match, and returns its last group.
func (p *player) await(pattern *regexp.Regexp) (string, error) {
	deadline := time.After(timeout)
	for {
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
