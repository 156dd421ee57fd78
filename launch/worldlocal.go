package launch

// This file gives a world the universes of its own machine.

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/world/home"
	"github.com/universe/universe/protocol"
)

// locals wires a world to its profiles' universes.
func (c *playCommand) locals(p program) home.Locals {
	return home.Locals{
		Open: func(dir, title string, hosting bool) (*home.Local, error) {
			return c.openLocal(p, dir, title, hosting)
		},
		Tables: func(dir, token string) (tables []protocol.Table, err error) {
			s, err := store.OpenReadOnly(dir)
			if errors.Is(err, store.ErrNotFound) {
				return nil, nil // nothing was ever played there
			} else if err != nil {
				return nil, err
			}
			tables, err = storedTables(s, token)
			return tables, errors.Join(err, s.Loss(), s.Close())
		},
		Export: func(dir, table string, w io.Writer) error {
			s, err := store.OpenReadOnly(dir)
			if err != nil {
				return err
			}
			return errors.Join(s.Export(table, w), s.Close())
		},
		Delete: func(dir, table string) error {
			return dataFlag{Data: dir}.writing(p, func(s *store.Store) error {
				saved, err := s.Table(table)
				if err != nil {
					return err
				}
				return s.Delete([]store.Table{saved})
			})
		},
	}
}

func storedTables(s *store.Store, token string) ([]protocol.Table, error) {
	all, err := s.Tables(store.Filter{})
	if err != nil {
		return nil, err
	}
	var own []store.Table
	if player, unknown := s.PlayerByToken(token); unknown == nil {
		if own, err = s.Tables(store.Filter{Player: player.ID}); err != nil {
			return nil, err
		}
	}
	tables := make([]protocol.Table, len(all))
	for i, t := range all {
		if at := slices.IndexFunc(own, func(mine store.Table) bool { return mine.ID == t.ID }); at >= 0 {
			t = own[at]
		}
		tables[i] = t.Table
	}
	return tables, nil
}

func (c *playCommand) openLocal(p program, dir, title string, hosting bool) (*home.Local, error) {
	s, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	log := slog.Default() // the world's log file
	config := universe.Config{Games: p.games, Loader: loader, Store: s, Title: title, Release: releaseName(), Log: log}
	if hosting {
		config.MaxRate, config.Password = universe.DefaultMaxRate, c.Password
	}
	u, err := universe.New(config)
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	local := &home.Local{Dial: u.Dialer(universe.Peer{Door: "local", Owner: true}), Import: u.Import, Rename: u.Rename}
	local.Close = func() {
		u.Close()
		_ = s.Close() // every move was committed when it was made
	}
	if hosting {
		if err := host(local, u, c.Listen, dir, log); err != nil {
			local.Close()
			return nil, err
		}
	}
	return local, nil
}

// host opens a local universe's doors, until it is closed.
func host(local *home.Local, u *universe.Universe, at, dir string, log *slog.Logger) error {
	listener, err := listenAsHost(at)
	if err != nil {
		return err
	}
	d := &doors{web: listener}
	if err := d.open(u, dir, log); err != nil {
		d.stopListening()
		return err
	}
	var addresses atomic.Pointer[[]link.Address]
	addresses.Store(new(discovery.Addresses(listener.Addr())))
	ctx, stop := context.WithCancel(context.Background())
	d.running.Go(func() { discovery.Follow(ctx, listener.Addr(), func(now []link.Address) { addresses.Store(&now) }) })

	closeUniverse := local.Close
	local.Addresses = func() []link.Address { return *addresses.Load() }
	local.Close = func() {
		stop()
		d.close()
		closeUniverse()
		d.stopListening()
	}
	return nil
}

// listenAsHost takes the first free port from the usual one on, since a class's universe
// or another host may be on this machine too. Friends find it by its announcement.
func listenAsHost(at string) (listener net.Listener, err error) {
	if at != "" {
		return listen("--listen", at, link.DefaultPort)
	}
	usual, _ := strconv.Atoi(link.DefaultPort)
	for port := usual; port < usual+6 && listener == nil; port++ {
		listener, err = listen("--listen", strconv.Itoa(port), link.DefaultPort)
	}
	return listener, err
}
