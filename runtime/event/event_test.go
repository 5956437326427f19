package event

import "testing"

func TestEveryKindHasANameOfItsOwn(t *testing.T) {
	owners := map[string]Kind{}
	for k := Spawn; k < endOfKinds; k++ {
		name := k.String()
		if name == "" {
			t.Errorf("The kind after %q has no name. Add its row to formats, in fields.go.", k-1)
		} else if owners[name] != 0 {
			t.Errorf("The kinds %d and %d are both called %q.", owners[name], k, name)
		}
		owners[name] = k
	}
	if name := endOfKinds.String(); name != "" {
		t.Errorf("An unknown kind is called %q.", name)
	}
}
