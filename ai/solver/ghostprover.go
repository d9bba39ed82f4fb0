package solver

import (
	"cmp"
	"slices"

	"errant/rules/board"
	"errant/rules/ghost"
)

const (
	// attemptCost is about how many of a [Prover]'s positions it costs to play an attempt.
	attemptCost = 3
	// worldCost is for a world that is kept, and so also bounds memory.
	worldCost = 12
)

// ghostProver proves a goal over worlds: the positions that the player cannot tell
// apart. The player must choose one action for all of them, and then hears
// something that may tell them apart. The opponent is taken to see everything, so
// a proof holds however lucky the opponent's guesses are.
type ghostProver struct {
	budget  *Budget
	goal    Goal
	player  board.Color
	target  int // the balance that meets the Material goal
	ghosts  int // how many the enemy had at the start
	history [2][64][64]int32
	// stalemated is set when the search meets a stalemate, which a reveal might avoid.
	stalemated bool
	// culprit is a world in which the last action that failed did so.
	culprit world
	known   map[question]finding
}

// A question asks whether the player can force the goal in so many turns or, with
// none, has secured a gain.
type question struct {
	ghost.Position
	turns int
}

type finding struct{ yes, stalemated bool }

// recall searches for an answer only once. The search comes back to a position with
// each deepening, with each form of an attempt, and to choose a reply after a verdict.
func (s *ghostProver) recall(q question, search func() bool) bool {
	const mostFindings = 1 << 18
	earlier := s.stalemated
	found, ok := s.known[q]
	if !ok {
		s.stalemated = false
		found.yes = search()
		if found.stalemated = s.stalemated; len(s.known) < mostFindings {
			s.known[q] = found
		}
	}
	s.stalemated = earlier || found.stalemated
	return found.yes
}

// world is a position that may be the true one.
type world struct {
	ghost.Position
	origin board.Bitboard // the enemy's ghosts where the search began
	answer answer         // the opponent's last
}

// answer is a move or a block. The zero value is neither.
type answer struct {
	move  ghost.Attempt
	block board.Bitboard
	made  bool
}

// node is what the player knows at a point of the search.
type node struct {
	worlds   []world
	refusals ghost.Refusals
	turns    int // that the player has left
}

func (n node) with(worlds []world) node { return node{worlds, n.refusals, n.turns} }

func newGhostProver(b *Budget, goal Goal, player board.Color, start *ghost.Position) *ghostProver {
	return &ghostProver{
		budget: b, goal: goal, player: player, known: map[question]finding{},
		target: ghostBalance(start, player) + MaterialGain, ghosts: start.Ghosts(player.Other()).Count(),
	}
}

// fail notes a world in which the goal is missed. The search notes each level as
// it returns, so the last is the one nearest the start.
func (s *ghostProver) fail(w *world) bool {
	s.culprit = *w
	return false
}

// ended reports whether the game is over, and if so whether that meets the goal.
func (s *ghostProver) ended(p *ghost.Position) (over, reached bool) {
	switch p.Status() {
	case board.Checkmate:
		return true, p.Turn != s.player
	case board.Stalemate:
		s.stalemated = true
		return true, s.goal.drawWillDo()
	default:
		return p.HalfMoves >= fiftyMoves || p.Dead(), s.goal.drawWillDo()
	}
}

// running drops the worlds in which the goal has been reached, and reports false
// if it is lost in one.
func (s *ghostProver) running(n *node) bool {
	var kept []world
	for i := range n.worlds {
		w := &n.worlds[i]
		over, reached := s.ended(&w.Position)
		lost := over && !reached
		done := over && reached || s.goal == Survive && n.turns == 0 && !lost ||
			s.goal == Ghost && w.Ghosts(s.player.Other()).Count() < s.ghosts
		switch {
		case !done && lost:
			return s.fail(w)
		case done && kept == nil:
			kept = append(make([]world, 0, len(n.worlds)-1), n.worlds[:i]...)
		case !done && kept != nil:
			kept = append(kept, *w)
		}
	}
	if kept != nil {
		n.worlds = kept
	}
	return true
}

// attack reports whether one action of the player's works in all the worlds.
func (s *ghostProver) attack(n node) bool {
	switch {
	case !s.budget.spend(1) || !s.running(&n):
		return false
	case len(n.worlds) == 0:
		return true
	case n.turns == 0:
		return false
	case len(n.worlds) == 1 && !n.refusals.Any():
		return s.recall(question{n.worlds[0].Position, n.turns}, func() bool { return s.tryActions(n) })
	default:
		return s.tryActions(n)
	}
}

