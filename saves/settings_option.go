package saves

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/rules/text"
)

// An option is one line of the settings file, bound to a field of a [Settings].
type option struct {
	key  string
	help string
	get  func() string         // returns the field's value, written as TOML
	set  func(value any) error // sets the field from a decoded TOML value
}

func textOption(key string, field *string, help string) option {
	return option{
		key: key, help: help,
		get: func() string { return quote(*field) },
		set: func(value any) error {
			s, ok := value.(string)
			if !ok {
				return errors.New("must be text in quotes")
			}
			*field = text.Line(s)
			return nil
		},
	}
}

func choiceOption(key string, field *string, help string, choices ...string) option {
	last := len(choices) - 1
	list := `"` + strings.Join(choices[:last], `", "`) + `" or "` + choices[last] + `"`
	return option{
		key: key, help: help + ": " + list + ".",
		get: func() string { return quote(*field) },
		set: func(value any) error {
			choice := normalisedValue(value)
			if !slices.Contains(choices, choice) {
				return errors.New("must be " + list)
			}
			*field = choice
			return nil
		},
	}
}

func boolOption(key string, field *bool, help string) option {
	return option{
		key: key, help: help + ": true or false.",
		get: func() string { return strconv.FormatBool(*field) },
		set: func(value any) error {
			on, err := strconv.ParseBool(normalisedValue(value))
			if err != nil {
				return errors.New("must be true or false")
			}
			*field = on
			return nil
		},
	}
}

func numberOption(key string, field *int, help string, lowest, highest int) option {
	return option{
		key: key, help: fmt.Sprintf("%s: %d to %d.", help, lowest, highest),
		get: func() string { return strconv.Itoa(*field) },
		set: func(value any) error {
			n, err := strconv.Atoi(normalisedValue(value))
			if err != nil || n < lowest || n > highest {
				return fmt.Errorf("must be a number from %d to %d", lowest, highest)
			}
			*field = n
			return nil
		},
	}
}

// normalisedValue returns a TOML value as lower-case text, so that 256 and "256", or
// "White" and "white", mean the same.
func normalisedValue(value any) string {
	return strings.ToLower(strings.TrimSpace(fmt.Sprint(value)))
}

var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// quote writes s as a quoted string for TOML or PGN, which escape the same two characters.
func quote(s string) string {
	return `"` + quoteEscaper.Replace(text.Line(s)) + `"`
}
