package gametest

// Patience lets a test wait less long for a handler that never returns.
var Patience = &patience
