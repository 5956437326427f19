package loader

import (
	"cmp"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// StartProfile measures the callbacks from now on, and forgets what was measured.
func (s *Session) StartProfile() {
	s.host.Profile = &api.Profile{Costs: map[api.Site]*api.Cost{}, Earlier: s.ScriptTime()}
}

// ScriptTime returns the time of each feature's callbacks since the first StartProfile.
func (s *Session) ScriptTime() map[string]time.Duration { return s.host.Profile.TimeByFeature() }

// Profile returns the costs since StartProfile, and what the callbacks of the running features are called.
func (s *Session) Profile() (costs map[api.Site]*api.Cost, names map[api.Site]string) {
	found := callbackNames{}
	for _, p := range s.running.parts {
		found.addAll(p.node, p.kind+" "+p.id+" ")
	}
	for _, d := range s.running.declared {
		found.addAll(d.manifest, "")
	}
	if s.host.Profile != nil {
		costs = s.host.Profile.Costs
	}
	for site := range costs {
		if site.IsTrials {
			found[site] = "wait.trials"
		}
	}
	return costs, found
}

// callbackNames holds what a profile calls each function. One that is used in several places keeps its first name.
type callbackNames map[api.Site]string

// addAll names the functions in a tree by a subject and their paths.
func (names callbackNames) addAll(root *schema.Node, subject string) {
	// An action is better known by its kind and its tag than by its place in a list.
	root.Walk(func(_ string, action *schema.Node) {
		if !strings.HasPrefix(action.Type.Title, schema.ActionPrefix) {
			return
		}
		action.Walk(func(path string, n *schema.Node) {
			names.add(n, action.Type.Title+" "+cmp.Or(action.Text("tag"), action.Text("attribute"), path))
		})
	})
	root.Walk(func(path string, n *schema.Node) { names.add(n, subject+path) })
}

// add does nothing for a node that is no function, or that is inherited: that goes by the name it has in the base.
func (names callbackNames) add(n *schema.Node, name string) {
	if c := schema.As[*schema.Callback](n); c != nil && n.From == "" {
		site := c.Owner.(*api.Script).Site(c.Function)
		names[site] = cmp.Or(names[site], name)
	}
}
