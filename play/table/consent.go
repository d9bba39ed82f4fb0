package table

import (
	"errors"
	"time"

	"errant/play/terms"
	"errant/rules"
)

// OfferKind is something that one player proposes and the other may grant.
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

// Offer proposes a draw, a takeback or a rematch. It is granted at once where
// no consent is needed, or if the opponent has proposed the same ending.
// Otherwise it stands until it is answered or play moves on.
func (s *Seat) Offer(kind OfferKind) error {
	return s.asPlayer(func(me rules.Color) error {
		t, offer := s.table, Offer{kind, me}
		if err := t.checkOffer(offer); err != nil {
			return err
		}
		theirs := t.offer.Kind != NoOffer && t.offer.By != me
		switch {
		case !t.needsConsent(offer), theirs && t.offer.Kind == kind && kind != Takeback:
			return t.grant(offer)
		case theirs:
			return errAnswerFirst
		case s.declined == kind:
			return errJustDeclined
		}
		t.offer, t.notice = offer, ""
		t.publish()
		t.drive()
		return nil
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
		return t.grant(offer)
	}
	t.players[offer.By].declined = offer.Kind
	t.offer, t.notice = Offer{}, me.Title()+" declines the "+offer.Kind.String()+"."
	t.publish()
	t.drive()
	return nil
}

func (t *Table) checkOffer(offer Offer) error {
	switch {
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

// needsConsent is false where asking would be a formality: the computer grants
// all but a draw, and people at one keyboard have agreed before they type. A
// Ghostrider takeback is the exception, since it lets a player keep what they learned.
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

func (t *Table) grant(offer Offer) error {
	switch offer.Kind {
	case Draw:
		return t.conclude(rules.Outcome{Result: rules.Draw, Reason: rules.Agreement}, "")
	case Takeback:
		t.takeBack(offer.By)
		return nil
	case Rematch:
		return t.rematch()
	default:
		return errNoOffer
	}
}

func (t *Table) takeBack(asker rules.Color) {
	n, _ := t.record.Game.UndoPoint(asker) // any action since checkOffer would have ended the offer
	t.record = t.record.Prefix(n)
	terms.Unrate(t.record, terms.Takeback)
	t.clocks = clocksOf(t.record)
	t.spell = time.Now()
	t.resetOffers(asker.Title() + "'s turn is taken back.")
	t.commit()
}

// rematch starts the same game again, with the colours swapped.
func (t *Table) rematch() error {
	next, err := terms.Rematch(t.record)
	if err != nil {
		return err
	}
	t.round++
	t.players = [2]*Seat{t.players[rules.Black], t.players[rules.White]}
	t.autosave.release()
	t.begin(next)
	t.resetOffers("")
	t.commit()
	return nil
}

// lapseOffers follows an announced action. A draw offer outlives its maker's
// own move, and the computer always gives its answer; any other offer is void.
func (t *Table) lapseOffers(actor *Seat, action rules.Action) {
	offer := t.offer
	t.resetOffers("")
	declinedByMoving := action.Kind == rules.Play && actor != t.players[offer.By] && actor.computer == nil
	if offer.Kind == Draw && !declinedByMoving && !t.over() {
		t.offer = offer
	}
}

func (t *Table) resetOffers(notice string) {
	t.offer, t.notice = Offer{}, notice
	for _, seat := range t.players {
		seat.declined = NoOffer
	}
}
