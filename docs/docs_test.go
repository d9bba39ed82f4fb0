// Package docs_test checks the manual against the repository and the real binary.
package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"errant/internal/testkit/ptytest"
)

var (
	linkPattern    = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingPattern = regexp.MustCompile(`(?m)^#+ (.+)$`)
	blockPattern   = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	spanPattern    = regexp.MustCompile("`([^`\n]+)`")
	flagPattern    = regexp.MustCompile(`--[a-z][a-z-]*`)
	notInAnchors   = regexp.MustCompile(`[^\p{L}\p{N} _-]`)
	sourcePath     = regexp.MustCompile(`^(\./)?(\.ci|ai|internal|play|puzzles|rules|saves|testdata|tui)/[\w./-]*$`)
)

// A page is a Markdown file of the project.
type page struct{ path, text string }

func readPage(t *testing.T, path string) page {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return page{path: path, text: strings.ReplaceAll(string(content), "\r\n", "\n")}
}

func readPages(t *testing.T, patterns ...string) (pages []page) {
	t.Helper()
	for _, pattern := range patterns {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			pages = append(pages, readPage(t, path))
		}
	}
	return pages
}

func allPages(t *testing.T) []page {
	t.Helper()
	return readPages(t, "../*.md", "*.md", "dev/*.md")
}

// prose returns the page without its blocks of code.
func (p page) prose() string { return blockPattern.ReplaceAllString(p.text, "") }

// blocks returns the page's blocks of code in one language.
func (p page) blocks(language string) (blocks []string) {
	for _, match := range blockPattern.FindAllStringSubmatch(p.text, -1) {
		if match[1] == language {
			blocks = append(blocks, match[2])
		}
	}
	return blocks
}

// code returns the page's spans of code and the lines of its shell blocks.
func (p page) code() (lines []string) {
	for _, match := range spanPattern.FindAllStringSubmatch(p.prose(), -1) {
		lines = append(lines, match[1])
	}
	for _, block := range p.blocks("sh") {
		lines = append(lines, strings.Split(block, "\n")...)
	}
	return lines
}

// anchors returns the names by which links can point to the page's headings.
func (p page) anchors() (anchors []string) {
	for _, match := range headingPattern.FindAllStringSubmatch(p.prose(), -1) {
		words := notInAnchors.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, p := range allPages(t) {
		for _, match := range linkPattern.FindAllStringSubmatch(p.prose(), -1) {
			link := match[1]
			if strings.HasPrefix(link, "https://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := p.path
			if file != "" {
				target = filepath.Join(filepath.Dir(p.path), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s: %v", p.path, link, err)
			} else if anchor != "" && !slices.Contains(readPage(t, target).anchors(), anchor) {
				t.Errorf("%s links to %s, which has no such heading", p.path, link)
			}
		}
	}
}

func TestEverySourcePathExists(t *testing.T) {
	for _, p := range allPages(t) {
		for word := range strings.FieldsSeq(strings.Join(p.code(), " ")) {
			if !sourcePath.MatchString(word) || strings.Contains(word, "NAME") {
				continue
			}
			if _, err := os.Stat(filepath.Join("..", strings.TrimSuffix(word, "..."))); err != nil {
				t.Errorf("%s names %s, which does not exist", p.path, word)
			}
		}
	}
}

// A command is one of errant's, as its --help describes it.
type command struct {
	name        string
	flags       []string
	subcommands []command
}

func readHelp(t *testing.T, words ...string) command {
	t.Helper()
	output, err := exec.Command(ptytest.Binary(t), append(slices.Clone(words[1:]), "--help")...).Output()
	if err != nil {
		t.Fatalf("%s --help: %v", words, err)
	}
	_, flags, _ := strings.Cut(string(output), "\nFlags:\n")
	c := command{name: words[len(words)-1], flags: flagPattern.FindAllString(flags, -1)}
	_, list, _ := strings.Cut(string(output), "\nAvailable Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for line := range strings.Lines(list) {
		name := strings.Fields(line)[0]
		c.subcommands = append(c.subcommands, readHelp(t, append(slices.Clone(words), name)...))
	}
	return c
}

// find returns the subcommand that the first of the words name, or else c itself.
func (c command) find(words []string) command {
	for _, sub := range c.subcommands {
		if len(words) > 0 && sub.name == words[0] {
			return sub.find(words[1:])
		}
	}
	return c
}

func skipWithoutServerOrShell(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the manual describes errant serve and a POSIX shell")
	}
}

func TestEveryCommandLineIsOneThatErrantHas(t *testing.T) {
	skipWithoutServerOrShell(t)
	root := readHelp(t, "errant")
	lowerCaseWord := regexp.MustCompile(`^[a-z]+$`)
	for _, p := range allPages(t) {
		for _, line := range p.code() {
			line, _, _ = strings.Cut(line, " #")
			words := strings.Fields(line)
			if len(words) < 2 || words[0] != "errant" {
				continue
			}
			c := root.find(words[1:])
			if c.name == root.name && lowerCaseWord.MatchString(words[1]) {
				t.Errorf("%s: `%s`: there is no such command", p.path, line)
			}
			for _, flag := range flagPattern.FindAllString(line, -1) {
				if !slices.Contains(c.flags, flag) {
					t.Errorf("%s: `%s`: there is no flag %s", p.path, line, flag)
				}
			}
		}
	}
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	skipWithoutServerOrShell(t)
	var manual string
	for _, p := range readPages(t, "*.md") {
		manual += p.text
	}
	documentedFlags := flagPattern.FindAllString(manual, -1)
	var check func(name string, c command)
	check = func(name string, c command) {
		if !strings.Contains(manual, name) {
			t.Errorf("the manual lacks `%s`", name)
		}
		for _, flag := range c.flags {
			if !slices.Contains(documentedFlags, flag) {
				t.Errorf("the manual lacks %s of `%s`", flag, name)
			}
		}
		for _, sub := range c.subcommands {
			if sub.name != "help" && c.name != "completion" { // these are the command-line library's own
				check(name+" "+sub.name, sub)
			}
		}
	}
	check("errant", readHelp(t, "errant"))
}

// runInFreshHome runs a shell script as a new user would, and returns all that it prints.
func runInFreshHome(t *testing.T, script string) string {
	t.Helper()
	skipWithoutServerOrShell(t)
	shell := exec.Command("sh", "-ec", script)
	shell.Dir = t.TempDir()
	shell.Env = []string{
		"HOME=" + shell.Dir,
		"PATH=" + filepath.Dir(ptytest.Binary(t)) + string(os.PathListSeparator) + os.Getenv("PATH"),
	}
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Errorf("%s\nfails with %v:\n%s", script, err, output)
	}
	return string(output)
}

func TestTheExamplesRunInAFreshHome(t *testing.T) {
	// The other pages' examples need a terminal, a server or the source.
	for _, p := range readPages(t, "command-line.md", "letters.md") {
		scripts := p.blocks("sh")
		if len(scripts) == 0 {
			t.Errorf("%s has no example", p.path)
		}
		for _, script := range scripts {
			runInFreshHome(t, script)
		}
	}
}

func TestPlainModePrintsItsTranscript(t *testing.T) {
	transcript := readPage(t, "playing.md").blocks("console")[0]
	script, want, _ := strings.Cut(strings.TrimPrefix(transcript, "$ "), "\n")
	if got := runInFreshHome(t, script); got != want {
		t.Errorf("%s\nprints:\n%s\nbut the manual has:\n%s", script, got, want)
	}
}
