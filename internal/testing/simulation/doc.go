// Package simulation holds the tests that set the whole system against faults: a seeded
// simulation of a bad network and a bad disk, and the real binary killed under load.
//
// Both let real clients play every game and note all that they see. Afterwards the
// stored records are replayed, and must account for everything that was seen.
package simulation
