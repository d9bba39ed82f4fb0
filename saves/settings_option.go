package saves

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/rules/text"
)

// An option is one line of the settings file.
type option struct {
	key  string
	help string
	get  func() string         // the value in TOML
	set  func(value any) error // from what TOML decoded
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
			choice := plainValue(value)
			if !slices.Contains(choices, choice) {
				return errors.New("must be " + list)
			}
			*field = choice
			return nil
		},
	}
}

func switchOption(key string, field *bool, help string) option {
	return option{
		key: key, help: help + ": true or false.",
		get: func() string { return strconv.FormatBool(*field) },
		set: func(value any) error {
			on, err := strconv.ParseBool(plainValue(value))
			if err != nil {
				return errors.New("must be true or false")
			}
			*field = on
			return nil
		},
	}
}

func numberOption(key string, field *int, help string, least, most int) option {
	return option{
		key: key, help: fmt.Sprintf("%s: %d to %d.", help, least, most),
		get: func() string { return strconv.Itoa(*field) },
		set: func(value any) error {
			n, err := strconv.Atoi(plainValue(value))
			if err != nil || n < least || n > most {
				return fmt.Errorf("must be a number from %d to %d", least, most)
			}
			*field = n
			return nil
		},
	}
}

// plainValue lets 256 and "256", or "White" and "white", mean the same.
func plainValue(value any) string {
	return strings.ToLower(strings.TrimSpace(fmt.Sprint(value)))
}

var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// quote makes a string of TOML or PGN, which escape the same two characters.
func quote(s string) string {
	return `"` + quoteEscaper.Replace(text.Line(s)) + `"`
}
