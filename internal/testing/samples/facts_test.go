package samples

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// facts are the values of things, such as "character 3", by stored name, such as "position.x".
type facts map[string]map[string]string

// add notes every number, flag and text in a value, exported or not.
func (f facts) add(thing string, value any) {
	if f[thing] == nil {
		f[thing] = map[string]string{}
	}
	walk("", reflect.ValueOf(value), func(key string, leaf reflect.Value) { f[thing][key] = format(leaf) })
}

func walk(path string, v reflect.Value, visit func(key string, leaf reflect.Value)) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if !v.IsNil() {
			walk(path, v.Elem(), visit)
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			walk(fmt.Sprintf("%s[%d]", path, i), v.Index(i), visit)
		}
	case reflect.Map:
		for key, item := range v.Seq2() {
			walk(join(path, key.String()), item, visit)
		}
	case reflect.Struct:
		for field, item := range v.Fields() {
			if key := storedName(field); key != "-" {
				walk(join(path, key), item, visit)
			}
		}
	default:
		visit(path, v)
	}
}

func join(path, key string) string { return strings.Trim(path+"."+key, ".") }

var wordBreak = regexp.MustCompile(`([^A-Z])([A-Z])`)

// storedName is worked out here and not by package fields, so that a change there shows.
func storedName(field reflect.StructField) string {
	if key, _, _ := strings.Cut(field.Tag.Get("key"), ","); key != "" || field.Anonymous {
		return key
	}
	return strings.ToLower(wordBreak.ReplaceAllString(field.Name, "${1}_$2"))
}

func format(leaf reflect.Value) string {
	switch {
	case leaf.CanInt():
		return strconv.FormatInt(leaf.Int(), 10)
	case leaf.CanUint():
		return strconv.FormatUint(leaf.Uint(), 10)
	case leaf.CanFloat():
		return strconv.FormatFloat(leaf.Float(), 'g', -1, 64)
	case leaf.Kind() == reflect.Bool:
		return strconv.FormatBool(leaf.Bool())
	}
	return strconv.Quote(leaf.String())
}

// String has a line for each thing, with tabs between its values.
func (f facts) String() string {
	var text strings.Builder
	for _, thing := range slices.Sorted(maps.Keys(f)) {
		text.WriteString(thing)
		for _, key := range slices.Sorted(maps.Keys(f[thing])) {
			text.WriteString("\t" + key + "=" + f[thing][key])
		}
		text.WriteString("\n")
	}
	return text.String()
}

func parseFacts(text string) facts {
	f := facts{}
	for line := range strings.Lines(text) {
		parts := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		f[parts[0]] = map[string]string{}
		for _, part := range parts[1:] {
			key, value, _ := strings.Cut(part, "=")
			f[parts[0]][key] = value
		}
	}
	return f
}

// migrated are the stored names that a reader carries over to others.
var migrated = map[string]string{"started": "air.last", "in_air": "air.in_air"} // of a dash

// missingFrom lists each of f that got lacks, or has further off than a tolerance. got may have more.
func (f facts) missingFrom(got facts, tolerance float64) (faults []string) {
	for thing, values := range f {
		for key, want := range values {
			value, ok := got[thing][key]
			if !ok {
				value, ok = got[thing][migrated[key]]
			}
			if !ok {
				faults = append(faults, fmt.Sprintf("%s: %s is gone; it was %s", thing, key, want))
			} else if value != want && !near(value, want, tolerance) {
				faults = append(faults, fmt.Sprintf("%s: %s is %s; it was %s", thing, key, value, want))
			}
		}
	}
	slices.Sort(faults)
	return faults
}

func near(a, b string, tolerance float64) bool {
	x, xErr := strconv.ParseFloat(a, 64)
	y, yErr := strconv.ParseFloat(b, 64)
	return xErr == nil && yErr == nil && math.Abs(x-y) < tolerance
}
