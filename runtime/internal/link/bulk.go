package link

import "github.com/lyrebird/lyrebird/runtime/plain"

// IsBulky reports whether plain data is too large to count as part of an ordinary entity. The limit on entities
// allows for such data separately.
func IsBulky(value any) bool {
	const ordinary = 32 // values, of 16 bytes each
	return bulk(value, ordinary) > ordinary
}

// bulk counts the values in plain data, and one more for each 16 bytes of text. It stops once it is past a limit.
func bulk(value any, limit int) int {
	count := 1
	switch v := value.(type) {
	case string:
		count += len(v) / 16
	case *plain.Table:
		for _, item := range v.All() {
			if count > limit {
				break
			}
			count += bulk(item, limit-count)
		}
	}
	return count
}
