package explain

import (
	"fmt"
	"slices"
	"strings"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/text"
)

// A Voice names turns: in notation with some letters, or in words that can be spoken.
type Voice struct {
	Letters rules.Letters
	Spoken  bool
}

// Turn names the whole of a deed.
func (v Voice) Turn(d Deed) string {
	switch {
	case d.Kind == rules.Block:
		return fmt.Sprint("a block on ", d.Square)
	case d.Kind == rules.Allow:
		return "allowing the move"
	case d.Kind != rules.Play:
		return d.view().Describe(d.Action)
	case !v.Spoken:
		return rules.ScreenNotation(v.notation(d))
	case !d.HasMove():
		return fmt.Sprint("knight to ", d.Step.To)
	case d.HasStep():
		return fmt.Sprint("knight to ", d.Step.To, " with ", v.move(d))
	case d.Reveals != 0:
		return v.move(d) + " with a reveal on " + listSquares(d.Reveals, "and")
	default:
		return v.move(d)
	}
}

// move names a deed without its knight step or reveals, where those would only be in the way.
func (v Voice) move(d Deed) string {
	switch {
	case !d.HasMove():
		return v.Turn(d)
	case !v.Spoken && d.HasStep():
		_, move, _ := strings.Cut(v.notation(d), ",")
		return move
	case !v.Spoken:
		whole := v.notation(d)
		unsigned := strings.TrimRight(whole, "+#")
		move, _, _ := strings.Cut(unsigned, ",")
		return move + whole[len(unsigned):]
	case d.Move.Promotion != rules.NoRole:
		return fmt.Sprintf("promoting to a %s on %s", d.Move.Promotion, d.Move.To)
	case d.victim().Role != rules.NoRole:
		return fmt.Sprintf("%s takes %s", d.mover().Role, d.Move.To)
	default:
		return fmt.Sprintf("%s to %s", d.mover().Role, d.Move.To)
	}
}

func (v Voice) notation(d Deed) string {
	if d.Game.Variant().Hidden() {
		return d.settled().Entry(d.Game.Len()).Text // A view would leave out what it cannot know.
	}
	return d.view().Notation(d.Action, v.Letters)
}

// Sentences says what the key does and, if there is a try, why that fails.
func (p Point) Sentences(v Voice) string {
	t := teller{p, v, v.Turn(p.key())}
	step := t.step()
	if step != "" {
		t.name = v.move(p.key())
	}
	key := t.idea()
	if step != "" && strings.Contains(key, ":") {
		key = step + ", and " + key
	} else if step != "" {
		key = step + ": " + key
	}
	// A pawn's move in notation keeps its small letter.
	if v.Spoken || !strings.HasPrefix(key, t.name) || !p.key().HasMove() {
		key = text.Sentence(key)
	} else {
		key += "."
	}
	if p.Try.Failure == NoTry {
		return key
	}
	return key + " " + text.Sentence(t.try())
}

// teller words one point.
type teller struct {
	Point
	Voice
	name string // of the key
}

func (t teller) enemy() string { return t.Task.Player().Other().Title() }

func (t teller) step() string {
	step, man := t.key().Step, t.Step.Man
	switch t.Step.Use {
	case MakesWay:
		return fmt.Sprintf("the knight steps from %s to let the %s through", step.From, man.Role)
	case Shields:
		return fmt.Sprintf("the knight blocks the check on %s", step.To)
	case Unveils:
		return "a reveal on " + listSquares(t.key().Reveals, "and") + " shields the king"
	case CutsOff:
		return fmt.Sprintf("the knight on %s cuts off %s", step.To, the(man))
	case TakesSquare:
		return fmt.Sprintf("the knight takes %s away from %s's %s", step.To, t.enemy(), man.Role)
	default:
		return ""
	}
}

