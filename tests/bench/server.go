package main

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

// releaseCommit is that of 0.1.0, whose server the present one is compared with.
const releaseCommit = "4e5e51b728883fd5d0ea802f67460f85a93551cc"

// workshop is a folder with a mod, in which runners are built and serve.
type workshop string

func newWorkshop(mod string) workshop {
	dir := must(os.MkdirTemp("", "online"))
	check(os.MkdirAll(filepath.Join(dir, "features", "mod"), 0o700))
	check(os.WriteFile(filepath.Join(dir, "features", "mod", "feature.lua"), []byte(mod), 0o600))
	return workshop(dir)
}

func (w workshop) remove() { check(os.RemoveAll(string(w))) }

func moduleRoot() string {
	return filepath.Dir(strings.TrimSpace(string(must(exec.Command("go", "env", "GOMOD").Output()))))
}

func (w workshop) buildToday() string { return must(testenv.BuildRunner(moduleRoot(), string(w))) }

func (w workshop) buildRelease() string {
	archive := must(exec.Command("git", "-C", moduleRoot(), "archive", "--format=zip", releaseCommit).Output())
	tree := filepath.Join(string(w), "release")
	check(os.CopyFS(tree, must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))))
	build := exec.Command("go", "build", "-buildvcs=false", "-o", tree, "./cmd/runner")
	build.Dir = tree
	output, err := build.CombinedOutput()
	expect(err == nil, "the release does not build: %s", output)
	return filepath.Join(tree, "runner")
}

// server is runner serve in a process of its own, on loopback, with its clients.
type server struct {
	process *exec.Cmd
	address string
	// running ends when it is stopped.
	running context.Context
	cancel  func()
	clients sync.WaitGroup
}

func (w workshop) serve(runner string, args ...string) *server {
	s := &server{process: exec.Command(runner, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)}
	s.running, s.cancel = context.WithCancel(context.Background())
	s.process.Dir = string(w)
	output := must(s.process.StdoutPipe())
	var log bytes.Buffer
	s.process.Stderr = &log
	check(s.process.Start())
	url, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		expect(false, "the server has ended with %v: %s", s.process.Wait(), &log)
	}
	s.address = strings.Trim(strings.TrimPrefix(url, "http://"), "/\n")
	return s
}

func (s *server) stop() {
	s.cancel()
	s.clients.Wait()
	check(s.process.Process.Kill())
	_ = s.process.Wait() // it only tells of the kill
}

func (s *server) tick() float64 {
	response := must(http.Get("http://" + s.address + "/health"))
	defer response.Body.Close()
	var health struct{ Tick float64 }
	check(json.NewDecoder(response.Body).Decode(&health))
	return health.Tick
}

// hasProcessTimes reports whether the CPU time of another process can be read, as on Linux.
func hasProcessTimes() bool {
	_, err := os.Stat("/proc/self/stat")
	return err == nil
}

// cpuSeconds returns the time that the server has had on all cores, in the kernel too.
func (s *server) cpuSeconds() float64 {
	const userTime, systemTime, unitsPerSecond = 13, 14, 100
	fields := strings.Fields(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.process.Process.Pid)))))
	return (must(strconv.ParseFloat(fields[userTime], 64)) + must(strconv.ParseFloat(fields[systemTime], 64))) / unitsPerSecond
}

// watch lets the game run for so many of its own seconds. It returns the server's CPU time for each of them, and the bytes
// that a client got in each. So a server that falls behind the clock gains nothing by it.
func (s *server) watch(seconds float64, c *client) (load, bytesPerSecond float64) {
	firstTick, firstCPU, firstBytes := s.tick(), s.cpuSeconds(), c.bytes.Load()
	played := 0.0
	for played < seconds {
		time.Sleep(250 * time.Millisecond)
		played = (s.tick() - firstTick) / tickRate
	}
	return (s.cpuSeconds() - firstCPU) / played, float64(c.bytes.Load()-firstBytes) / played
}

// client is a player on a WebSocket. It counts the bytes that reach its socket.
type client struct {
	net.Conn
	socket *websocket.Conn
	bytes  atomic.Int64
}

func (c *client) Read(b []byte) (int, error) {
	n, err := c.Conn.Read(b)
	c.bytes.Add(int64(n))
	return n, err
}

// join adds a player, whose hello has some more fields. Hear, unless it is nil, gets each message on a goroutine of the client's.
func (s *server) join(name, helloFields string, hear func([]byte)) *client {
	c := &client{}
	dial := func(ctx context.Context, network, address string) (_ net.Conn, err error) {
		c.Conn, err = new(net.Dialer).DialContext(ctx, network, address)
		return c, err
	}
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dial}}}
	socket, _, err := websocket.Dial(s.running, "ws://"+s.address+"/ws", options)
	check(err)
	c.socket = socket
	socket.SetReadLimit(-1)
	s.say(c, `{"type":"hello","version":1%s}`, helloFields)
	s.say(c, `{"type":"join","name":%q}`, name)
	s.clients.Go(func() { s.read(c, hear) })
	return c
}

func (s *server) read(c *client, hear func([]byte)) {
	var message bytes.Buffer
	for {
		_, reader, err := c.socket.Reader(s.running)
		if err == nil {
			message.Reset()
			_, err = io.Copy(&message, reader)
		}
		if s.running.Err() != nil {
			return
		}
		check(err)
		if bytes.HasPrefix(message.Bytes(), []byte(`{"type":"error"`)) {
			expect(false, "%s", message.Bytes())
		}
		if hear != nil {
			hear(message.Bytes())
		}
	}
}

func (s *server) say(c *client, format string, args ...any) {
	err := c.socket.Write(s.running, websocket.MessageText, fmt.Appendf(nil, format, args...))
	if s.running.Err() == nil {
		check(err)
	}
}

// play has a client walk all the time. Twice a second it turns, and perhaps attacks.
func (s *server) play(c *client, seed int, attacks bool) {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	s.say(c, `{"type":"key","key":"W","down":true}`)
	s.clients.Go(func() {
		for s.running.Err() == nil {
			time.Sleep(time.Duration(random.IntN(1000)) * time.Millisecond)
			s.say(c, `{"type":"aim","yaw":%d,"pitch":0}`, random.IntN(360))
			if attacks {
				s.say(c, `{"type":"key","key":"MouseLeft","down":true}`)
				s.say(c, `{"type":"key","key":"MouseLeft","down":false}`)
			}
		}
	})
}
