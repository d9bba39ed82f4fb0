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
	budget      *Budget
	goal        Goal
	player      board.Color
	target      int // the balance that meets the Material goal
	startGhosts int // how many the enemy had at the start
	history     [2][64][64]int32
	// stalemated is set when the search meets a stalemate, which a reveal might avoid.
	sawStalemate bool
	// culprit is a world in which the last action that failed did so.
	failedWorld world
	table       map[tableKey]tableEntry
}

// A question asks whether the player can force the goal in so many turns or, with
// none, has secured a gain.
type tableKey struct {
	ghost.Position
	turns int
}

type tableEntry struct{ result, sawStalemate bool }

// recall searches for an answer only once. The search comes back to a position with
// each deepening, with each form of an attempt, and to choose a reply after a verdict.
func (s *ghostProver) cached(q tableKey, search func() bool) bool {
	const mostFindings = 1 << 18
	earlier := s.sawStalemate
	found, ok := s.table[q]
	if !ok {
		s.sawStalemate = false
		found.result = search()
		if found.sawStalemate = s.sawStalemate; len(s.table) < mostFindings {
			s.table[q] = found
		}
	}
	s.sawStalemate = earlier || found.sawStalemate
	return found.result
}

// world is a position that may be the true one.
type world struct {
	ghost.Position
	origin board.Bitboard // the enemy's ghosts where the search began
	reply  reply          // the opponent's last
}

