package main

import (
	"encoding/hex"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/internal/format/wire"
)

// That a slim module still runs, collects garbage and recovers is tested in web/test, which uses one.

func fromHex(t *testing.T, text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRewrites(t *testing.T) {
	const (
		sigpanic = 9
		start    = "0240 0340 0240 0240 2000 0e01 00 01 0b" // $pc 0 runs what follows, and 1 what follows the next end
		finish   = "0b 00 0b 4101 0b"
	)
	for _, c := range []struct{ name, code, want string }{
		{"a jump ahead", start + "4101 2100 0c01 0b" + finish, start + "0c00 0b" + finish},
		{"a jump ahead if", start + "0440 4101 2100 0c02 0b 0b" + finish, start + "0d00 0b" + finish},
		{"a jump back", start + "0b 4100 2100 0c00" + finish, ""},
		{"a jump where $pc is read", start + "4101 2100 0c01 0b 2000 1a" + finish, ""},
		{"unwinding", start + "1005 0d02 0b" + finish, start + "1005 0440 4101 0f 0b 0b" + finish},
		{"nil checks", "4205 370300 4100 1009 4207 370300 4100 1009 0b", "4205 370300 4100 1009 4205 370300 4100 1009 0b"},
		{"other calls", "4205 370300 4100 1008 4207 370300 4100 1008 0b", ""},
		{"a load from the stack", "2001 ad 4208 7c a7 290310 01 0b", "2001 290318 0b"},
		{"a store of a sum", "2002 4208 7c a7 2003 4201 7c 370300 0b", "2002 a7 2003 4201 7c 370308 0b"},
		{"a store of a call's result", "2001 4108 6a 1005 370300 0b", ""},
		{"a negative offset", "2001 4178 6a 290300 0b", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.want == "" {
				c.want = c.code
			}
			section := func(code string) []byte { return wire.AppendBytes([]byte{1}, fromHex(t, "00"+code)) }
			got, err := rewriteCode(section(c.code), sigpanic)
			if want := section(c.want); err != nil || string(got) != string(want) {
				t.Errorf("got % x, %v\nwant % x", got, err, want)
			}
		})
	}
}

func TestSignedNumbersReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Int64().Draw(t, "number")
		r := &wire.Reader{Data: appendSigned(nil, want)}
		if got := readSigned(r); got != want || r.Finish() != nil {
			t.Fatalf("got %d, %v", got, r.Err)
		}
	})
}

func TestDataReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var want []byte
		for _, gap := range rapid.SliceOfN(rapid.IntRange(0, 3*minGap), 0, 20).Draw(t, "gaps") {
			want = append(append(want, make([]byte, gap)...), 7)
		}
		if got, err := readData(writeData(want)); err != nil || string(got) != string(want) {
			t.Fatalf("got %d bytes of %d, %v", len(got), len(want), err)
		}
	})
}

func TestOtherFilesAreRefused(t *testing.T) {
	if _, err := slim([]byte(wasmHeader)); !errors.Is(err, errOtherGo) {
		t.Errorf("an empty module: %v", err)
	}
	for _, file := range []string{"", "<!doctype html>", wasmHeader + "\x0a\x7f"} {
		if _, err := slim([]byte(file)); err == nil || errors.Is(err, errOtherGo) {
			t.Errorf("%q: %v", file, err)
		}
	}
	if _, err := rewriteCode([]byte{1, 2, 0, 0xfd}, 0); err == nil {
		t.Error("an unknown opcode was taken")
	}
}
