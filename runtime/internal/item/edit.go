package item

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// longestName bounds, in characters, the name that a stack is given. Every client that sees the stack is sent it.
const longestName = 200

func checkName(name string) error {
	if !utf8.ValidString(name) {
		return &def.Fault{Message: "an item's name must be UTF-8", Hint: "do not cut a text in the middle of a character"}
	}
	if length := utf8.RuneCountInString(name); length > longestName {
		return &def.Fault{
			Message: fmt.Sprintf("an item's name cannot be %d characters long", length),
			Hint:    fmt.Sprintf("give at most %d", longestName),
		}
	}
	return nil
}

// Rename gives a stack a name of its own, or takes that away if it is empty. The refusal is "missing" or "dormant".
func (s *System) Rename(h def.ItemHandle, name string) (refusal string, err error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	it, refusal := s.active(h)
	if refusal == "" {
		it.name = name
	}
	return refusal, nil
}

// SetStat sets one of a stack's stats, which may be a new one. The refusal is "missing" or "dormant".
func (s *System) SetStat(h def.ItemHandle, name string, value float64, by *def.Origin) (refusal string, err error) {
	if err := checkStat(name, value); err != nil {
		return "", err
	}
	it, refusal := s.active(h)
	if refusal != "" {
		return refusal, nil
	}
	if err := s.Enter(); err != nil {
		return "", err
	}
	defer s.Leave()

	s.Work.Add(int64(it.stats.Size()))
	before := it.stats
	it.stats = it.stats.With(plain.Of(name, value))
	it.noteStat(name)
	return "", s.followStats(it, before, by)
}

// followStats passes the stats that differ from some earlier ones on to the effects that wearing a stack has applied. Its abilities
// go on undisturbed.
func (s *System) followStats(it *stack, before *plain.Table, by *def.Origin) (err error) {
	if it.bundle == 0 || it.bag == nil {
		return nil
	}
	wearer := it.bag.Owner
	bundle := it.bundle
	effects := s.ownEffects(it)
	var added []ability.LoanRules
	// Only in the middle of a swap can the list differ otherwise, and that ends by granting anew.
	if had := len(it.ownEffects); had < len(effects) && slices.Equal(it.ownEffects, effects[:had]) {
		added = effects[had:]
		it.ownEffects = effects
	}
	for name, value := range it.stats.All() {
		if before.Get(name) != value {
			err = cmp.Or(err, s.abilities.PassValue(wearer, bundle, name.(string), by, it.giver))
		}
	}
	return cmp.Or(err, s.abilities.ExtendBundle(wearer, bundle, added, it.giver))
}
