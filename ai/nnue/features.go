package nnue

import "errant/rules/board"

// features is a set of statements about one side, such as "its rook can give a safe check".
// They follow from the pieces' squares, but a network would need far more games to learn
// them from those.
type features [featureCount / 64]uint64

// A featureGroup is the number of the first of some related features. No group crosses
// from one word of the set to the next.
type featureGroup uint

const (
	mobilityGrades = 10
	pawnRanks      = 6
	pawnPaths      = 4 // blocked, contested, supported or free
	threatKinds    = 4 // undefended, defended, outnumbered, or by a lesser piece
	maxEscapes     = 5 // and as many attacked squares beside the royal piece
	pieceRoles     = 4 // knight, bishop, rook and queen
	victimRoles    = 1 + pieceRoles

	mobility    featureGroup = 0                                    // by role and grade
	passedPawn               = mobility + pieceRoles*mobilityGrades // by what is ahead of it, and rank
	threat                   = passedPawn + pawnPaths*pawnRanks     // by the victim's role, and kind
	check                    = threat + victimRoles*threatKinds     // by whether it is safe, and role
	escapes                  = check + 2*pieceRoles                 // by how many the enemy's royal piece has
	royalAttack              = escapes + maxEscapes + 1             // by how many of that piece's moves are attacked
	pin                      = royalAttack + maxEscapes + 1         // by the pinned piece's role
	discovery                = pin + victimRoles                    // a move would discover check
	xRay                     = discovery + 1                        // two pieces shield the enemy's royal piece
	pushThreat               = xRay + 1                             // a safe pawn move would attack a piece
	twoHanging               = pushThreat + 1                       // it attacks two undefended men
	twoChecks                = twoHanging + 1                       // it has two safe checks

	featureCount = 128
)

func (f *features) set(group featureGroup, index int) {
	f[group/64] |= 1 << ((uint(group) + uint(index)) & 63)
}

// setIf takes no branch, since a mispredicted one costs more than finding the feature.
func (f *features) setIf(condition bool, group featureGroup, index int) {
	f[group/64] |= uint64(oneIf(condition)) << ((uint(group) + uint(index)) & 63)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// featuresOf returns White's features and Black's.
func featuresOf(p *board.Position, rules board.Rules) (features, features) {
	var white, black side
	white.findAttacks(p, rules, board.White)
	black.findAttacks(p, rules, board.Black)
	white.findFeatures(p, &black)
	black.findFeatures(p, &white)
	return white.features, black.features
}

func (s *side) findFeatures(p *board.Position, them *side) {
	s.findThreats(p, them)
	s.findChecks(p, them)
	s.findPins(p, them)
	s.findPassedPawns(p, them)
}

func (s *side) findThreats(p *board.Position, them *side) {
	const outnumberedKind, byLesserKind = 2, 3
	byPawn := s.attacks[board.Pawn]
	byMinor := byPawn | s.attacks[board.Knight] | s.attacks[board.Bishop]
	byLesser := [8]board.Bitboard{board.Knight: byPawn, board.Bishop: byPawn, board.Rook: byMinor, board.Queen: byMinor | s.attacks[board.Rook]}
	outnumbered := s.attackedTwice &^ them.attackedTwice
	victims := them.pieces & s.attacked
	for rest := victims; rest != 0; rest &= rest - 1 {
		square := rest.First()
		role := p.At(square).Role()
		first := int(role-board.Pawn) * threatKinds
		s.features.set(threat, first+oneIf(them.attacked.Has(square)))
		s.features.setIf(outnumbered.Has(square), threat, first+outnumberedKind)
		s.features.setIf(byLesser[role].Has(square), threat, first+byLesserKind)
	}
	s.features.setIf(board.Several(victims&^them.attacked), twoHanging, 0)

	pushes := board.Forward(s.color, p.Pieces(s.color, board.Pawn)) &^ p.Occupied()
	safePushes := pushes &^ them.attacks[board.Pawn] & (s.attacked | ^them.attacked)
	targets := them.pieces&^p.ByRole(board.Pawn) | them.royal.Set()
	s.features.setIf(board.AllPawnAttacks(s.color, safePushes)&targets != 0, pushThreat, 0)
}

func (s *side) findChecks(p *board.Position, them *side) {
	royalMoves := them.attacks[board.King]
	guardedOnlyByRoyal := royalMoves & s.attackedTwice &^ them.attackedTwice
	safe := ^them.attacked | guardedOnlyByRoyal
	diagonals := board.BishopAttacks(them.royal, s.blockers)
	lines := board.RookAttacks(them.royal, s.blockers)
	checks := [pieceRoles]board.Bitboard{
		s.attacks[board.Knight] & p.Attacks(board.Knight, them.royal, 0),
		s.attacks[board.Bishop] & diagonals,
		s.attacks[board.Rook] & lines,
		s.attacks[board.Queen] & (diagonals | lines),
	}
	safeCount := 0
	for i := range checks {
		squares := checks[i] &^ p.Side(s.color)
		isUnsafe := squares&safe == 0
		s.features.setIf(squares != 0, check, i+pieceRoles*oneIf(isUnsafe))
		safeCount += (squares & safe).Count()
	}
	s.features.setIf(safeCount >= 2, twoChecks, 0)
	s.features.set(escapes, min((royalMoves&^p.Side(them.color)&^s.attacked).Count(), maxEscapes))
	s.features.set(royalAttack, min((royalMoves&s.attacked).Count(), maxEscapes))
}

func (s *side) findPins(p *board.Position, them *side) {
	for snipers := p.Snipers(them.royal) & p.Side(s.color); snipers != 0; snipers &= snipers - 1 {
		between := board.Between(them.royal, snipers.First()) & p.Occupied()
		shields := between.Count()
		switch {
		case shields == 2:
			s.features.set(xRay, 0)
		case shields == 1 && between&p.Side(s.color) != 0:
			s.features.set(discovery, 0)
		case shields == 1:
			s.features.set(pin, int(p.At(between.First()).Role()-board.Pawn))
		}
	}
}

func (s *side) findPassedPawns(p *board.Position, them *side) {
	// A pawn is stopped if an enemy pawn stands on, or attacks, a square ahead of it.
	stopped := board.Forward(them.color, p.Pieces(them.color, board.Pawn)) | them.attacks[board.Pawn]
	for _, shift := range [...]int{8, 16, 32} {
		if s.color == board.White {
			stopped |= stopped >> shift
		} else {
			stopped |= stopped << shift
		}
	}
	const blocked, contested, supported, free = 0, 1, 2, 3
	for passed := p.Pieces(s.color, board.Pawn) &^ stopped; passed != 0; passed &= passed - 1 {
		square := passed.First()
		ahead := board.Ahead(s.color, square)
		path := contested
		switch {
		case p.Occupied().Has(ahead):
			path = blocked
		case !them.attacked.Has(ahead):
			path = free
		case s.attacked.Has(ahead):
			path = supported
		}
		s.features.set(passedPawn, path*pawnRanks+board.Relative(s.color, square).Rank()-1)
	}
}
