package themes

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"errant/rules/text"
)

// formatVersion is the newest version of the file format that this release reads.
const formatVersion = 1

// A slot is one of the colours that a theme names.
type slot int

const (
	lightSquare slot = iota
	darkSquare
	lastTurnColor
	selectedColor
	cursorColor
	checkColor
	hintColor
	trackerColor
	whitePiece
	whiteEdge
	blackPiece
	blackEdge
	crown
	accent
	onAccent
	mutedText
	goodText
	warningText
	errorText
	slotCount
)

// slotNames has each slot's key in a theme file.
var slotNames = []string{
	"light", "dark", "last", "selected", "cursor", "check", "hint", "tracker",
	"white", "white_edge", "black", "black_edge", "crown",
	"accent", "on_accent", "muted", "good", "warning", "error",
}

// tableDepths maps each TOML table of colours to its depth.
var tableDepths = map[string]Depth{"colors": TrueColor, "colors256": Colors256, "colors16": Colors16}

// A themeFile is the content of one theme file. Whatever it leaves out is zero.
type themeFile struct {
	description string
	extends     *Theme
	marks       *bool
	colors      [TrueColor + 1][slotCount]Color
}

// parseUserTheme reads a user's theme, which inherits what it leaves out from a built-in theme.
func parseUserTheme(name, source string) (*Theme, error) {
	f, err := parseFile(source)
	if err != nil {
		return nil, err
	}
	if f.extends == nil {
		f.extends = Default()
	}
	return f.applyTo(f.extends, name), nil
}

// applyTo returns a copy of the base theme, overridden by what the file sets.
func (f *themeFile) applyTo(base *Theme, name string) *Theme {
	theme := &Theme{Name: name, Description: f.description, Marks: base.Marks, colors: base.colors}
	if f.marks != nil {
		theme.Marks = *f.marks
	}
	for s := range slotCount {
		if f.colors[TrueColor][s] != (Color{}) {
			theme.colors[Colors256][s] = Color{} // It approximated the colour that is being replaced.
		}
		for depth := range f.colors {
			if c := f.colors[depth][s]; c != (Color{}) {
				theme.colors[depth][s] = c
			}
		}
	}
	return theme
}

func parseFile(source string) (*themeFile, error) {
	// Text copied from a web page has no-break spaces, which TOML does not accept as spaces.
	data := []byte(strings.ReplaceAll(source, "\u00a0", " "))
	var document map[string]any
	if err := toml.Unmarshal(data, &document); err != nil {
		return nil, syntaxError(err, data)
	}
	settings := listSettings(data)
	// Check the version first, since a newer file may hold anything.
	if i := slices.IndexFunc(settings, func(s setting) bool { return s.key == "version" }); i > 0 {
		settings[0], settings[i] = settings[i], settings[0]
	}
	f := &themeFile{}
	for _, s := range settings {
		if err := f.set(s.key, s.value); err != nil {
			return nil, fmt.Errorf("line %d: %w", s.line, err)
		}
	}
	return f, nil
}

// syntaxError adds the line number to a TOML error. It also explains the commonest
// mistake: a colour without quotes, which TOML reads as a comment.
func syntaxError(err error, data []byte) error {
	reason := text.Line(strings.TrimPrefix(err.Error(), "toml: "))
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return errors.New(reason)
	}
	line, _ := located.Position()
	if lines := bytes.Split(data, []byte("\n")); line <= len(lines) {
		if _, value, _ := bytes.Cut(lines[line-1], []byte("=")); bytes.HasPrefix(bytes.TrimSpace(value), []byte("#")) {
			reason = `put the colour in quotes, like "#a98f6c"`
		}
	}
	return fmt.Errorf("line %d: %s", line, reason)
}

// A setting is one value of a TOML document, under its full dotted key.
type setting struct {
	key, value string
	line       int
}

// listSettings lists a valid document's values in order. Decoding into a struct
// would lose their line numbers.
func listSettings(data []byte) []setting {
	var (
		parser   unstable.Parser
		settings []setting
		table    string
		add      func(prefix string, pair *unstable.Node)
	)
	keyOf := func(node *unstable.Node) (key string, line int) {
		var parts []string
		for it := node.Key(); it.Next(); {
			parts = append(parts, strings.ToLower(string(it.Node().Data)))
			line = parser.Shape(it.Node().Raw).Start.Line
		}
		return strings.Join(parts, "."), line
	}
	add = func(prefix string, pair *unstable.Node) {
		key, line := keyOf(pair)
		if pair.Value().Kind != unstable.InlineTable {
			settings = append(settings, setting{key: prefix + key, value: string(pair.Value().Data), line: line})
			return
		}
		for it := pair.Value().Children(); it.Next(); {
			add(prefix+key+".", it.Node())
		}
	}
	parser.Reset(data)
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			add(table, node)
		} else {
			table, _ = keyOf(node)
			table += "."
		}
	}
	return settings
}

// set checks and stores one setting.
func (f *themeFile) set(key, value string) error {
	switch key {
	case "version":
		return checkVersion(value)
	case "description":
		f.description = text.Line(value)
		return nil
	case "marks":
		marks, err := strconv.ParseBool(value)
		if err != nil {
			return fmt.Errorf("marks is %q, but must be true or false", value)
		}
		f.marks = &marks
		return nil
	case "extends":
		base, ok := builtin(strings.ToLower(value))
		if !ok {
			return fmt.Errorf("extends %q, which is not a built-in theme (%s)", value, strings.Join(builtinNames(), ", "))
		}
		f.extends = base
		return nil
	}
	table, name, _ := strings.Cut(key, ".")
	depth, ok := tableDepths[strings.Replace(table, "colours", "colors", 1)]
	if !ok {
		return fmt.Errorf("unknown key %q: colours go under [colors], [colors256] or [colors16]", key)
	}
	s := slices.Index(slotNames, name)
	if s < 0 {
		return fmt.Errorf("unknown colour %q: a theme has %s", name, strings.Join(slotNames, ", "))
	}
	c, err := parseColor(depth, strings.ToLower(strings.TrimSpace(value)))
	if err != nil {
		return fmt.Errorf("%s is %q, but %w", name, value, err)
	}
	f.colors[depth][s] = c
	return nil
}

func checkVersion(value string) error {
	version, err := strconv.Atoi(value)
	switch {
	case err != nil || version < 1:
		return fmt.Errorf("version is %q, but must be %d", value, formatVersion)
	case version > formatVersion:
		return fmt.Errorf("version %d needs a newer errant; this one reads version %d", version, formatVersion)
	}
	return nil
}

var basicNames = []string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}

// parseColor reads a colour as it is written at a depth: "bright-red", "137" or "#a98f6c".
func parseColor(depth Depth, value string) (Color, error) {
	switch depth {
	case Colors16:
		name, isBright := strings.CutPrefix(value, "bright-")
		index := slices.Index(basicNames, name)
		if index < 0 {
			return Color{}, fmt.Errorf("must be one of %s, or that after bright-", strings.Join(basicNames, ", "))
		}
		if isBright {
			index += len(basicNames)
		}
		return indexed(uint8(index)), nil
	case Colors256:
		index, err := strconv.ParseUint(value, 10, 8)
		if err != nil {
			return Color{}, errors.New("must be a number from 0 to 255")
		}
		return indexed(uint8(index)), nil
	}
	digits, hasHash := strings.CutPrefix(value, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	hex, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || !hasHash || len(digits) != 6 {
		return Color{}, errors.New(`must be a colour like "#a98f6c"`)
	}
	return rgb(uint32(hex)), nil
}
