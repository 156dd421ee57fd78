package policy

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/examples/stopwatch"
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/relay"
	"github.com/universe/universe/war"
)

// TestNothingPromisedGoesAway holds the project to testdata/promises.txt, which lists
// every exported name, flag, message field, setting and view field. Updating only adds
// lines to it.
func TestNothingPromisedGoesAway(t *testing.T) {
	file := filepath.Join(testenv.Root(t), "testdata", "promises.txt")
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
	offered := slices.Concat(
		exportedNames(t), commandLine(t, "universe"), commandLine(t, "world"),
		gameWords(dungeon.Game), gameWords(ludo.Game), gameWords(war.Game), gameWords(relay.Game), gameWords(stopwatch.Game),
	)
	for _, promise := range promised {
		if !slices.Contains(offered, promise) {
			t.Errorf("a program written against a release may rely on this, which is gone or changed:\n\t%s", promise)
		}
	}
	added := slices.DeleteFunc(offered, func(line string) bool { return slices.Contains(promised, line) })
	if len(added) > 0 && os.Getenv("UNIVERSE_TEST_UPDATE") == "1" {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, added))))
		if err := os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if len(added) > 0 {
		t.Errorf("these are new; hide them, or promise them for good with UNIVERSE_TEST_UPDATE=1:\n\t%s", strings.Join(added, "\n\t"))
	}
}

// exportedNames lists what other modules can import. The fields of messages are among it,
// with their names on the wire.
func exportedNames(t *testing.T) (lines []string) {
	for file, parsed := range sources(t) {
		if parsed.Name.Name == "main" || slices.Contains(strings.Split(file, "/"), "internal") || !ast.FileExports(parsed) {
			continue
		}
		for _, declaration := range parsed.Decls {
			for _, line := range describe(declaration) {
				lines = append(lines, "go "+path.Dir(file)+": "+line)
			}
		}
	}
	return lines
}

func describe(declaration ast.Decl) (lines []string) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		receiver := ""
		if d.Recv != nil {
			if receiver = types.ExprString(d.Recv.List[0].Type) + "."; !ast.IsExported(strings.TrimPrefix(receiver, "*")) {
				return nil
			}
		}
		return []string{"func " + receiver + d.Name.Name + strings.TrimPrefix(typeText(d.Type), "func")}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch s := spec.(type) {
			case *ast.TypeSpec:
				lines = append(lines, describeType(s)...)
			case *ast.ValueSpec:
				for i, name := range s.Names {
					line := d.Tok.String() + " " + name.Name
					if d.Tok == token.CONST && i < len(s.Values) {
						line += " = " + types.ExprString(s.Values[i])
					}
					lines = append(lines, line)
				}
			}
		}
	}
	return lines
}

func describeType(spec *ast.TypeSpec) []string {
	var members *ast.FieldList
	switch shape := spec.Type.(type) {
	case *ast.StructType:
		members = shape.Fields
	case *ast.InterfaceType:
		members = shape.Methods
	default:
		return []string{"type " + spec.Name.Name + " " + typeText(shape)}
	}
	lines := []string{"type " + spec.Name.Name}
	for _, member := range members.List {
		text := typeText(member.Type)
		if member.Tag != nil {
			onWire, _, _ := strings.Cut(reflect.StructTag(strings.Trim(member.Tag.Value, "`")).Get("json"), ",")
			text += fmt.Sprintf(" as %q", onWire)
		}
		if len(member.Names) == 0 {
			lines = append(lines, spec.Name.Name+" embeds "+text)
		}
		for _, name := range member.Names {
			lines = append(lines, spec.Name.Name+"."+name.Name+" "+text)
		}
	}
	return lines
}

// typeText leaves out the names of parameters, which may change freely.
func typeText(expression ast.Expr) string {
	function, ok := expression.(*ast.FuncType)
	if !ok {
		return types.ExprString(expression)
	}
	list := func(fields *ast.FieldList) string {
		var each []string
		for i := 0; fields != nil && i < len(fields.List); i++ {
			each = append(each, slices.Repeat([]string{typeText(fields.List[i].Type)}, max(1, len(fields.List[i].Names)))...)
		}
		return "(" + strings.Join(each, ", ") + ")"
	}
	return "func" + list(function.Params) + strings.TrimSuffix(" "+list(function.Results), " ()")
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z]+)  `)
	flagInHelp    = regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)|\((\$[A-Z_]+)\)`)
)

// commandLine lists a program's commands, flags and variables, from its help.
func commandLine(t *testing.T, program string) (lines []string) {
	binary := testenv.Build(t, "./cmd/"+program)
	help := func(words ...string) string {
		output, err := exec.Command(binary, append(words, "--help")...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(output)
	}
	for _, command := range commandInHelp.FindAllStringSubmatch(help(), -1) {
		for _, flag := range flagInHelp.FindAllStringSubmatch(help(command[1]), -1) {
			lines = append(lines, "flag "+program+" "+command[1]+" "+flag[1]+flag[2])
		}
	}
	return lines
}

// gameWords lists a game's settings with their choices, its preferences, and the fields
// of its moves and views.
func gameWords[S, M, V, L any](g game.Game[S, M, V, L]) (lines []string) {
	for kind, declared := range map[string][]game.Setting{"setting": runner.Compiled(g).Settings, "preference": g.Preferences} {
		for _, setting := range declared {
			lines = append(lines, kind+" "+g.Name+" "+setting.Name)
			for _, choice := range setting.Choices {
				lines = append(lines, kind+" "+g.Name+" "+setting.Name+"="+choice)
			}
		}
	}
	return slices.Concat(lines, jsonFields("move "+g.Name+" ", reflect.TypeFor[M]()), jsonFields("view "+g.Name+" ", reflect.TypeFor[V]()))
}

func jsonFields(prefix string, t reflect.Type) (lines []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Array {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "" && field.Anonymous:
			lines = append(lines, jsonFields(prefix, field.Type)...)
		case name != "" && name != "-":
			lines = append(append(lines, prefix+name), jsonFields(prefix+name+".", field.Type)...)
		}
	}
	return lines
}
