package loader

import (
	"reflect"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// readMessage returns the definition of a part that is a message. It is an earlier feature's if that has the same, so that a
// world sees that nothing has changed.
func (a *assembly) readMessage(p *part, before *section) (m *def.Message, isSame bool) {
	m, found := kinds.Message(p.id, p.node, a.scopeOf(p.owner), a.idsUnknownToRuntime)
	a.reportOfFields(p.owner.about(p.kind, p.id, found))
	if before == nil {
		return m, false
	}
	i := slices.IndexFunc(before.feature.Messages, func(old *def.Message) bool { return reflect.DeepEqual(old, m) })
	if i < 0 {
		return m, false
	}
	return before.feature.Messages[i], true
}

// idsUnknownToRuntime lists the definitions of a kind for which the linker has no table. For any other it returns nil.
func (a *assembly) idsUnknownToRuntime(kind string) []string {
	if a.isKnownToRuntime(kind) {
		return nil
	}
	ids := []string{}
	for _, p := range a.parts {
		if p.kind == kind {
			ids = append(ids, p.id)
		}
	}
	return ids
}
