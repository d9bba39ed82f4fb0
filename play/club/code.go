package club

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"net/netip"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

// Code is a secret that people pass on by voice or by hand. A game's code has
// 40 random bits, and a player's rejoin code 80.
type Code string

const (
	gameCodeLength   = 8
	rejoinCodeLength = 16
	// alphabet is Crockford's base 32, which has no two characters that look alike.
	alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
)

var errNotACode = errors.New("that is not a code: a game's has 8 letters and digits, and a rejoin code 16")

func newCode(length int) Code {
	code := make([]byte, length)
	_, _ = rand.Read(code) // documented never to fail
	for i, b := range code {
		code[i] = alphabet[int(b)%len(alphabet)]
	}
	return Code(code)
}

// parseCode forgives letter case, separators and look-alike characters.
func parseCode(text string) (Code, error) {
	code := strings.NewReplacer("-", "", " ", "", "O", "0", "I", "1", "L", "1").Replace(strings.ToUpper(strings.TrimSpace(text)))
	if len(code) != gameCodeLength && len(code) != rejoinCodeLength || strings.Trim(code, alphabet) != "" {
		return "", errNotACode
	}
	return Code(code), nil
}

// String writes the code in groups of four: "K7QM-2XWD".
func (c Code) String() string {
	if len(c) <= 4 {
		return string(c)
	}
	return string(c[:4]) + "-" + c[4:].String()
}

// identity is how a player is recognised: a digest of their public key or
// rejoin code, so that the server's files give away neither.
type identity string

func identityOf(kind string, credential []byte) identity {
	digest := sha256.Sum256(credential)
	return identity(kind + ":" + hex.EncodeToString(digest[:]))
}

// Origin is where a guest connects from, at the grain that limits apply to: an
// IPv4 address or an IPv6 /64, since one household has all of that.
type Origin netip.Prefix

// OriginOf returns the origin of an address.
func OriginOf(addr netip.Addr) Origin {
	addr = addr.Unmap().WithZone("")
	if addr.Is6() && !addr.IsLoopback() {
		return Origin(netip.PrefixFrom(addr, 64).Masked())
	}
	return Origin(netip.PrefixFrom(addr, addr.BitLen()))
}

func (o Origin) String() string { return netip.Prefix(o).String() }

// IsLoopback reports whether this is the server's own machine, where guests who
// come through a tunnel all seem to be.
func (o Origin) IsLoopback() bool { return netip.Prefix(o).Addr().IsLoopback() }

// An origin may try so many wrong codes at once, and then one in each interval.
const (
	freeGuesses   = 5
	guessInterval = 10 * time.Second
)

// guesses holds the allowance of each origin that has lately tried a wrong code.
type guesses map[Origin]*rate.Limiter

func (g guesses) exhausted(origin Origin) bool {
	allowance, ok := g[origin]
	return ok && allowance.Tokens() < 1
}

func (g guesses) miss(origin Origin) {
	maps.DeleteFunc(g, func(_ Origin, allowance *rate.Limiter) bool { return allowance.Tokens() >= freeGuesses })
	if g[origin] == nil {
		g[origin] = rate.NewLimiter(rate.Every(guessInterval), freeGuesses)
	}
	g[origin].Allow()
}
