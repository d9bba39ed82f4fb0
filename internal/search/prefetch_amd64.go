package search

// prefetch starts to bring a position's entries into the cache, and does not wait.
//
//go:noescape
func prefetch(b *bucket, slot *uint64)
