package ability

import (
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// EndRunaways removes the periodic effects that a feature has applied so often that they execute in great numbers in
// every tick. It returns how many it removed of each, by ID. A loan stays, since its giver would not lend it again.
func (s *System) EndRunaways(feature string) (removed map[string]int) {
	s.Descend()
	defer s.Leave()
	var applied []*Active
	counts := map[*EffectRules]int64{}
	for _, a := range s.Host.Actors() {
		for _, e := range a.effects {
			if e.rules.PeriodMicros != 0 && e.loans == 0 && featureOf(e.By) == feature {
				applied = append(applied, e)
				counts[e.rules]++
			}
		}
	}
	removed = map[string]int{}
	for _, e := range applied {
		perTick := counts[e.rules] * clock.Second / s.Clock.Rate / e.rules.PeriodMicros
		if perTick > work.Runaway {
			removed[e.rules.Def.ID]++
			s.remove(e, "removed")
		}
	}
	return removed
}
