package testenv

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// This runs before the command line is read, so a -rapid.seed there wins.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// Property checks a property on the same cases in every run. For others, give -rapid.seed=N, or 0 for a random seed.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}
