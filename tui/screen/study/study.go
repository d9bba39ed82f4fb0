// Package study is the screen on which a record is stepped through, varied,
// annotated, analysed and reviewed.
package study

import (
	"errors"
	"math"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/play/publish"
	"errant/play/study"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/movelist"
)

// Screen draws a study, and passes it the keys and the mouse.
type Screen struct {
	env   *ui.Env
	study *study.Study
	entry *entry.Entry
	// cursorView is the view in which the player has given the arrows to the board's
	// cursor. In any other view they step through the game.
	cursorView *rules.View
	comment    *ui.Field // nil unless one is being written

	drawing  *saves.Shape // nil unless the right button is held
	page     page         // nil unless one covers the board
	oriented orientation  // what the board was last turned for

	moves  movelist.List
	listed *study.Listing // what moves was built from
}

// A page is drawn in place of the board, and takes the input. It is not a screen of its
// own, so that the study's jobs, such as saving, go on under it.
type page interface {
	update(tea.Msg)
	draw(*ui.Canvas)
}

// An orientation is the side at the bottom of a chapter's board.
type orientation struct {
	chapter int
	bottom  rules.Color
}

// clickMsg is what a click on the panel does.
type clickMsg func() error

// New returns the screen of a record.
func New(env *ui.Env, route ui.Study, stores study.Stores) *Screen {
	s := &Screen{env: env, study: study.New(env.Context, route.Replay, route.Task, stores)}
	s.entry = entry.New(env, s.study.Composer)
	s.entry.SetMaxLineLength(study.MaxCommentLength)
	s.study.EditComment = s.editComment
	s.oriented = s.orientation()
	s.entry.Flipped = route.Flipped || s.oriented.bottom == rules.Black
	s.entry.Commands = append(s.entry.Commands, s.commands()...)
	switch {
	case route.Replay.IsBlank():
		s.showDetails()
	case route.ListsChapters && s.study.ChapterCount() > 1:
		s.showChapters()
	}
	return s
}

func (s *Screen) orientation() orientation {
	return orientation{chapter: s.study.ChapterIndex(), bottom: s.study.Replay().Orientation()}
}

// commands returns the commands that need the screen. The study supplies the rest.
func (s *Screen) commands() []compose.Command {
	replay := s.study.Replay()
	just := compose.Just
	return []compose.Command{
		{Word: "chapters", Help: "lists the chapters, to open, add, order or delete them", When: s.study.CanEditChapters, Do: just(s.showChapters)},
		{Word: "details", Help: "edits the names and the tags", When: s.study.CanEditChapters, Do: just(s.showDetails)},
		{Word: "practise", Help: "asks for the moves of the side at the bottom, line by line", When: s.study.CanEditChapters, Do: s.practiseChapter},
		{Word: "play", Help: "starts a new game from here", When: func() bool { return s.study.Local() && !replay.Secret() }, Do: s.playOn},
		{Word: "mistakes", Help: "sets all of your mistakes as puzzles", When: s.study.CanPractise, Do: just(s.practise)},
		{Word: "continue", Help: "goes on with the game", When: func() bool { return replay.Secret() && !replay.ReadOnly }, Do: just(s.resume)},
		{Word: "export", Help: "writes the game or the position as text, a web page or a picture", When: s.study.Local, Do: just(s.export)},
		{Word: "edit", Help: "takes the position to the board editor", When: s.study.Local, Do: just(func() { s.open(ui.Edit{Setup: s.study.Position()}) })},
		{Word: "info", Help: "shows the game's details, and the whole of a long comment", Do: just(s.showInfo)},
		{Word: "more", Help: "lists the commands, to choose one", Do: just(s.showCommands)},
		{Word: "flip", Help: "turns the board", Do: just(func() { s.entry.Flipped = !s.entry.Flipped })},
		{Word: "rules", Help: "shows the rules", Do: just(func() { s.open(ui.Rules{Variant: s.study.View().Variant()}) })},
		{Word: "menu", Help: "goes to the menu", Do: just(s.env.Home)},
		// While the study asks for a glyph, "?" is an answer and not the help key.
		{Word: "help", Help: "shows this page", When: func() bool { return s.entry.Question() == nil }, Do: just(s.showHelp)},
	}
}

