package testenv

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// PostgresPassword is that of every [Postgres], so that tests can look for it where it must not be.
const PostgresPassword = "tiger-lily-42"

// Postgres is a real PostgreSQL on loopback, which lasts as long as a test and its subtests.
type Postgres struct {
	bin, dir string
	port     int
	schemas  atomic.Int64
}

// StartPostgres makes a database, and returns once it takes connections.
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	p := &Postgres{bin: findPostgres(), port: freePort()}
	Need(t, p.bin != "", "PostgreSQL")
	// The folder of t.TempDir is closed to the user that PostgreSQL may have to run as.
	var err error
	p.dir, err = os.MkdirTemp("", "postgres")
	check(t, err)
	t.Cleanup(func() {
		_ = p.stop().Run() // a test may have stopped it
		_ = os.RemoveAll(p.dir)
	})
	check(t, giveAway(p.dir))
	check(t, os.WriteFile(filepath.Join(p.dir, "password"), []byte(PostgresPassword), 0o644))
	output(t, p.asOwner("initdb", "-D", "data", "-U", "game", "--pwfile=password", "--auth=scram-sha-256", "--no-sync", "--locale=C"))
	p.Start(t)
	return p
}

// Start starts the database after Stop, on the same port.
func (p *Postgres) Start(t testing.TB) {
	t.Helper()
	// Without fsync it still keeps all that it has committed through its own crash, though not through the machine's.
	options := fmt.Sprintf("-p %d -h 127.0.0.1 -c unix_socket_directories= -c fsync=off -c shared_buffers=16MB -N 200", p.port)
	output(t, p.asOwner("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options))
}

// Stop ends the database as a crash would.
func (p *Postgres) Stop(t testing.TB) {
	t.Helper()
	output(t, p.stop())
}

func (p *Postgres) stop() *exec.Cmd {
	return p.asOwner("pg_ctl", "stop", "-D", "data", "-m", "immediate")
}

// NewSchema returns a URL that leads to no tables yet. It is much quicker to make than a database.
func (p *Postgres) NewSchema(t testing.TB) (url string) {
	t.Helper()
	schema := fmt.Sprint("test", p.schemas.Add(1))
	url = fmt.Sprintf("postgres://game:%s@127.0.0.1:%d/postgres?options=-csearch_path%%3D%s", PostgresPassword, p.port, schema)
	p.SQL(t, url, "CREATE SCHEMA "+schema)
	return url
}

// SQL runs a script with psql, and returns the rows that it prints.
func (p *Postgres) SQL(t testing.TB, url, script string) string {
	t.Helper()
	command := exec.Command(filepath.Join(p.bin, "psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", url)
	command.Stdin = strings.NewReader(script)
	return output(t, command)
}

func (p *Postgres) asOwner(program string, args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(p.bin, program), args...)
	command.Dir = p.dir
	command.SysProcAttr = unprivileged()
	return command
}

// findPostgres returns the folder of the server's programs, or nothing. Debian keeps them off the PATH.
func findPostgres() string {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	path, err := exec.LookPath("initdb")
	if err != nil {
		return ""
	}
	return filepath.Dir(path)
}

// freePort returns one below those that the system hands out, so that nothing takes it while the database is stopped.
func freePort() int {
	for {
		port := 20000 + rand.IntN(10000)
		listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
		if err == nil {
			_ = listener.Close()
			return port
		}
	}
}

func output(t testing.TB, command *exec.Cmd) string {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return strings.TrimSpace(string(out))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
