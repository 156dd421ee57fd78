// Package submit hands a student's game in to a universe.
package submit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// Config says what to hand in, and where.
type Config struct {
	Address link.Address
	// Path is a game's folder, or a packed file.
	Path string
	// KeyFile holds the team's key. By default it is in the game's folder, or beside the file.
	KeyFile          string
	Sender, Password string
	Pack             func(ctx context.Context, folder string) ([]byte, error)
	Out              io.Writer
}

// Run hands the game in, waits for its self-check, and says what happens next. A game that
// fails the check is still handed in, but that is an error too.
func Run(ctx context.Context, c Config) error {
	info, err := os.Stat(c.Path)
	if err != nil {
		return fmt.Errorf("%w; name the game's folder, or a file made by `universe pack`", err)
	}
	// Packing is slow, so the usual mistakes are looked for first.
	identity, err := client.Identify(ctx, c.Address.Dial)
	if err != nil {
		return err
	}
	if identity.Password && c.Password == "" {
		return errors.New("that universe has a password; give it with --password")
	}
	folder := filepath.Dir(c.Path)
	if info.IsDir() {
		folder = c.Path
	}
	compressed, err := c.read(ctx, info.IsDir())
	if err != nil {
		return err
	}
	if c.KeyFile == "" {
		c.KeyFile = filepath.Join(folder, KeyFile)
	}
	key, err := loadKey(c.KeyFile, c.Out)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.Out, "Sending %.1f MiB to %s, which will check it…\n", float64(len(compressed))/(1<<20), plaintext.Line(identity.Title))
	receipt, err := c.send(ctx, key.at(identity.Universe), compressed)
	if err != nil {
		return err
	}
	return c.report(receipt)
}

func (c Config) read(ctx context.Context, isFolder bool) (compressed []byte, err error) {
	if isFolder {
		fmt.Fprintln(c.Out, "Packing the game…")
		file, err := c.Pack(ctx, c.Path)
		if err != nil {
			return nil, err
		}
		return versions.Compress(bytes.NewReader(file))
	}
	file, err := os.Open(c.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return versions.Compress(file)
}

// largestAnswer is in bytes.
const largestAnswer = 16 << 10

func (c Config) send(ctx context.Context, key string, compressed []byte) (receipt protocol.Receipt, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.Address.Page("/games")+"?sender="+url.QueryEscape(c.Sender), bytes.NewReader(compressed))
	if err != nil {
		return receipt, err
	}
	request.SetBasicAuth("", c.Password)
	request.Header.Set("Team-Key", key)
	// The universe can then refuse before the file is sent, and its reason is not lost.
	request.Header.Set("Expect", "100-continue")
	// This transport uses no proxy: a school's cannot reach the classroom.
	transport := &http.Transport{ExpectContinueTimeout: continueTimeout, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return receipt, fmt.Errorf("no answer came (%w); it is safe to hand the game in again", err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, largestAnswer))
	switch {
	case err != nil:
		return receipt, err
	case response.StatusCode == http.StatusNotFound || response.StatusCode == http.StatusMethodNotAllowed:
		return receipt, errors.New("that universe is too old to take games; ask the teacher to upgrade it")
	case response.StatusCode != http.StatusOK:
		return receipt, fmt.Errorf("the game was not handed in: %s", strings.TrimSpace(string(answer)))
	}
	return receipt, json.Unmarshal(answer, &receipt)
}

const continueTimeout = 5 * time.Second

func (c Config) report(receipt protocol.Receipt) error {
	name := plaintext.Line(receipt.Game)
	if receipt.Offered {
		fmt.Fprintf(c.Out, "This version is on offer already, as %s.\n", name)
	} else {
		fmt.Fprintf(c.Out, "Handed in as %s. The class can play this version once the teacher has accepted it.\n", name)
	}
	if receipt.Problem != "" {
		return fmt.Errorf("it failed the self-check: %s\nMend that, and hand it in again", receipt.Problem)
	}
	fmt.Fprintln(c.Out, "It passed the self-check.")
	return nil
}
