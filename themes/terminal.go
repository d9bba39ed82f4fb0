package themes

import (
	"runtime"
	"slices"
	"strings"

	"github.com/muesli/termenv"
)

// Depth is how many colours a terminal shows.
type Depth int

// The depths, from the fewest colours to the most.
const (
	NoColor Depth = iota
	Colors16
	Colors256
	TrueColor
)

var depthNames = []string{"none", "16", "256", "truecolor"}

// String returns the name that the colour setting gives the depth.
func (d Depth) String() string { return depthNames[d] }

// Profile returns the depth as a colour profile for a Lip Gloss renderer.
func (d Depth) Profile() termenv.Profile {
	return [...]termenv.Profile{termenv.Ascii, termenv.ANSI, termenv.ANSI256, termenv.TrueColor}[d]
}

// Terminal is what a terminal can show.
type Terminal struct {
	Depth Depth
	ASCII bool // Only ASCII characters show reliably.
	// DepthReason and CharsetReason say in a sentence why Detect decided as it did.
	DepthReason, CharsetReason string
}

// Detect judges a terminal by its environment, a list of NAME=value as from
// os.Environ or an SSH session. It never asks the terminal, which may not answer.
func Detect(environ []string) Terminal {
	env := map[string]string{}
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = strings.ToLower(value)
	}
	// Windows consoles show Unicode in true colour, and set no variable to say so.
	if runtime.GOOS == "windows" && env["TERM"] == "" {
		env["TERM"] = "windows"
		env["COLORTERM"] = "truecolor"
	}
	var t Terminal
	t.Depth, t.DepthReason = detectDepth(env)
	t.ASCII, t.CharsetReason = needsASCII(env)
	return t
}

// WithSettings applies the user's settings: colors is the name of a Depth, and charset
// is "unicode" or "ascii". Any other value, such as "auto", keeps what was detected.
func (t Terminal) WithSettings(colors, charset string) Terminal {
	if i := slices.Index(depthNames, colors); i >= 0 {
		t.Depth = Depth(i)
	}
	if charset == "unicode" || charset == "ascii" {
		t.ASCII = charset == "ascii"
	}
	return t
}

func detectDepth(env map[string]string) (depth Depth, reason string) {
	term := env["TERM"]
	switch {
	case env["NO_COLOR"] != "":
		return NoColor, "NO_COLOR is set."
	case term == "", term == "dumb", hasPrefix(term, "vt1", "vt2"), strings.HasSuffix(term, "-mono"), strings.HasSuffix(term, "-m"):
		return NoColor, "TERM names no terminal with colours."
	case term == "linux":
		return Colors16, "The Linux console has no more."
	case showsTrueColor(env):
		return TrueColor, "COLORTERM or the kind of terminal promises true colour."
	case strings.Contains(term, "256color"), env["COLORTERM"] != "":
		return Colors256, "TERM and COLORTERM promise no more. Many terminals can show 24-bit all the same."
	}
	return Colors16, "TERM promises no more. Most terminals can show 256 all the same."
}

func showsTrueColor(env map[string]string) bool {
	term := env["TERM"]
	// GNU Screen passes on the outer terminal's COLORTERM, but not its colours.
	if strings.HasPrefix(term, "screen") && env["TMUX"] == "" {
		return false
	}
	return env["COLORTERM"] == "truecolor" || env["COLORTERM"] == "24bit" || env["WT_SESSION"] != "" ||
		strings.HasSuffix(term, "-direct") ||
		hasPrefix(term, "alacritty", "contour", "foot", "rio", "wezterm", "xterm-ghostty", "xterm-kitty")
}

// needsASCII reports whether the terminal or the locale may not show chess and
// line-drawing characters one column wide.
func needsASCII(env map[string]string) (needed bool, reason string) {
	if term := env["TERM"]; term == "dumb" || hasPrefix(term, "linux", "vt1", "vt2", "vt3", "vt4", "vt5", "cons25") {
		return true, "TERM names a terminal with no chess symbols."
	}
	if env["RUNEWIDTH_EASTASIAN"] == "1" {
		return true, "RUNEWIDTH_EASTASIAN says that lines and blocks are two columns wide."
	}
	for _, name := range []string{"LC_ALL", "LC_CTYPE", "LANG"} {
		if locale := env[name]; locale != "" {
			isUTF8 := strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8")
			// These locales may draw block and line characters two columns wide.
			isWide := hasPrefix(locale, "ja_", "ko_", "zh_") && env["RUNEWIDTH_EASTASIAN"] != "0"
			switch {
			case !isUTF8:
				return true, "The locale in " + name + " is not UTF-8."
			case isWide:
				return true, "The locale in " + name + " may draw lines and blocks two columns wide."
			default:
				return false, "The locale in " + name + " is UTF-8."
			}
		}
	}
	// Containers and SSH clients often name no locale, on terminals that are fine.
	return false, "No locale is set, and most terminals have Unicode."
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