// commandMsg returns the click that does what typing a line does.
func (s *Screen) commandMsg(line string) clickMsg {
	return func() error { return s.study.Enter(line) }
}

// open covers the screen with another, and pauses the analysis meanwhile.
func (s *Screen) open(route ui.Route) {
	s.study.Pause()
	s.env.Open(route)
}

func (s *Screen) practise() {
	s.study.Practise(func(list []puzzles.Puzzle) { s.open(ui.Practice{Title: "Your mistakes", Puzzles: list}) })
}

// bottomSide returns the side at the bottom of the board.
func (s *Screen) bottomSide() rules.Color {
	if s.entry.Flipped {
		return rules.Black
	}
	return rules.White
}

func (s *Screen) export() {
	s.open(ui.Export{Replay: s.study.Edited(), Position: s.study.Board().Setup(), Diagram: publish.StudyDiagram(s.study, s.bottomSide())})
}

func (s *Screen) practiseChapter() error {
	side := s.bottomSide()
	lines, err := s.study.LinesToPractise(side)
	if err == nil {
		s.open(ui.PracticeLines{Chapter: s.study.Chapter(s.study.ChapterIndex()).Name, Lines: lines})
	}
	return err
}

func (s *Screen) playOn() error {
	match, err := s.study.PlayOn()
	if err == nil {
		s.open(ui.PlayOn{From: match})
	}
	return err
}

func (s *Screen) resume() {
	if replay := s.study.Replay(); replay.Path != "" {
		s.env.Redirect(ui.Resume{Path: replay.Path})
	} else {
		s.env.Redirect(ui.Play{Match: replay.Match()})
	}
}

func (s *Screen) editComment() error {
	if utf8.RuneCountInString(s.study.CommentLine()) > study.MaxCommentLength {
		return errors.New("this comment is too long to be edited here")
	}
	s.comment = ui.NewField(study.MaxCommentLength)
	s.comment.Set(s.study.CommentLine())
	return nil
}

// Init implements ui.Starter.
func (s *Screen) Init() tea.Cmd { return s.entry.Cmd() }

// Close implements ui.Closer.
func (s *Screen) Close() {
	if s.comment != nil { // Do not lose a comment that is half typed.
		s.study.SetComment(s.comment.Value())
	}
	if notice := s.study.Close(); notice != "" {
		s.env.Tell("Two versions", notice)
	}
	s.entry.Close()
}

// WindowTitle implements ui.Titler.
func (s *Screen) WindowTitle() string {
	activity := "Study"
	if s.study.Reviewing() {
		activity = "Review"
	}
	return activity + " · " + s.study.View().Variant().Title()
}

// PasteRule implements ui.PasteCollector.
func (s *Screen) PasteRule() terminal.PasteRule {
	if _, listing := s.page.(*chapterList); listing {
		return terminal.PasteIfSeveralKeys
	}
	return terminal.PasteIfManyLines
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) (cmd tea.Cmd) {
	switch {
	case entry.IsJobResult(msg):
		cmd = s.entry.Update(msg)
	case msg == ui.ShownMsg{}:
		s.study.Resume()
	case s.page != nil:
		s.page.update(msg)
	case s.comment != nil:
		s.handleCommentKey(msg)
	default:
		cmd = s.handleInput(msg)
	}
	if now := s.orientation(); now != s.oriented {
		s.oriented = now
		s.entry.Flipped = now.bottom == rules.Black
	}
	if s.cursorView != s.study.View() {
		s.cursorView = nil
	}
	if s.comment != nil || s.page != nil || s.entry.Busy() {
		s.study.Stay() // The board must not move on by itself while the player is busy.
	}
	return tea.Batch(cmd, s.entry.Cmd())
}

// handleInput offers a key or a click to the panel, then to browsing, and then to the board and prompt.
func (s *Screen) handleInput(msg tea.Msg) tea.Cmd {
	if s.handleClick(msg) {
		return nil
	}
	if s.handleDrawing(msg) {
		return nil
	}
	if s.handleBrowseKey(msg) {
		return nil
	}
	s.study.Deducing = s.env.Settings.Tracker
	return s.entry.Update(msg)
}

