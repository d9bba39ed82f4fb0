package themes

import (
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	for environ, want := range map[string]struct {
		depth Depth
		ascii bool
	}{
		"TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8": {TrueColor, false},
		"TERM=xterm-256color LANG=de_DE.utf8":                      {Colors256, false},
		"TERM=xterm-256color CI=true":                              {Colors256, false},
		"TERM=xterm-256color NO_COLOR=":                            {Colors256, false},
		"TERM=xterm-kitty NO_COLOR=1":                              {NoColor, false},
		"TERM=foot":                                                {TrueColor, false},
		"TERM=xterm":                                               {Colors16, false},
		"TERM=tmux":                                                {Colors16, false},
		"TERM=screen-256color COLORTERM=truecolor":                 {Colors256, false},
		"TERM=screen-256color COLORTERM=truecolor TMUX=socket":     {TrueColor, false},
		"TERM=linux LANG=C.UTF-8":                                  {Colors16, true},
		"TERM=vt100":                                               {NoColor, true},
		"TERM=vte-256color":                                        {Colors256, false},
		"TERM=dumb":                                                {NoColor, true},
		"TERM=xterm LANG=C":                                        {Colors16, true},
		"TERM=xterm LANG=en_US.UTF-8 LC_ALL=POSIX":                 {Colors16, true},
		"TERM=xterm LANG=C LC_CTYPE=UTF-8":                         {Colors16, false},
		"TERM=xterm LANG=fr_FR.ISO-8859-1":                         {Colors16, true},
		"TERM=xterm LANG=ja_JP.UTF-8":                              {Colors16, true},
		"TERM=xterm LANG=ja_JP.UTF-8 RUNEWIDTH_EASTASIAN=0":        {Colors16, false},
		"TERM=xterm RUNEWIDTH_EASTASIAN=1":                         {Colors16, true},
	} {
		got := Detect(strings.Fields(environ))
		if got.Depth != want.depth || got.ASCII != want.ascii || got.DepthReason == "" || got.CharsetReason == "" {
			t.Errorf("%s: got %+v, want %+v", environ, got, want)
		}
	}
}

func TestSettingsOverruleDetection(t *testing.T) {
	detected := Terminal{Depth: Colors16, ASCII: true}
	if got := detected.WithSettings("auto", "auto"); got != detected {
		t.Errorf("auto gave %+v", got)
	}
	if got := detected.WithSettings("truecolor", "unicode"); got != (Terminal{Depth: TrueColor}) {
		t.Errorf("truecolor and unicode gave %+v", got)
	}
	if got := (Terminal{Depth: TrueColor}).WithSettings("none", "ascii"); got != (Terminal{Depth: NoColor, ASCII: true}) {
		t.Errorf("none and ascii gave %+v", got)
	}
}
