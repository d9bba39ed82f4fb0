package safefile

import (
	"errors"
	"runtime"
	"syscall"
	"time"
)

// Windows refuses to replace a file while any program has it open, with one of
// these two errors. Such a reader is usually a virus scanner, a sync client or
// another running copy, and closes the file within milliseconds.
const (
	errWindowsAccessDenied     syscall.Errno = 5
	errWindowsSharingViolation syscall.Errno = 32
)

const (
	firstBusyDelay = time.Millisecond
	busyTimeout    = 2 * time.Second
)

// isBusy reports whether an operation failed because another program has the file open.
func isBusy(err error) bool {
	return runtime.GOOS == "windows" && (errors.Is(err, errWindowsAccessDenied) || errors.Is(err, errWindowsSharingViolation))
}

// retryWhileBusy repeats an operation, with growing delays, while busy accepts
// its error. It gives up after about busyTimeout.
func retryWhileBusy(operation func() error, busy func(error) bool) error {
	deadline := time.Now().Add(busyTimeout)
	for delay := firstBusyDelay; ; delay *= 2 {
		err := operation()
		if !busy(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(delay)
	}
}
