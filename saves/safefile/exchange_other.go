//go:build !linux

package safefile

import "errors"

func exchange(_, _ string) error { return errors.ErrUnsupported }
