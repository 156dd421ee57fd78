package profile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func open(t *testing.T, root, name string) *Profile {
	t.Helper()
	p, err := Open(root, name)
	must(t, err)
	t.Cleanup(p.Close)
	return p
}

func TestEachWorldTakesTheFirstFreeProfileOrItsNamesOwn(t *testing.T) {
	root := t.TempDir()
	first, second := open(t, root, ""), open(t, root, "")
	if _, err := Lock(first.Dir()); !errors.Is(err, ErrInUse) || first.Dir() == second.Dir() || len(first.All()) != 2 {
		t.Fatalf("the profiles are %v, and locking one again gave %v", first.All(), err)
	}
	second.Name = "Bob"
	must(t, second.Save())
	first.Close()
	second.Close()
	if bob, other := open(t, root, "bob"), open(t, root, "bob"); bob.Dir() != second.Dir() || other.Dir() != first.Dir() {
		t.Errorf("Bob got %s, and then %s", bob.Dir(), other.Dir())
	}
	if info, err := os.Stat(second.path()); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("others can read the tokens: %v, %v", info, err)
	}
}

func TestTheFirstReleasesProfileOpens(t *testing.T) {
	p, err := Lock(filepath.Dir(file(t, profileFile, contentOf(t, "testdata/profile.toml"))))
	must(t, err)
	defer p.Close()
	want := Visit{"made-up-id", "Room 12", "lab-3", "Ann", "Ann 2", "made-up-token", time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC), "ludo-1", "ludo"}
	if got, _ := p.Find("made-up-id", "ann 2", "lab-3"); got != want || p.Name != "Ann" || LocalToken(p.Dir()) != "made-up-local-token" {
		t.Errorf("got %+v", p)
	}
}

func TestADamagedProfileIsKeptAndTold(t *testing.T) {
	path := file(t, profileFile, "name = ")
	p, err := Lock(filepath.Dir(path))
	must(t, err)
	defer p.Close()
	if must(t, p.Save()); p.Warning == "" || contentOf(t, path+".old1") != "name = " {
		t.Errorf("the warning is %q", p.Warning)
	}
}

func TestAnImpostorNeverDisplacesAToken(t *testing.T) {
	var p Profile
	p.Remember(Visit{Universe: "u", Address: "lab-3", Asked: "Ann", Token: "real"})
	p.Remember(Visit{Universe: "u", Address: "lab-9", Asked: "Ann", Token: "new"})
	p.Remember(Visit{Universe: "u", Address: "lab-9", Asked: "Bob", Token: "bob's"})
	for address, want := range map[string]string{"lab-3": "real", "lab-9": "new"} {
		if got, _ := p.Find("u", "Ann", address); got.Token != want {
			t.Errorf("%s would be sent %q", address, got.Token)
		}
	}
	if _, ok := p.Find("other", "Ann", "lab-3"); ok || len(p.Recent()) != 1 {
		t.Errorf("the visits are %+v", p.Visits)
	}
}

func TestAProfileInUseOnAnotherMachineIsPassedOver(t *testing.T) {
	root := t.TempDir()
	theirs := filepath.Join(root, "1")
	if err := errors.Join(os.Mkdir(theirs, 0o700), os.WriteFile(filepath.Join(theirs, "in-use-on-lab-3.network"), nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	p, err := Open(root, "")
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	if _, err := Lock(theirs); p.Dir() == theirs || err == nil || !strings.Contains(err.Error(), "lab-3") {
		t.Errorf("the world has %s, and locking the other gives %v", p.Dir(), err)
	}
}
