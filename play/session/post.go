package session

import (
	"context"
	"slices"

	"errant/play/compose"
	"errant/play/letters"
	"errant/play/table"
	"errant/rules"
)

// openByPost returns the session of a game by post. It has one place and no table, because
// package letters runs the game. Such a game is never rated: nothing shows that the friend
// had no help.
func openByPost(ctx context.Context, game *letters.OpenGame, opts Options) *Session {
	opts.Career = nil
	post := letters.NewCorrespondence(game)
	start := post.Record().Game.Start()
	s := &Session{Post: post, Opening: post.View(), SetUp: start != start.Variant.Start(), opts: opts}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.here = &Place{Composer: post.Composer}
	s.places = []*Place{s.here}
	s.Refresh()
	return s
}

// postalState describes a game by post in the form in which the front ends draw any game.
func postalState(post *letters.Correspondence) State {
	view := post.View()
	state := State{View: view, ToAct: view.Turn(), NoHints: true, Warning: post.Warning(), FileNotice: post.FileNotice()}
	for color, player := range post.Players() {
		state.Players[rules.Color(color)] = table.Player{Player: player}
	}
	return state
}

// postalCommands returns the commands of a game by post: its own, and those of every game
// that need no table.
func (s *Session) postalCommands(front Front) []compose.Command {
	noHint := compose.Command{Word: "hint", When: func() bool { return false }, Otherwise: table.ErrNoHints, Do: func() error { return table.ErrNoHints }}
	return slices.Concat(s.Post.Commands(front.Letter), []compose.Command{noHint}, s.commonCommands(s.here, front))
}
