package explain

import (
	"fmt"
	"slices"
	"strings"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/text"
)

// Point returns a sentence on what a puzzle's key does, one on each theme that this
// does not name and, if there is a try, one on why that fails.
func (w Writer) Point(p Point) string {
	sentences := []string{w.keySentence(&p)}
	if len(p.Attacks) > 0 {
		sentences = append(sentences, w.attacksSentence(&p))
	}
	if second := p.Second; second != nil {
		sentences = append(sentences, fmt.Sprintf("In that line %s %s.", w.move(second.key()), w.effectPhrase(second)))
	}
	if step := p.LaterStep; step.Guard.exists() && !step.outcome().Over() {
		sentences = append(sentences, fmt.Sprintf("Before %s, a step to %s cuts off %s.", w.move(step.PlayedAction), step.Step.To, w.piece(step.Guard)))
	}
	sentences = append(sentences, w.themeSentences(&p)...)
	// An explanation must stay short enough to read, so a long one answers only a capture of the key's piece.
	const roomFor = 3
	if len(p.Declined) > 0 && (len(sentences) <= roomFor || p.Declined[0].Move.To == p.key().Move.To) {
		sentences = append(sentences, w.declinedSentence(&p))
	}
	if len(p.TakeBacks) > 0 {
		sentences = append(sentences, w.recaptureSentence(&p))
	}
	if p.Later != nil {
		sentences = append(sentences, "Later, "+w.tryClause(p.Later)+".")
	} else if p.Try.Failure != NoTry {
		sentences = append(sentences, text.Sentence(w.tryClause(&p)))
	}
	return strings.Join(sentences, " ")
}

// attacksSentence says what else the key attacks.
func (w Writer) attacksSentence(p *Point) string {
	var targets []PlacedPiece
	var phrases []string
	for _, attack := range p.Attacks {
		if attack.Attacker.Square == p.key().Move.To {
			targets = append(targets, attack.Victim)
		} else {
			phrases = append(phrases, fmt.Sprintf("uncovers %s against %s", w.piece(attack.Attacker), w.piece(attack.Victim)))
		}
	}
	if len(targets) > 0 {
		phrases = slices.Insert(phrases, 0, "attacks "+w.listPieces(targets, "and"))
	}
	return fmt.Sprintf("The first %s also %s.", TurnWord(p.key().HasStep()), text.List(phrases, "and"))
}

// declinedSentence says why the opponent does not choose another defence.
func (w Writer) declinedSentence(p *Point) string {
	var answers []string
	for _, answer := range p.Declined[1:] {
		answers = append(answers, w.move(answer))
	}
	defence := p.Declined[0]
	name := "Another defence"
	if defence.Move.To == p.key().Move.To {
		name = "Taking on " + defence.Move.To.String()
	}
	return fmt.Sprintf("%s does not help: %s allows %s.", name, w.move(defence), strings.Join(answers, " and then "))
}

// recaptureSentence says why the opponent does not take back.
func (w Writer) recaptureSentence(p *Point) string {
	var clauses []string
	for _, r := range p.TakeBacks {
		clauses = append(clauses, w.move(r.PlayedAction)+" allows "+w.move(r.Answer))
	}
	return "Taking back does not help: " + text.List(clauses, "and") + "."
}

// keySentence says what the key and its step do.
func (w Writer) keySentence(p *Point) string {
	key := p.key()
	keyName := w.Turn(key)
	step := w.stepClause(p)
	if step != "" {
		keyName = w.move(key) // The step has a clause of its own.
	}
	beginsWithNotation := !w.Spoken && key.HasMove()
	if p.keyHas(ThemeQuietMove) {
		keyName = "the quiet " + TurnWord(step == "" && key.HasStep()) + " " + keyName
		beginsWithNotation = false
	}
	sentence := w.ideaClause(p, keyName)
	if step != "" && strings.Contains(sentence, ":") {
		sentence = step + ", and " + sentence
	} else if step != "" {
		sentence = step + ": " + sentence
	}
	if beginsWithNotation && strings.HasPrefix(sentence, keyName) {
		return sentence + "." // A pawn's move must keep its small letter.
	}
	return text.Sentence(sentence)
}

// opponentName is "White" or "Black", whichever does not solve the puzzle.
func (p *Point) opponentName() string { return p.Task.Player().Other().Title() }

