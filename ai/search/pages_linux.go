package search

import (
	"syscall"
	"unsafe"
)

// preferHugePages spares a large table most of its address translations, which
// otherwise cost as much as its cache misses. It is only advice, and may fail.
func preferHugePages(buckets []bucket) {
	size := len(buckets) * int(unsafe.Sizeof(bucket{}))
	_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), size), syscall.MADV_HUGEPAGE)
}
