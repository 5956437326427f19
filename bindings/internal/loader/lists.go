package loader

import (
	"maps"
	"slices"
)

// without returns a copy of a list without the items that are unwanted.
func without[T any](list []T, unwanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}

// only returns a copy of a list with only the items that are wanted.
func only[T any](list []T, wanted func(T) bool) []T {
	return without(list, func(item T) bool { return !wanted(item) })
}

// sortedSet returns the strings of some lists in order, each once.
func sortedSet(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// falseFirst compares two booleans for a sort.
func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
