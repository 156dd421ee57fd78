package profile

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// parse reads a preferences file that a person may have edited. A line with a mistake is
// corrected if its meaning is clear. Otherwise it is reported, and the other lines still apply.
func parse(text string) (values sections, problems []string) {
	lines := strings.Split(text, "\n")
	for {
		var tree map[string]any
		_, err := toml.Decode(strings.Join(lines, "\n")+"\n", &tree)
		if err == nil {
			values = sections{}
			values.gather(General, tree)
			return values, problems
		}
		wrong, _ := errors.AsType[toml.ParseError](err)
		at := findMistake(lines[:min(wrong.Position.Line, len(lines))])
		if at < 0 {
			return sections{}, append(problems, err.Error())
		}
		if corrected := correct(lines[at]); corrected != lines[at] {
			lines[at] = corrected
			continue
		}
		problems = append(problems, fmt.Sprintf("line %d: %s", at+1, wrong.Message))
		lines[at] = ""
	}
}

// findMistake returns the index of the wrong line, or -1. It is given the lines up to the
// one where the TOML library stopped. The mistake may be earlier than that, because the
// library notices an unclosed bracket or quote only on the next line.
func findMistake(lines []string) int {
	last := -1
	for at, line := range slices.Backward(lines) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if _, err := toml.Decode(line, new(map[string]any)); err != nil {
			return at
		}
		if last >= 0 {
			break
		}
		last = at
	}
	return last
}

var (
	headingLine = regexp.MustCompile(`^\s*\[([^\]#]*)`)
	valueLine   = regexp.MustCompile(`^([\s\xa0]*"?([\w-]+)"?[\s\xa0]*=[\s\xa0]*)("(?:[^"\\]|\\.)*"|'[^']*'|[^#]*?)(\s*(?:#.*)?)$`)
)

// correct rewrites the mistakes whose meaning is clear: a heading with no closing bracket,
// text with no quotes or with curly ones, a Windows path in double quotes, and the
// no-break spaces that come with text copied from a web page.
func correct(line string) string {
	if strings.Contains(line, "\u00a0") {
		return strings.ReplaceAll(line, "\u00a0", " ")
	}
	if heading := headingLine.FindStringSubmatch(line); heading != nil {
		return "[" + strings.TrimSpace(heading[1]) + "]"
	}
	parts := valueLine.FindStringSubmatch(line)
	if parts == nil || parts[3] == "" || strings.HasPrefix(parts[3], "'") {
		return line
	}
	return parts[1] + "'" + strings.Trim(parts[3], `"“”‘’`) + "'"
}

// gather adds a TOML table, and the tables inside it, as sections. Names may be in any case.
func (s sections) gather(section Section, table map[string]any) {
	for _, typed := range slices.Sorted(maps.Keys(table)) {
		if inner, ok := table[typed].(map[string]any); ok {
			s.gather(Section(strings.TrimPrefix(string(section)+"."+strings.ToLower(typed), ".")), inner)
		} else {
			s.set(section, PlainName(typed), table[typed])
		}
	}
}

// PlainName returns the proper spelling of a setting's name, however it was typed.
func PlainName(typed string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(typed)), "_", "-")
}
