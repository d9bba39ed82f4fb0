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
// fault: every line that could be understood has been applied.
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

// settingsText decodes a file. If a word processor's spaces and quotes are all
// that keeps it from being TOML, it makes them plain.
func settingsText(data []byte) string {
	document := decode.String(data)
	if _, err := decodeTOML(document); err != nil {
		plain := strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u3000", " ", "“", `"`, "”", `"`, "„", `"`).Replace(document)
		if _, err := decodeTOML(plain); err == nil {
			return plain
		}
	}
	return document
}

func parseSettings(document string) (Settings, error) {
	settings := DefaultSettings()
	values, fault := decodeTOML(document)
	note := func(err error) {
		if fault == nil {
			fault = err
		}
	}
	if version, ok := values["version"]; ok {
		if err := checkVersion(plainValue(version), settingsVersion); err != nil {
			fault = err
		}
		delete(values, "version")
	}
	for _, o := range settings.options() {
		if value, ok := values[o.key]; ok {
			if err := o.set(value); err != nil {
				note(fmt.Errorf("%s %w, not %s", o.key, err, excerpt(fmt.Sprint(value))))
			}
			delete(values, o.key)
		}
	}
	if len(values) > 0 {
		note(fmt.Errorf("there is no setting %s", excerpt(slices.Min(slices.Collect(maps.Keys(values))))))
	}
	return settings, fault
}

// decodeTOML returns a document's values. If the syntax is wrong it returns,
// with the error, those of the lines that are right by themselves.
func decodeTOML(document string) (map[string]any, error) {
	values := map[string]any{}
	err := toml.Unmarshal([]byte(document), &values)
	if err == nil {
		return values, nil
	}
	clear(values)
	for line := range strings.Lines(document) {
		_ = toml.Unmarshal([]byte(line), &values) // the first fault is in err
	}
	reason := text.Line(strings.TrimPrefix(err.Error(), "toml: "))
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return values, fmt.Errorf("line %d: %s", line, reason)
	}
	return values, errors.New(reason)
}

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

func (o option) paragraph() string {
	return fmt.Sprintf("\n# %s\n%s = %s\n", o.help, o.key, o.get())
}

// rewriteSettings makes a valid document that holds old hold changed. If its
// TOML is too unusual to edit in place, it is written afresh.
func rewriteSettings(document string, old, changed Settings) string {
	document, afresh := patchSettings(document, old, changed), formatSettings(changed)
	if patched, err := parseSettings(document); err != nil || formatSettings(patched) != afresh {
		return afresh
	}
	return document
}

func patchSettings(document string, old, changed Settings) string {
	const value = `(?s:""".*?"{3,5}|'''.*?'{3,5})|"(?:[^"\\]|\\.)*"|'[^']*'|[^\s#]+`
	before := old.options()
	for i, o := range changed.options() {
		if o.get() == before[i].get() {
			continue
		}
		line := regexp.MustCompile(`(?m)^[ \t]*["']?` + o.key + `["']?[ \t]*=[ \t]*(` + value + `)`)
		if at := line.FindStringSubmatchIndex(document); at != nil {
			document = document[:at[2]] + o.get() + document[at[3]:]
		} else {
			document = strings.TrimRight(document, "\n") + "\n" + o.paragraph()
		}
	}
	return document
}
