// Package cubes writes small glTF files for tests, in which mesh 0 is a cube from -1 to 1.
package cubes

// GLTF returns a file with some nodes, given as JSON between commas.
func GLTF(nodes string) string {
	return `{"asset": {"version": "2.0"},
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [-1, -1, -1], "max": [1, 1, 1]},
			{"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"}],
		"bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 36}],
		"buffers": [{"byteLength": 132, "uri": "data:application/octet-stream;base64,` +
		`AACAvwAAgL8AAIC/AACAvwAAgL8AAIA/AACAvwAAgD8AAIC/AACAvwAAgD8AAIA/AACAPwAAgL8AAIC/AACAPwAA` +
		`gL8AAIA/AACAPwAAgD8AAIC/AACAPwAAgD8AAIA/AAEDAAMCBAYHBAcFAAQFAAUBAgMHAgcGAAIGAAYEAQUHAQcD"}],
		"nodes": [` + nodes + `]}`
}

// Town has ground at height 0, with a bush and then a gate along +X, and a raft that leaves along +Z.
var Town = GLTF(`
	{"name": "ground", "mesh": 0, "translation": [0, -1, 0], "scale": [30, 1, 30]},
	{"name": "bush", "mesh": 0, "translation": [3, 1, 0], "extras": {"amble": "ignore"}},
	{"name": "gate", "mesh": 0, "translation": [7, 1, 0], "extras": {"amble": "trigger"}},
	{"name": "raft", "mesh": 0, "translation": [-8, 0.5, 0], "scale": [2, 0.5, 2], "extras": {"amble": "platform", "velocity": [0, 0, 1]}},
	{"name": "start", "translation": [-8, 1, 0], "extras": {"amble": "spawn", "yaw": 90, "team": "red"}}`)
