package release_test

import "testing"

func TestGamesGoTheSameWay(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, today string) {
		found := results{}
		for _, name := range r.games {
			for _, seed := range []string{"1", "2", "3"} {
				// In the release's tree, ./features replaces the built-in features.
				found.add(name, r.compare(t, r.tree, today, "run", name, "--seed", seed, "--for", "90s"))
			}
		}
		r.judge(t, game, found)
	})
}
