package websocket

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/relay"
)

func TestALongRecordIsTheSameByEveryWay(t *testing.T) {
	u, address := open(t)
	played := gametest.Open(t, relay.Game)
	seat := played.Join("Zoë")
	for i := range 300 {
		played.Move(seat, json.RawMessage(fmt.Sprintf(`"%d %s"`, i, strings.Repeat(`日本\"<`, 500))))
	}
	played.Leave(seat)
	want := played.Record()
	imported, err := runner.Read(runner.List{runner.Compiled(relay.Game)}, bytes.NewReader(want))
	if err != nil {
		t.Fatal(err)
	}
	table, err := u.Import(imported)
	if err != nil {
		t.Fatal(err)
	}
	check := func(way string, record io.Reader) {
		if got, err := io.ReadAll(record); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s gives %d bytes of %d (%v)", way, len(got), len(want), err)
		}
	}

	w := universetest.Dial(t, address.Dial).Register(protocol.Register{Name: "Ann", Password: "sesame"})
	w.Send(protocol.Fetch{Table: table})
	check("fetch", strings.NewReader(universetest.Expect[protocol.Record](w).Text))

	file := &transfer.File{Kind: protocol.RecordFile, Name: table, Limit: 4 << 20}
	for !file.Complete() {
		w.Send(file.Next())
		if err := file.Add(universetest.Expect[protocol.Piece](w)); err != nil {
			t.Fatal(err)
		}
	}
	check("download", file.Open())
	w.Send(protocol.Download{Kind: protocol.RecordFile, Name: table, Offset: file.Size + 1})
	if refused := universetest.Expect[protocol.Refused](w); !strings.Contains(refused.Reason, "offset") {
		t.Errorf("an offset past the end gives %+v", refused)
	}

	for _, compressed := range []bool{true, false} {
		browser := http.Client{Transport: &http.Transport{DisableCompression: !compressed, DisableKeepAlives: true}}
		response, err := browser.Get(address.Page("/records/"+table) + "?password=sesame")
		if err != nil {
			t.Fatal(err)
		}
		if check("HTTP", response.Body); response.Uncompressed != compressed {
			t.Errorf("it was sent compressed: %v", response.Uncompressed)
		}
		response.Body.Close()
	}
}

func TestADownloadedRecordGivesNoOrdersToATerminal(t *testing.T) {
	var sent strings.Builder
	if err := copyAsText(&sent, strings.NewReader("{\"move\":\"\u009b2J\"}\n")); err != nil || sent.String() != `{"move":"\u009b2J"}`+"\n" {
		t.Errorf("it was sent as %+q (%v)", sent.String(), err)
	}
}
