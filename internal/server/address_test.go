package server

import (
	"net"
	"net/netip"
	"testing"

	"errant/play/club"
)

func TestAddressInInvitations(t *testing.T) {
	tcp := func(text string) net.Addr { return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(text)) }
	var own []net.Addr
	for _, text := range []string{"127.0.0.1", "fe80::1", "2001:db8::7", "192.0.2.7", "198.51.100.7"} {
		own = append(own, &net.IPNet{IP: net.ParseIP(text), Mask: net.CIDRMask(120, 128)})
	}
	for _, c := range []struct {
		stated             club.Address
		listening, arrival string
		want               string
	}{
		{club.Address{}, "127.0.0.1:23234", "127.0.0.1:23234", "ssh -p 23234 127.0.0.1"},
		{club.Address{}, "[::]:23234", "[::1]:23234", "ssh -p 23234 192.0.2.7"},
		{club.Address{}, "[::]:23234", "[::ffff:198.51.100.7]:23234", "ssh -p 23234 198.51.100.7"},
		{club.Address{}, "[::]:23234", "[2001:db8::7]:23234", "ssh -p 23234 2001:db8::7"},
		{club.Address{Host: "example.org"}, "[::]:23234", "192.0.2.7:23234", "ssh -p 23234 example.org"},
		{club.Address{Host: "example.org", Port: 22}, "[::]:23234", "192.0.2.7:23234", "ssh -p 22 example.org"},
	} {
		s := &Server{Config: Config{Address: c.stated}, external: externalAddress(tcp(c.listening), own)}
		if got := s.addressFor(tcp(c.arrival)).SSH(); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
