//go:build unix

package testenv

import (
	"os"
	"syscall"
)

// nobody is the ID of the user and the group that root runs PostgreSQL as, since it refuses to run as root.
const nobody = 65534

// unprivileged returns what has a program run as any user but root.
func unprivileged() *syscall.SysProcAttr {
	if os.Geteuid() != 0 {
		return nil
	}
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}

// giveAway lets such a program write in a folder.
func giveAway(dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(dir, nobody, nobody)
}
