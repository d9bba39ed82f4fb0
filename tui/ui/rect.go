package ui

// Rect is a rectangle of cells. The window's top left cell is 0,0.
type Rect struct{ X, Y, W, H int }

// Has reports whether the cell lies in the rectangle.
func (r Rect) Has(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Row returns the rectangle's i-th line.
func (r Rect) Row(i int) Rect { return Rect{X: r.X, Y: r.Y + i, W: r.W, H: 1} }

// CutTop removes up to n lines from the top and returns them.
func (r *Rect) CutTop(n int) Rect {
	top := Rect{X: r.X, Y: r.Y, W: r.W, H: min(max(n, 0), r.H)}
	r.Y += top.H
	r.H -= top.H
	return top
}

// CutBottom removes up to n lines from the bottom and returns them.
func (r *Rect) CutBottom(n int) Rect {
	n = min(max(n, 0), r.H)
	r.H -= n
	return Rect{X: r.X, Y: r.Y + r.H, W: r.W, H: n}
}

// CutLeft removes up to n columns from the left and returns them.
func (r *Rect) CutLeft(n int) Rect {
	left := Rect{X: r.X, Y: r.Y, W: min(max(n, 0), r.W), H: r.H}
	r.X += left.W
	r.W -= left.W
	return left
}

// Centre returns a rectangle of at most w by h cells in the middle of r.
func (r Rect) Centre(w, h int) Rect {
	w, h = min(w, r.W), min(h, r.H)
	return Rect{X: r.X + (r.W-w)/2, Y: r.Y + (r.H-h)/2, W: w, H: h}
}
