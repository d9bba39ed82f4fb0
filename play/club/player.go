package club

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// A playerID is how a player is recognised. It holds a digest of a member's first key
// or of a rejoin code, so that the database gives away neither.
type playerID string

const (
	keyPrefix    = "key:"
	rejoinPrefix = "code:"
)

// withoutKey follows the name of a player who is not a member, where they could be taken for one.
const withoutKey = " (no key)"

func playerWithRejoinCode(code Code) playerID { return playerID(digest(rejoinPrefix, []byte(code))) }

func digest(prefix string, credential []byte) string {
	sum := sha256.Sum256(credential)
	return prefix + hex.EncodeToString(sum[:])
}

// isMember reports whether the player is known by a key.
func (id playerID) isMember() bool { return strings.HasPrefix(string(id), keyPrefix) }

// label follows a member's name with the start of their first key's fingerprint.
func (id playerID) label(name string) string {
	const shown = 4
	fingerprint := strings.TrimPrefix(keyID(id).fingerprint(), fingerprintPrefix)
	if !id.isMember() || len(fingerprint) < shown {
		return strings.TrimSuffix(name, withoutKey) + withoutKey
	}
	return name + " (" + fingerprint[:shown] + ")"
}

// AdoptCertificate gives the guest all that was stored under an SSH certificate for
// the guest's key. Earlier versions knew a player by the whole certificate, which
// changes when it is renewed.
func (g *Guest) AdoptCertificate(certificate []byte) error {
	c := g.club
	old, stored, err := memberWithKey(c.db.reader, keyOf(certificate))
	if err != nil || !stored {
		return c.readError(err)
	}
	player := g.playerID()
	err = c.write(func(tx *querier) error {
		if err := mergePlayers(tx, old.id, player); err != nil {
			return err
		}
		if err := storeName(tx, member{id: player, name: old.name}); err != nil {
			return err
		}
		return recomputeRatings(tx)
	})
	if err != nil {
		return err
	}
	g.setName(old.name)
	g.Welcome = ""
	c.log.Info("games moved from a certificate to its key", "name", old.name)
	c.notifyLobby()
	return nil
}

// mergePlayers deletes a member who has never been in a tournament, and gives their
// names, seats and results to another. It does not recompute the ratings.
func mergePlayers(tx *querier, from, to playerID) error {
	for _, statement := range []string{
		"UPDATE names SET player = ?2 WHERE player = ?1",
		"UPDATE seats SET player = ?2 WHERE player = ?1",
		"UPDATE rooms SET invited = ?2 WHERE invited = ?1",
		"UPDATE archive SET white = ?2 WHERE white = ?1",
		"UPDATE archive SET black = ?2 WHERE black = ?1",
		"DELETE FROM results WHERE white IN (?1, ?2) AND black IN (?1, ?2)", // Nobody has a score against themselves.
		"UPDATE results SET white = ?2 WHERE white = ?1",
		"UPDATE results SET black = ?2 WHERE black = ?1",
	} {
		if err := tx.exec(statement, from, to); err != nil {
			return err
		}
	}
	for _, statement := range []string{
		"DELETE FROM keys WHERE player = ?",
		"DELETE FROM unconfirmed_keys WHERE player = ?",
		"DELETE FROM players WHERE player = ?",
	} {
		if err := tx.exec(statement, from); err != nil {
			return err
		}
	}
	return nil
}
