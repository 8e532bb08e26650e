package scenario

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/textfile"
)

// locate puts the file, and the line if there is one to blame, in front of an error.
func locate(err error, path string, text []byte) error {
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		if row := strings.Split(string(text), "\n")[line-1]; strings.HasPrefix(row[min(column-1, len(row)):], "\u00a0") {
			err = errors.New("toml: this is a no-break space, as web pages have; type a plain one")
		}
		return fmt.Errorf("%s:%d:%d: %w", path, line, column, err)
	}
	if fault, ok := errors.AsType[*fields.Error](err); ok {
		if offset, found := find(text, fault.Path); found {
			return fmt.Errorf("%s:%d: %w", path, textfile.Line(text, offset), err)
		}
	}
	return fmt.Errorf("%s: %w", path, err)
}

// finder looks for the key that shares the most with a path such as "character[1].look.offset".
type finder struct {
	want   string
	best   string
	offset int
	counts map[string]int // of the [[tables]] so far under each path
}

func find(text []byte, path string) (offset int, found bool) {
	f := finder{want: path, counts: map[string]int{}}
	var parser unstable.Parser
	parser.Reset(text)
	table := ""
	for parser.NextExpression() {
		if e := parser.Expression(); e.Kind == unstable.KeyValue {
			f.value(f.keys(table, e), e.Value())
		} else {
			table = f.keys("", e)
		}
	}
	return f.offset, f.best != ""
}

// keys follows a dotted key from a path, into the latest entry of each list of tables.
func (f *finder) keys(path string, e *unstable.Node) string {
	for keys := e.Key(); keys.Next(); {
		key := keys.Node()
		path = strings.TrimPrefix(path+"."+string(key.Data), ".")
		f.visit(path, key)
		if e.Kind == unstable.ArrayTable && keys.IsLast() {
			f.counts[path]++
		}
		if n := f.counts[path]; n > 0 {
			path = fields.Index(path, n-1)
			f.visit(path, key)
		}
	}
	return path
}

func (f *finder) value(path string, v *unstable.Node) {
	if !f.leadsTo(path) {
		return
	}
	f.visit(path, v)
	for i, items := 0, v.Children(); items.Next(); i++ {
		if item := items.Node(); v.Kind == unstable.InlineTable {
			f.value(f.keys(path, item), item.Value())
		} else {
			f.value(fields.Index(path, i), item)
		}
	}
}

func (f *finder) visit(path string, at *unstable.Node) {
	if len(path) > len(f.best) && at.Raw.Length > 0 && f.leadsTo(path) {
		f.best, f.offset = path, int(at.Raw.Offset)
	}
}

func (f *finder) leadsTo(path string) bool {
	rest, ok := strings.CutPrefix(f.want, path)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