func (t teller) idea() string {
	idea := t.Idea
	switch idea.Kind {
	case Mates:
		return t.mates()
	case Draws:
		return t.draws()
	case Wins:
		return t.name + " " + t.winnings(true)
	case Parries:
		return t.parries()
	case Finds:
		return t.finds()
	case Dodges:
		from := "the ghost check can only come from " + listSquares(idea.Squares, "or")
		return from + ", and a king's move such as " + t.name + " risks nothing: at worst it is refused"
	case Probes:
		return t.probes()
	case Blocks, Allows:
		return t.offer()
	case Flushes:
		return fmt.Sprintf("%s draws a block on %s, which shows the ghost there, and %s", t.name, idea.Squares, t.result())
	case Baits:
		return t.baits()
	case ForcesStep:
		if len(t.Line) == 2 && !t.Line[1].HasMove() {
			return t.stepsIntoMate()
		}
	case Forks, Pins, Skewers, Discovers, Traps:
		return t.name + " " + t.action() + ", and " + t.winnings(false)
	}
	if action := t.action(); action != "" {
		if given := t.sacrifice(); given != rules.NoRole && idea.Kind == Offers {
			action = "offers the " + given.String()
		} else if given != rules.NoRole && (idea.Kind == Threatens || idea.Kind == Menaces) {
			action = fmt.Sprintf("offers the %s as it %s", given, action)
		} else if given != rules.NoRole {
			action = fmt.Sprintf("gives up the %s to %s", given, strings.Replace(action, "s ", " ", 1))
		}
		return t.name + " " + action + ", and " + t.payoff()
	}
	if reply, _, ok := t.sequel(); ok {
		return fmt.Sprintf("%s leaves %s no defence: after %s, %s", t.name, t.enemy(), t.move(reply), t.payoff())
	}
	if len(t.Line) > 1 {
		return t.name + " leaves " + t.enemy() + " no defence: " + t.result()
	}
	return t.name + " is the way to " + t.aim()
}

// action is what the key does, as a verb phrase, for the ideas that lead on to a payoff.
func (t teller) action() string {
	idea, men := t.Idea, t.Idea.Men
	reply, next, _ := t.sequel()
	royal := t.Task.View().Variant().Roles()[0]
	switch idea.Kind {
	case ForcesStep:
		return fmt.Sprintf("makes %s step %s out of the way", t.enemy(), the(men[0]))
	case Zugzwang:
		return fmt.Sprintf("leaves %s in zugzwang, with no harmless %s", t.enemy(), turnWord(reply))
	case Threatens:
		return "threatens " + t.threat()
	case Forks:
		return "forks " + all(men, "and")
	case Pins:
		return fmt.Sprintf("pins %s to %s", the(men[0]), the(men[1]))
	case Skewers:
		return fmt.Sprintf("skewers %s to %s", the(men[0]), the(men[1]))
	case Discovers:
		return fmt.Sprintf("uncovers an attack by %s on %s", the(men[0]), the(men[1]))
	case Traps:
		return "traps " + the(men[0]) + ", which has no safe square"
	case Lures:
		return fmt.Sprintf("lures the %s to %s", royal, reply.Move.To)
	case Deflects:
		return fmt.Sprintf("draws %s away from guarding %s", the(reply.mover()), idea.Squares)
	case Opens:
		return fmt.Sprintf("draws %s out of the %s's way", the(reply.mover()), next.mover().Role)
	case Smothers:
		return fmt.Sprintf("forces a %s onto %s, in its own %s's way", reply.mover().Role, reply.Move.To, royal)
	case Undermines:
		return fmt.Sprintf("removes the %s that guarded %s", men[0].Role, idea.Squares)
	case Clears:
		return fmt.Sprintf("clears %s for %s", idea.Squares, the(next.mover()))
	case Drives:
		return fmt.Sprintf("drives the %s to %s", royal, reply.Move.To)
	case Interposes:
		return fmt.Sprintf("draws a %s into the line of the check on %s", men[0].Role, men[0].Square)
	case Menaces:
		if threat := idea.Threat; threat.Move.Promotion == rules.NoRole {
			return "threatens to win " + the(threat.victim())
		}
		return "threatens to promote on " + idea.Threat.Move.To.String()
	case Confines:
		return fmt.Sprintf("takes %s away from the %s", listSquares(idea.Squares, "and"), royal)
	case Assails:
		return "attacks " + the(men[0])
	case Takes:
		return "takes a " + men[0].Role.String() + " first"
	case Offers:
		return fmt.Sprintf("invites %s", t.move(reply))
	default:
		return ""
	}
}