// stepClause says what the key's knight step or reveal is for, or is empty.
func (w Writer) stepClause(p *Point) string {
	step := p.key().Step
	piece := p.Step.Piece
	switch p.Step.Use {
	case MakesWay:
		if p.keyHas(ThemeUncover) {
			return fmt.Sprintf("the knight steps from %s to %s and uncovers the %s's line", step.From, step.To, piece.Role)
		}
		return fmt.Sprintf("the knight steps from %s to %s and makes room for the %s", step.From, step.To, piece.Role)
	case Shields:
		return fmt.Sprintf("the knight blocks the check on %s", step.To)
	case Reveals:
		return "a reveal on " + listSquares(p.key().Reveals, "and") + " shields the king"
	case CutsOff:
		return fmt.Sprintf("the knight steps to %s and blocks %s", step.To, w.pieceOrRoyal(piece))
	case TakesSquare:
		return fmt.Sprintf("the knight blockades %s, which %s needs", step.To, w.opponentsPiece(p, piece))
	default:
		return ""
	}
}

// ideaClause says what the key does, and what comes of it.
func (w Writer) ideaClause(p *Point, keyName string) string {
	switch p.Idea.Kind {
	case Mates:
		return w.mateClause(p, keyName)
	case Draws:
		return w.drawClause(p, keyName)
	case WinsAtOnce:
		return keyName + " " + w.winsPhrase(p)
	case Parries:
		return w.parryClause(p, keyName)
	case FindsGhost:
		return clueClause(p) + ", so " + keyName + " is no guess"
	case Dodges:
		return fmt.Sprintf("the ghost check can only come from %s, and a king's move such as %s risks nothing: at worst it is refused",
			listSquares(p.Idea.Squares, "or"), keyName)
	case Probes:
		return w.probeClause(p, keyName)
	case Blocks, Allows:
		return w.pendingMoveClause(p)
	case ProvokesBlock:
		return fmt.Sprintf("%s draws a block on %s, which shows the ghost there, and %s", keyName, p.Idea.Squares, w.resultClause(p))
	case PreparesBlock:
		return w.preparedBlockClause(p, keyName)
	case ForcesStep:
		if len(p.Line) == 2 && !p.Line[1].HasMove() {
			return w.stepIntoMateClause(p, keyName)
		}
	case MakesFork, MakesPin, MakesSkewer, MakesDiscovery, Traps:
		return keyName + " " + w.effectPhrase(p) + ", and " + shortWinsPhrase(p)
	}
	if _, _, ok := p.continuation(); ok && slices.Contains(ideasOfThreats, p.Idea.Kind) {
		return fmt.Sprintf("%s %s, and %s cannot save everything: %s", keyName, w.threatsPhrase(p), p.opponentName(), w.followUpClause(p))
	}
	if effect := w.effectPhrase(p); effect != "" {
		return keyName + " " + withSacrifice(p, effect) + ", and " + w.followUpClause(p)
	}
	if reply, _, ok := p.continuation(); ok {
		return fmt.Sprintf("%s leaves %s no defence: after %s, %s", keyName, p.opponentName(), w.move(reply), w.followUpClause(p))
	}
	if len(p.Line) > 1 {
		return fmt.Sprintf("%s leaves %s no defence: %s", keyName, p.opponentName(), w.resultClause(p))
	}
	return keyName + " is the way to " + goalPhrase(p.Goal)
}

// threatsPhrase is a verb phrase for a key that works by its threats.
func (w Writer) threatsPhrase(p *Point) string {
	var threats []string
	for _, threat := range p.Threats {
		threats = append(threats, w.move(threat))
	}
	victim := p.key().victim()
	switch {
	case len(threats) > 0 && victim.exists():
		return fmt.Sprintf("takes a %s and threatens %s", victim.Role, text.List(threats, "and"))
	case len(threats) > 1:
		return "threatens both " + text.List(threats, "and")
	case len(threats) == 1 && p.Idea.Kind == AttacksVictim && p.Threats[0].Move.To != p.Idea.Pieces[0].Square:
		return w.effectPhrase(p) + " and also threatens " + threats[0]
	default:
		return w.effectPhrase(p)
	}
}

// lastStep says where the knight stands for the line's mating move, or is empty.
func (w Writer) lastStep(p *Point) string {
	if !p.last().HasStep() {
		return ""
	}
	phrase := ", with a step to " + p.last().Step.To.String()
	if guard := p.LaterStep.Guard; guard.exists() {
		phrase += " that cuts off " + w.piece(guard)
	}
	return phrase
}

