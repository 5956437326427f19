package project

import (
	"encoding/json"
	"reflect"
	"runtime/debug"
	"slices"
	"testing"
)

func TestAWorkflowInstallsOnlyAVersionThatOthersCanGet(t *testing.T) {
	for module, want := range map[debug.Module]string{
		{Version: "v0.2.0", Sum: "h1:abc"}:                    "v0.2.0",
		{Version: "(devel)"}:                                  "latest",
		{Version: "v0.0.0-20270101000000-e551f3f00000+dirty"}: "latest",
	} {
		if got := installableVersion(&debug.BuildInfo{Main: module}); got != want {
			t.Errorf("%v: got %s, want %s", module, got, want)
		}
	}
}

func TestTheLaunchSettingsFitTheExtension(t *testing.T) {
	var launch struct{ Configurations []map[string]any }
	var extension struct {
		Contributes struct {
			Debuggers []struct {
				Type                    string
				InitialConfigurations   []map[string]any
				ConfigurationAttributes struct {
					Launch struct{ Properties map[string]any }
				}
			}
		}
	}
	tree, err := toolFiles()
	if err != nil {
		t.Fatal(err)
	}
	for name, into := range map[string]any{".vscode/launch.json": &launch, ".vscode/extensions/lyrebird/package.json": &extension} {
		if err := json.Unmarshal(tree[name], into); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
	}

	debugger := extension.Contributes.Debuggers[0]
	for _, configuration := range launch.Configurations {
		if configuration["type"] != debugger.Type {
			t.Errorf("%v is not for the debugger %s", configuration, debugger.Type)
		}
		for key := range configuration {
			isStandard := slices.Contains([]string{"type", "request", "name"}, key)
			if !isStandard && debugger.ConfigurationAttributes.Launch.Properties[key] == nil {
				t.Errorf("the extension does not describe %s", key)
			}
		}
	}
	// The last one asks for a recording, through an input that only launch.json can declare.
	if want := launch.Configurations[:len(launch.Configurations)-1]; !reflect.DeepEqual(debugger.InitialConfigurations, want) {
		t.Errorf("the extension starts with %v, want %v", debugger.InitialConfigurations, want)
	}
}
