package amble

import "reflect"

// checkMethods leaves this to the ability's native builds, such as its tests and its server.
// A program that lists methods keeps all that are exported, which would swell the module.
func checkMethods(reflect.Type) error { return nil }
