package looks

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/lyrebird/lyrebird/bindings/internal/asset"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// These repeat what the page reads, in stage/look.js, stage/meshes.js and shell/hud.js.
var (
	shapes = []string{"box", "sphere", "capsule", "cylinder", "cone", "gem"}
	slots  = []string{"top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"}
)

const (
	mostParts    = 256
	deepestParts = 8
	longestIcon  = 3
)

var (
	anyNumber   = between(math.Inf(-1), math.Inf(1))
	notNegative = between(0, math.Inf(1))
)

// ruleFor returns the rule for a field of a record, or nil if that is not for clients.
func ruleFor(record *schema.Type, field string) rule {
	if record.Shape != schema.Record || record.Field(field) == nil {
		return nil
	}
	switch {
	case field == "look" && record.Title == "CueHandler":
		return look(cueFields())
	case field == "look" && record.Title == "Map":
		return look(mapFields())
	case field == "look":
		return look(shapeFields())
	case field == "icon":
		return icon
	case field == "loading_screen":
		return loadingScreen
	case field == "color":
		return colour
	case field == "slot" && record.Title == "Widget":
		return oneOf("slot", slots)
	}
	return nil
}

// styleFields are those that a tag can change.
func styleFields() fields {
	return fields{
		"color": colours, "size": size, "offset": vector, "glow": glow, "opacity": between(0, 1),
		"yaw": anyNumber, "pitch": anyNumber, "roll": anyNumber,
	}
}

func shapeFields() fields {
	return styleFields().with(fields{
		"shape": oneOf("shape", shapes), "parts": parts, "when": when, "spin": anyNumber, "stride": anyNumber, "holds": text,
		"texture": assetOf(asset.Image), "model": assetOf(asset.Model),
	})
}

func cueFields() fields {
	return shapeFields().with(fields{
		"burst": between(0, 200), "flash": notNegative, "ring": notNegative, "beam": notNegative, "duration": between(0.05, 10),
		"icon": icon, "sound": assetOf(asset.Sound), "volume": between(0, 1), "loop": boolean,
	})
}

func mapFields() fields {
	return shapeFields().with(fields{
		"ground": colour, "sky": colour, "horizon": colour, "sun": colour, "fog": between(100, math.Inf(1)), "grid": notNegative,
	})
}

func (f fields) with(more fields) fields {
	maps.Copy(f, more)
	return f
}

// look returns the rule for a whole look.
func look(known fields) rule {
	return func(p place) {
		if name, isText := p.node.Value.(string); isText {
			p.namedLook(name)
			return
		}
		p.table(known)
		count, depth := measureParts(p.node)
		if count > mostParts || depth > deepestParts {
			const format = "it has %d parts, %d deep, and the playground draws at most %d, %d deep"
			p.warn(fmt.Sprintf(format, count, depth, mostParts, deepestParts), "use fewer, or group them less")
		}
	}
}

// namedLook checks a look that is only text. That is how a game names something of an engine's, so it warns only of a text
// that would mean something in a field.
func (p place) namedLook(name string) {
	var field string
	switch {
	case slices.Contains(shapes, name):
		field = "shape"
	case isColour(name):
		field = "color"
	case asset.FormatOf(name) != nil:
		field = map[asset.Sort]string{asset.Image: "texture", asset.Sound: "sound", asset.Model: "model"}[asset.FormatOf(name).Sort]
	default:
		return
	}
	p.expected("a table", fmt.Sprintf("write look = { %s = … }", field))
}

// measureParts counts the parts of a look, with those of its parts.
func measureParts(n *schema.Node) (count, depth int) {
	for _, part := range n.Get("parts").Items() {
		inside, below := measureParts(part)
		count += 1 + inside
		depth = max(depth, 1+below)
	}
	return count, depth
}

func parts(p place) {
	if !p.isList() {
		p.expected("a list of looks", "write parts = { { … }, { … } }")
		return
	}
	known := shapeFields()
	for _, part := range p.children() {
		part.table(known)
	}
}

// when warns of a tag only if it is a near miss, since a look may answer to a feature that is not installed.
func when(p place) {
	if !p.isTable() || p.isList() && len(p.node.Children) > 0 {
		p.expected("a table by tag", `write when = { ["State.Dead"] = { … } }`)
		return
	}
	for _, style := range p.children() {
		tag := style.node.Label()
		isKnown := slices.ContainsFunc(p.Tags, func(known string) bool { return strings.EqualFold(known, tag) })
		if !isKnown && suggest(tag, p.Tags, "") != "" {
			message := fmt.Sprintf("no feature declares the tag %q", tag)
			p.Report(Problem{Node: style.node, Path: style.path, Word: tag, Message: message, Hint: suggest(tag, p.Tags, "")})
		}
		style.table(styleFields())
	}
}

func icon(p place) {
	name, isText := p.node.Value.(string)
	_, _, isAsset := asset.Split(name)
	switch {
	case !isText:
		p.table(fields{"text": iconText, "color": colour})
	case isAsset || asset.FormatOf(name) != nil:
		assetOf(asset.Image)(p)
	default:
		iconText(p)
	}
}

// iconText counts only letters and digits, since one emoji may be many code points.
func iconText(p place) {
	letters := 0
	for _, r := range schema.As[string](p.node) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			letters++
		}
	}
	if letters > longestIcon {
		p.expected("an emoji or up to three letters", "shorten it, or give icon = data.asset(…) for a picture")
		return
	}
	text(p)
}

func loadingScreen(p place) {
	if _, isText := p.node.Value.(string); !isText {
		p.table(fields{"text": text, "color": colour, "background": colour})
	}
}
