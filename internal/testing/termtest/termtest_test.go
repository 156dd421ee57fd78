package termtest_test

import (
	"os/exec"
	"testing"

	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/testing/testenv"
)

func TestAProgramSeesKeysAndTheWindow(t *testing.T) {
	term := termtest.Start(t, exec.Command(testenv.Need(t, "sh"), "-c", `read name; echo "hello, $name"; stty size; printf '\033[?25l'; exit 3`))
	term.Resize(100, 30)
	term.Type("Ann" + termtest.Enter)
	term.Expect("hello, Ann")
	term.Expect("30 100")
	if status := term.Exit(); status != 3 || term.Restored() {
		t.Errorf("the status is %d, and Restored is %v with the cursor hidden", status, term.Restored())
	}
}
