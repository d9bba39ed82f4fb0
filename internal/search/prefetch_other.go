//go:build !amd64

package search

func prefetch(*bucket, *uint64) {}
