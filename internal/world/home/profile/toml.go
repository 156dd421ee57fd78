package profile

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// parse reads TOML, leaving out each line that is wrong.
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
		at := blame(lines[:min(wrong.Position.Line, len(lines))])
		if at < 0 {
			return sections{}, append(problems, err.Error())
		}
		if mended := mend(lines[at]); mended != lines[at] {
			lines[at] = mended
			continue
		}
		problems = append(problems, fmt.Sprintf("line %d: %s", at+1, wrong.Message))
		lines[at] = ""
	}
}

// blame returns the line with the mistake that was noticed on the last of some, or -1.
// Something left unfinished is noticed only on a later line.
func blame(lines []string) int {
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

// mend rewrites the slips whose meaning is plain: a heading with no closing bracket,
// text with no quotes or with curly ones, a Windows path in double quotes, and the
// no-break spaces that come with text copied from a web page.
func mend(line string) string {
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

// gather flattens TOML's tables. Names are read in any case, and values as their text.
func (s sections) gather(section Section, table map[string]any) {
	for _, typed := range slices.Sorted(maps.Keys(table)) {
		name := PlainName(typed)
		if inner, ok := table[typed].(map[string]any); ok {
			s.gather(Section(strings.TrimPrefix(string(section)+"."+strings.ToLower(typed), ".")), inner)
		} else {
			s.change(section, map[string]string{name: fmt.Sprint(table[typed])}, nil)
		}
	}
}

// PlainName returns the proper spelling of a setting's name, however it was typed.
func PlainName(typed string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(typed)), "_", "-")
}

// edit changes only the lines of some values, and keeps a comment that follows one.
func edit(text string, section Section, set map[string]string, remove []string) string {
	var lines []string
	unwritten, current, end := maps.Clone(set), General, -1
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		if heading := headingLine.FindStringSubmatch(line); heading != nil {
			current = Section(strings.ToLower(strings.NewReplacer(" ", "", `"`, "").Replace(heading[1])))
		}
		if parts := valueLine.FindStringSubmatch(line); parts != nil && current == section {
			name := PlainName(parts[2])
			if value, ok := set[name]; ok {
				line = parts[1] + literal(value) + parts[4]
				delete(unwritten, name)
			} else if slices.Contains(remove, name) {
				continue
			}
		}
		if lines = append(lines, line); current == section && strings.TrimSpace(line) != "" {
			end = len(lines)
		}
	}
	var added []string
	for _, name := range slices.Sorted(maps.Keys(unwritten)) {
		added = append(added, keyText(name)+" = "+literal(unwritten[name]))
	}
	if end < 0 && section != General && len(added) > 0 {
		lines = append(lines, "", "["+string(section)+"]")
		end = len(lines)
	}
	return strings.Join(slices.Insert(lines, max(end, 0), added...), "\n")
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

func keyText(name string) string {
	if bareKey.MatchString(name) {
		return name
	}
	return quoted(name)
}

func literal(value string) string {
	if n, err := strconv.Atoi(value); err == nil && strconv.Itoa(n) == value {
		return value
	}
	return quoted(value)
}

func quoted(text string) string {
	encoded, _ := toml.Marshal(text) // a string always can be
	return strings.TrimSpace(string(encoded))
}
