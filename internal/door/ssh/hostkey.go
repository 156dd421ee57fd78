package ssh

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"

	"github.com/universe/universe/internal/engine/wholefile"
)

const hostKeyFile = "ssh_host_ed25519_key"

// loadHostKey returns the key in a folder and its secret bytes, and makes one the first
// time. A key that changed would make every client warn of an attack, so a damaged one
// is never replaced.
func loadHostKey(folder string) (key ssh.Signer, secret []byte, err error) {
	path := filepath.Join(folder, hostKeyFile)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		content, err = makeHostKey(path)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the SSH host key: %w", err)
	}
	key, err = ssh.ParsePrivateKey(content)
	if err != nil {
		return nil, nil, fmt.Errorf("the SSH host key %s cannot be read (%w); restore it, or delete it to get a new one", path, err)
	}
	return key, content, nil
}

func makeHostKey(path string) ([]byte, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := ssh.MarshalPrivateKey(private, "universe")
	if err != nil {
		return nil, err
	}
	content := pem.EncodeToMemory(block)
	return content, wholefile.Create(path, content, 0o600)
}
