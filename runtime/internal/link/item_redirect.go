package link

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
)

// ItemRedirects returns the slot of the item that each old ID stands for, under the content in force or else the staged. No old ID
// is defined there, and each slot's is.
func (t *Tables) ItemRedirects(staged bool) map[string]*item.Slot {
	if staged {
		return t.stagedItemRedirects
	}
	return t.itemRedirects
}

// itemRedirect is a redirect, and where it was declared.
type itemRedirect struct {
	def.Redirect
	at place
}

// linkItemRedirects stages the redirects of some features. They are few, so they are in no unit, and are linked each time.
func (l *linker) linkItemRedirects(features []*def.Feature) {
	l.stagedItemRedirects = nil
	var redirects []itemRedirect
	next := map[string]itemRedirect{}
	for _, f := range features {
		for _, d := range f.ItemRedirects {
			r := itemRedirect{Redirect: d, at: l.at(f.ID, "item_redirects", f.ID).in(d.From)}
			redirects = append(redirects, r)
			if _, declared := next[r.From]; !declared {
				next[r.From] = r
			}
		}
	}

	for _, r := range redirects {
		if l.Items.Slot(r.From).IsStaged() {
			r.at.warn(fmt.Sprintf("%s is still defined, so its stacks stay as they are", r.From), "remove the item, or the redirect")
			continue
		}
		successor := r.follow(next)
		first := next[r.From]
		earlier := l.stagedItemRedirects[r.From]
		switch {
		case successor == nil:
		case earlier != nil && earlier != successor:
			r.at.fail(fmt.Sprintf("%s already redirects %s to %s", first.at.Feature, r.From, first.To), "keep one redirect")
		case l.stagedItemRedirects == nil:
			l.stagedItemRedirects = map[string]*item.Slot{r.From: successor}
		default:
			l.stagedItemRedirects[r.From] = successor
		}
	}
}

// follow returns the first defined item that a redirect leads to, through any others. It returns nil after a fault.
func (r itemRedirect) follow(next map[string]itemRedirect) *item.Slot {
	path := []string{r.From}
	for step := r; ; {
		slot := r.at.Items.Slot(step.To)
		if slot.IsStaged() {
			return slot
		}
		if slices.Contains(path, step.To) {
			r.at.fail("the redirects form a cycle: "+cycleText(path, step.To), "let one of them lead to an item that is defined")
			return nil
		}
		further, goesOn := next[step.To]
		if !goesOn {
			step.at.fault(r.at.Items.CheckStaged(slot))
			return nil
		}
		path = append(path, step.To)
		step = further
	}
}
