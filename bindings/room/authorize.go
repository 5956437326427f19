package room

import (
	"crypto/subtle"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// decode reads a message, as far as it can: after a failure the request may still have its ID.
func (c *Client) decode(message []byte) (protocol.Request, *protocol.Failure) {
	if len(message) > c.MaxMessage() {
		return protocol.Request{}, protocol.Fail(protocol.CodeTooLarge, "a message may have at most %d bytes", c.MaxMessage())
	}
	if !utf8.Valid(message) {
		return protocol.Request{}, protocol.Fail(protocol.CodeMalformed, "a message is not UTF-8; encode the JSON as UTF-8")
	}
	return protocol.Decode(message, c.room.isPlayground())
}

// authorize checks that the client may make a request.
func (c *Client) authorize(request protocol.Request) *protocol.Failure {
	if hello, ok := request.Body.(*protocol.Hello); ok {
		return c.acceptHello(hello)
	}
	if !c.greeted {
		return protocol.Fail(protocol.CodeMalformed, `the first message must be {"type":"hello","version":%d}`, protocol.Version)
	}
	if request.Designer && !c.designer {
		const why = "%s is for designers; give the token of the URL that runner play printed in hello"
		return protocol.Fail(protocol.CodeForbidden, why, request.Name)
	}
	return nil
}

// acceptHello checks a hello, and gives the powers that it asks for. A dedicated room passes over a token.
func (c *Client) acceptHello(hello *protocol.Hello) *protocol.Failure {
	if c.greeted {
		return protocol.Fail(protocol.CodeMalformed, "hello comes only once")
	}
	if hello.Version != protocol.Version {
		const why = "this server speaks version %d of the protocol, not %d; update the older side"
		return protocol.Fail(protocol.CodeVersion, why, protocol.Version, hello.Version)
	}
	if hello.Token != "" && c.room.isPlayground() {
		if subtle.ConstantTimeCompare([]byte(hello.Token), []byte(c.room.config.DesignerToken)) == 0 {
			const why = "that is not this server's token; open the URL that runner play printed when it started"
			return protocol.Fail(protocol.CodeToken, why)
		}
		c.designer = true
	}
	c.greeted = true
	return nil
}