// sacrifice returns the man that the key gives for less, if it does.
func (t teller) sacrifice() rules.Role {
	key := t.key()
	reply, _, ok := t.sequel()
	if !ok || reply.Move.To != key.Move.To || worth(reply.victim().Role) <= worth(key.victim().Role) {
		return rules.NoRole
	}
	return reply.victim().Role
}

func (t teller) threat() string {
	if threat := t.Idea.Threat; !threat.settled().Outcome().Over() {
		return "a forced mate with " + t.move(threat)
	}
	return t.mating(t.Idea.Threat)
}

func (t teller) stepsIntoMate() string {
	knights, behind := all(t.Idea.Men, "or"), t.Idea.Behind
	if behind.Role == rules.NoRole {
		return fmt.Sprintf("%s wins, as %s must step %s and every step is checkmate", t.name, t.enemy(), knights)
	}
	return fmt.Sprintf("%s wins, as only %s shields the king from the %s, and it must step", t.name, knights, behind.Role)
}

// result is what the line comes to, as a clause, where it is not told turn by turn.
func (t teller) result() string {
	switch last := t.Line[len(t.Line)-1]; {
	case t.Gain.Kind == Promotion:
		return "a pawn promotes safely"
	case t.Gain.Kind == Material:
		return "the line " + t.winnings(true)
	case t.Goal == solver.Ghost && last.by() == t.key().by() && last.victim().Role == rules.Ghost:
		return fmt.Sprintf("then %s takes %s", t.move(last), the(last.victim()))
	case t.Goal == solver.Mate && last.by() == t.key().by() && last.HasMove():
		return "the line ends in " + t.mating(last)
	default:
		return "that is enough to " + t.aim()
	}
}

// payoff is how the line goes on from the opponent's reply, as a clause.
func (t teller) payoff() string {
	reply, next, ok := t.sequel()
	if !ok || t.undone(2) {
		return t.result()
	}
	name, last := t.move(next), t.Line[len(t.Line)-1]
	switch kind := t.Idea.Kind; {
	case kind == Threatens && next.Move == t.Idea.Threat.Move && t.Goal == solver.Mate && len(t.Line) == 3:
		return t.enemy() + " has no way to escape mate"
	case kind == Threatens || kind == Menaces || kind == Zugzwang || kind == Confines || kind == Clears || kind == Undermines || kind == Assails || kind == Takes || kind == Offers && t.sacrifice() != rules.NoRole:
		name = "after " + t.move(reply) + ", " + name
	case kind != Prepares:
		name = "then " + name
	}
	switch outcome := last.settled().Outcome(); {
	case outcome.Result == rules.Draw:
		return name + " draws" + strings.TrimPrefix(outcome.String(), "Draw")
	case outcome.Over() && len(t.Line) == 3:
		return name + " is mate"
	case outcome.Over() && last.by() == next.by():
		return name + " leads to " + t.mating(last)
	case outcome.Over() && last.HasStep() && !last.HasMove():
		return name + " leads to a forced step into checkmate"
	case outcome.Over():
		return name + " leads to mate"
	case t.Gain.Kind == Promotion && next.Move.Promotion == rules.NoRole:
		return name + " sees the pawn through"
	case t.Gain.Kind == Promotion, t.Gain.Turns == 2 && len(t.Gain.Also) == 0:
		return name + " " + t.winnings(true)
	case t.Goal == solver.Material:
		return name + " follows, in a line that " + t.winnings(true)
	case len(t.Line) == 3:
		return name + " takes a ghost"
	default:
		return name + " leads to the capture of a ghost"
	}
}

// mating names a turn that mates.
func (t teller) mating(d Deed) string {
	if name := t.move(d); strings.HasSuffix(name, "#") {
		return name
	}
	return "mate by " + t.move(d)
}

