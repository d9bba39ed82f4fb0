package review

import (
	"testing"
	"testing/synctest"

	judging "errant/ai/review"
	"errant/play/table"
)

func TestAReviewWaitsForAServersSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		searches, release := table.NewSearches(1), make(chan struct{})
		go searches.Run(t.Context(), func() { <-release })
		synctest.Wait()
		r := open(t, punished, Options{Searches: searches})
		go r.Run(t.Context())(func(judging.Verdict) bool { return true })
		synctest.Wait()
		if done, _ := r.Progress(); done > 0 {
			t.Errorf("%d turns were judged with no slot", done)
		}
		close(release)
		synctest.Wait()
		if done, all := r.Progress(); done < all {
			t.Errorf("only %d of %d turns were judged", done, all)
		}
	})
}
