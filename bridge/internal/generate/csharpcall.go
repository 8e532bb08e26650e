package main

import (
	"fmt"
	"strings"
)

// csMethod is a call's method as it is put together.
type csMethod struct {
	params  []string // its own
	natives []string // those of the C function
	args    []string
	before  []string
	pins    []string
	handles []string // to keep from being finalised during the call
	texts   int      // how many strings are encoded
	engine  string
}

func writeCSCall(t *text, c *call) {
	var m csMethod
	for _, p := range cParams(c) {
		m.add(p)
	}
	if m.engine == "" {
		m.params = append([]string{"AmbleEngine engine"}, m.params...)
		m.engine = "Border.NotNull(engine, nameof(engine))"
		m.handles = append(m.handles, "engine")
	}
	returns, result := csReturn(c)
	if c.maybe {
		m.params = append(m.params, "out "+returns+" value")
		returns, result = "bool", "found != 0"
	}

	t.line("")
	csComment(t, c.doc)
	t.line("public static %s %s(%s)\n{", returns, c.name, strings.Join(m.params, ", "))
	t.nest(fourSpaces, func() {
		t.line("%s", strings.Join(append([]string{"var owner = " + m.engine + ";"}, m.before...), "\n"))
		invocation := cName(c.name) + "(" + strings.Join(append([]string{"owner.Number"}, m.args...), ", ") + ")"
		if c.result != nil && c.result.inBuffer() {
			t.line("int status;\ndo\n    %s status = %s;\nwhile (Border.Grow(status, ref buffer, count));", strings.Join(m.pins, " "), invocation)
		} else {
			t.line("%s", strings.Join(append(m.pins, "Border.Check("+invocation+");"), " "))
		}
		for _, handle := range m.handles {
			t.line("GC.KeepAlive(%s);", handle)
		}
		if c.maybe {
			_, value := csReturn(c)
			t.line("value = %s;", value)
		}
		if c.result != nil {
			t.line("return %s;", result)
		}
	})
	t.line("}\n\n[DllImport(Border.Library, CallingConvention = CallingConvention.Cdecl)]")
	t.line("private static extern int %s(%s);", cName(c.name), strings.Join(append([]string{"ulong engine"}, m.natives...), ", "))
}

// csReturn returns the type of a call's result, and the expression for it.
func csReturn(c *call) (typeName, value string) {
	if c.result == nil {
		return "void", ""
	}
	switch c.result.kind {
	case boolean:
		return "bool", "result != 0"
	case object:
		return "Handle", "new Handle(owner, result)"
	case str:
		return "string", "Border.Decode(buffer, count)"
	case table, tree:
		return "Settings", "Settings.FromJson(Border.Decode(buffer, count))"
	case list, bytes:
		return "ReadOnlySpan<" + csItem(c.result) + ">", "buffer.AsSpan(0, (int)count)"
	}
	return csType(c.result), "result"
}

func csItem(of *typ) string {
	if of.kind == list {
		return csType(of.elem)
	}
	return "byte"
}

// csNative returns the blittable type of a value.
func csNative(of *typ) string {
	switch of.kind {
	case boolean:
		return "byte"
	case object, anyHandle:
		return "ulong"
	}
	return csType(of)
}

func (m *csMethod) pass(nativeType, name, arg string) {
	m.natives, m.args = append(m.natives, nativeType+" "+name), append(m.args, arg)
}

func (m *csMethod) pin(itemType, name, source string) {
	m.pins = append(m.pins, fmt.Sprintf("fixed (%s* %sAt = %s)", itemType, name, source))
	m.pass(itemType+"*", name, name+"At")
}

func (m *csMethod) add(p cParam) {
	name := camel(p.name)
	switch p.role {
	case value:
		m.addValue(name, p.of)
	case input:
		m.addInput(name, p.of.required())
	case items:
		m.params = append(m.params, "ReadOnlySpan<"+csItem(p.of)+"> "+name)
		m.pin(csItem(p.of), name, name)
	case itemCount:
		m.pass("UIntPtr", name, "(UIntPtr)"+strings.TrimSuffix(name, "Count")+".Length")
	case buffer:
		if p.of.kind == list || p.of.kind == bytes {
			m.params = append(m.params, "ref "+csItem(p.of)+"[] buffer")
		} else {
			m.before = append(m.before, "ref byte[] buffer = ref Border.TextRoom;")
		}
		m.pin(csItem(p.of), name, "buffer")
	case capacity:
		m.pass("UIntPtr", name, "(UIntPtr)buffer.Length")
	case output:
		m.addOutput(csNative(p.of), name)
	case count:
		m.addOutput("UIntPtr", name)
	case wasFound:
		m.addOutput("byte", name)
	}
}

func (m *csMethod) addOutput(nativeType, name string) {
	m.before = append(m.before, nativeType+" "+name+" = default;")
	m.pass(nativeType+"*", name, "&"+name)
}

func (m *csMethod) addValue(name string, of *typ) {
	shown, arg := csType(of.required()), name
	switch of.kind {
	case boolean:
		arg = name + " ? (byte)1 : (byte)0"
	case optional:
		shown, arg = shown+"?", name+"?.Number ?? 0"
		m.handles = append(m.handles, name)
	case object, anyHandle:
		if arg = fmt.Sprintf("Border.NotNull(%[1]s, nameof(%[1]s))", name); m.engine == "" {
			m.engine, arg = arg+".Engine", name
		}
		arg, m.handles = arg+".Number", append(m.handles, name)
	}
	m.params = append(m.params, shown+" "+name)
	m.pass(csNative(of.required()), name, arg)
}

func (m *csMethod) addInput(name string, of *typ) {
	switch of.kind {
	case record:
		m.params = append(m.params, "in "+csType(of)+" "+name)
		m.pin(csType(of), name, "&"+name)
	case str:
		m.params = append(m.params, "string "+name)
		m.pin("byte", name, fmt.Sprintf("Border.Encode(%[1]s, nameof(%[1]s), %[2]d)", name, m.texts))
		m.texts++
	default:
		m.params = append(m.params, "Settings? "+name)
		m.pin("byte", name, name+"?.Encoded")
	}
}