// winnings is the gain as a verb phrase, which names the victim in full or in short.
func (t teller) winnings(full bool) string {
	var won string
	switch gain := t.Gain; {
	case gain.Kind == Promotion:
		return "promotes safely"
	case gain.Kind != Material:
		return "wins material"
	case len(gain.Also) > 0:
		won = pieces(append([]rules.Role{gain.Victim.Role}, gain.Also...))
	case full && slices.ContainsFunc(t.Line, func(d Deed) bool { return d.victim() == gain.Victim }):
		won = the(gain.Victim)
	case t.Idea.Kind == Traps || t.Idea.Kind == Pins:
		won = "it"
	default:
		won = "the " + gain.Victim.Role.String()
	}
	if len(t.Gain.Price) > 0 {
		won += " for " + pieces(t.Gain.Price)
	}
	return "wins " + won
}

func (t teller) aim() string {
	switch t.Goal {
	case solver.Mate:
		return "force mate"
	case solver.Draw:
		return "force a draw"
	case solver.Material:
		return "win material"
	case solver.Ghost:
		return "take a ghost"
	default:
		return "survive"
	}
}

func (t teller) mates() string {
	net, head := t.Net, t.name+" is mate"
	if len(net.Checkers) > 1 {
		head += " by double check"
	} else if len(net.Checkers) == 1 && net.Checkers[0].Square != t.key().Move.To {
		head += " by uncovering " + the(net.Checkers[0])
	}
	if t.Idea.All > 1 && t.Idea.Some == t.Idea.All {
		head += fmt.Sprintf(" in all %d placements", t.Idea.All)
	}
	var reasons []string
	if net.Pinned.Role != rules.NoRole {
		reasons = append(reasons, the(net.Pinned)+" is pinned")
	}
	if net.Smothered {
		reasons = append(reasons, fmt.Sprintf("the %s is walled in", net.Royal.Role))
	}
	for _, guard := range net.Guards {
		reasons = append(reasons, t.guard(guard))
	}
	// More would be a list, and a step has had its share of the sentence.
	most := 2
	if t.Step.Use != AnyStep {
		most = 1
	}
	if len(reasons) == 0 {
		return head
	}
	return head + ": " + strings.Join(reasons[:min(len(reasons), most)], ", and ")
}

func (t teller) guard(guard Guard) string {
	name, checkers := the(guard.Man), t.Net.Checkers
	if guard.Role == t.Net.Royal.Role {
		name = t.Task.Player().Title() + "'s " + guard.Role.String()
	}
	var does []string
	if len(checkers) == 1 && guard.Man == checkers[0] {
		name = fmt.Sprintf("the %s itself", guard.Role)
	} else if len(checkers) == 1 && guard.Squares.Has(checkers[0].Square) {
		does, guard.Squares = append(does, "guards the "+checkers[0].Role.String()), guard.Squares.Without(checkers[0].Square)
	}
	if guard.Squares != 0 {
		does = append(does, "covers "+listSquares(guard.Squares, "and"))
	}
	return name + " " + text.List(does, "and")
}

func (t teller) draws() string {
	key := t.key()
	if key.HasMove() {
		return t.name + " draws" + strings.TrimPrefix(key.settled().Outcome().String(), "Draw")
	}
	ending := key.by().Title() + " has no move and is not in check: stalemate"
	if len(t.Idea.Men) == 0 {
		return "after " + t.name + ", " + ending
	}
	return fmt.Sprintf("%s fills the last square that %s had, so %s", t.name, all(t.Idea.Men, "and"), ending)
}

func (t teller) parries() string {
	key, threat := t.key(), t.Idea.Threat
	how := map[parry]string{
		byTaking:   " by taking the " + threat.mover().Role.String(),
		byBlocking: " by standing in the way",
		byGuarding: " by guarding " + threat.Move.To.String(),
		byFleeing:  " by running in time",
	}[parryOf(diagramOf(key.Game), key, threat)]
	return fmt.Sprintf("%s stops %s's threat of %s%s", t.name, t.enemy(), t.threat(), how)
}

