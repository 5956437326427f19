//go:build !unix

package testenv

import "syscall"

// On Windows, PostgreSQL gives up an administrator's rights by itself.

func unprivileged() *syscall.SysProcAttr { return nil }

func giveAway(string) error { return nil }