func (s *ghostProver) tryActions(n node) bool {
	if n.turns > 1 && s.attack(node{n.worlds, n.refusals, n.turns - 1}) { // Most replies lose quickly.
		return true
	}
	sight := n.worlds[0].Sight(s.player)
	var lurking board.Bitboard
	for i := range n.worlds {
		lurking |= n.worlds[i].Hidden[s.player.Other()]
	}
	var buffer [mostAttempts]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, s.targets(&n, &sight, lurking))
	forcing := len(attempts)
	if n.turns > 1 {
		forcing = forcingFirst(&sight, attempts)
	}
	var futile []ghost.Attempt
	useful := false
	for i := range attempts {
		a := s.next(&sight.Visible, attempts[:max(forcing, i+1)], i)
		switch {
		case n.refusals.Closes(&sight, a) != ghost.Open:
		case !slices.ContainsFunc(n.worlds, func(w world) bool { return !refused(w.Judge(a)) }):
			if a, safe := sight.WithNeededReveals(a); n.refusals.Any() && safe {
				futile = append(futile, a)
			}
		default:
			tried, works := s.anyForm(&sight, a, lurking, n.turns > 1, func(form ghost.Attempt) bool { return s.works(n, form) })
			if useful = useful || tried; works {
				s.reward(&sight.Visible, a, n.turns)
				return true
			}
		}
	}
	// An attempt that is sure to be refused is worth making only to open others.
	if !useful && len(futile) > 0 {
		return s.works(n, futile[0])
	}
	return slices.ContainsFunc(shieldsForCastling(&sight), func(ghosts board.Bitboard) bool {
		return s.attack(n.revealed(s.player, ghosts))
	})
}

func refused(v ghost.Verdict) bool { return v != ghost.Stands && v != ghost.Loses }

func (n node) revealed(owner board.Color, ghosts board.Bitboard) node {
	n.worlds = slices.Clone(n.worlds)
	for i := range n.worlds {
		n.worlds[i].Reveal(owner, ghosts)
	}
	return n
}

// works reports whether the goal is forced after an attempt of the player's.
func (s *ghostProver) works(n node, a ghost.Attempt) bool {
	// What fails in one known world fails sooner than in a group of them.
	if len(n.worlds) > 1 && !refused(n.worlds[0].Judge(a)) && !s.works(n.with(n.worlds[:1]), a) {
		return false
	}
	var heard hearing
	enemy := s.player.Other()
	for _, w := range n.worlds {
		w.answer = answer{}
		verdict := w.Judge(a)
		switch {
		case verdict == ghost.Loses || !s.budget.spend(attemptCost):
			return s.fail(&w)
		case verdict != ghost.Stands:
			heard.file(news{refusal: verdict}, &w)
			continue
		}
		for square := range w.Blockers(a).All() {
			blocked := w
			blocked.Reveal(enemy, square.Set())
			blocked.answer = answer{block: square.Set(), made: true}
			heard.file(news{blocked: square.Set()}, &blocked)
		}
		heard.file(news{stands: true, taken: w.Play(a).Ghosts}, &w)
	}
	for _, g := range slices.Backward(heard.groups) {
		switch next := n.with(g.worlds); {
		case g.stands:
			if !s.defend(node{worlds: g.worlds, turns: n.turns - 1}) {
				return false
			}
		case g.blocked == 0:
			next.refusals = n.refusals.With(a, g.refusal, n.worlds[0].GhostCheck)
			fallthrough
		default:
			if !s.attack(next) {
				return s.fail(&g.worlds[0])
			}
		}
	}
	return true
}

// defend reports whether the goal is forced against every reply in every world.
func (s *ghostProver) defend(n node) bool {
	if !s.running(&n) {
		return false
	}
	// The player cannot tell which worlds are won, so they are all played on or none.
	if s.goal == Material && !slices.ContainsFunc(n.worlds, func(w world) bool { return !s.secured(&w.Position) }) {
		return true
	}
	var heard hearing
	alone := len(n.worlds) == 1
	for i := range n.worlds {
		w := &n.worlds[i]
		if n.turns == 0 && s.hopeless(&w.Position) {
			return s.fail(w)
		}
		if !s.everyReply(w, n.refusals, n.turns, func(next *world, told news) bool {
			// The goal is not in doubt until the player has heard all that fits.
			if !alone || told.unseen {
				heard.file(told, next)
			}
			return s.budget.spend(worldCost) && (!alone || s.after(n.with([]world{*next}), told)) || s.fail(next)
		}) {
			return false
		}
	}
	for _, g := range heard.groups {
		if worlds := s.distinct(g); (!alone || len(worlds) > 1) && !s.after(n.with(worlds), g.news) {
			return s.fail(&worlds[0])
		}
	}
	return true
}

