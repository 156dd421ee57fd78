// Package bots plays a game's computer player over real connections, as people's worlds
// would: to fill a demo, or to load a universe. It knows no particular game.
package bots

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// Config describes a group of bots.
type Config struct {
	Dial           link.Dialer
	Name, Password string
	// Games are all that the bots can play, since the teacher may move them from Game.
	Games runner.Games
	Game  string
	// Table may be empty, for the public tables with the Settings.
	Table    string
	Settings map[string]string
	Count    int
	// Pause is how long a bot takes over each move.
	Pause time.Duration
	// Again makes the bots play on after each game, until the context ends.
	Again bool
	// Tournament makes the bots ask for no table, and wait for a tournament instead. They then keep
	// their tokens in TokenFolder, so that they are the same players the next time.
	Tournament  bool
	TokenFolder string
	// Out gets a line for each thing that happens to a bot.
	Out io.Writer
}

// Run plays until every bot's game is over, or the context ends. A bot that is refused
// stops, and the others play on.
func Run(ctx context.Context, config Config) error {
	identity, err := client.Identify(ctx, config.Dial)
	config.Game = strings.ToLower(strings.TrimSpace(config.Game))
	packed := slices.ContainsFunc(identity.Packed, func(p protocol.Packed) bool { return p.Name == config.Game })
	builtIn, missing := config.Games.Find(config.Game)
	switch {
	case config.Game == "" && !config.Tournament:
		return errors.New("name a game with --game, or wait for a tournament with --tournament")
	case !packed && missing == nil && !builtIn.HasComputer:
		return fmt.Errorf("%s has no computer player", config.Game)
	case err != nil:
		return err
	case identity.Password && config.Password == "":
		return errors.New("that universe has a password; give it with --password")
	case config.Game == "":
	case !slices.Contains(identity.Games, config.Game):
		return fmt.Errorf("that universe does not have %.40s; it has %s", config.Game, strings.Join(identity.Games, ", "))
	case !packed && missing != nil:
		return missing
	}
	var (
		playing  sync.WaitGroup
		mu       sync.Mutex
		failures []error
		fetcher  atomic.Pointer[bot]
	)
	for number := range config.Count {
		playing.Go(func() {
			b := bot{Config: config, random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), outputLock: &mu, fetcher: &fetcher}
			b.token = config.tokenFile(identity.Universe, number)
			// They all ask for one name, and the universe numbers them.
			b.client = client.Start(client.Config{
				Dial: config.Dial, Universe: identity.Universe, Name: config.Name, Token: b.token.read(), Password: config.Password,
				ShowsPacked: config.Games.Packed != nil, Bot: true, Standings: true,
			})
			defer b.client.Close()
			if err := b.play(ctx); err != nil {
				mu.Lock()
				defer mu.Unlock()
				failures = append(failures, err)
			}
		})
	}
	playing.Wait()
	if len(failures) > 0 {
		return fmt.Errorf("%d of %d bots could not play: %w", len(failures), config.Count, failures[0])
	}
	return nil
}

type bot struct {
	Config
	client     *client.Client
	random     *rand.Rand
	outputLock *sync.Mutex
	// thinking fires when the bot should choose a move. It is nil until a new view arrives.
	thinking <-chan time.Time
	finished bool
	// following is true while a tournament has a place for it.
	following bool
	token     tokenFile
	// fetcher is the one bot that is fetching a packed game for them all, into its file.
	fetcher *atomic.Pointer[bot]
	file    *transfer.File
}

// refusedPause keeps a bot that is refused from asking again at once.
const refusedPause = 250 * time.Millisecond

func (b *bot) play(ctx context.Context) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the computer player panicked: %v", value)
		}
		b.fetcher.CompareAndSwap(b, nil)
		// If nobody has this bot's token, a seat that it kept would stay empty for good.
		b.client.Leave(b.token == "")
	}()
	if b.Tournament {
		b.client.List()
	} else {
		b.join()
	}
	for err == nil && !b.finished {
		select {
		case <-ctx.Done():
			return nil
		case arrival := <-b.client.Arrivals():
			err = b.receive(arrival)
		case <-b.thinking:
			b.thinking = nil
			err = b.move()
		}
	}
	return err
}