// effectPhrase is a verb phrase for what the key does, such as "forks the king and
// the rook on a8". It is empty for the ideas that have a clause of their own.
func (w Writer) effectPhrase(p *Point) string {
	idea := p.Idea
	reply, next, _ := p.continuation() // The ideas that name these have them.
	royal := royalRole(p.Task.View().Variant())
	piece := func(i int) string { return w.pieceOrRoyal(idea.Pieces[i]) }
	switch idea.Kind {
	case ForcesStep:
		return fmt.Sprintf("forces %s to step %s out of the way", p.opponentName(), piece(0))
	case Zugzwang:
		return fmt.Sprintf("leaves %s in zugzwang, with no harmless %s", p.opponentName(), TurnWord(reply.HasStep()))
	case ThreatensMate:
		return "threatens " + w.mateThreatName(idea.Threat)
	case MakesFork:
		return "forks " + w.listPieces(idea.Pieces, "and")
	case MakesPin:
		return fmt.Sprintf("pins %s to %s", piece(0), piece(1))
	case MakesSkewer:
		return fmt.Sprintf("skewers %s to %s", piece(0), piece(1))
	case MakesDiscovery:
		return fmt.Sprintf("makes a discovered attack by %s on %s", piece(0), piece(1))
	case Traps:
		return "traps " + piece(0) + ", which has no safe square"
	case Lures:
		return fmt.Sprintf("lures the %s to %s", royal, reply.Move.To)
	case DrivesGuard:
		return fmt.Sprintf("attacks %s and drives it from guarding %s", piece(0), idea.Squares)
	case Deflects:
		return fmt.Sprintf("draws %s away from guarding %s", w.pieceOrRoyal(reply.mover()), idea.Squares)
	case OpensLine:
		return fmt.Sprintf("draws %s out of the %s's way", w.pieceOrRoyal(reply.mover()), next.mover().Role)
	case Smothers:
		return fmt.Sprintf("forces a %s onto %s, in its own %s's way", reply.mover().Role, reply.Move.To, royal)
	case RemovesGuard:
		return fmt.Sprintf("removes the %s that guarded %s", idea.Pieces[0].Role, idea.Squares)
	case Clears:
		return fmt.Sprintf("clears %s for %s", idea.Squares, w.pieceOrRoyal(next.mover()))
	case DrivesRoyal:
		return fmt.Sprintf("drives the %s to %s", royal, reply.Move.To)
	case ForcesInterposing:
		return fmt.Sprintf("draws a %s into the line of the check on %s", idea.Pieces[0].Role, idea.Pieces[0].Square)
	case ThreatensMaterial:
		if idea.Threat.Move.Promotion == rules.NoRole {
			return "threatens to win " + w.pieceOrRoyal(idea.Threat.victim())
		}
		return "threatens to promote on " + idea.Threat.Move.To.String()
	case Confines:
		return fmt.Sprintf("takes %s away from the %s", listSquares(idea.Squares, "and"), royal)
	case Promotes:
		return "makes a new " + p.key().Move.Promotion.String()
	case AttacksVictim:
		return "attacks " + piece(0)
	case Takes:
		return "takes a " + idea.Pieces[0].Role.String() + " first"
	case Offers:
		if victim := p.key().victim(); victim.exists() {
			return "takes a " + victim.Role.String()
		}
		return "invites " + w.move(reply)
	default:
		return ""
	}
}

// sacrificed returns the role of the key's piece if the reply takes it, and it is
// worth two pawns more than the key took. To win material by taking back is a trade. Otherwise it returns NoRole.
func (p *Point) sacrificed() rules.Role {
	key := p.key()
	reply, next, ok := p.continuation()
	isTrade := p.Goal == solver.Material && next.HasMove() && next.Move.To == key.Move.To
	if !ok || isTrade || reply.Move.To != key.Move.To || worth(reply.victim().Role)-worth(key.victim().Role) < solver.MaterialGain {
		return rules.NoRole
	}
	return reply.victim().Role
}

// withSacrifice adds the piece that the key gives up, if any, to the verb phrase for its effect.
func withSacrifice(p *Point, effect string) string {
	given := p.sacrificed()
	switch {
	case given == rules.NoRole:
		return effect
	case p.Idea.Kind == Offers:
		return "sacrifices the " + given.String()
	case p.Idea.Kind == ThreatensMate || p.Idea.Kind == ThreatensMaterial:
		return fmt.Sprintf("sacrifices the %s as it %s", given, effect)
	default:
		verb, object, _ := strings.Cut(effect, " ")
		return fmt.Sprintf("sacrifices the %s to %s %s", given, strings.TrimSuffix(verb, "s"), object)
	}
}

