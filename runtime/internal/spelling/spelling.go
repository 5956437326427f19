// Package spelling measures how far apart two words are, and says when they are close.
package spelling

import "github.com/agnivade/levenshtein"

// Typos returns the edit distance between two words. If they differ only by a swap of two neighbouring letters, that
// counts as one typo, not two.
func Typos(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && differBySwap(a, b) {
		return 1
	}
	return distance
}

// differBySwap reports whether swapping two neighbouring bytes of one word gives the other.
func differBySwap(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := 0; i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
