// Package export is the screen that writes a game as PGN, a position as FEN
// or a [Document], to a file or the clipboard. It also writes pages and diagrams. It
// never reveals a running game's hidden moves.
package export

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/library"
	"errant/play/publish"
	"errant/rules"
	"errant/rules/text"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/widget/form"
	"errant/tui/widget/typedpath"
)

// A format is one thing that can be exported.
type format struct {
	label, extension string
	texts            []string // in each of letterSets
	// publish, if not nil, makes the file of a page or a diagram, which the texts only describe.
	publish func(publish.Options) ([]byte, error)
}

// letterSets are the sets of piece letters, starting with the one that other programs read.
var letterSets = []rules.Letters{rules.EngineLetters, rules.InventorLetters}

func newFormat(label, extension string, write func(rules.Letters) string) format {
	return format{label: label, extension: extension, texts: []string{write(letterSets[0]), write(letterSets[1])}}
}

// Screen is the export form, with a preview.
type Screen struct {
	env      *ui.Env
	games    *library.Library
	title    string
	formats  []format
	document *Document // nil unless one is exported, in place of a choice of formats

	form                                *form.Form
	what, letters, name, toFile, toClip *form.Row
	preview                             ui.Pager

	wrapped    wrappedText
	background ui.Background
}

// A wrappedText caches the lines of the preview, since a study can be long.
type wrappedText struct {
	text  string
	width int
	lines []string
}

// copiedMsg says that the text has been sent to the clipboard.
type copiedMsg struct{ confirmed bool }

// New returns the screen for a position, and for its game if there is one.
func New(env *ui.Env, games *library.Library, route ui.Export) *Screen {
	s := newScreen(env, games, "Export", "")
	s.what = &form.Row{Label: "What"}
	if route.Replay != nil {
		label := "The game, as PGN"
		if len(route.Replay.Chapters()) > 1 {
			s.formats = append(s.formats, newFormat("The study, as PGN", ".pgn", route.Replay.StudyPGN))
			label = "The chapter, as PGN"
		}
		s.formats = append(s.formats, newFormat(label, ".pgn", route.Replay.PGN))
		s.what.Note = ui.Sentence(strings.Join(route.Replay.Notes, "; "))
		if route.Replay.Secret() {
			s.what.Note = "The game is unfinished, so this holds only what both players have heard."
		}
	}
	s.formats = append(s.formats, newFormat("The position, as FEN", ".fen", func(l rules.Letters) string { return route.Position.FENIn(l) + "\n" }))
	s.formats = append(s.formats, publishedFormats(route)...)
	for _, f := range s.formats {
		s.what.Options = append(s.what.Options, f.label)
	}
	s.letters = &form.Row{
		Label: "Letters", Options: []string{"The engines' (K and M)", "The inventor's (N and K)"},
		Note:   "Other programs read the engines' letters. errant reads back either.",
		Hidden: !slices.ContainsFunc(s.formats, func(f format) bool { return f.texts[0] != f.texts[1] }),
	}
	s.letters.Options[slices.Index(letterSets, env.Letters())] += ", as on screen"
	s.name.Field.Set(fmt.Sprintf("%s-%s%s", route.Position.Variant, time.Now().Format("2006-01-02-1504"), s.format().extension))
	s.form = form.New(s.what, s.letters, s.name, s.toFile, s.toClip)
	s.showPath()
	return s
}

// A Document is PGN that another screen provides, such as a letter, with rows that change it.
type Document struct {
	Title, FileName string
	// Rows stand above those for copying and saving.
	Rows []*form.Row
	// CopyNote is shown with the row that copies, which has the focus at first.
	CopyNote string
	Text     func() string
	// Exported is called whenever the text is copied or saved.
	Exported func()
}

// NewDocument returns the screen for a document.
func NewDocument(env *ui.Env, games *library.Library, document Document) *Screen {
	s := newScreen(env, games, document.Title, document.FileName)
	s.document = &document
	s.toClip.Note = document.CopyNote
	s.form = form.New(slices.Concat(document.Rows, []*form.Row{s.toClip, s.name, s.toFile})...)
	s.form.Focus = s.toClip
	return s
}

// ShowProblem shows a sentence below the form, unless one is there already.
func (s *Screen) ShowProblem(sentence string) {
	if s.form.Problem == "" {
		s.form.Problem = sentence
	}
}

func (s *Screen) notifyExported() {
	if s.document != nil {
		s.document.Exported()
	}
}

func newScreen(env *ui.Env, games *library.Library, title, fileName string) *Screen {
	s := &Screen{env: env, games: games, title: title}
	s.name = &form.Row{Label: "File", Field: ui.NewField(typedpath.MaxLength)}
	s.name.Field.Set(fileName)
	s.toFile, s.toClip = &form.Row{Label: "Save to the file"}, &form.Row{Label: "Copy to the clipboard"}
	s.showPath()
	return s
}

