package publish

import (
	"html/template"
	"strings"

	"errant/play/review"
	"errant/play/study"
	"errant/rules"
	"errant/saves"
)

// A section is one game of a page.
type section struct {
	Number          int // from 1
	Title, Subtitle string
	Facts           []string
	Result, Ended   string // as in "1-0" and "White wins by checkmate", or both ""
	Secret          bool
	// Diagram is the last position, for a printer and for a browser that runs no script.
	// It is SVG that holds no text of the game.
	Diagram     template.HTML
	Description string
	Moves       []item
	Review      []reviewPart
	PGN         string
	Data        gameData
}

// A reviewPart is a [review.Section] whose items lead to the positions that they are about.
type reviewPart struct {
	Heading string
	Items   []reviewItem
}

type reviewItem struct {
	Text     string
	Position int // 0 if it is about no turn
}

// gameData is what page.js needs for one game. Positions are numbered as in its [moveList].
type gameData struct {
	Players [2]string `json:"players"`
	Parents []int     `json:"parents"` // -1 for the start
	// Views has the game's seats: one, or the truth, White and Black.
	Views []viewData `json:"views"`
	// These say how the game opens.
	View     int  `json:"view"`
	Position int  `json:"position"`
	Flipped  bool `json:"flipped"`
}

// viewData has an entry for each position, as one seat saw it.
type viewData struct {
	Changes []string `json:"changes"` // from the parent's frame: see [frame.changesFrom]
	// News and Moves are indexes of phrases. Moves is left out if the game has one view.
	News  []int `json:"news"`
	Moves []int `json:"moves,omitempty"`
}

func (b *pageBuilder) section(game *study.Replay, number int) (*section, error) {
	record, reviewed := b.withReview(game.Record())
	start := startOf(game, record)
	bottom, seat := presentation(game, b.Side)
	list := newMoveList(start, seat, b.Letters)
	end := start.lineEnd()
	last := sceneOf(end.views[seat], end.shapes(), bottom)
	s := &section{
		Number: number, Title: gameTitle(game), Subtitle: subtitle(game, b.title), Facts: facts(game, b.title), Secret: game.Secret(),
		Diagram: template.HTML(b.art.board(&last)), Description: b.art.describe(&last),
		Moves: list.items, Review: reviewParts(reviewed, list), PGN: strings.TrimSpace(game.PGN(b.Letters)),
		Data: gameData{Players: playerNames(game), Parents: []int{-1}, View: seat, Flipped: bottom == rules.Black},
	}
	if end.outcome.Over() {
		s.Result = strings.ReplaceAll(end.outcome.Result.String(), "1/2", "½")
		s.Ended = end.outcome.String()
	}
	for _, p := range list.positions[1:] {
		s.Data.Parents = append(s.Data.Parents, list.indexOf[p.parent])
	}
	for seat := range start.views {
		s.Data.Views = append(s.Data.Views, b.viewData(list, seat))
	}
	if number == 1 && b.Move != nil {
		p, err := b.Move.find(start)
		if err != nil {
			return nil, err
		}
		s.Data.Position = list.indexOf[p]
	}
	return s, nil
}

func (b *pageBuilder) viewData(list *moveList, seat int) (data viewData) {
	frames := map[*position]frame{}
	for _, p := range list.positions {
		scene := sceneOf(p.views[seat], p.shapes(), rules.White)
		frames[p] = b.art.frameOf(&scene)
		data.Changes = append(data.Changes, frames[p].changesFrom(frames[p.parent]))
		data.News = append(data.News, b.phrase(p.news(seat)))
		if len(p.views) > 1 {
			data.Moves = append(data.Moves, b.phrase(p.notation(seat, b.Letters)))
		}
	}
	return data
}

// withReview returns a record with the notes of its cached review, and the review's summary.
// Without such a review it returns the record itself, which may be nil.
func (b *pageBuilder) withReview(record *saves.Record) (*saves.Record, []review.Section) {
	if record == nil || b.ReviewsDir == "" {
		return record, nil
	}
	r, err := review.New(record.Game, review.Options{Dir: b.ReviewsDir, Player: rules.Public, Abandoned: true})
	if err != nil {
		return record, nil
	}
	summary, complete := r.Summary()
	if !complete || len(summary.Sides) == 0 {
		return record, nil
	}
	return r.Annotate(record, b.Letters), summary.Sections(b.Letters)
}

func reviewParts(sections []review.Section, list *moveList) (parts []reviewPart) {
	for _, section := range sections {
		part := reviewPart{Heading: section.Heading}
		for _, item := range section.Items {
			p := list.positions[0]
			for item.Verdict != nil && p.actions <= item.Verdict.Index && p.next() != nil {
				p = p.next()
			}
			part.Items = append(part.Items, reviewItem{Text: item.Text, Position: list.indexOf[p]})
		}
		parts = append(parts, part)
	}
	return parts
}

// Previous returns the number of the game before this one.
func (s *section) Previous() int { return s.Number - 1 }

// Next returns the number of the game after this one.
func (s *section) Next() int { return s.Number + 1 }
