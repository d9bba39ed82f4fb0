package study

import "errant/play/compose"

// commands lists the words that can be typed in a study, each with the condition under
// which it is available.
func (s *Study) commands() []compose.Command {
	canWork := func() bool { return s.disclosed != nil && s.retry == nil }
	onMove := func() bool { return s.CanEdit() && s.current != s.root }
	inVariation := func() bool { return onMove() && !s.current.inMainLine() }
	hasGhosts := func() bool { return canWork() && s.hasHiddenMoves() }
	reviewing := func() bool { return canWork() && s.Reviewing() }
	hasVerdict := func() bool { return s.Verdict() != nil }
	just := compose.Just // adapts a function that cannot fail
	return []compose.Command{
		{Word: "go", Example: "12", Help: "jumps to a move by its number", DoWith: s.goToMove, NeedsArgument: true},
		{Word: "comment", Example: "a quiet move", Help: "comments on the move; // begins a paragraph", When: s.CanEdit, DoWith: s.commentCommand, Verbatim: true},
		{Word: "mark", Example: "!?", Help: "gives the move a glyph, such as !? or +=", When: onMove, DoWith: s.mark},
		{Word: "arrow", Example: "g1f3 red", Help: "draws or removes an arrow; arrow none clears the board", When: s.CanEdit, DoWith: s.arrowCommand, NeedsArgument: true},
		{Word: "circle", Example: "e4 blue", Help: "draws or removes a ring round a square", When: s.CanEdit, DoWith: s.circleCommand, NeedsArgument: true},
		{Word: "promote", Help: "moves this variation one level up", When: inVariation, Do: func() error { return s.promote(false) }},
		{Word: "main", Help: "makes this variation the main line", When: inVariation, Do: func() error { return s.promote(true) }},
		{Word: "delete", Help: "deletes this move and all that follows it", When: onMove, Do: just(s.delete)},
		{Word: "undo", Help: "takes back the last change", When: canWork, Do: s.undo},
		{Word: "name", Example: "My openings", Help: "names the study", When: s.CanEditChapters, DoWith: s.nameCommand, Verbatim: true, NeedsArgument: true},
		{Word: "chapter", Example: "2", Help: "opens one by its number; or add, rename, move, import, delete", When: s.CanEditChapters, DoWith: s.chapterCommand, Verbatim: true, NeedsArgument: true},
		{Word: "tag", Example: "Event Club night", Help: "sets one of the chapter's tags", When: s.CanEditChapters, DoWith: s.tagCommand, Verbatim: true, NeedsArgument: true},
		{Word: "analyse", Help: "turns the computer's live analysis on or off", When: canWork, Do: just(s.toggleAnalysis)},
		{Word: "lines", Example: "5", Help: "sets how many lines are analysed, from 1 to 5", When: canWork, DoWith: s.setLineCount},
		{Word: "line", Example: "2", Help: "steps into one of the lines on offer", When: func() bool { return len(s.Lines()) > 0 }, DoWith: s.previewLine},
		{Word: "add", Help: "adds this line to the game", When: func() bool { return s.preview != nil }, Do: s.addLine},
		{Word: "openings", Help: "shows or hides the book's turns and your own", When: canWork, Do: just(s.toggleExplorer)},
		{Word: "review", Help: "looks for the game's mistakes, or hides them", When: canWork, Do: s.reviewCommand},
		{Word: "summary", Help: "goes to the review's summary", When: s.reviewIsComplete, Do: just(s.showSummary)},
		{Word: "next", Help: "goes to the next mistake", When: reviewing, Do: func() error { return s.goToFault(1) }},
		{Word: "previous", Help: "goes to the previous mistake", When: reviewing, Do: func() error { return s.goToFault(-1) }},
		{Word: "better", Help: "hides or shows the better turn", When: reviewing, Do: just(s.toggleBetter)},
		{Word: "retry", Help: "lets you play the turn again, and judges each try", When: hasVerdict, Do: just(s.startRetry)},
		{Word: "hint", Help: "shows the best turn", When: func() bool { return s.retry != nil }, Do: just(s.showBest)},
		{Word: "keep", Help: "makes a puzzle of the mistake", When: func() bool { return s.Local() && s.marked() }, Do: just(s.keepPuzzle)},
		{Word: "ghosts", Help: "shows or hides what was really there", When: hasGhosts, Do: just(s.toggleGhosts)},
		{Word: "watch", Help: "watches as White, as Black, or as the side to move", When: hasGhosts, Do: just(s.watchNextSeat)},
	}
}