// mateThreatName returns the words that follow "threatens", given the first move of the mate.
func (w Writer) mateThreatName(threat PlayedAction) string {
	if !threat.outcome().Over() {
		return "a forced mate with " + w.move(threat)
	}
	return w.matingMove(threat)
}

// stepIntoMateClause is for a key after which every knight step leaves the opponent mated.
func (w Writer) stepIntoMateClause(p *Point, keyName string) string {
	knights := w.listPieces(p.Idea.Pieces, "or")
	if !p.Idea.Behind.exists() {
		return fmt.Sprintf("%s mates, as %s is forced to step %s and every step is checkmate", keyName, p.opponentName(), knights)
	}
	return fmt.Sprintf("%s mates, as only %s shields the king from the %s, and it is forced to step", keyName, knights, p.Idea.Behind.Role)
}

// resultClause says how the line ends, for when its turns are not told one by one.
func (w Writer) resultClause(p *Point) string {
	last := p.last()
	playerActsLast := last.by() == p.key().by()
	switch {
	case p.Gain.Kind == Promotion:
		return "a pawn promotes safely"
	case p.Gain.Kind == Material:
		return inThisPlacement(p.key(), p.Gain.Victim) + "the line " + w.winsPhrase(p)
	case p.Goal == solver.Ghost && playerActsLast && last.victim().Role == rules.Ghost:
		return fmt.Sprintf("then %s takes %s", w.move(last), w.piece(last.victim()))
	case p.Goal == solver.Mate && playerActsLast && last.HasMove():
		return "the line ends in " + w.matingMove(last)
	default:
		return "that is enough to " + goalPhrase(p.Goal)
	}
}

// ideasWithoutReply are those whose effectPhrase does not tell the opponent's reply.
var ideasWithoutReply = []IdeaKind{ThreatensMate, ThreatensMaterial, DrivesGuard, Zugzwang, Confines, Promotes, Clears, RemovesGuard, AttacksVictim, Takes}

// followUpClause says what the player's next turn is, and what it leads to.
func (w Writer) followUpClause(p *Point) string {
	reply, next, ok := p.continuation()
	if !ok || p.isUndone(2) {
		return w.resultClause(p)
	}
	kind := p.Idea.Kind
	subject := w.move(next)
	switch {
	case kind == ThreatensMate && next.Move == p.Idea.Threat.Move && p.Goal == solver.Mate && len(p.Line) == 3:
		return p.opponentName() + " has no way to escape mate"
	case slices.Contains(ideasWithoutReply, kind), kind == Offers && (p.sacrificed() != rules.NoRole || p.key().victim().exists()):
		subject = "after " + w.move(reply) + ", " + subject
	case kind != NoIdea:
		subject = "then " + subject
	}

	last := p.last()
	outcome := last.outcome()
	nextIsLast := len(p.Line) == 3
	switch {
	case outcome.Result == rules.Draw:
		return subject + " draws " + drawnBy(outcome.Reason)
	case outcome.Over() && nextIsLast:
		return subject + " is mate" + w.lastStep(p)
	case outcome.Over() && last.by() == next.by():
		return subject + " leads to " + w.matingMove(last) + w.lastStep(p)
	case outcome.Over() && last.HasStep() && !last.HasMove():
		return subject + " leads to a forced step into checkmate"
	case outcome.Over():
		return subject + " leads to mate"
	case p.Gain.Kind == Promotion && next.Move.Promotion == rules.NoRole:
		return subject + " sees the pawn through"
	case p.Gain.Kind == Promotion, p.Gain.Turns == 2 && len(p.Gain.AlsoWon) == 0:
		return subject + " " + w.winsPhrase(p)
	case p.Goal == solver.Material:
		return subject + " follows, in a line that " + w.winsPhrase(p)
	case nextIsLast:
		return subject + " takes a ghost"
	default:
		return subject + " leads to the capture of a ghost"
	}
}

// winsPhrase is a verb phrase for the line's gain. It gives the victim's square if
// the victim is taken where it stood.
func (w Writer) winsPhrase(p *Point) string {
	takenInPlace := slices.ContainsFunc(p.Line, func(a PlayedAction) bool { return a.victim() == p.Gain.Victim })
	if takenInPlace {
		return gainPhrase(p.Gain, w.pieceOrRoyal(p.Gain.Victim))
	}
	return shortWinsPhrase(p)
}

