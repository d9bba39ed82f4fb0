package cli

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestTheManualHasEveryCommandAndFlag(t *testing.T) {
	root := newRootCommand()
	page := manual(root)
	for _, command := range root.Commands() {
		_, section, found := strings.Cut(page, ".SS errant "+command.Name())
		if !found {
			t.Errorf("%s is missing", command.Name())
		}
		section, _, _ = strings.Cut(section, "\n.S")
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(section, roff("--"+flag.Name)) {
				t.Errorf("%s lacks --%s", command.Name(), flag.Name)
			}
		})
	}
}

func TestHelpStaysTextInRoff(t *testing.T) {
	if got, want := roff(".deb\n'a' --b\n.c\\"), "\\&.deb\n\\(aqa\\(aq \\-\\-b\n\\&.c\\e"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
