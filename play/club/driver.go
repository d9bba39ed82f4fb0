//go:build !windows

package club

// The Windows build has no server, so it leaves out the database's driver.
import _ "modernc.org/sqlite" // registers the driver "sqlite"
