package link

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

// magnitude links a magnitude of any form. Its Number is zero unless it is a plain number.
func (p place) magnitude(m def.Magnitude) ability.Magnitude {
	switch m := m.(type) {
	case def.Number:
		p.finite(float64(m))
		return ability.Magnitude{Number: float64(m)}
	case def.Curve:
		p.in("curve").checkCurve(m)
	case def.CallerValue:
		p.in("default").finite(ability.Level(m.Default))
	case def.Capture:
		p.finite(ability.Level(m.Coefficient), m.Pre, m.Post)
		return ability.Magnitude{Source: m, Captured: p.in("attribute").attribute(m.Attribute), Capture: m}
	case def.Formula:
		// A function cannot be checked until it runs.
	default:
		p.fail("the magnitude is missing", "")
	}
	return ability.Magnitude{Source: m}
}

func (p place) checkCurve(curve def.Curve) {
	if len(curve) == 0 {
		p.fail("a curve needs a key", "write it as { {1, 10}, {2, 20} }")
	}
	for i, key := range curve {
		at := p.entry(i)
		at.finite(key.Level, key.Value)
		if i > 0 && key.Level <= curve[i-1].Level {
			at.fail(fmt.Sprintf("level %v comes after level %v", key.Level, curve[i-1].Level), "put the levels in ascending order")
		}
	}
}
