package table

import (
	"errors"
	"time"

	"errant/play/terms"
	"errant/rules"
)

// OfferKind is something that one player proposes and the other may accept.
// A server stores these numbers, so they must not change.
type OfferKind uint8

// The kinds of offer.
const (
	NoOffer OfferKind = iota
	Draw
	Takeback
	Rematch
)

func (k OfferKind) String() string {
	return [...]string{"nothing", "draw", "takeback", "rematch"}[k]
}

// An OfferSet has one bit for each kind of offer.
type OfferSet uint8

func (s OfferSet) has(kind OfferKind) bool { return s&(1<<kind) != 0 }

func (s *OfferSet) add(kind OfferKind) { *s |= 1 << kind }

// Offer is a proposal that awaits the other player's answer.
type Offer struct {
	Kind OfferKind
	By   rules.Color
}

// String returns a sentence without its full stop: "White offers a draw".
func (o Offer) String() string {
	if o.Kind == Takeback {
		return o.By.Title() + " asks to take back a turn"
	}
	return o.By.Title() + " offers a " + o.Kind.String()
}

var (
	errNoOffer       = errors.New("there is no such offer to answer")
	errAnswerFirst   = errors.New("answer your opponent's offer first")
	errJustDeclined  = errors.New("that has just been declined")
	errNotOver       = errors.New("the game is not over yet")
	errNothingToUndo = errors.New("there is no turn to take back")
	errFinal         = errors.New("this game is over and cannot be taken back")
)

// Offer proposes a draw, a takeback or a rematch. It takes effect at once if no
// consent is needed, or if the opponent has also offered a draw or a rematch.
// Otherwise it stands until it is answered or the next action is played.
func (s *Seat) Offer(kind OfferKind) error {
	t := s.table
	return s.asPlayer(func(me rules.Color) error {
		offer := Offer{Kind: kind, By: me}
		if err := t.checkOffer(offer); err != nil {
			return err
		}
		opponentOffered := t.offer.Kind != NoOffer && t.offer.By != me
		bothWantIt := opponentOffered && t.offer.Kind == kind && kind != Takeback
		switch {
		case bothWantIt, !t.needsConsent(offer):
			return t.carryOut(offer)
		case opponentOffered:
			return errAnswerFirst
		case t.declined[me].has(kind):
			return errJustDeclined
		}
		t.offer = offer
		t.notice = ""
		return t.commitOffers()
	})
}

// Answer accepts or declines the opponent's offer, as found in State.Offer.
func (s *Seat) Answer(offer Offer, accept bool) error {
	return s.asPlayer(func(me rules.Color) error { return s.table.answer(me, offer, accept) })
}

func (t *Table) answer(me rules.Color, offer Offer, accept bool) error {
	if offer.Kind == NoOffer || offer != t.offer || offer.By == me {
		return errNoOffer
	}
	if accept {
		return t.carryOut(offer)
	}
	t.declined[offer.By].add(offer.Kind)
	t.offer = Offer{}
	t.notice = me.Title() + " declines the " + offer.Kind.String() + "."
	return t.commitOffers()
}

// commitOffers shows a change to the offers alone. A [Host] saves it first, but
// a local game's file does not hold offers.
func (t *Table) commitOffers() error {
	if t.opts.Host != nil {
		if err := t.saveAtHost(); err != nil {
			return err
		}
	}
	t.publish()
	t.scheduleComputer()
	return nil
}

// checkOffer says why an offer cannot be made in this state of the game, if it cannot.
func (t *Table) checkOffer(offer Offer) error {
	switch {
	case offer.Kind != Draw && t.opts.Tournament:
		return ErrTournament
	case offer.Kind == Draw && t.over():
		return ErrOver
	case offer.Kind == Rematch && !t.over():
		return errNotOver
	case offer.Kind == Takeback && t.over() && (t.opts.Remote || t.record.Game.Variant().Hidden()):
		return errFinal
	case offer.Kind == Takeback:
		if _, ok := t.record.Game.UndoPoint(offer.By); !ok {
			return errNothingToUndo
		}
	}
	return nil
}

// needsConsent reports whether the opponent must be asked. The computer accepts
// everything but a draw, and people at one keyboard have agreed before they type.
// A Ghostrider takeback is an exception, since a player keeps what they have learned.
func (t *Table) needsConsent(offer Offer) bool {
	switch {
	case offer.Kind == Draw:
		return true
	case t.players[offer.By.Other()].computer != nil:
		return false
	default:
		return t.opts.Remote || offer.Kind == Takeback && t.record.Game.Variant().Hidden()
	}
}

// carryOut does what an accepted offer proposed.
func (t *Table) carryOut(offer Offer) error {
	switch offer.Kind {
	case Draw:
		return t.conclude(rules.Outcome{Result: rules.Draw, Reason: rules.Agreement}, "")
	case Takeback:
		return t.takeBack(offer.By)
	case Rematch:
		return t.rematch()
	default:
		return errNoOffer
	}
}

func (t *Table) takeBack(asker rules.Color) error {
	// checkOffer found an undo point, and any action since then would have ended the offer.
	length, _ := t.record.Game.UndoPoint(asker)
	t.record = t.record.Prefix(length)
	terms.Unrate(t.record, terms.Takeback)
	t.clocks = clocksOf(t.record)
	t.turnStart = time.Now()
	t.resetOffers(asker.Title() + "'s turn is taken back.")
	return t.commit()
}

// rematch starts the same game again, with the colours swapped.
func (t *Table) rematch() error {
	next, err := terms.Rematch(t.record)
	if err != nil {
		return err
	}
	t.autosave.release()
	t.gameState = gameState{record: next, round: t.round + 1, turnStart: time.Now()}
	t.clocks = clocksOf(next)
	if err := t.saveWithClocks(); err != nil {
		return err
	}
	t.players = [2]*Seat{t.players[rules.Black], t.players[rules.White]}
	t.assignSides()
	t.show()
	return nil
}

// expireOffers cancels the standing offer after an announced action. Only a draw
// offer survives, unless a person has declined it by moving: the computer always
// answers it in words.
func (t *Table) expireOffers(actor *Seat, action rules.Action) {
	offer := t.offer
	t.resetOffers("")
	declinedByMoving := action.Kind == rules.Play && actor != t.players[offer.By] && actor.computer == nil
	if offer.Kind == Draw && !declinedByMoving && !t.over() {
		t.offer = offer
	}
}

// resetOffers cancels the standing offer, lets declined ones be made again, and sets the notice.
func (t *Table) resetOffers(notice string) {
	t.offer = Offer{}
	t.declined = [2]OfferSet{}
	t.notice = notice
}
