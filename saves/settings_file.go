package saves

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"errant/rules/text"
	"errant/saves/decode"
	"errant/saves/safefile"
)

const settingsVersion = 1

// SettingsPath returns the place of the user's settings file.
func SettingsPath() string { return filepath.Join(ConfigDir(), "settings.toml") }

// LoadSettings reads a settings file; a missing one gives the defaults. The
// settings are usable even with an error, which names the file and its first
// mistake: every line that could be understood has been applied.
func LoadSettings(path string) (Settings, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return DefaultSettings(), err
	}
	settings, err := parseSettings(settingsText(data))
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return settings, err
}

// UpdateSettings re-reads a settings file under its lock, applies change, and
// rewrites only the lines that differ. So the user's comments survive, and so
// do changes made by another running copy, provided that change sets only the
// fields that it means to. A damaged or newer file is left alone.
func UpdateSettings(path string, change func(*Settings)) error {
	return safefile.Update(path, func(data []byte) ([]byte, error) {
		document := settingsText(data)
		old, err := parseSettings(document)
		if err != nil {
			return nil, fmt.Errorf("%s is left as it is: %w", path, err)
		}
		if strings.TrimSpace(document) == "" {
			document = formatSettings(old)
		}
		changed := old
		change(&changed)
		document = rewriteSettings(document, old, changed)
		if _, err := parseSettings(document); err != nil {
			return nil, fmt.Errorf("%s is left as it is: %w", path, err)
		}
		return []byte(document), nil
	})
}

// asciiPunctuation replaces the special spaces and curly quotes of word processors.
var asciiPunctuation = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u3000", " ", "“", `"`, "”", `"`, "„", `"`)

// settingsText decodes a settings file to text. If that is not valid TOML, but becomes
// valid with asciiPunctuation, it returns the repaired text.
func settingsText(data []byte) string {
	document := decode.String(data)
	if _, err := decodeTOML(document); err != nil {
		plain := asciiPunctuation.Replace(document)
		if _, err := decodeTOML(plain); err == nil {
			return plain
		}
	}
	return document
}

// parseSettings applies every valid line of a document to the default settings. The
// error is a problem with the version if there is one, and otherwise the first mistake.
func parseSettings(document string) (Settings, error) {
	settings := DefaultSettings()
	values, firstErr := decodeTOML(document)
	noteError := func(err error) {
		if firstErr == nil {
			firstErr = err
		}
	}
	if version, ok := values["version"]; ok {
		if err := checkVersion(normalisedValue(version), settingsVersion); err != nil {
			firstErr = err
		}
		delete(values, "version")
	}
	for _, o := range settings.options() {
		if value, ok := values[o.key]; ok {
			if err := o.set(value); err != nil {
				noteError(fmt.Errorf("%s %w, not %s", o.key, err, excerpt(fmt.Sprint(value))))
			}
			delete(values, o.key)
		}
	}
	if len(values) > 0 {
		unknownKeys := slices.Sorted(maps.Keys(values))
		noteError(fmt.Errorf("there is no setting %s", excerpt(unknownKeys[0])))
	}
	return settings, firstErr
}

// decodeTOML returns a document's values. If the syntax is wrong it returns,
// with the error, the values of the lines that are valid on their own.
func decodeTOML(document string) (map[string]any, error) {
	values := map[string]any{}
	err := toml.Unmarshal([]byte(document), &values)
	if err == nil {
		return values, nil
	}
	clear(values)
	for line := range strings.Lines(document) {
		_ = toml.Unmarshal([]byte(line), &values) // err has the first mistake
	}
	reason := text.Line(strings.TrimPrefix(err.Error(), "toml: "))
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return values, fmt.Errorf("line %d: %s", line, reason)
	}
	return values, errors.New(reason)
}

// formatSettings returns a complete settings file, with a comment on each setting.
func formatSettings(settings Settings) string {
	var document strings.Builder
	fmt.Fprintf(&document, `# Settings for errant. Edit them here or on the settings screen.
# A line that you remove takes its default.

# The format of this file.
version = %d
`, settingsVersion)
	for _, o := range settings.options() {
		document.WriteString(o.paragraph())
	}
	return document.String()
}

// paragraph returns the option's lines in the file: a blank one, its help and its value.
func (o option) paragraph() string {
	return fmt.Sprintf("\n# %s\n%s = %s\n", o.help, o.key, o.get())
}

// rewriteSettings turns a valid document with the settings old into one with the
// settings changed. If its TOML is too unusual to edit in place, it is replaced whole.
func rewriteSettings(document string, old, changed Settings) string {
	patched := patchSettings(document, old, changed)
	fresh := formatSettings(changed)
	result, err := parseSettings(patched)
	if err != nil || formatSettings(result) != fresh {
		return fresh
	}
	return patched
}

// tomlValue matches a multi-line string, a basic or literal string, or a bare value.
const tomlValue = `(?s:""".*?"{3,5}|'''.*?'{3,5})|"(?:[^"\\]|\\.)*"|'[^']*'|[^\s#]+`

// patchSettings replaces in the document the value of each setting that differs between
// old and changed. A setting that the document lacks is added at its end.
func patchSettings(document string, old, changed Settings) string {
	oldOptions := old.options()
	for i, o := range changed.options() {
		if o.get() == oldOptions[i].get() {
			continue
		}
		line := regexp.MustCompile(`(?m)^[ \t]*["']?` + o.key + `["']?[ \t]*=[ \t]*(` + tomlValue + `)`)
		match := line.FindStringSubmatchIndex(document)
		if match == nil {
			document = strings.TrimRight(document, "\n") + "\n" + o.paragraph()
			continue
		}
		valueStart, valueEnd := match[2], match[3]
		document = document[:valueStart] + o.get() + document[valueEnd:]
	}
	return document
}
