package pattern

import "errors"

// set has a bit for each byte.
type set [4]uint64

func (s *set) has(c byte) bool { return s[c>>6]&(1<<(c&63)) != 0 }

// spans makes a set from pairs of first and last bytes.
func spans(pairs ...byte) (s set) {
	for i := 0; i < len(pairs); i += 2 {
		for c := int(pairs[i]); c <= int(pairs[i+1]); c++ {
			s[c>>6] |= 1 << (c & 63)
		}
	}
	return s
}

func (s set) union(t set) set { return set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }
func (s set) inverse() set    { return set{^s[0], ^s[1], ^s[2], ^s[3]} }

// classes are those of the C locale.
var classes = map[byte]set{
	'a': spans('a', 'z', 'A', 'Z'),
	'c': spans(0, 31, 127, 127),
	'd': spans('0', '9'),
	'l': spans('a', 'z'),
	'p': spans('!', '/', ':', '@', '[', '`', '{', '~'),
	's': spans('\t', '\r', ' ', ' '),
	'u': spans('A', 'Z'),
	'w': spans('a', 'z', 'A', 'Z', '0', '9'),
	'x': spans('a', 'f', 'A', 'F', '0', '9'),
	'z': spans(0, 0),
}

// escaped returns what %c matches.
func escaped(c byte) set {
	if class, ok := classes[c]; ok {
		return class
	}
	if class, ok := classes[c+'a'-'A']; ok {
		return class.inverse()
	}
	return spans(c, c)
}

// parseSet reads the single-byte pattern that begins text.
func parseSet(text string) (s set, length int, err error) {
	switch text[0] {
	case '.':
		return set{}.inverse(), 1, nil
	case '[':
		return parseBrackets(text)
	case '%':
		if len(text) == 1 {
			return s, 0, errors.New("malformed pattern (ends with '%')")
		}
		return escaped(text[1]), 2, nil
	}
	return spans(text[0], text[0]), 1, nil
}

// parseBrackets reads a set such as [^a-z%d]. A ] that comes first is a member, and does not end it.
func parseBrackets(text string) (s set, length int, err error) {
	first := 1
	if len(text) > 1 && text[1] == '^' {
		first = 2
	}
	end := first
	for ; end < len(text) && (end == first || text[end] != ']'); end++ {
		if text[end] == '%' {
			end++
		}
	}
	if end >= len(text) {
		return s, 0, errors.New("malformed pattern (missing ']')")
	}
	for i := first; i < end; i++ {
		switch {
		case text[i] == '%':
			i++
			s = s.union(escaped(text[i]))
		case i+2 < end && text[i+1] == '-':
			s = s.union(spans(text[i], text[i+2]))
			i += 2
		default:
			s = s.union(spans(text[i], text[i]))
		}
	}
	if first == 2 {
		s = s.inverse()
	}
	return s, end + 1, nil
}
