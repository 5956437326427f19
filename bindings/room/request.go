package room

import (
	"errors"
	"reflect"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// handlers has the behaviour of each row of [protocol.Requests]. A test holds the two together.
var handlers = byBodyType(
	withoutResult((*Room).hello),
	withoutResult((*Room).ping),
	withLaterResult((*Room).join),
	withoutResult((*Room).leave),

	withoutResult((*Room).key),
	withoutResult((*Room).action),
	withoutResult((*Room).aim),
	withoutResult((*Room).move),
	withoutResult((*Room).point),
	withoutResult((*Room).target),
	withoutResult((*Room).choose),
	withoutResult((*Room).click),
	withoutResult((*Room).closeScreen),
	withoutResult((*Room).sendMessage),
	withoutResult((*Room).camera),

	withoutResult((*Room).restart),
	withoutResult((*Room).pause),
	withoutResult((*Room).step),
	withoutResult((*Room).setSpeed),
	withResult((*Room).inspect),
	withResult((*Room).listFeatures),
	withoutResult((*Room).toggle),
	withResult((*Room).loot),
	withResult((*Room).console),
	withResult((*Room).profile),
	withoutResult((*Room).setOverlays),

	withLaterResult((*Room).seek),
	withoutResult((*Room).playOn),
	withoutResult((*Room).backToLive),
	withLaterResult((*Room).compare),
	withResult((*Room).saveQuickly),
	withResult((*Room).loadQuickly),
)

// handler carries out one type of request. By the time that it runs, the room has what the type's row needs.
type handler struct {
	body, result reflect.Type
	run          func(*Room, *Client, protocol.Request) (result any, err error)
}

func byBodyType(list ...handler) map[reflect.Type]handler {
	table := map[reflect.Type]handler{}
	for _, h := range list {
		table[h.body] = h
	}
	return table
}

func withResult[Body, Result any](method func(*Room, *Client, *Body) (Result, error)) handler {
	run := func(r *Room, c *Client, request protocol.Request) (any, error) {
		return method(r, c, request.Body.(*Body))
	}
	return handler{body: reflect.TypeFor[Body](), result: reflect.TypeFor[Result](), run: run}
}

func withoutResult[Body any](method func(*Room, *Client, *Body) error) handler {
	return withResult(func(r *Room, c *Client, body *Body) (protocol.NoResult, error) {
		return protocol.NoResult{}, method(r, c, body)
	})
}

// withLaterResult is for a method that starts a [job] or a [login], which answers when it is done. If the method fails, it starts none.
func withLaterResult[Body, Result any](method func(*Room, pendingReply[Result], *Body) error) handler {
	run := func(r *Room, c *Client, request protocol.Request) (any, error) {
		err := method(r, pendingReply[Result]{client: c, id: request.ID}, request.Body.(*Body))
		if err != nil {
			return nil, err
		}
		return nil, errAnsweredLater
	}
	return handler{body: reflect.TypeFor[Body](), result: reflect.TypeFor[Result](), run: run}
}

var errAnsweredLater = errors.New("the answer comes later")

// handle carries out a request, and answers it.
func (r *Room) handle(c *Client, request protocol.Request) {
	if c.gone {
		return
	}
	if c.login != nil {
		c.login.holdBack(request.ID, func() { r.handle(c, request) })
		return
	}
	var result any
	var err error
	switch {
	case request.Needs >= protocol.NeedsGame && r.game == nil:
		err = protocol.Fail(protocol.CodeNoGame, "no game is running; wait for a snapshot")
	case request.Needs >= protocol.NeedsSeat && c.seat == nil:
		err = protocol.Fail(protocol.CodeNotJoined, "only a player can send %s; join first", request.Name)
	default:
		result, err = handlers[request.RequestType.Body].run(r, c, request)
		c.feed.noteSeq(request.Seq)
	}
	if request.Designer {
		r.sendHistory()
	}
	if !errors.Is(err, errAnsweredLater) {
		c.answer(request.ID, result, err)
	}
}
