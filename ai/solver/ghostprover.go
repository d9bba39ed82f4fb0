package solver

import (
	"cmp"
	"slices"

	"errant/rules/board"
	"errant/rules/ghost"
)

// These are the costs to a [Budget], measured in a [Prover]'s positions.
const (
	attemptCost = 3  // playing an attempt
	worldCost   = 12 // storing a world, so that the budget also limits memory
)

// ghostProver proves a goal in Ghostrider. It searches sets of worlds: the positions
// that the player cannot tell apart. The player must choose one action for all the
// worlds, and what the player then observes may split them into groups. The opponent is
// assumed to see everything, so a proof holds however luckily the opponent guesses.
type ghostProver struct {
	budget      *Budget
	goal        Goal
	player      board.Color
	target      int              // the balance that meets the Material goal
	startGhosts int              // how many ghosts the enemy had at the start
	history     [2][64][64]int32 // the history heuristic, by side, origin and destination
	// sawStalemate is set when the search meets a stalemate, which a reveal might avoid.
	sawStalemate bool
	// failedWorld is a world in which the most recently refuted action failed.
	failedWorld world
	table       map[tableKey]tableEntry // the transposition table
}

// tableKey identifies a search of one world: whether the goal is forced in a number of
// turns or, if turns is 0, whether a gain of material is secure.
type tableKey struct {
	ghost.Position
	turns int
}

// tableEntry is the result of a search, and whether the search met a stalemate.
type tableEntry struct{ result, sawStalemate bool }

// cached returns the result of search, from the table if it is there. The same position
// comes up at each depth, with each form of an attempt, and again when a reply is
// chosen.
func (s *ghostProver) cached(key tableKey, search func() bool) bool {
	const maxEntries = 1 << 18
	sawStalemateBefore := s.sawStalemate
	entry, found := s.table[key]
	if !found {
		s.sawStalemate = false
		entry.result = search()
		entry.sawStalemate = s.sawStalemate
		if len(s.table) < maxEntries {
			s.table[key] = entry
		}
	}
	s.sawStalemate = sawStalemateBefore || entry.sawStalemate
	return entry.result
}

// world is a position that may be the true one.
type world struct {
	ghost.Position
	origin board.Bitboard // where the enemy ghosts were at the root of the search
	reply  reply          // the opponent's latest action, or the pending move
}

// reply is a move or a block.
type reply struct {
	move  ghost.Attempt
	block board.Bitboard // the blocking ghost's square, or 0 for a move
	made  bool           // false if there is no reply
}

// node is what the player knows at one point of the search.
type node struct {
	worlds   []world
	refusals ghost.Refusals // the attempts refused in the current turn
	turns    int            // how many the player has left
}

func (n node) withWorlds(worlds []world) node {
	n.worlds = worlds
	return n
}

// refusesEverywhere reports whether the referee would refuse an attempt in every world.
func (n node) refusesEverywhere(a ghost.Attempt) bool {
	for i := range n.worlds {
		if !isRefusal(n.worlds[i].Judge(a)) {
			return false
		}
	}
	return true
}

func newGhostProver(b *Budget, goal Goal, player board.Color, start *ghost.Position) *ghostProver {
	return &ghostProver{
		budget: b, goal: goal, player: player, table: map[tableKey]tableEntry{},
		target: ghostBalance(start, player) + MaterialGain, startGhosts: start.Ghosts(player.Other()).Count(),
	}
}

// fail records a world in which the goal is missed, and returns false. Each level of
// the search calls it on the way back, so the world that remains is the one nearest the
// root.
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

// dropSolvedWorlds removes from a node the worlds in which the goal has been reached.
// It reports false if the game has ended without the goal in some world.
func (s *ghostProver) dropSolvedWorlds(n *node) bool {
	var unsolved []world // allocated only once a world is dropped, since n.worlds may be shared
	for i := range n.worlds {
		w := &n.worlds[i]
		over, reached := s.ended(&w.Position)
		tookGhost := s.goal == Ghost && w.Ghosts(s.player.Other()).Count() < s.startGhosts
		if over && !reached && !tookGhost {
			return s.fail(w)
		}
		solved := over || tookGhost || s.goal == Survive && n.turns == 0
		switch {
		case solved && unsolved == nil:
			unsolved = append(make([]world, 0, len(n.worlds)-1), n.worlds[:i]...)
		case !solved && unsolved != nil:
			unsolved = append(unsolved, *w)
		}
	}
	if unsolved != nil {
		n.worlds = unsolved
	}
	return true
}

