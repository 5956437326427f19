package spelling

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// AreFew reports whether a word with so many typos is still recognisable as the one that was meant.
func AreFew(typos int, word, meant string) bool {
	length, meantLength := utf8.RuneCountInString(word), utf8.RuneCountInString(meant)
	if typos > min(3, (length+2)/3) || typos >= length {
		return false
	}
	addedOrMissing := min(typos, max(length-meantLength, meantLength-length))
	if typos <= 1 {
		// Of two letters, one in common says nothing.
		return typos == addedOrMissing || length > 2 || differBySwap(word, meant)
	}
	if isPlural(word, meant) || isPlural(meant, word) {
		return true
	}

	// Three quarters of all the letters must be shared. One that is replaced is a difference in both words.
	replaced := typos - addedOrMissing
	return 4*(addedOrMissing+2*replaced) <= length+meantLength
}

// isPlural knows the plurals that take more than one letter, as "boxes" and "abilities" do.
func isPlural(plural, singular string) bool {
	stem, endsInY := strings.CutSuffix(singular, "y")
	return plural == singular+"es" || endsInY && plural == stem+"ies"
}

// Shortens reports whether a word is an abbreviation of another, as "dur" is of "duration", or has only its first or last
// words, as "Health" has of "MaxHealth". Case is ignored.
func Shortens(word, meant string) bool {
	if len(word) >= len(meant) {
		return false
	}
	if strings.EqualFold(word, meant[:len(word)]) {
		return 3*len(word) >= len(meant) || isBreak(meant, len(word))
	}
	start := len(meant) - len(word)
	return strings.EqualFold(word, meant[start:]) && isBreak(meant, start)
}

// Lengthens reports whether a word is another with an ending, as "Burning" is of "Burn", or with more words, as
// "give_item" is of "give". Case is ignored.
func Lengthens(word, meant string) bool {
	if len(word) <= len(meant) || !strings.EqualFold(word[:len(meant)], meant) {
		return false
	}
	// Whoever writes a tag does not mean its parent, nor a feature by one of its IDs.
	ending := word[len(meant):]
	if strings.ContainsAny(ending, ".:") {
		return false
	}
	stem := meant[strings.LastIndexAny(meant, ".:")+1:]
	return len(ending) < len(stem) || isBreak(word, len(meant))
}

// isBreak reports whether one word of a name ends, or the next begins, at an offset.
func isBreak(name string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(name[:offset])
	after, _ := utf8.DecodeRuneInString(name[offset:])
	return !unicode.IsLetter(before) || !unicode.IsLetter(after) || unicode.IsLower(before) && unicode.IsUpper(after)
}
