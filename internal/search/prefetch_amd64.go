package search

// prefetch starts to bring a bucket into the cache, and does not wait for it.
//
//go:noescape
func prefetch(b *bucket)
