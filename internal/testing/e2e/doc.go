// Package e2e has only tests. They run the real binaries in pseudo-terminals, over
// loopback, and know no more of them than a person at the keyboard would.
package e2e
