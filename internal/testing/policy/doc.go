// Package policy holds the tests that keep the whole project to its rules: which package
// may import which, what has been promised to other programs and to stored games, and
// that the docs say what the code does.
package policy
