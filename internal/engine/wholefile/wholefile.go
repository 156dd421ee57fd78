// Package wholefile writes a file so that its name never leads to half of it, even if the
// program is killed or the disk fills up. Everything but logs and the database is written
// through it.
//
// The content goes to a temporary file in the same folder, which is renamed once it is on
// the disk. A program that is killed may leave that file behind. Its name ends in ".partial".
package wholefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Create writes a new file. If the name is taken, the error is [fs.ErrExist].
func Create(path string, content []byte, mode fs.FileMode) error {
	return CreateWith(path, mode, holding(content))
}

// Replace writes a file that may exist already. It writes through a symbolic link.
func Replace(path string, content []byte, mode fs.FileMode) error {
	return ReplaceWith(path, mode, holding(content))
}

// CreateWith is [Create] for content that fill writes to an empty temporary file.
func CreateWith(path string, mode fs.FileMode, fill func(*os.File) error) error {
	checkFree := func() error {
		if _, err := os.Lstat(path); err == nil {
			return &fs.PathError{Op: "write", Path: path, Err: fs.ErrExist}
		}
		return nil
	}
	if err := checkFree(); err != nil {
		return err
	}
	return write(path, mode, func(file *os.File) error {
		return cmp.Or(fill(file), checkFree()) // filling it may have taken a long time
	})
}

// ReplaceWith is [Replace] for content that fill writes to an empty temporary file.
func ReplaceWith(path string, mode fs.FileMode, fill func(*os.File) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return &fs.PathError{Op: "write", Path: path, Err: errors.New("it is not an ordinary file")}
	}
	return write(path, mode, fill)
}

// Rename is [os.Rename], but on Windows it keeps trying for two seconds. A rename fails
// there while another program, such as a virus scanner, has either file open.
func Rename(from, to string) error { return robustio.Rename(from, to) }

func holding(content []byte) func(*os.File) error {
	return func(file *os.File) error {
		_, err := file.Write(content)
		return err
	}
}

func write(path string, mode fs.FileMode, fill func(*os.File) error) error {
	if err := checkName(path); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(path), "saving-"+rand.Text()[:8]+".partial")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return blame(path, temporary, err)
	}
	if err = cmp.Or(fill(file), file.Sync(), file.Close()); err == nil {
		err = Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to report
		return blame(path, temporary, err)
	}
	// The new name is on the disk only once its folder is. Windows has no way to ask for that.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}

// blame makes an error name the file that the user asked for, and not the temporary one.
func blame(path, temporary string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == temporary {
		return &fs.PathError{Op: "write", Path: path, Err: failed.Err}
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return &fs.PathError{Op: "write", Path: path, Err: failed.Err}
	}
	return err
}
