package letters

import "errant/rules"

// Status is the state of a game by post, from our side.
type Status struct {
	ID   string
	Mine rules.Color
	// Friend is the friend's name, or their side if they have no name.
	Friend string
	Over   bool
	// WeWroteLast is true if the latest letter is ours.
	WeWroteLast bool
	// Unsent is true if our latest letter has not been copied, saved or printed.
	Unsent bool
	// DrawOffered and Message belong to the latest letter, whoever wrote it.
	DrawOffered bool
	Message     string
}

// Status returns the state of the game.
func (c Copy) Status() Status {
	remarks := c.remarks()
	over := c.record.Game.Outcome().Over()
	author := c.author()
	return Status{
		ID:          c.id(),
		Mine:        c.mySide(),
		Friend:      c.friendName(),
		Over:        over,
		WeWroteLast: author == c.mySide(),
		Unsent:      c.tag(tagUnsent) != "",
		DrawOffered: remarks.offersDraw && !over,
		Message:     remarks.messages[author],
	}
}

// Waiting reports whether it is the friend's move.
func (s Status) Waiting() bool { return s.WeWroteLast && !s.Over }

// ourMove reports whether it is our move.
func (s Status) ourMove() bool { return !s.WeWroteLast && !s.Over }

// Due reports whether we have a move to make or a letter to send.
func (s Status) Due() bool { return s.Unsent || s.ourMove() }

// FriendsMessage quotes the message of the latest letter in a sentence. It is empty
// if that letter is ours or has no message.
func (s Status) FriendsMessage() string {
	if s.WeWroteLast || s.Message == "" {
		return ""
	}
	return s.Friend + ` writes: "` + s.Message + `"`
}

// String says in one or two words what the game is waiting for.
func (s Status) String() string {
	switch {
	case s.Unsent:
		return "to send"
	case s.Over:
		return "over"
	case s.WeWroteLast:
		return "waiting"
	default:
		return "your move"
	}
}
