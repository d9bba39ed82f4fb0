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
		if host.IsLoopback() && s.external.IsValid() {
			host = s.external // The host is playing, and loopback would be no use to a friend.
		}
		address.Host = host.String()
	}
	return address
}

// externalAddress chooses among this machine's own addresses one that others can use,
// if the server listens on all of them. It prefers IPv4, which more people can reach.
func externalAddress(listening net.Addr, own []net.Addr) netip.Addr {
	var best netip.Addr
	endpoint, err := netip.ParseAddrPort(listening.String())
	if err != nil || !endpoint.Addr().IsUnspecified() {
		return best
	}
	for _, network := range own {
		prefix, _ := netip.ParsePrefix(network.String()) // The zero prefix is not global.
		addr := prefix.Addr()
		better := !best.IsValid() || addr.Is4() && !best.Is4()
		if addr.IsGlobalUnicast() && better {
			best = addr
		}
	}
	return best
}

// isPublic reports whether other machines can reach an address that the server listens on.
func isPublic(listening net.Addr) bool {
	endpoint, err := netip.ParseAddrPort(listening.String())
	return err == nil && !endpoint.Addr().IsLoopback()
}