// format returns the chosen format. A document has none.
func (s *Screen) format() format {
	if s.document != nil {
		return format{}
	}
	return s.formats[s.what.Chosen]
}

// text returns what would be exported.
func (s *Screen) text() string {
	if s.document != nil {
		return s.document.Text()
	}
	return s.format().texts[s.letters.Chosen]
}

// enterCopies reports whether Enter copies to the clipboard, and does not save a file.
func (s *Screen) enterCopies() bool {
	return s.form.Focus == s.toClip || s.document != nil && s.form.Focus != s.name && s.form.Focus != s.toFile
}

func (s *Screen) path() string {
	here, _ := filepath.Abs(".") // If this fails, the path stays relative.
	return typedpath.Resolve(here, s.name.Field.Value())
}

// showPath puts the file's full path in the notes of the rows that use it.
func (s *Screen) showPath() {
	s.name.Note = text.Line(s.path())
	s.toFile.Note = s.name.Note
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	if copied, ok := msg.(copiedMsg); ok {
		s.form.Done = "Copied."
		if !copied.confirmed {
			s.form.Done = "Sent to the terminal's clipboard. If nothing pastes, save a file instead."
		}
		return nil
	}
	switch {
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case ui.Is(msg, ui.PageUp, ui.PageDown) || ui.Wheel(msg) != 0:
		s.preview.Update(msg)
	default:
		return s.updateForm(msg)
	}
	return nil
}

func (s *Screen) updateForm(msg tea.Msg) tea.Cmd {
	before := s.format()
	event := s.form.Update(msg)
	switch {
	case event == form.Changed:
		// A change of format changes the extension of the file name.
		if stem, ok := strings.CutSuffix(s.name.Field.Value(), before.extension); ok && s.format().extension != before.extension {
			s.name.Field.Set(stem + s.format().extension)
		}
		s.form.Done = ""
		s.toClip.Hidden = s.format().publish != nil
		if s.document == nil {
			s.preview.Top = 0
		}
		s.showPath()
	case event == form.Submitted && s.enterCopies():
		s.notifyExported()
		exported := strings.TrimSpace(s.text())
		output := s.env.Renderer.Output()
		return s.background.Run(s.env, func(context.Context) tea.Msg {
			return copiedMsg{confirmed: terminal.Copy(output, exported)}
		})
	case event == form.Submitted:
		s.save(false)
	}
	return nil
}

// fileContent returns what would be saved.
func (s *Screen) fileContent() (string, error) {
	makeFile := s.format().publish
	if makeFile == nil {
		return s.text(), nil
	}
	content, err := makeFile(s.games.PublishOptions(s.env.Theme, letterSets[s.letters.Chosen]))
	return string(content), err
}

// save writes the file. Unless replace is true, it asks before replacing one.
func (s *Screen) save(replace bool) {
	path := s.path()
	s.form.Done, s.form.Problem = "", ""
	content, err := s.fileContent()
	if err == nil {
		err = s.games.Export(path, content, replace)
	}
	switch {
	case errors.Is(err, fs.ErrExist):
		s.env.Ask(ui.Confirm("Replace the file?", text.Line(err.Error())+".", "Replace", func() tea.Cmd {
			s.save(true)
			return nil
		}))
	case err != nil:
		s.form.Problem = ui.Sentence(text.Line(err.Error()))
	default:
		s.form.Done = "Saved as " + text.Line(path)
		s.notifyExported()
	}
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	const formLines = 9
	enter := ui.Enter.As("save")
	if s.enterCopies() {
		enter = ui.Enter.As("copy")
	}
	body := c.Page(s.title, enter, ui.UpDown, ui.LeftRight, ui.Back)
	s.form.Draw(c, body.CutTop(formLines))
	box := c.Box(body, "")
	if s.wrapped.text != s.text() || s.wrapped.width != box.W {
		s.wrapped = wrappedText{text: s.text(), width: box.W, lines: previewLines(strings.TrimSpace(s.text()), box.W-2)}
		if s.document != nil { // Scroll past its tags, which matter least.
			s.preview.Top = slices.Index(s.wrapped.lines, "") + 1
		}
	}
	s.preview.Draw(c, box, s.wrapped.lines)
}

// previewLines wraps only the lines that are too long, so that a diagram keeps its columns.
func previewLines(text string, width int) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		if ui.Width(line) <= width {
			lines = append(lines, line)
		} else {
			lines = append(lines, ui.Wrap(line, width)...)
		}
	}
	return lines
}
