package club

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Address is where players reach a server. Either part may be unset.
type Address struct {
	Host string
	Port uint16
}

// hostName matches no character that a shell, or ssh itself, would read as more than
// part of a name. It is compiled on first use, to keep it out of every command's start.
var hostName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w[\w.-]{0,252}$`) })

var errNotAnAddress = errors.New("it must be HOST or HOST:PORT, such as chess.example.org or 192.0.2.7:2222")

// ParseAddress reads a host's name or IP address, with or without a port.
func ParseAddress(text string) (Address, error) {
	address := Address{Host: text}
	host, port, err := net.SplitHostPort(text)
	if err == nil {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || number == 0 {
			return Address{}, errNotAnAddress
		}
		address = Address{Host: host, Port: uint16(number)}
	}
	ip, err := netip.ParseAddr(address.Host)
	isIP := err == nil && ip.Zone() == ""
	if !isIP && !hostName().MatchString(address.Host) {
		return Address{}, errNotAnAddress
	}
	return address, nil
}

// SSH returns the command that connects, with any options, ready to be pasted.
func (a Address) SSH(options ...string) string {
	words := append([]string{"ssh"}, options...)
	if a.Port != 0 {
		words = append(words, "-p", fmt.Sprint(a.Port))
	}
	return strings.Join(append(words, cmp.Or(a.Host, "HOST")), " ")
}

// Join returns the command that enters a game by its code or a rejoin code.
func (a Address) Join(code Code) string { return a.SSH("-t") + " join " + code.String() }

// Fetch returns the command that prints a finished game.
func (a Address) Fetch(code Code) string { return a.SSH() + " pgn " + code.String() }
