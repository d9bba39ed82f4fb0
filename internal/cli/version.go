package cli

import "runtime/debug"

// release is set by the linker in a release build.
var release string

// version returns the release's number, or else what the Go command recorded: a tag
// or a commit when built from a clone.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development"
}