// attack reports whether the player, who is to move, has one action that forces the
// goal in all the worlds.
func (s *ghostProver) attack(n node) bool {
	if !s.budget.spend(1) {
		return false
	}
	stillPossible := s.dropSolvedWorlds(&n)
	switch {
	case !stillPossible:
		return false
	case len(n.worlds) == 0:
		return true
	case n.turns == 0:
		return false
	case len(n.worlds) == 1 && !n.refusals.Any():
		key := tableKey{Position: n.worlds[0].Position, turns: n.turns}
		return s.cached(key, func() bool { return s.tryActions(n) })
	default:
		return s.tryActions(n)
	}
}

// tryActions is the body of attack: it tries each of the player's actions, the forcing
// ones first.
func (s *ghostProver) tryActions(n node) bool {
	// Try a shorter search first, since most replies lose quickly.
	shorter := n
	shorter.turns--
	if n.turns > 1 && s.attack(shorter) {
		return true
	}
	sight := n.worlds[0].Sight(s.player)
	var enemyGhosts board.Bitboard
	for i := range n.worlds {
		enemyGhosts |= n.worlds[i].Hidden[s.player.Other()]
	}
	var buffer [attemptBufferSize]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, s.attackTargets(&n, &sight, enemyGhosts))
	forcingCount := len(attempts)
	if n.turns > 1 {
		forcingCount = forcingFirst(&sight, attempts)
	}
	works := func(form ghost.Attempt) bool { return s.attemptWorks(n, form) }
	var alwaysRefused []ghost.Attempt
	anyPlayable := false
	for i := range attempts {
		a := s.pickNext(&sight.Visible, attempts[:max(forcingCount, i+1)], i)
		if n.refusals.Restriction(&sight, a) != ghost.Unrestricted {
			continue
		}
		if n.refusesEverywhere(a) {
			if a, safe := sight.WithNeededReveals(a); safe && n.refusals.Any() {
				alwaysRefused = append(alwaysRefused, a)
			}
			continue
		}
		available, passed := s.anyForm(&sight, a, enemyGhosts, n.turns > 1, works)
		if passed {
			s.reward(&sight.Visible, a, n.turns)
			return true
		}
		anyPlayable = anyPlayable || available
	}
	// An attempt that is sure to be refused is worth making only to lift a restriction
	// on others.
	if !anyPlayable && len(alwaysRefused) > 0 {
		return s.attemptWorks(n, alwaysRefused[0])
	}
	for _, ghosts := range revealsThatAllowCastling(&sight) {
		if s.attack(n.withRevealed(s.player, ghosts)) {
			return true
		}
	}
	return false
}

func isRefusal(v ghost.Verdict) bool { return v != ghost.Stands && v != ghost.Loses }

// withRevealed returns a copy of the node in which some of a side's ghosts are revealed.
func (n node) withRevealed(owner board.Color, ghosts board.Bitboard) node {
	n.worlds = slices.Clone(n.worlds)
	for i := range n.worlds {
		n.worlds[i].Reveal(owner, ghosts)
	}
	return n
}

// attemptWorks reports whether the goal is forced after an attempt of the player's,
// whether it is played, refused or blocked.
func (s *ghostProver) attemptWorks(n node, a ghost.Attempt) bool {
	// Test the first world alone first, since an attempt that fails there fails quickly.
	if len(n.worlds) > 1 && !isRefusal(n.worlds[0].Judge(a)) && !s.attemptWorks(n.withWorlds(n.worlds[:1]), a) {
		return false
	}
	var results worldGroups
	for _, w := range n.worlds {
		w.reply = reply{}
		verdict := w.Judge(a)
		if verdict == ghost.Loses || !s.budget.spend(attemptCost) {
			return s.fail(&w)
		}
		if verdict != ghost.Stands {
			results.add(observation{refusal: verdict}, &w)
			continue
		}
		for square := range w.Blockers(a).All() {
			blocked := w
			blocked.Reveal(s.player.Other(), square.Set())
			blocked.reply = reply{block: square.Set(), made: true}
			results.add(observation{blocked: square.Set()}, &blocked)
		}
		taken := w.Play(a)
		results.add(observation{moved: true, taken: taken.Ghosts}, &w)
	}
	for _, g := range slices.Backward(results.groups) {
		if g.moved {
			if !s.defend(node{worlds: g.worlds, turns: n.turns - 1}) {
				return false
			}
			continue
		}
		// The attempt was refused or blocked, so the player moves again.
		next := n.withWorlds(g.worlds)
		if g.blocked == 0 {
			next.refusals = n.refusals.With(a, g.refusal, n.worlds[0].GhostCheck)
		}
		if !s.attack(next) {
			return s.fail(&g.worlds[0])
		}
	}
	return true
}

