package replica

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
)

// unpack makes an ordinary tick of a compact one.
func (r *Replica) unpack(tick Object) error {
	if tick["forget"] == true {
		r.phrases = nil
	}
	for _, phrase := range list(tick["phrases"]) {
		r.phrases = append(r.phrases, phrase.(string))
	}
	if code, ok := tick["code"].(string); ok {
		text := r.expand(numbers(code), tick["tick"].(float64))
		if err := json.Unmarshal(text, &tick); err != nil {
			return fmt.Errorf("%w in the code %s", err, text)
		}
	}
	if poses, ok := tick["poses"].(string); ok {
		tick["entities"] = append(r.move(numbers(poses)), list(tick["entities"])...)
	}
	for _, name := range []string{"forget", "phrases", "code", "poses"} {
		delete(tick, name)
	}
	return nil
}

func (r *Replica) expand(code numbers, tick float64) (text []byte) {
	for code != "" {
		for _, c := range []byte(r.phrases[int(code.next())]) {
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

func (r *Replica) move(poses numbers) (changes []any) {
	for id := 0.0; poses != ""; {
		id += poses.next()
		mask := int(poses.next())
		e := r.Entities[id]
		at := e["position"].(Object)
		var pose [5]float64
		for part, last := range []any{at["x"], at["y"], e["yaw"], at["z"], e["pitch"]} {
			pose[part] = math.Floor(last.(float64) + 0.5)
			if mask&(1<<part) != 0 {
				pose[part] += poses.nextSigned()
			}
		}
		position := Object{"x": pose[0], "y": pose[1], "z": pose[3]}
		changes = append(changes, Object{"id": id, "position": position, "yaw": pose[2], "pitch": pose[4]})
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
