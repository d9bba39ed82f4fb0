package search

import "unsafe"

// prefetch starts to bring memory into the cache, and does not wait for it.
//
//go:noescape
func prefetch(address unsafe.Pointer)
