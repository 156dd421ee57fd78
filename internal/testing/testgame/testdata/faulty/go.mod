module example.com/faulty

go 1.26.0

require github.com/universe/universe v0.0.0

// As in a game from the first release that has moved to another machine.
replace github.com/universe/universe => /no/such/checkout
