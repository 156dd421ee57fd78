package ssh

import (
	"encoding/json"
	"maps"
	"sync"
	"time"

	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/world"
)

// keptFor is how long after a connection was lost the next one goes on from it.
const keptFor = 10 * time.Minute

// mementos keeps where each guest is and what they are doing, by their name. A browser keeps
// that for itself, but an SSH client keeps nothing.
type mementos struct {
	mu     sync.Mutex
	byName map[string]memento
}

// memento is stored as JSON while the universe is stopped. It has no token and no password.
type memento struct {
	Table    string         `json:"table,omitzero"`
	Watch    bool           `json:"watch,omitzero"`
	Activity world.Activity `json:"activity,omitzero"`
	// Lost is when the connection was lost, or zero while it lasts.
	Lost time.Time `json:"lost,omitzero"`
	// owner is the connection that wrote it last.
	owner *clientConn
}

func (m memento) expired() bool { return !m.Lost.IsZero() && time.Since(m.Lost) > keptFor }

// load takes the mementos that the last stop saved out of the database.
func (k *mementos) load(u *universe.Universe) error {
	k.byName = map[string]memento{}
	text, err := u.Fact(store.GuestMementos)
	if err != nil || text == "" {
		return err
	}
	if err := u.SetFact(store.GuestMementos, ""); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), &k.byName)
}

// save is for when the door has closed. Until then, nothing unsent is written to the disk.
func (k *mementos) save(u *universe.Universe) error {
	k.mu.Lock()
	kept := map[string]memento{}
	for name, m := range k.byName {
		if m.Lost.IsZero() {
			m.Lost = time.Now()
		}
		if !m.expired() {
			kept[name] = m
		}
	}
	k.mu.Unlock()
	if len(kept) == 0 {
		return nil
	}
	text, _ := json.Marshal(kept) // these types cannot fail
	return u.SetFact(store.GuestMementos, string(text))
}

// resume is for [world.Guest.Resume]. The old connection may not yet know that it is lost.
func (k *mementos) resume(name string) *world.Memento {
	k.mu.Lock()
	defer k.mu.Unlock()
	m, found := k.byName[name]
	if !found || m.expired() {
		return nil
	}
	return &world.Memento{Table: m.Table, Watch: m.Watch, Activity: m.Activity}
}

// remember replaces a connection's memento, which may have been under another name.
func (k *mementos) remember(owner *clientConn, now world.Memento) {
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.byName, func(_ string, m memento) bool { return m.owner == owner || m.expired() })
	k.byName[now.Name] = memento{Table: now.Table, Watch: now.Watch, Activity: now.Activity, owner: owner}
}

// end keeps a connection's memento only if the connection was lost or replaced.
func (k *mementos) end(owner *clientConn, lost bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for name, m := range k.byName {
		if m.owner == owner && lost {
			m.owner, m.Lost = nil, time.Now()
			k.byName[name] = m
		} else if m.owner == owner {
			delete(k.byName, name)
		}
	}
}
