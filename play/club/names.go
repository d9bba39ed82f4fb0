package club

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"errant/rules/text"
)

const (
	// defaultName is for a guest whose login name shows nothing.
	defaultName = "Guest"
	// mostNames is how many names a member can have had. They all stay theirs.
	mostNames = 5
)

// isBlank reports whether a character leaves no mark, or stands for a space.
func isBlank(r rune) bool {
	const brailleBlank = '\u2800'
	return r == '_' || r == brailleBlank || !unicode.IsGraphic(r) ||
		unicode.In(r, unicode.Zs, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// bare removes from a name the accents, and the characters that are blank.
func bare(name string) string {
	return strings.Map(func(r rune) rune {
		if isBlank(r) || unicode.Is(unicode.Inherited, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(name))
}

// isVisible reports whether a name shows something, other than PGN's marks for an unknown value.
func isVisible(name string) bool { return strings.Trim(bare(name), "?.") != "" }

// likenesses returns some forms of a name. Two names could be taken for each other if they
// have a form in common. One form is not enough: a capital I is both an i and like an l,
// and a Cyrillic В looks like a Latin letter only as a capital.
func likenesses(name string) []string {
	skeleton := func(s string) string { return bare(confusables.Skeleton(s)) } // by Unicode's TS 39
	var latin strings.Builder
	for _, r := range name {
		if r < utf8.RuneSelf {
			latin.WriteRune(r)
		} else {
			latin.WriteString(skeleton(string(r)))
		}
	}
	var forms []string
	for _, spelling := range []string{bare(name), skeleton(name), skeleton(bare(name)), latin.String()} {
		form := strings.ToLower(skeleton(cases.Fold().String(spelling)))
		if !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return forms
}

// cleanName makes a login name safe to print. No such name ends as that of a player
// without a key does.
func cleanName(name string) string {
	// A run of wide blanks could push the rest of a name out of sight.
	spaceIfWide := func(r rune) rune {
		if r != '_' && isBlank(r) && !unicode.In(r, unicode.Mn, unicode.Cf, unicode.Cc) {
			return ' '
		}
		return r
	}
	name = text.Name(strings.Map(spaceIfWide, text.Line(name)))
	switch {
	case !isVisible(name):
		return defaultName
	case hasLikeEnding(name, withoutKey):
		return withSuffix(name, ".")
	}
	return name
}

func hasLikeEnding(name, ending string) bool {
	return slices.ContainsFunc(likenesses(name), func(form string) bool { return strings.HasSuffix(form, likenesses(ending)[0]) })
}

// withSuffix adds to a name, and first shortens it if the two would be too long.
func withSuffix(name, suffix string) string {
	return text.Shorten(name, text.MaxName-utf8.RuneCountInString(suffix)) + suffix
}

// ownersOf returns the members who have, or have had, a name that could be taken for
// this one. Anyone whose name differs only in letter case comes first.
func ownersOf(q *querier, name string) ([]member, error) {
	var owners []member
	for _, form := range likenesses(name) {
		owner, err := queryOne(q, scanMember, "SELECT player, players.name FROM names JOIN players USING (player) WHERE likeness = ?", form)
		switch {
		case errors.Is(err, sql.ErrNoRows):
		case err != nil:
			return nil, err
		case !slices.Contains(owners, owner):
			owners = append(owners, owner)
		}
	}
	return owners, nil
}

// mayTake reports whether no other member owns a name, or one like it.
func mayTake(q *querier, player playerID, name string) (bool, error) {
	owners, err := ownersOf(q, name)
	return !slices.ContainsFunc(owners, func(m member) bool { return m.id != player }), err
}

// findMember returns the member whom a typed name means.
func findMember(q *querier, name string) (member, error) {
	name = text.Name(name)
	owners, err := ownersOf(q, name)
	if err != nil {
		return member{}, err
	}
	if len(owners) == 0 {
		return member{}, refusef("no member is named %q", name)
	}
	return owners[0], nil
}

// freeName returns a name if a member may take it, and otherwise that name with a number, as in "ann-2".
func freeName(q *querier, player playerID, name string) (string, error) {
	free, err := mayTake(q, player, name)
	if err != nil || free {
		return name, err
	}
	// The numbers that are likely to be taken are skipped, since thousands may log in as "root".
	prefix := withSuffix(name, "-")
	numbered, err := queryValue[int](q, "SELECT count(DISTINCT name) FROM names WHERE likeness >= ?1 AND likeness < ?1 || char(0x10FFFF)", likenesses(prefix)[0])
	if err != nil {
		return "", err
	}
	for number := numbered + 2; ; number++ {
		candidate := withSuffix(name, fmt.Sprint("-", number))
		free, err := mayTake(q, player, candidate)
		if err != nil || free {
			return candidate, err
		}
	}
}

// nameWithoutKey returns the name for a guest who is not a member.
func nameWithoutKey(q *querier, name string) (string, error) {
	owners, err := ownersOf(q, name)
	if len(owners) > 0 {
		name = withSuffix(name, withoutKey)
	}
	return name, err
}

// storeName gives a member a name that they may take. It adds the member if they are new.
func storeName(tx *querier, m member) error {
	for _, form := range likenesses(m.name) {
		if err := tx.exec("INSERT OR IGNORE INTO names VALUES (?, ?, ?)", form, m.id, m.name); err != nil {
			return err
		}
	}
	return tx.exec("INSERT OR REPLACE INTO players VALUES (?, ?)", m.id, m.name)
}

// Rename gives the guest another name for their new games. The earlier one stays theirs,
// so that nobody else can pass for the player of their games.
func (g *Guest) Rename(name string) error {
	c := g.club
	renamed := member{id: g.playerID(), name: text.Line(name)}
	switch {
	case !renamed.id.isMember():
		return errNotAMember
	case utf8.RuneCountInString(renamed.name) > text.MaxName:
		return refusef("a name can have at most %d characters", text.MaxName)
	case cleanName(renamed.name) != renamed.name:
		return refusef("%q cannot be a name", renamed.name)
	}
	err := c.write(func(tx *querier) error {
		free, err := mayTake(tx, renamed.id, renamed.name)
		if err != nil {
			return err
		}
		if !free {
			return refusef("%q belongs to another member, or looks like a name that does", renamed.name)
		}
		const countNames = "SELECT count(DISTINCT name) FROM names WHERE player = ?"
		before, err := queryValue[int](tx, countNames, renamed.id)
		if err != nil {
			return err
		}
		if err := storeName(tx, renamed); err != nil {
			return err
		}
		tooMany := refusef("you have had %d names, which is the most; you can go back to one of them", mostNames)
		return checkCount(tx, max(before, mostNames)+1, tooMany, countNames, renamed.id)
	})
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	g.name = renamed.name
	for _, other := range c.screens[renamed.id] {
		other.name = renamed.name
	}
	c.changes.notify()
	return nil
}
