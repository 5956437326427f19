package main

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/features"
)

//go:embed testdata/mod testdata/realm
var templates embed.FS

const (
	mods   = 200
	beasts = 10_000
)

func loadingRows() []row {
	return []row{
		edit{"mod100/tuning.lua", "cooldown", cooldownOf("mod100:strike")}.row(
			"reload", "Save a file of one of 200 features, with 10,000 entities; it touches 50"),
		edit{"realm/feature.lua", "cooldown", cooldownOf("realm:shove")}.row(
			"reload-all", "The same for a feature that gives attributes, an effect and an ability to all 10,000"),
		edit{"realm/feature.lua", "add", bonusOfRest}.row(
			"reload-value", "The same, where the change of a modifier moves an attribute of all 10,000"),
		edit{"realm/feature.lua", "Luck", luck}.row(
			"reload-default", "The same, where the change is to an attribute's default"),
		{key: "check", workload: "Open and check those 200 features", peer: none, target: "1,000 ms", measure: measureCheck},
		{key: "world", workload: "A fresh arena world", peer: none, target: "5 ms", measure: measureWorld},
	}
}

// installMods writes the mods and their realm to a new folder. Their dependencies on each other form a tree.
func installMods() (dir string) {
	dir = must(os.MkdirTemp("", "lyrebird-bench-"))
	check(os.CopyFS(filepath.Join(dir, "realm"), must(fs.Sub(templates, "testdata/realm"))))
	for i := range mods {
		folder := filepath.Join(dir, modID(i))
		check(os.Mkdir(folder, 0o755))
		earlier := "hero"
		if i > 0 {
			earlier = modID(i / 2)
		}
		names := strings.NewReplacer("000", fmt.Sprintf("%03d", i), "earlier", earlier)
		for _, file := range must(templates.ReadDir("testdata/mod")) {
			text := string(must(templates.ReadFile("testdata/mod/" + file.Name())))
			check(os.WriteFile(filepath.Join(folder, file.Name()), []byte(names.Replace(text)), 0o644))
		}
	}
	return dir
}

func modID(i int) string { return fmt.Sprintf("mod%03d", i) }

func openMods(dirs ...string) *bindings.Catalog {
	return must(bindings.Open(bindings.Config{Dirs: dirs, BuiltIn: features.FS}))
}

func startExperience(c *bindings.Catalog, experience string) *bindings.Game {
	game, faults := c.Start(bindings.GameConfig{Experience: experience})
	expect(!faults.Failed(), "%s does not start: %v", experience, faults)
	return game
}

func milliseconds(since time.Time) float64 { return time.Since(since).Seconds() * 1000 }

func measureCheck() (string, bool) {
	dir := installMods()
	defer func() { check(os.RemoveAll(dir)) }()
	var times []float64
	for range 5 {
		began := time.Now()
		faults := openMods(dir).Check()
		times = append(times, milliseconds(began))
		expect(len(faults) == 0, "the mods have faults: %v", faults)
	}
	return rounded(median(times)) + " ms", median(times) < 1000
}

func measureWorld() (string, bool) {
	c := openMods()
	times := fastest(func(n int) {
		for range n {
			startExperience(c, "arena")
		}
	})
	each := times[0] / float64(time.Millisecond)
	return rounded(each) + " ms", each < 5
}
