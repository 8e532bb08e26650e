package main

import (
	"fmt"
	"strconv"
)

// tsFills reports whether a result is written into an object.
func tsFills(of *typ) bool { return of.kind == geometry || of.kind == record }

func tsArgumentType(of *typ) string {
	switch of.kind {
	case geometry:
		return "math." + of.title + "Like"
	case record:
		return "Readonly<" + of.title + "Like>"
	case optional:
		return tsArgumentType(of.elem)
	case bytes, gameBytes:
		return "Uint8Array"
	case list:
		return "ArrayLike<" + tsArgumentType(of.elem) + ">"
	}
	return tsResultType(of)
}

func tsResultType(of *typ) string {
	switch of.kind {
	case geometry:
		return "math." + of.title
	case record, enum:
		return of.title
	}
	return map[kind]string{
		boolean: "boolean", whole: "number", number: "number", hash: "string", str: "string", bytes: "Uint8Array<ArrayBuffer>",
		table: "object", tree: "unknown", object: "Handle", anyHandle: "Handle",
	}[of.kind]
}

// tsFresh returns an expression for a result that has yet to be read.
func tsFresh(of *typ) string {
	switch of.kind {
	case geometry:
		return map[string]string{"Vec2": "new math.Vector2()", "Vec3": "new math.Vector3()", "Quat": "new math.Quaternion()", "Pose": "math.newPose()"}[of.title]
	case record:
		return "new " + of.title + "()"
	case enum:
		return strconv.Quote(snake(of.values[0]))
	}
	return map[kind]string{boolean: "false", whole: "0", number: "0", hash: `""`, str: `""`}[of.kind]
}

// tsOmitted returns an expression for a field that is left out.
func tsOmitted(of *typ) string {
	switch of.kind {
	case geometry:
		return "math.NEUTRAL." + camel(of.title)
	case gameBytes:
		return "math.NEUTRAL.bytes"
	case record:
		return "{}"
	}
	return tsFresh(of)
}

// tsWrite returns statements that write an argument.
func tsWrite(value string, of *typ, name string) string {
	switch {
	case of.isButtons():
		return "to.buttons(" + value + ");"
	case of.kind == list && of.elem.kind <= number:
		return fmt.Sprintf("to.numberList(%s, %q);", value, name)
	}
	switch of.kind {
	case boolean:
		return "to.flag(" + value + ");"
	case whole, number:
		return "to.number(" + value + ");"
	case enum:
		return fmt.Sprintf("to.choice(%s, %s, %q);", value, tsNames(of), name)
	case geometry:
		return fmt.Sprintf("to.%s(%s, %q);", camel(of.title), value, name)
	case str:
		return fmt.Sprintf("to.text(%s, %q);", value, name)
	case bytes, gameBytes:
		return fmt.Sprintf("to.bytes(%s, %q);", value, name)
	case table, tree:
		return "to.tree(" + value + ");"
	case object, anyHandle:
		return fmt.Sprintf("engine.pass(%s, %q);", value, name)
	case record:
		return fmt.Sprintf("write%s(to, %s);", of.title, value)
	case optional:
		return fmt.Sprintf("to.flag(%[1]s != null);\nif (%[1]s != null) %[2]s", value, tsWrite(value, of.elem, name))
	}
	return fmt.Sprintf("for (let i = 0, count = to.length(%s, %q); i < count; i++) {\n  to.makeRoom();\n  %s\n}", value, name, tsWrite(value+"[i]", of.elem, name))
}

// tsRead returns an expression that reads a result, into an object if it is one.
func tsRead(of *typ, target string) string {
	switch of.kind {
	case whole:
		if of.title == "int32" {
			return "reply.index()"
		}
	case number:
		return "reply.memory.floats[reply.next++]" // V8 boxes what a method returns, unless it happens to inline that
	case enum:
		return tsNames(of) + "[reply.whole()]"
	case geometry:
		return "reply." + camel(of.title) + "(" + target + ")"
	case record:
		return "read" + of.title + "(reply, " + target + ")"
	case table:
		return "reply.tree() as object"
	case object:
		return "new Handle(engine, " + tsRead(&typ{kind: number}, "") + ")"
	}
	return "reply." + map[kind]string{boolean: "flag", whole: "whole", hash: "hash", str: "text", bytes: "bytes", tree: "tree"}[of.kind] + "()"
}