// defend reports whether the goal is forced against every reply in every world. The
// opponent is to move.
func (s *ghostProver) defend(n node) bool {
	stillPossible := s.dropSolvedWorlds(&n)
	if !stillPossible {
		return false
	}
	// The player cannot tell in which worlds the gain is secure, so it must be secure
	// in all.
	if s.goal == Material && !slices.ContainsFunc(n.worlds, func(w world) bool { return !s.gainIsSecure(&w.Position) }) {
		return true
	}

	// Replies that the player cannot tell apart must be searched together, so they are
	// grouped first. With a single world, each reply is also searched at once, to find
	// a refutation early.
	var results worldGroups
	singleWorld := len(n.worlds) == 1
	visit := func(next *world, seen observation) bool {
		if !singleWorld || seen.byGhost {
			results.add(seen, next)
		}
		if !s.budget.spend(worldCost) {
			return s.fail(next)
		}
		if singleWorld && !s.forcedAfterReply(n.withWorlds([]world{*next}), seen) {
			return s.fail(next)
		}
		return true
	}
	for i := range n.worlds {
		w := &n.worlds[i]
		if n.turns == 0 && s.hopeless(&w.Position) {
			return s.fail(w)
		}
		if !s.everyReply(w, n.refusals, n.turns, visit) {
			return false
		}
	}
	for _, g := range results.groups {
		worlds := s.distinct(g)
		searchedAlready := singleWorld && len(worlds) == 1
		if !searchedAlready && !s.forcedAfterReply(n.withWorlds(worlds), g.observation) {
			return s.fail(&worlds[0])
		}
	}
	return true
}

// hopeless reports whether the goal is certainly missed, with the opponent to move and
// no turn left for the player. Blocks cost no turn, so they may still stop every answer
// to a check or to a gain.
func (s *ghostProver) hopeless(p *ghost.Position) bool {
	inCheck := p.GhostCheck || p.Checkers(p.Turn) != 0
	switch {
	case s.goal == Ghost:
		return true
	case s.goal == Draw || inCheck:
		return false
	case s.goal == Material:
		return ghostBalance(p, s.player) < s.target
	default:
		return true
	}
}

// everyReply reports whether test passes for each legal reply of the opponent's in a
// world. test gets the world after the move or, if the player may block the move,
// before it.
func (s *ghostProver) everyReply(w *world, refusals ghost.Refusals, turns int, test func(*world, observation) bool) bool {
	sight := w.Sight(w.Turn)
	anyLegal := false
	refutes := func(a ghost.Attempt) bool {
		if w.Judge(a) != ghost.Stands {
			return false
		}
		anyLegal = true
		next := *w
		next.reply = reply{move: a, made: true}
		var seen observation
		if w.Blockers(a) != 0 {
			seen = observation{sight: w.Sight(s.player), offer: ghost.Attempt{From: a.From, To: a.To, Promotion: a.Promotion}}
		} else {
			seen = s.playReply(&next)
		}
		return !test(&next, seen)
	}
	var buffer [attemptBufferSize]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, evasionTargets(&w.Position))
	for i := range attempts {
		a := s.pickNext(&w.Visible, attempts, i)
		if refusals.Restriction(&sight, a) != ghost.Unrestricted {
			continue
		}
		if _, refuted := s.anyForm(&sight, a, w.Hidden[s.player], turns > 0, refutes); refuted {
			s.reward(&w.Visible, a, turns)
			return false
		}
	}
	for _, ghosts := range revealsThatAllowCastling(&sight) {
		revealed := *w
		revealed.Reveal(w.Turn, ghosts)
		if !s.everyReply(&revealed, refusals, turns, test) {
			return false
		}
	}
	// Restricted attempts are allowed again once all the others have been refused.
	if !anyLegal && refusals.Any() {
		return s.everyReply(w, ghost.Refusals{}, turns, test)
	}
	return true
}

