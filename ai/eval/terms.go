package eval

import "errant/rules/board"

// A Term is the index of one fitted weight. Most named terms are the first of a small
// table, whose dimensions the comments give, the outermost first.
type Term int

// roleIndex is a role's index in a table.
func roleIndex(r board.Role) Term { return Term(r - board.Pawn) }

// oneIf picks between two neighbouring terms, or counts one, without a branch.
func oneIf(condition bool) Term {
	if condition {
		return 1
	}
	return 0
}

// Sizes of the tables' dimensions.
const (
	roles        = Term(board.King)
	halfBoard    = 32     // squares, with the queenside mirrored onto the kingside
	offsets      = 8 * 15 // file distance by signed rank distance
	maxMobility  = 28     // a queen's 27 moves, and none
	ranks        = 8
	distances    = 8
	flightCounts = 9 // a royal piece's 8 moves, and none
	scalePawns   = 4 // none, one, two, more
)

// Terms that add to the score of the side that has them.
const (
	tempo            Term = 0
	material              = tempo + 1                          // by role
	placement             = material + roles                   // piece-square tables: by role and square
	nearOwnRoyal          = placement + roles*halfBoard        // by role and offset
	nearEnemyRoyal        = nearOwnRoyal + (roles-1)*offsets   // by role and offset
	mobility              = nearEnemyRoyal + (roles-1)*offsets // by role and the number of safe moves
	threat                = mobility + roles*maxMobility       // by whose turn it is, whether the victim is defended, the attacker's role, the victim's
	pushThreat            = threat + roles*roles*2*2
	pinned                = pushThreat + 1 // by the blocker's role, then: the enemy's, one's own
	bishopPair            = pinned + roles*2
	openFile              = bishopPair + 1  // for a rook: half open, open
	bishopPawns           = openFile + 2    // for each own pawn on its colour
	space                 = bishopPawns + 1 // for each safe central square behind its pawns
	castlingRight         = space + 1
	doubled               = castlingRight + 1
	isolated              = doubled + 1           // on a closed, an open file
	backward              = isolated + 2          // on a closed, an open file
	phalanx               = backward + 2          // a pawn beside another: by rank
	supported             = phalanx + ranks       // defended by a pawn: by rank
	rammed                = supported + ranks     // blocked by an enemy pawn: by rank
	passer                = rammed + ranks        // by how free it is to advance, and its rank
	passerGuarded         = passer + ranks*4      // its stop square is defended: by rank
	passerOwnRoyal        = passerGuarded + ranks // by the royal piece's moves to the stop square
	passerEnemyRoyal      = passerOwnRoyal + distances
	passerBlocker         = passerEnemyRoyal + distances // by role of the piece on the stop square
	unstoppable           = passerBlocker + roles
	royalFlights          = unstoppable + 1 // by the number of safe squares that it can move to
)

// Terms that add to the danger around a royal piece, whose sum is then squared.
const (
	dangerSquare  = royalFlights + flightCounts  // by the royal piece's square
	dangerFlights = dangerSquare + halfBoard     // by the number of safe squares that it can move to
	dangerForce   = dangerFlights + flightCounts // by role of an enemy piece, and the grade of its attacks near the royal piece
	guardingPawn  = dangerForce + roles*grades   // for each own pawn next to it
	stormingPawn  = guardingPawn + 1             // for each square next to it that an enemy pawn attacks
	checkThreat   = stormingPawn + 1             // by role, whose turn it is, and the grade of the checks
	weakRing      = checkThreat + roles*2*grades // for each weak square next to it
	openLines     = weakRing + 1                 // for each square on an open line from it
	dangerPin     = openLines + 1
)

// Terms that scale the leading side's score, for endings that are hard to win.
const (
	scale = dangerPin + 1 // by ending and pawns

	// FirstScale is where the scales begin. They are the last terms, and the
	// first of them is for a side that cannot force mate.
	FirstScale = int(scale)
	// Terms is the number of weights in one game's evaluation.
	Terms = int(scale + endings*scalePawns)
)

// tables names the terms in a weights file. A table runs up to the next one.
var tables = [...]struct {
	name  string
	first Term
}{
	{name: "tempo", first: tempo},
	{name: "material", first: material},
	{name: "placement", first: placement},
	{name: "near-own-royal", first: nearOwnRoyal},
	{name: "near-foe-royal", first: nearEnemyRoyal},
	{name: "mobility", first: mobility},
	{name: "threat", first: threat},
	{name: "push-threat", first: pushThreat},
	{name: "pinned", first: pinned},
	{name: "bishop-pair", first: bishopPair},
	{name: "open-file", first: openFile},
	{name: "bishop-pawns", first: bishopPawns},
	{name: "space", first: space},
	{name: "castling-right", first: castlingRight},
	{name: "doubled", first: doubled},
	{name: "isolated", first: isolated},
	{name: "backward", first: backward},
	{name: "phalanx", first: phalanx},
	{name: "supported", first: supported},
	{name: "rammed", first: rammed},
	{name: "passer", first: passer},
	{name: "passer-guarded", first: passerGuarded},
	{name: "passer-own-royal", first: passerOwnRoyal},
	{name: "passer-foe-royal", first: passerEnemyRoyal},
	{name: "passer-blocker", first: passerBlocker},
	{name: "unstoppable", first: unstoppable},
	{name: "royal-flights", first: royalFlights},
	{name: "danger-square", first: dangerSquare},
	{name: "danger-flights", first: dangerFlights},
	{name: "danger-force", first: dangerForce},
	{name: "guarding-pawn", first: guardingPawn},
	{name: "storming-pawn", first: stormingPawn},
	{name: "check-threat", first: checkThreat},
	{name: "weak-ring", first: weakRing},
	{name: "open-lines", first: openLines},
	{name: "danger-pin", first: dangerPin},
	{name: "scale", first: scale},
}
