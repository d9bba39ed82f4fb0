package server

import (
	"net"
	"net/netip"

	"errant/play/club"
)

// addressFor returns where a client's friends should connect. SSH does not pass
// on the name that the client used, so unless the host has said, it is the
// address at which the client arrived.
func (s *Server) addressFor(arrival net.Addr) club.Address {
	endpoint, err := netip.ParseAddrPort(arrival.String())
	address := s.Address
	if err != nil { // not IP
		return address
	}
	if address.Port == 0 {
		address.Port = endpoint.Port()
	}
	if address.Host == "" {
		host := endpoint.Addr().Unmap()
		if host.IsLoopback() && s.outward.IsValid() {
			host = s.outward // The host is playing, and loopback would be no use to a friend.
		}
		address.Host = host.String()
	}
	return address
}

// outwardAddress returns an address of this machine that others can use, if the
// server listens on all of them. It prefers IPv4, which more people can reach.
func outwardAddress(listening net.Addr, own []net.Addr) (outward netip.Addr) {
	if endpoint, err := netip.ParseAddrPort(listening.String()); err != nil || !endpoint.Addr().IsUnspecified() {
		return outward
	}
	for _, network := range own {
		prefix, _ := netip.ParsePrefix(network.String()) // the zero prefix is passed over
		if addr := prefix.Addr(); addr.IsGlobalUnicast() && (!outward.IsValid() || addr.Is4() && !outward.Is4()) {
			outward = addr
		}
	}
	return outward
}
