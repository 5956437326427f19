package looks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// colourNames are the named colours of CSS.
var colourNames = strings.Fields(`aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet
	brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue darkcyan darkgoldenrod
	darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
	darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue firebrick
	floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew hotpink indianred
	indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan lightgoldenrodyellow lightgray
	lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray lightslategrey lightsteelblue lightyellow
	lime limegreen linen magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen mediumslateblue
	mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive
	olivedrab orange orangered orchid palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum
	powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue
	slateblue slategray slategrey snow springgreen steelblue tan teal thistle tomato transparent turquoise violet wheat white
	whitesmoke yellow yellowgreen`)

// writtenColour matches a colour in hexadecimal, or a function of colour. It leaves the function's arguments to the browser.
var writtenColour = regexp.MustCompile(`^(?i:#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|(rgba?|hsla?|hwb|(ok)?(lab|lch)|color)\([^()]+\))$`)

func isColour(text string) bool {
	return writtenColour.MatchString(text) || slices.Contains(colourNames, strings.ToLower(text))
}

func colour(p place) {
	given := schema.As[string](p.node)
	if isColour(given) {
		return
	}
	hint := suggest(given, colourNames, `write a CSS colour, such as "gold", "#4f8fd6" or "rgb(79 143 214)"`)
	if isColour("#" + given) {
		hint = didYouMean("#" + given)
	}
	p.warn(fmt.Sprintf("the playground knows no colour %s", p.node), hint)
}

// colours is the rule for one colour, or a list of them.
func colours(p place) {
	isNumbers := is[float64](p.node.Child(1.0))
	if !p.isList() || isNumbers {
		colour(p)
		return
	}
	for _, item := range p.children() {
		colour(item)
	}
}
