package launch

import (
	"strings"
	"testing"
)

func TestTheRacketServersAddressAsPeopleTypeIt(t *testing.T) {
	for _, c := range []struct{ server, door, game, want string }{
		{server: "127.0.0.1", door: ":4568", want: "127.0.0.1:4567"},
		{server: " 4568 ", want: "localhost:4568"},
		{server: ":4568", want: "localhost:4568"},
		{server: "::1", door: "9000", want: "[::1]:4567"},
		{server: "127.0.0.2", door: "127.0.0.1", want: "127.0.0.2:4567"},
		{server: "127.0.0.1", want: "cannot both have port 4567"},
		{server: "127.0.0.1:9000", door: "127.0.0.1:9000", want: "cannot both have port 9000"},
		{server: "127.0.0.1:70000", want: "is not an address"},
		{server: "tcp://127.0.0.1:4568", want: "is not an address"},
		{server: "4568", game: "war", want: "both use the Racket door"},
	} {
		command := serveCommand{RacketServer: c.server, RacketListen: c.door, Racket: c.game}
		got, err := command.racketServer(t.Context())
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}
