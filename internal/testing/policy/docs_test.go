package policy

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/testenv"
)

// files returns the text of the files whose names end in a suffix, by path from the root.
func files(t *testing.T, suffix string) map[string]string {
	t.Helper()
	root := os.DirFS(testenv.Root(t))
	found := map[string]string{}
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
			return err
		case entry.IsDir() && (entry.Name()[0] == '.' || isModule(root, path)):
			return fs.SkipDir
		case strings.HasSuffix(path, suffix):
			content, err := fs.ReadFile(root, path)
			found[path] = string(content)
			return err
		}
		return nil
	})
	if err != nil || len(found) == 0 {
		t.Fatalf("found %d files: %v", len(found), err)
	}
	return found
}

// isModule is true of a student's own game that was made inside the checkout.
func isModule(root fs.FS, folder string) bool {
	_, err := fs.Stat(root, folder+"/go.mod")
	return err == nil
}

var (
	link     = regexp.MustCompile(`\]\(([^)#:\s]*)(?:#([^)\s]+))?\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInID  = regexp.MustCompile(`[^a-z0-9 _-]`)
	testName = regexp.MustCompile("`((?:Test|Fuzz)[A-Z]\\w+)`")
)

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	pages := files(t, ".md")
	for page, text := range pages {
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			target := page
			if found[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(page), found[1]))
			}
			if _, err := os.Stat(filepath.Join(testenv.Root(t), target)); err != nil {
				t.Errorf("%s links to %s, which is not there", page, target)
			} else if found[2] != "" && !hasHeading(pages[target], found[2]) {
				t.Errorf("%s links to #%s in %s, which has no such heading", page, found[2], target)
			}
		}
	}
}

func hasHeading(page, id string) bool {
	for _, found := range heading.FindAllStringSubmatch(page, -1) {
		if strings.ReplaceAll(notInID.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-") == id {
			return true
		}
	}
	return false
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	pages := files(t, ".md")
	for page := range pages {
		if strings.HasPrefix(page, "docs/") && !strings.Contains(pages["README.md"], "("+page+")") {
			t.Errorf("the README does not link to %s", page)
		}
	}
}

func TestTestsThatTheDocsNameExist(t *testing.T) {
	var all strings.Builder
	for _, text := range files(t, "_test.go") {
		all.WriteString(text)
	}
	for page, text := range files(t, ".md") {
		for _, found := range testName.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(all.String(), "func "+found[1]+"(") {
				t.Errorf("%s names %s, which does not exist", page, found[1])
			}
		}
	}
}

// onTheWire matches the types of messages, the names of their fields, and codes.
var onTheWire = regexp.MustCompile(`(?:json:"|string { return "|(?:Code|Status) = ")([a-z-]+)`)

func TestTheProtocolPageHasEveryNameOnTheWire(t *testing.T) {
	page := files(t, ".md")["docs/protocol.md"]
	for path, text := range files(t, ".go") {
		if !strings.HasPrefix(path, "protocol/") {
			continue
		}
		for _, found := range onTheWire.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(page, "`"+found[1]+"`") {
				t.Errorf("docs/protocol.md does not mention `%s`, from %s", found[1], path)
			}
		}
	}
}