// shortWinsPhrase is a verb phrase for the line's gain, without the victim's square.
func shortWinsPhrase(p *Point) string {
	if p.Idea.Kind == Traps || p.Idea.Kind == MakesPin {
		return gainPhrase(p.Gain, "it") // The sentence has just named the victim.
	}
	return gainPhrase(p.Gain, "the "+p.Gain.Victim.Role.String())
}

// gainPhrase is a verb phrase for a gain, given the words for its victim: "wins the rook for a pawn".
func gainPhrase(gain Claim, victim string) string {
	switch {
	case gain.Kind == Promotion:
		return "promotes safely"
	case gain.Kind != Material:
		return "wins material"
	case len(gain.AlsoWon) > 0:
		victim = allWon(gain)
	}
	if len(gain.Given) > 0 {
		return "wins " + victim + " for " + countRoles(gain.Given)
	}
	return "wins " + victim
}

// goalPhrase is a goal as an infinitive without "to".
func goalPhrase(goal solver.Goal) string {
	switch goal {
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

// mateClause says that the key mates, and why the royal piece has no way out.
func (w Writer) mateClause(p *Point, keyName string) string {
	net := p.Net
	clause := keyName + " is mate"
	if len(net.Checkers) > 1 {
		clause += " by double check"
	} else if len(net.Checkers) == 1 && net.Checkers[0].Square != p.key().Move.To {
		clause += " by uncovering " + w.pieceOrRoyal(net.Checkers[0])
	}
	if p.Idea.All > 1 && p.Idea.Some == p.Idea.All {
		clause += fmt.Sprintf(" in all %d placements", p.Idea.All)
	}
	var reasons []string
	if net.Pinned.exists() {
		reasons = append(reasons, w.piece(net.Pinned)+" is pinned")
	}
	if net.Smothered {
		reasons = append(reasons, fmt.Sprintf("the %s is walled in", net.Royal.Role))
	}
	for _, guard := range net.Guards {
		reasons = append(reasons, w.guardClause(p, guard))
	}
	if len(reasons) == 0 {
		return clause
	}
	// More reasons would make the sentence too long, and a clause on the step counts as one.
	maxReasons := 2
	if p.Step.Use != NoUse {
		maxReasons = 1
	}
	return clause + ": " + strings.Join(reasons[:min(len(reasons), maxReasons)], ", and ")
}

// guardClause says what one piece of a mating net does.
func (w Writer) guardClause(p *Point, guard Guard) string {
	subject := w.piece(guard.PlacedPiece)
	if guard.isRoyal() {
		subject = p.Task.Player().Title() + "'s " + guard.Role.String()
	}
	var duties []string
	covered := guard.Squares
	if len(p.Net.Checkers) == 1 {
		checker := p.Net.Checkers[0]
		if guard.PlacedPiece == checker {
			subject = fmt.Sprintf("the %s itself", guard.Role)
		} else if covered.Has(checker.Square) {
			duties = append(duties, "guards the "+checker.Role.String())
			covered = covered.Without(checker.Square)
		}
	}
	if covered != 0 {
		duties = append(duties, "covers "+listSquares(covered, "and"))
	}
	return subject + " " + text.List(duties, "and")
}

// drawClause is for a key that draws at once.
func (w Writer) drawClause(p *Point, keyName string) string {
	key := p.key()
	if key.HasMove() {
		return keyName + " draws " + drawnBy(key.outcome().Reason)
	}
	stalemate := key.by().Title() + " has no move and is not in check: stalemate"
	if len(p.Idea.Pieces) == 0 {
		return "after " + keyName + ", " + stalemate
	}
	return fmt.Sprintf("%s fills the last square that %s had, so %s", keyName, w.listPieces(p.Idea.Pieces, "and"), stalemate)
}

// parryClause is for a key that stops a threat of mate.
func (w Writer) parryClause(p *Point, keyName string) string {
	key := p.key()
	threat := p.Idea.Threat
	clause := fmt.Sprintf("%s stops %s's threat of %s", keyName, p.opponentName(), w.mateThreatName(threat))
	switch parryOf(diagramOf(key.Game), key, threat) {
	case byTaking:
		return clause + " by taking the " + threat.mover().Role.String()
	case byBlocking:
		return clause + " by standing in the way"
	case byGuarding:
		return clause + " by guarding " + threat.Move.To.String()
	case byFleeing:
		return clause + " by running in time"
	default:
		return clause
	}
}
