package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func newManCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "man",
		Short:             "Print the manual page",
		Long:              "Print the manual page in roff, for man to read. It describes every command.",
		Example:           "  errant man > ~/.local/share/man/man6/errant.6",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := io.WriteString(command.OutOrStdout(), manual(command.Root()))
			return err
		},
	}
}

// manualEnd is what the manual says beyond the commands' own help.
const manualEnd = `.SH ENVIRONMENT
.TP
.B ERRANT_HOME
One folder for settings, themes, games and progress, in place of the system's usual two.
.TP
.B NO_COLOR
If not empty, draw without colour, unless the settings name a colour depth.
.TP
.BR TERM ", " COLORTERM ", " LC_ALL ", " LC_CTYPE ", " LANG
Decide the colours and characters, while the settings leave those automatic.
.SH FILES
.TP
.I ~/.config/errant/
The settings, and your own themes in
.IR themes/ .
.TP
.I ~/.local/share/errant/
Saved games in
.IR games/ ,
and puzzle progress.
.PP
On macOS both are in
.IR "~/Library/Application Support/errant/" .
.SH EXIT STATUS
0 on success, 1 for bad input and 2 for bad usage.
.SH CREDITS
Peaceful Knights is by Martin0, Knightmate by Bruce Zimov (1972) and Ghostrider Chess by Ralph Betza (1978).
`

// manual puts the help of every command on one page, so the two cannot drift apart.
func manual(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH ERRANT 6 \"\" \"errant %s\" Games\n.nh\n.ad l\n", roff(root.Version))
	fmt.Fprintf(&page, ".SH NAME\nerrant \\- %s\n", roff(root.Short))
	page.WriteString(".SH SYNOPSIS\n.B errant\n.RI [ command ]\n.RI [ flags ]\n.SH DESCRIPTION\n")
	writeHelp(&page, root)
	page.WriteString(".SH COMMANDS\n")
	writeCommands(&page, root)
	return page.String() + manualEnd
}

// writeCommands writes a section for each command below parent.
func writeCommands(page io.Writer, parent *cobra.Command) {
	for _, command := range parent.Commands() {
		if !command.IsAvailableCommand() {
			continue
		}
		fmt.Fprintf(page, ".SS %s\n", roff(command.UseLine()))
		writeHelp(page, command)
		if command.Name() != "completion" { // its shells' help is a page each of installation notes
			writeCommands(page, command)
		}
	}
}

// writeHelp writes a command's description, flags and examples.
func writeHelp(page io.Writer, command *cobra.Command) {
	for paragraph := range strings.SplitSeq(cmp.Or(command.Long, command.Short), "\n\n") {
		writeParagraph(page, paragraph)
	}
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden || flag.Name == "help" {
			return
		}
		value, usage := pflag.UnquoteUsage(flag)
		if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, flag.DefValue) {
			usage += " (default " + flag.DefValue + ")"
		}
		fmt.Fprintf(page, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff("--"+flag.Name), roff(value), roff(usage))
	})
	if command.Example != "" {
		writeParagraph(page, command.Example)
	}
}

// writeParagraph writes prose for man to wrap. If any line is indented, the lines are kept as they are.
func writeParagraph(page io.Writer, text string) {
	text = strings.Trim(text, "\n")
	if strings.Contains("\n"+text, "\n ") {
		fmt.Fprintf(page, ".PP\n.nf\n%s\n.fi\n", roff(text))
	} else {
		fmt.Fprintf(page, ".PP\n%s\n", roff(text))
	}
}

// roff escapes text, so that none of it is a request and what is copied from the page can be typed.
func roff(text string) string {
	escapes := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "~", `\(ti`, "\n.", "\n\\&.")
	return escapes.Replace("\n" + text)[1:] // the added line break makes a dot at the very start match too
}
