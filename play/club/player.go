package club

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"strings"
)

// A playerID is how a player is recognised. It holds a digest of their public key
// or rejoin code, so that the database gives away neither.
type playerID string

const (
	keyPrefix    = "key:"
	rejoinPrefix = "code:"
)

func playerWithKey(publicKey []byte) playerID { return digestID(keyPrefix, publicKey) }

func playerWithRejoinCode(code Code) playerID { return digestID(rejoinPrefix, []byte(code)) }

func digestID(prefix string, credential []byte) playerID {
	digest := sha256.Sum256(credential)
	return playerID(prefix + hex.EncodeToString(digest[:]))
}

func (id playerID) hasKey() bool { return strings.HasPrefix(string(id), keyPrefix) }

// label follows a player's name with the start of their key's fingerprint, as
// ssh-keygen prints it, since anyone can take any name.
func (id playerID) label(name string) string {
	const shownBytes = 3 // which are four characters
	digest, err := hex.DecodeString(strings.TrimPrefix(string(id), keyPrefix))
	if err != nil || len(digest) < shownBytes {
		return name + " (no key)"
	}
	return name + " (" + base64.StdEncoding.EncodeToString(digest[:shownBytes]) + ")"
}

// AdoptCertificate gives the guest all that was stored under an SSH certificate for
// the guest's key. Earlier versions knew a player by the whole certificate, which
// changes when it is renewed.
func (g *Guest) AdoptCertificate(certificate []byte) error {
	c := g.club
	old := playerWithKey(certificate)
	stored, err := queryValue[bool](c.db.reader, `
		SELECT EXISTS (SELECT 1 FROM seats WHERE player = ?1) OR EXISTS (SELECT 1 FROM players WHERE player = ?1)`, old)
	if err != nil || !stored {
		return c.readError(err)
	}
	player := g.playerID()
	if err := c.write(func(tx *querier) error { return mergePlayers(tx, old, player) }); err != nil {
		return err
	}
	c.log.Info("games moved from a certificate to its key", "name", g.name)
	c.notifyLobby()
	return nil
}

// mergePlayers moves one player's seats and results to another, and recomputes the ratings.
func mergePlayers(tx *querier, from, to playerID) error {
	for _, statement := range []string{
		"UPDATE seats SET player = ?2 WHERE player = ?1",
		"DELETE FROM results WHERE white IN (?1, ?2) AND black IN (?1, ?2)", // Nobody has a score against themselves.
		"UPDATE results SET white = ?2 WHERE white = ?1",
		"UPDATE results SET black = ?2 WHERE black = ?1",
		"UPDATE OR REPLACE players SET player = ?2 WHERE player = ?1",
	} {
		if err := tx.exec(statement, from, to); err != nil {
			return err
		}
	}
	return recomputeRatings(tx)
}
