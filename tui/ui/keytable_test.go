package ui

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the manual's table of keys")

const repository = "../.."

// meanings returns what the table says of each key, by its name in Bubble Tea.
func meanings() map[string][]string {
	found := map[string][]string{}
	for _, group := range KeyTable {
		for _, r := range group.Rows {
			for _, key := range r.Keys {
				for _, name := range key.names {
					found[name] = append(found[name], r.Meaning)
				}
			}
		}
	}
	return found
}

// inspectSources visits the syntax of the program in some folders, without its tests and their helpers.
func inspectSources(t *testing.T, visit func(path string, node ast.Node), folders ...string) {
	t.Helper()
	for _, folder := range folders {
		err := fs.WalkDir(os.DirFS(repository), folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "/uitest/") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(repository, path), nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			for node := range ast.Preorder(file) {
				visit(path, node)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// nameOf returns the name of a variable or a function, without its package, or "".
func nameOf(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

func stringOf(node ast.Node) (string, bool) {
	literal, ok := node.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	value, err := strconv.Unquote(literal.Value)
	return value, err == nil
}

func TestNoKeyHasTwoMeanings(t *testing.T) {
	table := meanings()
	for name, found := range table {
		if len(found) > 1 {
			t.Errorf("%q means each of %q", name, found)
		}
	}
	timesBound := map[string]int{}
	general := strings.Fields("Up Down Left Right PageUp PageDown First Last Next Previous Space Enter Back Backspace Delete UpDown LeftRight")
	inspectSources(t, func(path string, node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return
		}
		if nameOf(call.Fun) == "bind" {
			for _, argument := range call.Args[2:] {
				name, _ := stringOf(argument)
				timesBound[name]++
			}
		}
		method, ok := call.Fun.(*ast.SelectorExpr)
		if ok && method.Sel.Name == "As" && nameOf(method.X) != "errors" && !slices.Contains(general, nameOf(method.X)) {
			t.Errorf("%s gives %s another meaning", path, nameOf(method.X))
		}
	}, "tui")
	for name, times := range timesBound {
		if times > 1 || table[name] == nil {
			t.Errorf("%q is bound %d times, and has %d rows in the table", name, times, len(table[name]))
		}
	}
	if len(timesBound) != len(table) {
		t.Errorf("%d keys are bound, and the table has %d", len(timesBound), len(table))
	}
}

// namedKey matches a key with a modifier, or a function key, as screens and the manual write them.
var namedKey = regexp.MustCompile(`(?:^|\s)\^[a-z]\b|(?i:\b(?:ctrl|shift|alt)\+(?:[a-z]+|[←→↑↓]))|\bF[0-9]{1,2}\b`)

func keysOutsideTheTable(text string, table map[string][]string) (unknown []string) {
	toName := strings.NewReplacer("^", "ctrl+", "←", "left", "→", "right", "↑", "up", "↓", "down")
	for _, written := range namedKey.FindAllString(text, -1) {
		if name := toName.Replace(strings.ToLower(strings.TrimSpace(written))); table[name] == nil {
			unknown = append(unknown, name)
		}
	}
	return unknown
}

func TestNoScreenUsesOrNamesAKeyOutsideTheTable(t *testing.T) {
	table := meanings()
	if got := keysOutsideTheTable("^t undo · ^y redo, Ctrl+B, Shift+↑ or F2", table); len(got) != 4 {
		t.Fatalf("the check finds only %q", got)
	}
	inspectSources(t, func(path string, node ast.Node) {
		if text, ok := stringOf(node); ok && !strings.HasPrefix(text, "^") || len(text) == len("^t") {
			if unknown := keysOutsideTheTable(text, table); unknown != nil {
				t.Errorf("%s names %q", path, unknown)
			}
		}
		// A screen that told keys apart by their types would bypass the table.
		if selector, ok := node.(*ast.SelectorExpr); ok && nameOf(selector.X) == "tea" {
			name := selector.Sel.Name
			if strings.HasPrefix(name, "Key") && name != "KeyMsg" && name != "KeyRunes" {
				t.Errorf("%s uses tea.%s", path, name)
			}
		}
	}, "tui/screen", "tui/widget", "play")

	pages, _ := filepath.Glob(repository + "/docs/*.md")
	for _, path := range append(pages, repository+"/README.md") {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if unknown := keysOutsideTheTable(string(page), table); unknown != nil {
			t.Errorf("%s names %q", path, unknown)
		}
	}
}

// manualName returns a key as the manual writes it.
func manualName(name string) string {
	words := map[string]string{
		"up": "↑", "down": "↓", "left": "←", "right": "→", "pgup": "Page Up", "pgdown": "Page Down", " ": "Space",
	}
	if len(name) == 1 && name != " " {
		return "`" + name + "`"
	}
	parts := strings.Split(name, "+")
	for i, part := range parts {
		parts[i] = strings.ToUpper(part[:1]) + part[1:]
		if word, ok := words[part]; ok {
			parts[i] = word
		}
	}
	return strings.Join(parts, "+")
}

func manualTable() string {
	table := "| where | key | does |\n|---|---|---|\n"
	for _, group := range KeyTable {
		where := group.Where + " "
		for _, r := range group.Rows {
			var keys []string
			for _, key := range r.Keys {
				var names []string
				for _, name := range key.names {
					names = append(names, manualName(name))
				}
				keys = append(keys, strings.Join(names, " or "))
			}
			table += "| " + where + "| " + strings.Join(keys, ", ") + " | " + r.Meaning + " |\n"
			where = ""
		}
	}
	return table
}

func TestTheManualHasTheTable(t *testing.T) {
	const path = repository + "/docs/playing.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	written := regexp.MustCompile(`\| where \| key \| does \|\n(?:\|.*\n)*`).FindString(string(page))
	switch {
	case written == manualTable():
	case *update && written != "":
		if err := os.WriteFile(path, []byte(strings.Replace(string(page), written, manualTable(), 1)), 0o600); err != nil {
			t.Fatal(err)
		}
	default:
		t.Error("the manual's table of keys is out of date; run go test ./tui/ui -run Manual -update")
	}
}
