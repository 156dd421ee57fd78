package browser

import (
	"encoding/json"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/games"
)

// These messages pass between the page and the door, one JSON object to a frame. They
// are not the universe's protocol, and may change: the page comes from the same binary.

// request is any message from the page. Only the fields of its type are set.
type request struct {
	// Type is hello, which comes first and once, or size, key, release, click, wheel,
	// motion, paste, focus, blur, choose or edit.
	Type string `json:"type"`

	// hello
	savedState
	// Universe is the id of the one that served the page.
	Universe    string       `json:"universe"`
	Code        string       `json:"code"`
	Game        string       `json:"game"`
	Preferences games.Memory `json:"preferences"`

	// hello and size
	device

	Key      game.Key `json:"key"`
	Place    game.Key `json:"place"`
	Repeat   bool     `json:"repeat"`
	Releases bool     `json:"releases"`
	X        int      `json:"x"`
	Y        int      `json:"y"`
	Rows     int      `json:"rows"`
	Text     string   `json:"text"`
	Long     bool     `json:"long"`
	Widget   int64    `json:"widget"`
	Item     string   `json:"item"`
	Done     bool     `json:"done"`
}

// device is what a page says about itself.
type device struct {
	// Wide is the room for a game that needs 80 columns, and Narrow for one that does not.
	Wide   size `json:"wide"`
	Narrow size `json:"narrow"`
	Touch  bool `json:"touch"`
	Light  bool `json:"light"`
}

func (d device) traits() display.Traits {
	return display.Traits{Widgets: true, Touch: d.Touch, Light: d.Light, Wide: d.Wide.limited(), Narrow: d.Narrow.limited()}
}

func (r request) preferences() games.Memory {
	if r.Preferences == nil {
		return games.Memory{}
	}
	return r.Preferences
}

// resume is for [world.Guest.Resume]. The page itself asks for its table.
func (r request) resume(string) *world.Memento {
	if r.Activity == nil {
		return nil
	}
	return &world.Memento{Activity: *r.Activity}
}

// savedState is what the page keeps, so that a reload returns to the same seat.
type savedState struct {
	Name     string     `json:"name"`
	Token    string     `json:"token"`
	Password string     `json:"password"`
	Table    string     `json:"table"`
	Watch    bool       `json:"watch"`
	Theme    game.Theme `json:"theme"`
	Quiet    bool       `json:"quiet"`
	// Activity is nil in a hello that follows the form.
	Activity *world.Activity `json:"activity"`
}

// remember gives the page a new [savedState]. One with no token has it forget the player.
type remember struct {
	Type string `json:"type"`
	savedState
}

// download has the page save a table's record.
type download struct {
	Type  string `json:"type"`
	Table string `json:"table"`
}

// prefer gives the page the preferences to keep.
type prefer struct {
	Type        string       `json:"type"`
	Preferences games.Memory `json:"preferences"`
}

// notice is "alive", which shows that a quiet socket works, or "end", after which the
// page does not come back by itself, or "reload", for a page that another universe served.
type notice struct {
	Type   string `json:"type"`
	Reason string `json:"reason,omitempty"`
}

func encode[M frame | remember | download | prefer | notice](message M) []byte {
	encoded, _ := json.Marshal(message) // these types cannot fail
	return encoded
}

// size is columns and rows.
type size [2]int

func (s size) limited() display.Point {
	return display.Point{X: min(max(s[0], 1), guest.MostColumns), Y: min(max(s[1], 1), guest.MostRows)}
}

const (
	longestPaste  = 4096 // bytes
	longestScroll = 10   // rows
)

var namedKeys = []game.Key{
	game.KeyLeft, game.KeyRight, game.KeyUp, game.KeyDown, game.KeyHome, game.KeyEnd,
	game.KeyEnter, game.KeyEscape, game.KeyTab, game.KeyBackspace, game.KeyDelete,
	display.KeyPageUp, display.KeyPageDown, display.KeyF1, display.KeyF2,
}

// event returns what the person did, if it is something that a terminal could report
// too. Games can then trust a browser as far as they trust a terminal.
func (r request) event() (display.Event, bool) {
	inside := r.X >= 0 && r.X < guest.MostColumns && r.Y >= 0 && r.Y < guest.MostRows
	text := plaintext.Printable(r.Text[:min(len(r.Text), longestPaste)])
	switch r.Type {
	case "key":
		press := display.Event{Kind: display.Press, Key: r.Key, Repeat: r.Repeat, Releases: r.Releases}
		if len(r.Place) == 1 && display.IsCharacter(r.Place) {
			press.Place = r.Place
		}
		return press, display.IsCharacter(r.Key) || slices.Contains(namedKeys, r.Key)
	case "release":
		return display.Event{Kind: display.Release, Key: r.Key}, true // a loop ignores it unless the key is held
	case "motion":
		return display.Event{Kind: display.Motion, X: r.X, Y: r.Y}, inside
	case "focus":
		return display.Event{Kind: display.Focus}, true
	case "blur":
		return display.Event{Kind: display.Blur}, true
	case "click":
		return display.Event{Kind: display.Click, X: r.X, Y: r.Y, Long: r.Long}, inside
	case "wheel":
		return display.Event{Kind: display.Wheel, X: r.X, Y: r.Y, Rows: min(max(r.Rows, -longestScroll), longestScroll)}, inside
	case "paste":
		return display.Event{Kind: display.Paste, Text: text}, true
	case "choose":
		return display.Event{Kind: display.Click, X: -1, Y: -1, Widget: r.Widget, Item: r.Item}, true
	case "edit":
		return display.Event{Kind: display.Edit, Widget: r.Widget, Item: r.Item, Text: text, Done: r.Done}, true
	}
	return display.Event{}, false
}