// handleCommentKey takes the keys while a comment is being written.
func (s *Screen) handleCommentKey(msg tea.Msg) {
	switch {
	case ui.Is(msg, ui.Enter):
		s.study.SetComment(s.comment.Value())
		s.comment = nil
	case ui.Is(msg, ui.Back):
		s.comment = nil
	default:
		s.comment.Update(msg)
	}
}

// handleClick takes a click on the panel, and reports whether the message was one.
func (s *Screen) handleClick(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case movelist.Clicked:
		s.study.GoTo(int(msg))
	case clickMsg:
		s.study.Refuse(msg())
	default:
		return false
	}
	return true
}

// handleBrowseKey takes the keys that move through the game, unless a move is being
// made, and reports whether it used the message.
func (s *Screen) handleBrowseKey(msg tea.Msg) bool {
	k, _ := msg.(tea.KeyMsg)
	rows := rowsMovedBy(msg)
	inLine := s.study.Preview() != nil
	switch {
	case s.entry.Busy():
		return false
	case ui.Is(msg, ui.Back):
		s.goBack()
	case s.arrowsAreInUse() && !ui.Is(msg, ui.PreviousMistakeKey, ui.NextMistakeKey):
		return false
	case ui.Is(msg, ui.Enter) && inLine:
		s.study.Refuse(s.study.Enter("add"))
	case ui.Is(msg, ui.Enter, ui.Next):
		s.cursorView = s.study.View()
		s.entry.ResetCursor()
		return ui.Is(msg, ui.Enter) // Tab also goes on to move the cursor.
	case ui.Is(msg, ui.Left, ui.EarlierKey), ui.Wheel(msg) < 0:
		s.study.Step(-1)
	case ui.Is(msg, ui.Space) && !inLine && s.study.Best() != nil:
		s.study.Refuse(s.study.Play(s.study.Best()))
	case ui.Is(msg, ui.Right, ui.LaterKey, ui.Space), ui.Wheel(msg) > 0, inLine && ui.Is(msg, ui.BestLineKey):
		s.study.Step(1)
	case ui.Is(msg, ui.BestLineKey):
		s.study.Refuse(s.study.Enter("line"))
	case ui.Is(msg, ui.PreviousMistakeKey):
		s.study.Refuse(s.study.Enter("previous"))
	case ui.Is(msg, ui.NextMistakeKey):
		s.study.Refuse(s.study.Enter("next"))
	case ui.Is(msg, ui.First):
		s.study.Step(-math.MaxInt)
	case ui.Is(msg, ui.Last):
		s.study.Step(math.MaxInt)
	case rows != 0 && inLine:
		s.study.SwitchLine(rows)
	case rows != 0:
		s.study.GoTo(s.moves.PositionRowsAway(rows))
	default:
		s.startCommand(k)
		return false
	}
	return true
}

// rowsMovedBy returns how many rows of the move list a key moves by. Negative is up.
func rowsMovedBy(msg tea.Msg) int {
	const pageRows = 10
	switch {
	case ui.Is(msg, ui.Up):
		return -1
	case ui.Is(msg, ui.Down):
		return 1
	case ui.Is(msg, ui.PageUp):
		return -pageRows
	case ui.Is(msg, ui.PageDown):
		return pageRows
	}
	return 0
}

// startCommand types the command that a first key implies: "go" before a move
// number, and "mark" before a glyph.
func (s *Screen) startCommand(k tea.KeyMsg) {
	switch {
	case ui.Is(k, ui.GlyphKey):
		s.typeAtPrompt("mark ")
	case len(k.Runes) == 1 && '1' <= k.Runes[0] && k.Runes[0] <= '9':
		s.typeAtPrompt("go ")
	}
}

func (s *Screen) typeAtPrompt(text string) {
	s.entry.Queue(s.entry.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)}))
}

// arrowsAreInUse reports whether the arrows move the cursor or choose an answer,
// and so do not step through the game.
func (s *Screen) arrowsAreInUse() bool {
	return s.cursorView != nil || s.study.Retry() != nil || s.entry.Asked() != nil
}

// goBack leaves the line, the retry or the cursor if one is active, and otherwise the screen.
func (s *Screen) goBack() {
	leftSomething := s.study.Leave()
	if !leftSomething && s.cursorView == nil {
		s.env.Pop()
	}
	s.cursorView = nil
}
