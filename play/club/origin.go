package club

import "net/netip"

// Origin is where a guest connects from, as limits count it: an IPv4 address or
// an IPv6 /64, since one household has all of that.
type Origin netip.Prefix

// OriginOf returns the origin of an address.
func OriginOf(addr netip.Addr) Origin {
	const householdBits = 64
	addr = addr.Unmap().WithZone("")
	if addr.Is6() && !addr.IsLoopback() {
		return Origin(netip.PrefixFrom(addr, householdBits).Masked())
	}
	return Origin(netip.PrefixFrom(addr, addr.BitLen()))
}

func (o Origin) String() string { return netip.Prefix(o).String() }

// IsLoopback reports whether this is the server's own machine, where all guests
// who come through a tunnel seem to be.
func (o Origin) IsLoopback() bool { return netip.Prefix(o).Addr().IsLoopback() }
