package cli

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// parserSuggestion matches an error of kong that offers commands or flags: the complaint, its word, and the offers.
var parserSuggestion = regexp.MustCompile(`^((?:unknown flag|unexpected argument) (.*)), did you mean (?:one of )?"(.*)"\?$`)

// usageMessage returns the text of a wrong usage. Kong offers whatever is within two letters, such as "loot" for "foo",
// so its offers are put to the rule that all other suggestions follow.
func usageMessage(err error) string {
	parts := parserSuggestion.FindStringSubmatch(err.Error())
	if parts == nil {
		return err.Error()
	}
	complaint, word, offers := parts[1], parts[2], parts[3]
	meant := def.Suggest(word, strings.Split(offers, `", "`))
	if meant == "" {
		return complaint
	}
	return fmt.Sprintf("%s, did you mean %q?", complaint, meant)
}
