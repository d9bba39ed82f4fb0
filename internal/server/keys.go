package server

import (
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"errant/saves/decode"
	"errant/saves/safefile"
)

// loadHostKey loads the server's key, or makes one. A damaged key is an error: a
// new one would look like an attack to every client.
func (s *Server) loadHostKey(path string) ssh.Option {
	return func(server *ssh.Server) error {
		data, err := safefile.Read(path)
		if err == nil && data == nil {
			data, err = newHostKey(path)
		}
		if err != nil {
			return err
		}
		signer, err := gossh.ParsePrivateKey(data)
		if err != nil {
			return fmt.Errorf("host key %s: %w", path, err)
		}
		server.AddHostKey(signer)
		s.Log.Info("host key", "fingerprint", gossh.FingerprintSHA256(signer.PublicKey()))
		return os.Chmod(path, 0o600)
	}
}

func newHostKey(path string) ([]byte, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(key, "errant")
	if err != nil {
		return nil, err
	}
	data := pem.EncodeToMemory(block)
	return data, safefile.Write(path, data)
}

// withoutSHA1 narrows the library's algorithms, whose defaults still serve very old clients.
func withoutSHA1(ssh.Context) *gossh.ServerConfig {
	supported := gossh.SupportedAlgorithms()
	macs := slices.DeleteFunc(supported.MACs, func(name string) bool { return name == gossh.HMACSHA1 })
	// The exchanges in large prime fields would let any client spend the server's time.
	exchanges := slices.DeleteFunc(supported.KeyExchanges, func(name string) bool {
		return name == gossh.KeyExchangeDH16SHA512 || name == gossh.KeyExchangeDHGEXSHA256
	})
	return &gossh.ServerConfig{
		Config:                  gossh.Config{KeyExchanges: exchanges, MACs: macs},
		PublicKeyAuthAlgorithms: supported.PublicKeyAuths,
	}
}

// loginPolicy returns the option that decides who may log in.
func (s *Server) loginPolicy() (ssh.Option, error) {
	if s.AuthorizedKeys == "" {
		return admitAnyone, nil
	}
	if _, err := readAuthorizedKeys(s.AuthorizedKeys); err != nil {
		return nil, err
	}
	// The file is read at each login, so that a change needs no restart.
	return ssh.PublicKeyAuth(func(_ ssh.Context, key ssh.PublicKey) bool {
		keys, err := readAuthorizedKeys(s.AuthorizedKeys)
		if err != nil {
			s.Log.Error("nobody can log in", "error", err)
		}
		return slices.ContainsFunc(keys, func(k gossh.PublicKey) bool { return ssh.KeysEqual(bareKey(k), bareKey(key)) })
	}), nil
}

// bareKey returns the key inside a certificate, or any other key as it is. That key is
// what a client proves to hold, and it stays the same when the certificate is renewed.
func bareKey(key gossh.PublicKey) gossh.PublicKey {
	if certificate, ok := key.(*gossh.Certificate); ok {
		return certificate.Key
	}
	return key
}

// admitAnyone still asks for a key first, since a client that is let in with no
// authentication never shows its key. One without a key is asked no question.
func admitAnyone(server *ssh.Server) error {
	server.PublicKeyHandler = func(ssh.Context, ssh.PublicKey) bool { return true }
	server.KeyboardInteractiveHandler = func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }
	return nil
}

func readAuthorizedKeys(path string) ([]gossh.PublicKey, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("authorized keys: %w", err)
	}
	keys, err := parseAuthorizedKeys(decode.String(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return keys, nil
}

func parseAuthorizedKeys(content string) (keys []gossh.PublicKey, err error) {
	for i, line := range strings.Split(content, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		key, _, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
		if err != nil {
			return nil, fmt.Errorf("line %d is not a public key", i+1)
		}
		if len(options) > 0 { // Ignoring from= or expiry-time= would let more people in.
			return nil, fmt.Errorf("line %d: options such as %q are not supported", i+1, options[0])
		}
		keys = append(keys, key)
	}
	return keys, nil
}
