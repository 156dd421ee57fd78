package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/universe/universe/dungeon/internal/sprites"
)

func TestTheTemplateIsASheetAndOverwritesNothing(t *testing.T) {
	c := command{File: filepath.Join(t.TempDir(), "mine.png")}
	if err := c.write(); err != nil {
		t.Fatal(err)
	}
	c.Small = true
	if err := c.write(); err == nil {
		t.Error("the file was written twice")
	}
	file, err := os.ReadFile(c.File)
	if err != nil {
		t.Fatal(err)
	}
	if sheet, err := sprites.Read(file); err != nil || sheet.Side() != 8 {
		t.Errorf("the template is not the large sheet: %v", err)
	}
}