func (b *bot) join() {
	b.client.Join(protocol.Join{Game: b.Game, Table: b.Table, Settings: b.Settings})
}

func (b *bot) receive(arrival client.Arrival) error {
	was := b.client.Status()
	switch m := b.client.Receive(arrival).(type) {
	case protocol.Welcome:
		if b.Tournament {
			b.say("is ready for the tournament")
		}
		if err := b.token.write(m.Token); err != nil {
			b.say("will be a new player next time: %v", err)
		}
	case protocol.Standings:
		b.follow(m)
	case protocol.Joined:
		if m.Seat == game.Spectator && !b.staysOn() {
			return fmt.Errorf("%s has no seat left; ask for fewer computers", m.Table)
		}
		b.say("sits at %s", m.Table)
	case protocol.View:
		b.see(m)
	case protocol.Piece:
		if b.file.Complete() {
			return b.keepGame()
		}
	case protocol.Refused:
		if m.Request == "join" && !b.staysOn() || m.Request == "download" {
			return m
		}
		b.thinkAfter(max(b.Pause, refusedPause))
	case protocol.Left:
		b.say("has left %s: %s", m.Table, m.Reason)
		b.finished = !b.staysOn()
	case protocol.Done:
		b.say("is done: %s", m.Reason)
		if b.finished = m.Code != protocol.Dismissed || !b.staysOn(); !b.finished {
			b.client.Restart()
		}
		return nil
	}
	switch b.client.Status() {
	case client.Stopped:
		return b.client.Err()
	case client.Offline:
		if was == client.Online {
			b.say("is reconnecting: %v", b.client.Err())
		}
	default:
	}
	return nil
}

func (b *bot) see(view protocol.View) {
	switch table := b.client.Table(); {
	case view.Result == nil:
		b.thinkAfter(b.Pause)
	case !b.client.Joining():
		b.say("has finished at %s: %s", table.Name, view.Result.Text)
		if b.staysOn() {
			return
		}
		if b.finished = !b.Again; b.Again {
			b.client.Join(protocol.Join{Table: table.Name, Again: true})
		}
	}
}

func (b *bot) thinkAfter(pause time.Duration) {
	if b.thinking == nil {
		b.thinking = time.After(pause)
	}
}

func (b *bot) move() error {
	table := b.client.Table()
	if !b.client.Seated() || b.client.Pending() > 0 || table.View.Status == protocol.Paused || table.View.Result != nil {
		return nil
	}
	g, err := b.Games.Version(table.Game, table.Digest, nil)
	switch {
	case errors.Is(err, runner.ErrNoVersion) && b.Games.Packed != nil:
		if b.fetcher.CompareAndSwap(nil, b) {
			b.file = b.client.Downloads.StartGame(table.Digest)
		}
		b.thinkAfter(refusedPause)
		return nil
	case table.Game != b.Game && (err != nil || !g.HasComputer):
		return nil // it can only sit there, until it is moved again
	case err != nil:
		return err
	case !g.HasComputer:
		return fmt.Errorf("%s has no computer player", g.Name)
	}
	move, err := g.Computer(table.View.View, table.Seat, b.random.Uint64())
	b.client.Move(move)
	return err
}

// keepGame loads the packed game that has arrived, where the other bots will find it.
func (b *bot) keepGame() error {
	defer b.fetcher.Store(nil)
	compressed, err := io.ReadAll(b.file.Open())
	if err == nil {
		_, err = b.Games.Packed(b.file.Name, compressed)
	}
	return err
}

func (b *bot) say(format string, args ...any) {
	b.outputLock.Lock()
	defer b.outputLock.Unlock()
	// Wrapping keeps another machine's words from giving orders to this terminal.
	fmt.Fprintln(b.Out, strings.Join(game.Wrap(b.client.Player().Name+" "+fmt.Sprintf(format, args...), 1000), " "))
}
