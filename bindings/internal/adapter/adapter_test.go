package adapter

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"testing"

	"github.com/google/go-dap"

	"github.com/lyrebird/lyrebird/bindings/internal/debugger"
)

// tests/debugger has the behaviour. This is for what no editor would send.
func FuzzEachMessageGetsOneAnswer(f *testing.F) {
	for command := range handlers {
		f.Add(command, `{"threadId":1,"source":{"sourceReference":-1},"lines":[0,-1],"breakpoints":[{"line":1,"dataId":"{}"}]}`)
		f.Add(command, `null`)
		f.Add(command, `[`)
	}
	f.Fuzz(func(t *testing.T, command, arguments string) {
		name, _ := json.Marshal(command)
		var in, out bytes.Buffer
		_ = dap.WriteBaseMessage(&in, []byte(`{"seq":1,"type":"request","command":"initialize"}`))
		_ = dap.WriteBaseMessage(&in, []byte(`{"seq":2,"type":"request","command":`+string(name)+`,"arguments":`+arguments+`}`))
		refuse := func(*Launch, *debugger.Debugger) (Run, error) { return nil, errors.New("no") }
		if err := Serve(t.Context(), &in, &out, refuse); err != nil {
			t.Fatal(err)
		}

		responses := 0
		for reader := bufio.NewReader(&out); ; {
			message, err := dap.ReadBaseMessage(reader)
			if err != nil {
				break
			}
			if bytes.Contains(message, []byte("this is a bug in runner")) {
				t.Errorf("%s", message)
			}
			responses += bytes.Count(message, []byte(`"type":"response"`))
		}
		if responses != 2 {
			t.Errorf("two requests got %d responses", responses)
		}
	})
}
