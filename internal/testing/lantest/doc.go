// Package lantest holds the tests that cross a network: discovery, a change of address,
// a pulled cable, a whole class.
//
// They build a classroom of their own from network namespaces, cut off from every real
// network. That needs Linux, root and iproute2, so they run only when
// UNIVERSE_TEST_ALL=1 is set, as it is in CI.
package lantest
