package replica

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// unpacker is what the reading of compact ticks has to remember.
type unpacker struct {
	phrases []string
	poses   map[float64][5]float64
}

// unpack makes an ordinary tick of a compact one.
func (u *unpacker) unpack(tick Object) error {
	if tick["forget"] == true {
		u.phrases = nil
	}
	for _, phrase := range list(tick["phrases"]) {
		u.phrases = append(u.phrases, phrase.(string))
	}
	if code, ok := tick["code"].(string); ok {
		text := u.expand(numbers(code), tick["tick"].(float64))
		if err := json.Unmarshal(text, &tick); err != nil {
			return fmt.Errorf("%w in the code %s", err, text)
		}
	}
	if poses, ok := tick["poses"].(string); ok {
		tick["entities"] = append(list(tick["entities"]), u.move(numbers(poses))...)
	}
	for _, name := range []string{"forget", "phrases", "code", "poses"} {
		delete(tick, name)
	}
	return nil
}

func (u *unpacker) expand(code numbers, tick float64) (text []byte) {
	for code != "" {
		for _, c := range []byte(u.phrases[int(code.next())]) {
			switch c {
			case '~':
				text = strconv.AppendFloat(text, code.nextSigned(), 'f', 0, 64)
			case '^':
				text = strconv.AppendFloat(text, tick-code.nextSigned(), 'f', 0, 64)
			default:
				text = append(text, c)
			}
		}
	}
	return text
}

func (u *unpacker) move(poses numbers) (changes []any) {
	for id := 0.0; poses != ""; {
		id += poses.next()
		mask := int(poses.next())
		pose := u.poses[id]
		for part := range pose {
			if mask&(1<<part) != 0 {
				pose[part] += poses.nextSigned()
			}
		}
		u.poses[id] = pose
		changes = append(changes, Object{"id": id, "position": Object{"x": pose[0], "y": pose[1], "z": pose[3]}, "yaw": pose[2], "pitch": pose[4]})
	}
	return changes
}

// numbers is what is left of a row of them.
type numbers string

func (n *numbers) next() (value float64) {
	for scale := 1.0; ; scale *= 32 {
		c := (*n)[0]
		*n = (*n)[1:]
		if c < ']' {
			return value + float64(c-'#')*scale
		}
		value += float64(c-']') * scale
	}
}

func (n *numbers) nextSigned() float64 {
	value := n.next()
	if int64(value)%2 == 0 {
		return value / 2
	}
	return -(value + 1) / 2
}
