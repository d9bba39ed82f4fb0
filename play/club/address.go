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
)

// Address is where players reach a server. Either part may be unset.
type Address struct {
	Host string
	Port uint16
}

// hostName leaves out all that a shell, or ssh itself, would read as more than a name.
var hostName = regexp.MustCompile(`^\w[\w.-]{0,252}$`)

var errNotAnAddress = errors.New("it must be HOST or HOST:PORT, such as chess.example.org or 192.0.2.7:2222")

// ParseAddress reads a host's name or IP address, with or without a port.
func ParseAddress(text string) (Address, error) {
	address := Address{Host: text}
	if host, port, err := net.SplitHostPort(text); err == nil {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || number == 0 {
			return Address{}, errNotAnAddress
		}
		address = Address{host, uint16(number)}
	}
	if ip, err := netip.ParseAddr(address.Host); !hostName.MatchString(address.Host) && (err != nil || ip.Zone() != "") {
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
