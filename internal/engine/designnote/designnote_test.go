package designnote

import (
	"strings"
	"testing"
)

const head = "| From | To | Message |\n| --- | --- | --- |\n"

func TestAnExampleMayLeaveOutFieldsButNotChangeThem(t *testing.T) {
	sent := [][]byte{[]byte(`{"type":"view","view":{"a":[1,2],"b":"x|y"}}`)}
	for view, want := range map[string]bool{
		`{}`: true, `{"a":"…"}`: true, `{"a":[1,"..."]}`: true, `{"b":"x\|y"}`: true,
		`{"a":[1]}`: false, `{"c":"…"}`: false, `{"b":"z"}`: false, `7`: false,
	} {
		tables, err := Tables(head + "| Universe | Ann Lee | `{\"type\":\"view\",\"view\":" + view + "}` |\n")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := tables[0][0].SkipTo(sent); (err == nil) != want {
			t.Errorf("%s gave %v", view, err)
		}
	}
}

func FuzzTables(f *testing.F) {
	f.Add("| Ann | universe | `{\"type\":\"move\",\"move\":1}` |")
	f.Add("| Ann | Bob | garbage |")
	f.Fuzz(func(t *testing.T, rows string) {
		tables, err := Tables(head + rows)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Error(err)
			}
			return
		}
		for _, row := range tables[0] {
			if row.Type == "" || row.From == row.To {
				t.Errorf("%+v was accepted", row)
			}
		}
	})
}