// hopeless reports whether a position is lost to a player with no turn left.
// Blocks may yet take away every answer to a check, or to a gain.
func (s *ghostProver) hopeless(p *ghost.Position) bool {
	inCheck := p.GhostCheck || p.Checkers(p.Turn) != 0
	return s.goal != Draw && !inCheck && (s.goal != Material || ghostBalance(p, s.player) < s.target) || s.goal == Ghost
}

// everyReply reports whether a test passes each reply that would stand. The test
// gets the world after a move, or before one that the player may block.
func (s *ghostProver) everyReply(w *world, refusals ghost.Refusals, turns int, test func(*world, news) bool) bool {
	sight := w.Sight(w.Turn)
	var buffer [mostAttempts]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, evasions(&w.Position))
	replied := false
	for i := range attempts {
		a := s.next(&w.Visible, attempts, i)
		if refusals.Closes(&sight, a) != ghost.Open {
			continue
		}
		_, refutes := s.anyForm(&sight, a, w.Hidden[s.player], turns > 0, func(form ghost.Attempt) bool {
			if w.Judge(form) != ghost.Stands {
				return false
			}
			replied = true
			next := *w
			next.answer = answer{move: form, made: true}
			if w.Blockers(form) != 0 {
				return !test(&next, news{sight: w.Sight(s.player), offer: ghost.Attempt{From: a.From, To: a.To, Promotion: a.Promotion}})
			}
			return !test(&next, s.play(&next))
		})
		if refutes {
			s.reward(&w.Visible, a, turns)
			return false
		}
	}
	for _, ghosts := range shieldsForCastling(&sight) {
		shielded := *w
		if shielded.Reveal(w.Turn, ghosts); !s.everyReply(&shielded, refusals, turns, test) {
			return false
		}
	}
	// What is closed opens again once all else has been refused.
	return replied || !refusals.Any() || s.everyReply(w, ghost.Refusals{}, turns, test)
}

// play makes the opponent's answer, and returns what the player hears of it.
func (s *ghostProver) play(w *world) news {
	a := w.answer.move
	hidden := w.Mover(a) == board.Knight
	gained := s.goal == Material && ghostBalance(&w.Position, s.player) >= s.target
	taken := w.Play(a)
	told := news{sight: w.Sight(s.player), stands: true, gained: gained, unseen: hidden, taken: taken.Ghosts}
	if a.Claim {
		told.claim = ghost.Attempt{To: a.To, Claim: a.Standing()}
	}
	return told
}

// after reports whether the goal is forced once the player has heard of a reply.
func (s *ghostProver) after(n node, told news) bool {
	if !told.stands {
		return s.blocks(n, n.worlds[0].Blockers(told.offer)) || s.allows(n)
	}
	if told.gained && !slices.ContainsFunc(n.worlds, func(w world) bool { return !s.keeps(&w.Position, w.answer.move.To) }) {
		return true
	}
	return s.attack(node{worlds: n.worlds, turns: n.turns})
}

// blocks reports whether one of the ghosts does well to block the move on offer.
func (s *ghostProver) blocks(n node, ghosts board.Bitboard) bool {
	for square := range ghosts.All() {
		if s.defend(n.revealed(s.player, square.Set())) {
			return true
		}
	}
	return false
}

// allows reports whether the goal is forced after the move on offer.
func (s *ghostProver) allows(n node) bool {
	var heard hearing
	for _, w := range n.worlds {
		heard.file(s.play(&w), &w)
	}
	for _, g := range heard.groups {
		if !s.after(n.with(g.worlds), g.news) {
			return s.fail(&g.worlds[0])
		}
	}
	return true
}

// distinct returns a group's worlds, less those that were reached in two ways.
func (s *ghostProver) distinct(g group) []world {
	if !g.stands {
		return g.worlds
	}
	enemy := s.player.Other()
	slices.SortFunc(g.worlds, func(a, b world) int { return cmp.Compare(a.Hidden[enemy], b.Hidden[enemy]) })
	return slices.CompactFunc(g.worlds, func(a, b world) bool { return a.Hidden == b.Hidden })
}

// news is what the player hears of an action. Worlds with equal news stay together.
type news struct {
	sight   ghost.Sight // after the opponent's action
	stands  bool        // a move was made
	unseen  bool        // by an enemy ghost
	gained  bool        // against a player who had made the Material gain
	taken   board.Bitboard
	claim   ghost.Attempt // its square, and whether it was made standing
	offer   ghost.Attempt
	blocked board.Bitboard
	refusal ghost.Verdict
}

// hearing sorts worlds by their news.
type hearing struct{ groups []group }

type group struct {
	news
	worlds []world
}

func (h *hearing) file(told news, w *world) {
	for i := range h.groups {
		if g := &h.groups[i]; g.news == told {
			g.worlds = append(g.worlds, *w)
			return
		}
	}
	h.groups = append(h.groups, group{told, []world{*w}})
}
