package main

import (
	"math/rand/v2"
	"strings"
	"testing"

	"errant/rules"
)

// Random games have reveals, claims, blocks and refusals, which a story must follow.
func TestTheStoriesAreThePlacementsThatTheRulesAllow(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		g, err := rules.NewGame(rules.Ghostrider.Start())
		if err != nil {
			t.Fatal(err)
		}
		stories := []story{{game: g.Prefix(0)}}
		for g.Len() < 60 && !g.Outcome().Over() {
			view := g.View(rules.SeatOf(g.ToAct()))
			if g.ToAct() == rules.Black {
				set := storySet{index: map[rules.Squares]int{}}
				for _, s := range stories {
					knowledgeOf(g).extend(s, &set)
				}
				stories = set.stories
				_, hasTruth := set.index[g.Truth().Ghosts[rules.White]]
				if !hasTruth || len(stories) > view.Tracker().Count() {
					t.Fatalf("%d stories for %d placements, the true one %v, after %s", len(stories), view.Tracker().Count(), hasTruth, moveText(g))
				}
			}
			actions := view.Actions()
			if err := g.Apply(actions[random.IntN(len(actions))]); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestAResponderPlaysAMatch(t *testing.T) {
	got := runMatch(t, "ghostrider", "responder:level:1", "level:1", "--games", "1", "--nodes", "2000")
	if !strings.Contains(got, "(+1 =0 -0)") || !strings.Contains(got, "of their attempts were refused") {
		t.Error(got)
	}
}
