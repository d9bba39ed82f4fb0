package eval

// A Term is the index of one fitted weight. Most terms start a small table.
type Term int

// Sizes of the tables' dimensions.
const (
	halfBoard   = 32     // squares, with the queenside mirrored onto the kingside
	offsets     = 8 * 15 // file distance by signed rank distance
	maxMobility = 28     // a queen's 27 moves, and none
	ranks       = 8
	distances   = 8
	flights     = 9 // a royal piece's 8 moves, and none
	scalePawns  = 4 // none, one, two, more
)

// Terms that add to the score of the side that has them.
const (
	tempo          Term = 0
	material            = tempo + 1                        // by kind
	placement           = material + kinds                 // piece-square tables: by kind and square
	nearOwnRoyal        = placement + kinds*halfBoard      // by kind and offset
	nearFoeRoyal        = nearOwnRoyal + (kinds-1)*offsets // by kind and offset
	mobility            = nearFoeRoyal + (kinds-1)*offsets // by kind and safe squares
	threat              = mobility + kinds*maxMobility     // by turn, defence, attacker and victim
	pushThreat          = threat + kinds*kinds*2*2
	pinned              = pushThreat + 1 // by kind of shield: the enemy's, one's own
	bishopPair          = pinned + kinds*2
	openFile            = bishopPair + 1 // for a rook: half open, open
	bishopPawns         = openFile + 2   // for each own pawn on its colour
	space               = bishopPawns + 1
	castlingRight       = space + 1
	doubled             = castlingRight + 1
	isolated            = doubled + 1  // on a closed, an open file
	backward            = isolated + 2 // on a closed, an open file
	phalanx             = backward + 2 // by rank
	supported           = phalanx + ranks
	rammed              = supported + ranks
	passer              = rammed + ranks        // blocked, stop attacked, path attacked, free: each by rank
	passerGuarded       = passer + ranks*4      // by rank
	passerOwnRoyal      = passerGuarded + ranks // by the royal piece's moves to the stop square
	passerFoeRoyal      = passerOwnRoyal + distances
	passerBlocker       = passerFoeRoyal + distances // by kind of the piece in its way
	unstoppable         = passerBlocker + kinds
	royalFlights        = unstoppable + 1
)

// Terms that add to the danger around a royal piece, which counts squared.
const (
	dangerSquare  = royalFlights + flights // by the royal piece's square
	dangerFlights = dangerSquare + halfBoard
	dangerForce   = dangerFlights + flights // by kind of enemy piece and how near it attacks
	guardingPawn  = dangerForce + kinds*4
	stormingPawn  = guardingPawn + 1
	checkThreat   = stormingPawn + 1 // by kind and turn: none, risky, safe, several safe
	weakRing      = checkThreat + kinds*2*4
	openLines     = weakRing + 1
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
	{"tempo", tempo},
	{"material", material},
	{"placement", placement},
	{"near-own-royal", nearOwnRoyal},
	{"near-foe-royal", nearFoeRoyal},
	{"mobility", mobility},
	{"threat", threat},
	{"push-threat", pushThreat},
	{"pinned", pinned},
	{"bishop-pair", bishopPair},
	{"open-file", openFile},
	{"bishop-pawns", bishopPawns},
	{"space", space},
	{"castling-right", castlingRight},
	{"doubled", doubled},
	{"isolated", isolated},
	{"backward", backward},
	{"phalanx", phalanx},
	{"supported", supported},
	{"rammed", rammed},
	{"passer", passer},
	{"passer-guarded", passerGuarded},
	{"passer-own-royal", passerOwnRoyal},
	{"passer-foe-royal", passerFoeRoyal},
	{"passer-blocker", passerBlocker},
	{"unstoppable", unstoppable},
	{"royal-flights", royalFlights},
	{"danger-square", dangerSquare},
	{"danger-flights", dangerFlights},
	{"danger-force", dangerForce},
	{"guarding-pawn", guardingPawn},
	{"storming-pawn", stormingPawn},
	{"check-threat", checkThreat},
	{"weak-ring", weakRing},
	{"open-lines", openLines},
	{"danger-pin", dangerPin},
	{"scale", scale},
}
