// Package spelling measures how far apart two words are.
package spelling

import "github.com/agnivade/levenshtein"

// Typos is the edit distance, with one swap of neighbours counted as a single slip.
func Typos(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && len(a) == len(b) {
		for i := 0; i+1 < len(a); i++ {
			if a[i] != b[i] {
				if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
					return 1
				}
				break
			}
		}
	}
	return d
}