func (t teller) try() string {
	try, key := t.Try, t.key()
	name := "the try " + t.Turn(try.Deed)
	switch {
	case try.Kind != rules.Play:
		name = t.Turn(try.Deed)
	case try.Move == key.Move && try.HasStep() && try.HasMove():
		return fmt.Sprintf("with the knight on %s instead, %s", try.Step.To, t.refutation())
	case try.Move == key.Move && try.HasMove():
		return "without the reveal, " + t.refutation()
	}
	switch {
	case try.Failure == Misses && try.Some == try.All && t.Goal == solver.Survive:
		return name + " does not take the checking ghost, and loses at once"
	case try.Failure == Misses && try.Some == try.All:
		return name + " finds no ghost there"
	case try.Failure == Misses && t.Goal == solver.Survive:
		return fmt.Sprintf("%s is a guess, and loses at once in %d of %d placements", name, try.Some, try.All)
	case try.Failure == Misses:
		return fmt.Sprintf("%s takes no ghost in %d of %d placements", name, try.Some, try.All)
	case t.Goal == solver.Mate && (try.Failure == Answered || t.Task.Turns() > 1 && (try.Failure == Escaped || try.Failure == Interposed)):
		return name + " gives no mate in time: " + t.refutation()
	case t.Goal == solver.Material && try.Failure == Answered:
		return name + " wins too little: " + t.refutation()
	default:
		return name + " fails: " + t.refutation()
	}
}

// refutation is what comes of the try, as a clause.
func (t teller) refutation() string {
	try, reply := t.Try, t.Try.Reply
	var clause string
	switch try.Failure {
	case Ends:
		clause = "it is " + strings.ReplaceAll(try.settled().Outcome().Reason.String(), "-", " ")
		if try.settled().Outcome().Result == rules.WinFor(try.by().Other()) {
			clause = t.enemy() + " wins at once"
		}
	case Misses:
		return "it can miss"
	case Blocked:
		return t.ghost(reply.Square, "block it")
	case Taken:
		if man := reply.mover(); man.Square == reply.Move.To {
			return t.ghost(man.Square, "claim it")
		} else if man.Role == rules.Ghost {
			return t.ghost(man.Square, "take on "+reply.Move.To.String())
		}
		clause = fmt.Sprintf("%s takes on %s", the(reply.mover()), reply.Move.To)
	case Escaped:
		clause = fmt.Sprintf("the %s gets away to %s", reply.mover().Role, reply.Move.To)
	case Interposed:
		shield := reply.shield()
		if shield.Role == rules.Ghost && shield.Square == reply.Move.To {
			return t.ghost(reply.Move.From, "come between on "+shield.Square.String())
		} else if shield.Role == rules.Ghost {
			return t.ghost(shield.Square, "show itself in the way")
		}
		clause = fmt.Sprintf("a %s comes between on %s", shield.Role, shield.Square)
	case Mated:
		clause = t.enemy() + " has " + t.mating(reply)
	default:
		clause = t.enemy() + " answers " + t.Turn(reply)
	}
	// Only what a ghost does depends on where the ghosts are.
	if tracker := t.Task.View().Tracker(); tracker != nil && tracker.Count() > 1 && (reply.Game == nil || reply.Reveals != 0 || reply.mover().Role == rules.Ghost) {
		return Supposing(try.by().Other(), try.Game.Truth().Ghosts[try.by().Other()]) + ", " + clause
	}
	return clause
}

func turnWord(d Deed) string {
	if d.HasStep() {
		return "turn"
	}
	return "move"
}

func the(man Man) string {
	if man.Role == rules.King || man.Role == rules.RoyalKnight {
		return "the " + man.Role.String()
	}
	return Claim{}.name(man)
}

func all(men []Man, conjunction string) string {
	var names []string
	for _, man := range men {
		names = append(names, the(man))
	}
	return text.List(names, conjunction)
}

func listSquares(squares rules.Squares, conjunction string) string {
	return text.List(slices.Sorted(strings.FieldsSeq(squares.String())), conjunction)
}
