package lifecycle

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Save describes a world that has started and is not busy. It changes nothing. It may write over the spare records.
func (l *Lifecycle) Save(spare []saved.Entity) (*saved.World, error) {
	w := saved.NewWriter(l.Tags)
	w.Spare = spare
	l.SaveKernel(w.World)
	w.Features = saved.Map(l.Features, l.saveFeature)
	w.Known = l.content().SaveKnown(l.Tables)
	l.saveRuns(w)
	l.Entities.Save(w)
	for _, s := range l.Subsystems {
		w.Subject = func() string { return fmt.Sprintf("a table of %T, at ", s) } // unless it says better
		s.Save(w)
	}
	return w.Finish()
}

func (l *Lifecycle) saveFeature(f *def.Feature) saved.Feature {
	is := saved.Feature{ID: f.ID, Version: f.Version, Fingerprint: f.Fingerprint}
	if l.Work.Account(f.ID).IsOff() {
		is.SwitchedOff = true
		is.Fingerprint += " (switched off)" // a load then takes it for changed, and starts the tasks that it lost
	}
	return is
}