// answer is a move or a block. The zero value is neither.
type reply struct {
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

func (n node) withWorlds(worlds []world) node { return node{worlds, n.refusals, n.turns} }

func newGhostProver(b *Budget, goal Goal, player board.Color, start *ghost.Position) *ghostProver {
	return &ghostProver{
		budget: b, goal: goal, player: player, table: map[tableKey]tableEntry{},
		target: ghostBalance(start, player) + MaterialGain, startGhosts: start.Ghosts(player.Other()).Count(),
	}
}

// fail notes a world in which the goal is missed. The search notes each level as
// it returns, so the last is the one nearest the start.
func (s *ghostProver) fail(w *world) bool {
	s.failedWorld = *w
	return false
}

// ended reports whether the game is over, and if so whether that meets the goal.
func (s *ghostProver) ended(p *ghost.Position) (over, reached bool) {
	switch p.Status() {
	case board.Checkmate:
		return true, p.Turn != s.player
	case board.Stalemate:
		s.sawStalemate = true
		return true, s.goal.metByDraw()
	default:
		return p.HalfMoves >= fiftyMoves || p.Dead(), s.goal.metByDraw()
	}
}

// running drops the worlds in which the goal has been reached, and reports false
// if it is lost in one.
func (s *ghostProver) dropSolvedWorlds(n *node) bool {
	var kept []world
	for i := range n.worlds {
		w := &n.worlds[i]
		over, reached := s.ended(&w.Position)
		lost := over && !reached
		done := over && reached || s.goal == Survive && n.turns == 0 && !lost ||
			s.goal == Ghost && w.Ghosts(s.player.Other()).Count() < s.startGhosts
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
	case !s.budget.spend(1) || !s.dropSolvedWorlds(&n):
		return false
	case len(n.worlds) == 0:
		return true
	case n.turns == 0:
		return false
	case len(n.worlds) == 1 && !n.refusals.Any():
		return s.cached(tableKey{n.worlds[0].Position, n.turns}, func() bool { return s.tryActions(n) })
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
	var buffer [attemptBufferSize]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, s.attackTargets(&n, &sight, lurking))
	forcing := len(attempts)
	if n.turns > 1 {
		forcing = forcingFirst(&sight, attempts)
	}
	var futile []ghost.Attempt
	useful := false
	for i := range attempts {
		a := s.pickNext(&sight.Visible, attempts[:max(forcing, i+1)], i)
		switch {
		case n.refusals.Restriction(&sight, a) != ghost.Unrestricted:
		case !slices.ContainsFunc(n.worlds, func(w world) bool { return !isRefusal(w.Judge(a)) }):
			if a, safe := sight.WithNeededReveals(a); n.refusals.Any() && safe {
				futile = append(futile, a)
			}
		default:
			tried, works := s.anyForm(&sight, a, lurking, n.turns > 1, func(form ghost.Attempt) bool { return s.attemptWorks(n, form) })
			if useful = useful || tried; works {
				s.reward(&sight.Visible, a, n.turns)
				return true
			}
		}
	}
	// An attempt that is sure to be refused is worth making only to open others.
	if !useful && len(futile) > 0 {
		return s.attemptWorks(n, futile[0])
	}
	return slices.ContainsFunc(revealsThatAllowCastling(&sight), func(ghosts board.Bitboard) bool {
		return s.attack(n.withRevealed(s.player, ghosts))
	})
}

func isRefusal(v ghost.Verdict) bool { return v != ghost.Stands && v != ghost.Loses }

func (n node) withRevealed(owner board.Color, ghosts board.Bitboard) node {
	n.worlds = slices.Clone(n.worlds)
	for i := range n.worlds {
		n.worlds[i].Reveal(owner, ghosts)
	}
	return n
}

// works reports whether the goal is forced after an attempt of the player's.
func (s *ghostProver) attemptWorks(n node, a ghost.Attempt) bool {
	// What fails in one known world fails sooner than in a group of them.
	if len(n.worlds) > 1 && !isRefusal(n.worlds[0].Judge(a)) && !s.attemptWorks(n.withWorlds(n.worlds[:1]), a) {
		return false
	}
	var heard worldGroups
	enemy := s.player.Other()
	for _, w := range n.worlds {
		w.reply = reply{}
		verdict := w.Judge(a)
		switch {
		case verdict == ghost.Loses || !s.budget.spend(attemptCost):
			return s.fail(&w)
		case verdict != ghost.Stands:
			heard.add(observation{refusal: verdict}, &w)
			continue
		}
		for square := range w.Blockers(a).All() {
			blocked := w
			blocked.Reveal(enemy, square.Set())
			blocked.reply = reply{block: square.Set(), made: true}
			heard.add(observation{blocked: square.Set()}, &blocked)
		}
		heard.add(observation{moved: true, taken: w.Play(a).Ghosts}, &w)
	}
	for _, g := range slices.Backward(heard.groups) {
		switch next := n.withWorlds(g.worlds); {
		case g.moved:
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
	if !s.dropSolvedWorlds(&n) {
		return false
	}
	// The player cannot tell which worlds are won, so they are all played on or none.
	if s.goal == Material && !slices.ContainsFunc(n.worlds, func(w world) bool { return !s.gainIsSecure(&w.Position) }) {
		return true
	}
	var heard worldGroups
	alone := len(n.worlds) == 1
	for i := range n.worlds {
		w := &n.worlds[i]
		if n.turns == 0 && s.hopeless(&w.Position) {
			return s.fail(w)
		}
		if !s.everyReply(w, n.refusals, n.turns, func(next *world, told observation) bool {
			// The goal is not in doubt until the player has heard all that fits.
			if !alone || told.byGhost {
				heard.add(told, next)
			}
			return s.budget.spend(worldCost) && (!alone || s.forcedAfterReply(n.withWorlds([]world{*next}), told)) || s.fail(next)
		}) {
			return false
		}
	}
	for _, g := range heard.groups {
		if worlds := s.distinct(g); (!alone || len(worlds) > 1) && !s.forcedAfterReply(n.withWorlds(worlds), g.observation) {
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
func (s *ghostProver) everyReply(w *world, refusals ghost.Refusals, turns int, test func(*world, observation) bool) bool {
	sight := w.Sight(w.Turn)
	var buffer [attemptBufferSize]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, evasionTargets(&w.Position))
	replied := false
	for i := range attempts {
		a := s.pickNext(&w.Visible, attempts, i)
		if refusals.Restriction(&sight, a) != ghost.Unrestricted {
			continue
		}
		_, refutes := s.anyForm(&sight, a, w.Hidden[s.player], turns > 0, func(form ghost.Attempt) bool {
			if w.Judge(form) != ghost.Stands {
				return false
			}
			replied = true
			next := *w
			next.reply = reply{move: form, made: true}
			if w.Blockers(form) != 0 {
				return !test(&next, observation{sight: w.Sight(s.player), offer: ghost.Attempt{From: a.From, To: a.To, Promotion: a.Promotion}})
			}
			return !test(&next, s.playReply(&next))
		})
		if refutes {
			s.reward(&w.Visible, a, turns)
			return false
		}
	}
	for _, ghosts := range revealsThatAllowCastling(&sight) {
		shielded := *w
		if shielded.Reveal(w.Turn, ghosts); !s.everyReply(&shielded, refusals, turns, test) {
			return false
		}
	}
	// What is closed opens again once all else has been refused.
	return replied || !refusals.Any() || s.everyReply(w, ghost.Refusals{}, turns, test)
}

// play makes the opponent's answer, and returns what the player hears of it.
func (s *ghostProver) playReply(w *world) observation {
	a := w.reply.move
	hidden := w.Mover(a) == board.Knight
	gained := s.goal == Material && ghostBalance(&w.Position, s.player) >= s.target
	taken := w.Play(a)
	told := observation{sight: w.Sight(s.player), moved: true, hadGain: gained, byGhost: hidden, taken: taken.Ghosts}
	if a.Claim {
		told.claim = ghost.Attempt{To: a.To, Claim: a.Standing()}
	}
	return told
}

// after reports whether the goal is forced once the player has heard of a reply.
func (s *ghostProver) forcedAfterReply(n node, told observation) bool {
	if !told.moved {
		return s.blockWorks(n, n.worlds[0].Blockers(told.offer)) || s.allowWorks(n)
	}
	if told.hadGain && !slices.ContainsFunc(n.worlds, func(w world) bool { return !s.survivesExchange(&w.Position, w.reply.move.To) }) {
		return true
	}
	return s.attack(node{worlds: n.worlds, turns: n.turns})
}

// blocks reports whether one of the ghosts does well to block the move on offer.
func (s *ghostProver) blockWorks(n node, ghosts board.Bitboard) bool {
	for square := range ghosts.All() {
		if s.defend(n.withRevealed(s.player, square.Set())) {
			return true
		}
	}
	return false
}

// allows reports whether the goal is forced after the move on offer.
func (s *ghostProver) allowWorks(n node) bool {
	var heard worldGroups
	for _, w := range n.worlds {
		heard.add(s.playReply(&w), &w)
	}
	for _, g := range heard.groups {
		if !s.forcedAfterReply(n.withWorlds(g.worlds), g.observation) {
			return s.fail(&g.worlds[0])
		}
	}
	return true
}

// distinct returns a group's worlds, less those that were reached in two ways.
func (s *ghostProver) distinct(g worldGroup) []world {
	if !g.moved {
		return g.worlds
	}
	enemy := s.player.Other()
	slices.SortFunc(g.worlds, func(a, b world) int { return cmp.Compare(a.Hidden[enemy], b.Hidden[enemy]) })
	return slices.CompactFunc(g.worlds, func(a, b world) bool { return a.Hidden == b.Hidden })
}

// news is what the player hears of an action. Worlds with equal news stay together.
type observation struct {
	sight   ghost.Sight // after the opponent's action
	moved   bool        // a move was made
	byGhost bool        // by an enemy ghost
	hadGain bool        // against a player who had made the Material gain
	taken   board.Bitboard
	claim   ghost.Attempt // its square, and whether it was made standing
	offer   ghost.Attempt
	blocked board.Bitboard
	refusal ghost.Verdict
}

// hearing sorts worlds by their news.
type worldGroups struct{ groups []worldGroup }

type worldGroup struct {
	observation
	worlds []world
}

func (h *worldGroups) add(told observation, w *world) {
	for i := range h.groups {
		if g := &h.groups[i]; g.observation == told {
			g.worlds = append(g.worlds, *w)
			return
		}
	}
	h.groups = append(h.groups, worldGroup{told, []world{*w}})
}
