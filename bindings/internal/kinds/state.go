package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// StateDefaults and StateOptions are the two arguments of define.state, and of define.profile.
var (
	StateDefaults = dataTable
	StateOptions  = record("StateOptions", func(s *def.State) []entry {
		migrate := callback("fun(old: table, old_version: integer): table", Script.Migrate)
		return []entry{
			field("version", countOrZero, &s.Version, "Raise it when the data changes shape.").or(1.0),
			field("migrate", migrate, &s.Migrate, "Returns the data for this version."),
		}
	})
)

// State decodes the arguments of define.state or define.profile. Either may be nil.
func State(defaults, options *schema.Node) *def.State {
	state := StateOptions.Decode(options)
	state.Defaults = StateDefaults.Decode(defaults)
	return &state
}
