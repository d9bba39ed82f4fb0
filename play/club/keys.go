package club

import (
	"database/sql"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"errant/rules/text"
)

// mostKeys is how many keys a member can have, the unconfirmed included.
const mostKeys = 8

// A keyID is the digest of a public key, as the database holds it.
type keyID string

func keyOf(publicKey []byte) keyID { return keyID(digest(keyPrefix, publicKey)) }

const fingerprintPrefix = "SHA256:"

// fingerprint returns the key's as ssh-keygen prints it.
func (k keyID) fingerprint() string {
	sum, _ := hex.DecodeString(strings.TrimPrefix(string(k), keyPrefix)) // One from a damaged file is cut short.
	return fingerprintPrefix + base64.RawStdEncoding.EncodeToString(sum)
}

func memberWithKey(q *querier, key keyID) (m member, found bool, err error) {
	m, err = queryOne(q, scanMember, "SELECT player, name FROM keys JOIN players USING (player) WHERE key = ?", key)
	if errors.Is(err, sql.ErrNoRows) {
		return member{}, false, nil
	}
	return m, err == nil, err
}

// A login says whose a key is, and what must be stored for that.
type login struct {
	// owner is the zero value for a new key.
	owner member
	// confirms is the member who has added the key, if it logs in under their name.
	confirms member
}

func readLogin(q *querier, key keyID, name string) (login, error) {
	owner, known, err := memberWithKey(q, key)
	if err != nil || known && owner.name == name {
		return login{owner: owner}, err
	}
	named, err := ownersOf(q, name)
	if err != nil || len(named) == 0 {
		return login{owner: owner}, err
	}
	added, err := queryValue[bool](q, "SELECT EXISTS (SELECT 1 FROM unconfirmed_keys WHERE player = ? AND key = ?)", named[0].id, key)
	if err != nil || !added {
		return login{owner: owner}, err
	}
	inUse, err := hasHistory(q, owner.id)
	if err != nil || inUse {
		return login{owner: owner}, err
	}
	return login{owner: owner, confirms: named[0]}, nil
}

// hasHistory reports whether a member has anything that would be lost with their first key.
func hasHistory(q *querier, player playerID) (bool, error) {
	return queryValue[bool](q, `
		SELECT EXISTS (SELECT 1 FROM seats WHERE player = ?1)
			OR EXISTS (SELECT 1 FROM results WHERE white = ?1 OR black = ?1)
			OR EXISTS (SELECT 1 FROM entrants WHERE player = ?1)
			OR EXISTS (SELECT 1 FROM tournaments WHERE organiser = ?1)
			OR (SELECT count(*) FROM keys WHERE player = ?1) > 1`, player)
}

// signIn makes a new guest the member whose key they have proved. Only a key's first
// login writes to the database.
func (g *Guest) signIn() error {
	c := g.club
	current, err := readLogin(c.db.reader, g.key, g.name)
	if err != nil {
		return c.readError(err)
	}
	me := current.owner
	if me.id == "" || current.confirms.id != "" {
		err = c.transact(func(tx *transaction) (err error) {
			me, err = g.storeLogin(tx)
			return err
		})
	}
	g.player = me.id
	g.name = me.name
	return err
}

// storeLogin confirms the guest's key, or makes it a new member.
func (g *Guest) storeLogin(tx *transaction) (member, error) {
	current, err := readLogin(tx.querier, g.key, g.name)
	switch {
	case err != nil:
		return member{}, err
	case current.confirms.id != "":
		g.Welcome = fmt.Sprintf("This key now plays as %s.", current.confirms.name)
		return current.confirms, tx.confirmKey(g.key, current)
	case current.owner.id != "": // Another connection was quicker.
		return current.owner, nil
	case !g.origin.IsLoopback() && !tx.club.signUps.allow(g.origin, tx.club.limits.NewMembersPerAddress):
		return member{}, refusalError("too many new keys have come from your address; please try again in an hour")
	}

	id, err := unusedPlayerID(tx.querier, g.key)
	if err != nil {
		return member{}, err
	}
	name, err := freeName(tx.querier, id, g.name)
	if err != nil {
		return member{}, err
	}
	if name != g.name {
		g.Welcome = fmt.Sprintf("The name %s, or one like it, belongs to another key, so you are %s.", g.name, name)
	}
	me := member{id: id, name: name}
	if err := storeName(tx.querier, me); err != nil {
		return member{}, err
	}
	return me, tx.exec("INSERT INTO keys VALUES (?, ?)", g.key, id)
}

// unusedPlayerID returns the key itself, unless it was once the first key of another member.
func unusedPlayerID(q *querier, key keyID) (playerID, error) {
	for ; ; key = keyOf([]byte(key)) {
		used, err := queryValue[bool](q, "SELECT EXISTS (SELECT 1 FROM players WHERE player = ?)", key)
		if err != nil || !used {
			return playerID(key), err
		}
	}
}

// confirmKey gives a key to the member who added it. If the key was a member of its own,
// with no history, that member is deleted.
func (tx *transaction) confirmKey(key keyID, current login) error {
	if current.owner.id != "" {
		if err := mergePlayers(tx.querier, current.owner.id, current.confirms.id); err != nil {
			return err
		}
		tx.afterCommit(func() { tx.club.dismissKey(current.owner.id, key) })
	}
	if err := tx.exec("DELETE FROM unconfirmed_keys WHERE player = ? AND key = ?", current.confirms.id, key); err != nil {
		return err
	}
	return tx.exec("INSERT INTO keys VALUES (?, ?)", key, current.confirms.id)
}

