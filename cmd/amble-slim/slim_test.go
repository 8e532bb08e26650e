package main

import (
	"encoding/hex"
	"errors"
	"slices"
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

func parsed(t *testing.T, body string) function {
	f := function{place: firstPlace}
	if err := f.read(fromHex(t, body)); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestReturnAddressesBecomeOffsets(t *testing.T) {
	const other = "42 8080848001" // the next function's address
	f := parsed(t, "02 017f 017c 42 8280808001 2001 2102 42 8580808001"+other+"0b")
	f.shortenReturns()
	want := fromHex(t, "03 017f 017e 017c 42 8080808001 2102 2002 4202 7c 2001 2103 2002 4205 7c"+other+"0b")
	if got := f.body(); string(got) != string(want) {
		t.Errorf("got % x\nwant % x", got, want)
	}
}

func TestEachBlockGetsOnePC(t *testing.T) {
	const sigpanic = 9
	// Old values 0 to 2 are one block, 3 to 6 the next, and 7 the last.
	body := func(table, nilCheck, returnTo, jumpTo string) string {
		return "00 0340 0240 0240 0240 2000 0e" + table + "0b 42 8080808001 42" + returnTo + "80808001 370300 4100 1005" +
			"0b 42" + nilCheck + "80808001 370300 4100 1009 0b 41" + jumpTo + "2100 0c00 0b 0b"
	}
	const oldTable = "07 000000 01010101 02"
	f := parsed(t, body(oldTable, "85", "83", "07"))
	oldPCs := f.renumber(sigpanic)
	if got, want := f.body(), fromHex(t, body("03 00 00 01 02", "82", "82", "03")); string(got) != string(want) {
		t.Errorf("got % x\nwant % x", got, want)
	}
	if got, want := (pcTable{0, 1, 2, 3, 4, 5, 6, 7, 8}).at(oldPCs), (pcTable{0, 2, 6, 8}); !slices.Equal(got, want) {
		t.Errorf("a table became %v, want %v", got, want)
	}
	if f = parsed(t, body(oldTable, "85", "84", "07")); f.renumber(sigpanic) != nil {
		t.Error("a function with a return to the middle of a block was renumbered")
	}
}

func TestPCTablesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := pcTable(rapid.SliceOfN(rapid.Int64Range(-2, 200), 1, 300).Draw(t, "values"))
		if got := readPCTable(want.append(nil)); !slices.Equal(got, want) {
			t.Fatalf("got %v", got)
		}
	})
}

func TestWhatAModuleMayRunStays(t *testing.T) {
	var functions []function
	for _, name := range []string{"runtime.traceAdvance.func1", "runtime.traceback2", "runtime.Stack", "game.schedtrace"} {
		functions = append(functions, function{name: name})
	}
	dropUnused(functions)
	for i, f := range functions {
		if dropped := f.code != nil; dropped != (i == 0) {
			t.Errorf("%s: dropped is %v", f.name, dropped)
		}
	}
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
			f := parsed(t, "00"+c.code)
			f.code = rewriteFunction(f.code, sigpanic)
			if got, want := f.body(), fromHex(t, "00"+c.want); string(got) != string(want) {
				t.Errorf("got % x\nwant % x", got, want)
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
	if _, err := readFunctions([]byte{1, 0}, []byte{1, 2, 0, 0xfd}); err == nil {
		t.Error("an unknown opcode was taken")
	}
}

func TestOnlyUsedBlocksStayInTheTable(t *testing.T) {
	const sigpanic = 9
	// A call returns to 2, a nil check names 3, and a jump goes back to 4.
	body := func(table string) string {
		return "00 0340 0240 0240 0240 0240 0240 2000 0e" + table + "0b 42 8280808001 370300 4100 1005" +
			"0b 0b 42 8380808001 370300 4100 1009 0b 4104 2100 0c01 0b 0b 0b"
	}
	f := parsed(t, body("05 00 00 01 02 03 04"))
	f.narrowDispatch(sigpanic)
	if got, want := f.body(), fromHex(t, body("05 00 00 01 00 03 00")); string(got) != string(want) {
		t.Errorf("got % x\nwant % x", got, want)
	}
}
