package boardview

import (
	"slices"
	"strings"

	"errant/play/boardscene"
	"errant/rules"
	"errant/themes"
)

// sampleSquare is where a single piece or mark is drawn for a legend. It is a
// light square, which is blank on a terminal without colour.
const sampleSquare = rules.Square(1)

func sceneWith(p rules.Piece) *boardscene.Scene {
	return &boardscene.Scene{Pieces: [64]rules.Piece{sampleSquare: p}}
}

// sample draws the scene's sampleSquare as one line, three columns wide.
func (l *Look) sample(s *boardscene.Scene) string {
	if l.pictures != nil {
		return l.inlineSquares(s, compact.cols, 1, sampleSquare)[0]
	}
	d := drawing{look: l, scene: s, layout: compact, grid: newGrid(compact.cols, compact.rows)}
	d.drawSquare(sampleSquare, box{width: compact.cols, height: compact.rows})
	return d.grid.render()[0]
}

// Piece returns a piece on a square of its own, three columns wide, for a legend or a palette.
func (l *Look) Piece(p rules.Piece) string { return l.sample(sceneWith(p)) }

// PieceRow returns a row of pieces, such as those captured, 2×len(pieces)+1
// columns wide. With no pieces it is empty.
func (l *Look) PieceRow(pieces []rules.Piece) string {
	if len(pieces) == 0 {
		return ""
	}
	if l.picturesFit(1) {
		var row strings.Builder
		for _, p := range pieces {
			row.WriteString(l.inlineSquares(sceneWith(p), 2, 1, sampleSquare)[0])
		}
		return row.String() + " "
	}
	gap := cell{char: ' ', background: l.squares[themes.Plain][0].fill}
	cells := []cell{gap}
	for _, p := range pieces {
		cells = append(cells, l.pieceCell(p, gap.background), gap)
	}
	return string(appendCells(nil, cells))
}

// LargePieces draws up to eight pieces side by side on squares of their own, as
// large as fits in so many rows. It returns nil if this look has no drawings that small.
func (l *Look) LargePieces(rows int, pieces ...rules.Piece) []string {
	var scene boardscene.Scene
	var squares []rules.Square
	for file, piece := range pieces {
		sq := rules.SquareAt(file, 1)
		scene.Pieces[sq] = piece
		squares = append(squares, sq)
	}
	if l.picturesFit(rows) {
		return l.inlineSquares(&scene, l.pictures.layout(rows).cols, rows, squares...)
	}
	for _, layout := range l.layouts {
		if layout.style != spriteStyle || layout.rows > rows {
			continue
		}
		d := drawing{look: l, scene: &scene, layout: layout, grid: newGrid(len(pieces)*layout.cols, layout.rows)}
		for i, sq := range squares {
			d.drawSquare(sq, box{x: i * layout.cols, width: layout.cols, height: layout.rows})
		}
		return d.grid.render()
	}
	return nil
}

// Diagram draws a small board whose lines can be mixed with other text.
func (l *Look) Diagram(scene boardscene.Scene) Board {
	const legibleSquarePixels = 28
	for _, layout := range slices.Backward(l.layouts) {
		if layout.style == pictureStyle && layout.rows*l.pictures.cell.Height >= legibleSquarePixels {
			width, height := layout.size()
			return l.pictures.inline.add(l.Render(scene, width, height))
		}
	}
	return l.Render(scene, MinWidth, MinHeight)
}

// A Meaning explains one mark.
type Meaning struct {
	Sample string // three columns wide, as the smallest board draws it
	Text   string
}

// Legend explains the marks that a game with these pieces can show.
func (l *Look) Legend(roles []rules.Role) []Meaning {
	at := sampleSquare.Set()
	var legend []Meaning
	add := func(text string, role rules.Role, s boardscene.Scene) {
		s.Pieces[sampleSquare] = rules.Piece{Color: rules.White, Role: role}
		legend = append(legend, Meaning{Sample: l.sample(&s), Text: text})
	}
	add("cursor", rules.NoRole, boardscene.Scene{Cursor: at})
	add("selected", rules.Rook, boardscene.Scene{Selected: at})
	add("can move here", rules.NoRole, boardscene.Scene{Targets: at})
	add("can capture", rules.Rook, boardscene.Scene{Targets: at})
	add("last turn", rules.NoRole, boardscene.Scene{Last: at})
	if slices.Contains(roles, rules.Knight) {
		add("knight that can step", rules.Knight, boardscene.Scene{Steppers: at})
		var stepped boardscene.Scene
		stepped.Played(rules.Action{Step: rules.Move{To: sampleSquare}})
		add("last knight step", rules.NoRole, stepped)
	}
	add("in check", rules.NoRole, boardscene.Scene{Check: at})
	add("line of check", rules.NoRole, boardscene.Scene{Line: at})
	add("hint", rules.NoRole, boardscene.Scene{Hint: at})
	if slices.Contains(roles, rules.RoyalKnight) {
		add("royal knight", rules.RoyalKnight, boardscene.Scene{})
		add("commoner", rules.Commoner, boardscene.Scene{})
	}
	if slices.Contains(roles, rules.Ghost) {
		add("a pawn can try to take a hidden ghost here", rules.NoRole, boardscene.Scene{Targets: at, Tries: at})
		add("hidden ghost", rules.Ghost, boardscene.Scene{Hidden: at})
		add("revealed ghost", rules.Ghost, boardscene.Scene{})
		add("a ghost of each side", rules.Ghost, boardscene.Scene{Shared: at})
		add("enemy ghost: maybe", rules.NoRole, boardscene.Scene{Tracker: [64]float64{sampleSquare: boardscene.LikelyShare / 2}})
		add("enemy ghost: likely", rules.NoRole, boardscene.Scene{Tracker: [64]float64{sampleSquare: boardscene.LikelyShare}})
		add("enemy ghost: sure", rules.NoRole, boardscene.Scene{Tracker: [64]float64{sampleSquare: 1}})
	}
	return legend
}

// TrackerLegend explains the tracker's three shades in one word each, the faintest first.
func (l *Look) TrackerLegend() []Meaning {
	shade := func(share float64, word string) Meaning {
		return Meaning{Sample: l.sample(&boardscene.Scene{Tracker: [64]float64{sampleSquare: share}}), Text: word}
	}
	return []Meaning{shade(boardscene.LikelyShare/2, "maybe"), shade(2*boardscene.LikelyShare, "likely"), shade(1, "sure")}
}