// playReply plays the opponent's move that w.reply holds, and returns what the player
// observes of it.
func (s *ghostProver) playReply(w *world) observation {
	a := w.reply.move
	byGhost := w.Mover(a) == board.Knight
	hadGain := s.goal == Material && ghostBalance(&w.Position, s.player) >= s.target
	taken := w.Play(a)
	seen := observation{sight: w.Sight(s.player), moved: true, hadGain: hadGain, byGhost: byGhost, taken: taken.Ghosts}
	if a.Claim {
		seen.claim = ghost.Attempt{To: a.To, Claim: a.Standing()}
	}
	return seen
}

// forcedAfterReply reports whether the goal is forced once the player has observed a
// reply, which has either been played or is pending.
func (s *ghostProver) forcedAfterReply(n node, seen observation) bool {
	if !seen.moved {
		return s.blockWorks(n, n.worlds[0].Blockers(seen.offer)) || s.allowWorks(n)
	}
	losesGain := func(w world) bool { return !s.survivesExchange(&w.Position, w.reply.move.To) }
	if seen.hadGain && !slices.ContainsFunc(n.worlds, losesGain) {
		return true
	}
	return s.attack(node{worlds: n.worlds, turns: n.turns})
}

// blockWorks reports whether the goal is forced after one of the ghosts blocks the
// opponent's pending move.
func (s *ghostProver) blockWorks(n node, ghosts board.Bitboard) bool {
	for square := range ghosts.All() {
		if s.defend(n.withRevealed(s.player, square.Set())) {
			return true
		}
	}
	return false
}

// allowWorks reports whether the goal is forced after the player allows the opponent's
// pending move.
func (s *ghostProver) allowWorks(n node) bool {
	var results worldGroups
	for _, w := range n.worlds {
		seen := s.playReply(&w)
		results.add(seen, &w)
	}
	for _, g := range results.groups {
		if !s.forcedAfterReply(n.withWorlds(g.worlds), g.observation) {
			return s.fail(&g.worlds[0])
		}
	}
	return true
}

// distinct returns a group's worlds without duplicates, which arise when different
// ghost moves lead to the same position. Worlds with a pending move are all kept.
func (s *ghostProver) distinct(g worldGroup) []world {
	if !g.moved {
		return g.worlds
	}
	enemy := s.player.Other()
	slices.SortFunc(g.worlds, func(a, b world) int { return cmp.Compare(a.Hidden[enemy], b.Hidden[enemy]) })
	return slices.CompactFunc(g.worlds, func(a, b world) bool { return a.Hidden == b.Hidden })
}

// observation is what the player learns from an action. The player cannot tell apart
// worlds with equal observations.
type observation struct {
	sight   ghost.Sight    // what the player sees; set only for the opponent's actions
	moved   bool           // a move was played, and not refused, blocked or left pending
	byGhost bool           // an enemy ghost made the move
	hadGain bool           // the player had the Material gain before the opponent's move
	taken   board.Bitboard // where ghosts were captured
	claim   ghost.Attempt  // of a claim, To is its square and Claim is true if it was standing
	offer   ghost.Attempt  // the opponent's pending move
	blocked board.Bitboard // the enemy ghost that blocked the player's move
	refusal ghost.Verdict  // why the player's move was refused
}

// worldGroups partitions worlds by what the player observes in them.
type worldGroups struct{ groups []worldGroup }

type worldGroup struct {
	observation
	worlds []world
}

// add appends a copy of a world to the group with its observation.
func (gs *worldGroups) add(seen observation, w *world) {
	for i := range gs.groups {
		g := &gs.groups[i]
		if g.observation == seen {
			g.worlds = append(g.worlds, *w)
			return
		}
	}
	gs.groups = append(gs.groups, worldGroup{observation: seen, worlds: []world{*w}})
}
