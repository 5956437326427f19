package project

import (
	"strings"
	"testing"
)

func TestANameHasUpTo64CharactersOfAnyWidth(t *testing.T) {
	for _, letter := range []string{"a", "火"} {
		if err := CheckName(strings.Repeat(letter, 64)); err != nil {
			t.Error(err)
		}
		if CheckName(strings.Repeat(letter, 65)) == nil {
			t.Errorf("65 of %s are accepted", letter)
		}
	}
}