// A Key is one of a member's.
type Key struct {
	Fingerprint string
	// InUse is set for the key of this connection.
	InUse bool
	// Unconfirmed is set until the key has logged in under the member's name.
	Unconfirmed bool

	id keyID
}

// Remark says what is special about the key, if anything.
func (k Key) Remark() string {
	switch {
	case k.InUse:
		return "in use"
	case k.Unconfirmed:
		return "not yet confirmed"
	default:
		return ""
	}
}

// Keys returns the guest's keys.
func (g *Guest) Keys() ([]Key, error) {
	keys, err := g.loadKeys(g.club.db.reader)
	return keys, g.club.readError(err)
}

func (g *Guest) loadKeys(q *querier) ([]Key, error) {
	if !g.IsMember() {
		return nil, errNotAMember
	}
	scan := func(rows *sql.Rows) (k Key, err error) {
		err = rows.Scan(&k.Unconfirmed, &k.id)
		k.Fingerprint = k.id.fingerprint()
		k.InUse = k.id == g.key
		return k, err
	}
	return queryAll(q, scan, `
		SELECT FALSE, key FROM keys WHERE player = ?1
		UNION ALL SELECT TRUE, key FROM unconfirmed_keys WHERE player = ?1 ORDER BY 1, 2`, g.playerID())
}

// AddKey lets another key be the guest's, from when it logs in under the guest's name. Public
// keys are no secret, so without that step anyone could claim a stranger's. The key is
// given as the text of its .pub file. It returns what the guest must do next.
func (g *Guest) AddKey(publicKey string) (advice string, err error) {
	added, err := parsePublicKey(publicKey)
	if err != nil {
		return "", err
	}
	err = g.club.write(func(tx *querier) error {
		keys, err := g.loadKeys(tx)
		switch {
		case err != nil:
			return err
		case slices.ContainsFunc(keys, func(k Key) bool { return k.id == added }):
			return refusalError("you have added that key already")
		case len(keys) >= mostKeys:
			return refusef("a member can have at most %d keys; please remove one first", mostKeys)
		}
		owner, _, err := memberWithKey(tx, added)
		if err != nil {
			return err
		}
		inUse, err := hasHistory(tx, owner.id)
		if err != nil {
			return err
		}
		if inUse {
			return refusalError("that key is another member's, who has games or keys of their own")
		}
		return tx.exec("INSERT INTO unconfirmed_keys VALUES (?, ?)", g.playerID(), added)
	})
	advice = fmt.Sprintf("To confirm the key, connect with it once under the name %s.", g.Name())
	if g.Authorized {
		advice += " The host must admit it first."
	}
	return advice, err
}

func parsePublicKey(line string) (keyID, error) {
	key, _, options, rest, err := ssh.ParseAuthorizedKey([]byte(line))
	switch {
	case err != nil || len(options) > 0:
		return "", refusalError("that is not a public key: give the line in its .pub file, which starts with a word such as ssh-ed25519")
	case strings.TrimSpace(string(rest)) != "":
		return "", refusalError("that is more than one key: add them one at a time")
	}
	if certificate, ok := key.(*ssh.Certificate); ok {
		key = certificate.Key
	}
	return keyOf(key.Marshal()), nil
}

// RemoveKey takes from the guest the key whose fingerprint starts with some text, and
// closes the screens that it has open. The last key cannot be removed.
func (g *Guest) RemoveKey(fingerprint string) error {
	player := g.playerID()
	start := fingerprintPrefix + strings.TrimPrefix(fingerprint, fingerprintPrefix)
	return g.club.transact(func(tx *transaction) error {
		keys, err := g.loadKeys(tx.querier)
		if err != nil {
			return err
		}
		matching := slices.DeleteFunc(slices.Clone(keys), func(k Key) bool { return !strings.HasPrefix(k.Fingerprint, start) })
		if len(matching) != 1 {
			return refusef("%d of your keys have a fingerprint that starts with %q", len(matching), text.Name(fingerprint))
		}
		removed := matching[0]
		if removed.Unconfirmed {
			return tx.exec("DELETE FROM unconfirmed_keys WHERE player = ? AND key = ?", player, removed.id)
		}
		if !slices.ContainsFunc(keys, func(k Key) bool { return k != removed && !k.Unconfirmed }) {
			return refusalError("that is your only key: add another and confirm it first")
		}
		tx.afterCommit(func() { tx.club.dismissKey(player, removed.id) })
		return tx.exec("DELETE FROM keys WHERE key = ?", removed.id)
	})
}

// KeyRemoved is closed when the guest's screen must close, because their key is no longer their member's.
func (g *Guest) KeyRemoved() <-chan struct{} { return g.keyRemoved }

// dismissKey tells the screens that a player has open with a key to close.
func (c *Club) dismissKey(player playerID, key keyID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, g := range slices.Clone(c.screens[player]) {
		if g.key == key {
			c.removeScreen(g)
			close(g.keyRemoved)
		}
	}
}

// A signUpCounter counts each origin's new members in the current hour, since a key costs nothing to make.
type signUpCounter struct {
	mu     sync.Mutex
	since  time.Time
	counts map[Origin]int
}

// allow counts one more, and reports whether that is within a limit.
func (s *signUpCounter) allow(origin Origin, limit int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.since) >= time.Hour {
		s.since = time.Now()
		s.counts = map[Origin]int{}
	}
	s.counts[origin]++
	return s.counts[origin] <= limit
}
