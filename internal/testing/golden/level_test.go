package golden

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing/fstest"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// The level is a walled yard with a hole in one corner, and high above it a planet and a moon.
const (
	yardHalfWidth = 20
	planetRadius  = 6
	moonRadius    = 3
)

var (
	planetCenter = vec(0, 60, 0)
	moonCenter   = vec(40, 60, 0)
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func box(x0, y0, z0, x1, y1, z1 float64) geom.Box {
	return geom.Box{Min: vec(x0, y0, z0), Max: vec(x1, y1, z1)}
}

// buildLevel goes through both file formats, since loading is part of the promise.
func buildLevel() *level.Level {
	files := fstest.MapFS{"yard.obj": {Data: []byte(yardOBJ())}, "props.gltf": {Data: []byte(propsGLTF())}}
	mesh := expect.Must(asset.Loader{FS: files}.LoadMesh("yard.obj"))
	mesh.Append(expect.Must(asset.Loader{FS: files, Scale: 1.1, Yaw: 7}.LoadMesh("props.gltf")))
	return expect.Must(level.New(mesh))
}

type objWriter struct{ strings.Builder }

func (o *objWriter) face(corners ...geom.Vec3) {
	for _, c := range corners {
		fmt.Fprintf(o, "v %.5f %.5f %.5f\n", c.X, c.Y, c.Z)
	}
	o.WriteString("f")
	for i := range corners {
		fmt.Fprintf(o, " %d", i-len(corners))
	}
	o.WriteString("\n")
}

func (o *objWriter) box(b geom.Box) {
	mesh := level.BoxMesh(b)
	for _, t := range mesh.Triangles {
		o.face(mesh.Vertices[t[0]], mesh.Vertices[t[1]], mesh.Vertices[t[2]])
	}
}

// sheet writes n by n quads, which are not flat, over u and v from 0 to 1.
func (o *objWriter) sheet(n int, at func(u, v float64) geom.Vec3) {
	corner := func(i, j int) geom.Vec3 { return at(float64(i)/float64(n), float64(j)/float64(n)) }
	for i := range n {
		for j := range n {
			o.face(corner(i, j), corner(i, j+1), corner(i+1, j+1), corner(i+1, j))
		}
	}
}

func (o *objWriter) ball(center geom.Vec3, radius float64) {
	o.sheet(20, func(u, v float64) geom.Vec3 {
		return center.AddScaled(geom.Euler(geom.Lerp(-90, 90, u), geom.Lerp(0, 360, v), 0).Forward(), radius)
	})
}

func yardOBJ() string {
	const w, hole = yardHalfWidth, yardHalfWidth - 5
	var o objWriter
	o.WriteString("usemtl floor\n")
	o.face(vec(-w, 0, -w), vec(-w, 0, w), vec(hole, 0, w), vec(hole, 0, hole), vec(w, 0, hole), vec(w, 0, -w))
	for _, wall := range []geom.Box{box(-w-1, 0, -w, -w, 9, w), box(w, 0, -w, w+1, 9, w), box(-w, 0, -w-1, w, 9, -w), box(-w, 0, w, w, 9, w+1)} {
		o.box(wall)
	}
	o.WriteString("usemtl stairs\n")
	for step := range 8 {
		inset := float64(0.4 * float64(step))
		o.box(box(-16+inset, 0, -16+inset, -7-inset, float64(step+1)/5, -7-inset))
	}
	o.WriteString("usemtl hills\n")
	o.sheet(25, func(u, v float64) geom.Vec3 {
		sinU, _ := geom.SinCosDegrees(geom.Lerp(0, 540, u))
		sinV, _ := geom.SinCosDegrees(geom.Lerp(0, 360, v))
		return vec(geom.Lerp(-18, -6, u), math.Abs(sinU*sinV), geom.Lerp(6, 18, v))
	})
	o.WriteString("usemtl roof\n")
	o.box(box(-4, 1.3, -18, 4, 1.6, -12))
	o.box(box(14, 7, -6, 20, 7.5, 2))
	o.WriteString("usemtl planet\n")
	o.ball(planetCenter, planetRadius)
	o.WriteString("usemtl moon\n")
	o.ball(moonCenter, moonRadius)
	return o.String()
}

// propsGLTF has one cube, which nested nodes stretch and tilt into slopes.
func propsGLTF() string {
	cube := level.BoxMesh(box(-1, -1, -1, 1, 1, 1))
	var buffer []byte
	for _, t := range cube.Triangles {
		for _, index := range t {
			v := cube.Vertices[index]
			buffer = expect.Must(binary.Append(buffer, binary.LittleEndian, [3]float32{float32(v.X), float32(v.Y), float32(v.Z)}))
		}
	}
	slab := func(mesh int, x, z, pitch, yaw float64) string {
		q := geom.Euler(pitch, yaw, 0)
		return fmt.Sprintf(`{"mesh": %d, "translation": [%v, 0, %v], "rotation": [%v, %v, %v, %v], "scale": [2, 0.2, 3.5]}`, mesh, x, z, q.X, q.Y, q.Z, q.W)
	}
	return fmt.Sprintf(`{
		"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
		"nodes": [{"children": [1, 2, 3], "translation": [9, 0.01, -9]}, %s, %s, %s],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}, {"primitives": [{"attributes": {"POSITION": 0}, "material": 1}]}],
		"materials": [{"name": "ramp"}, {"name": "cliff"}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": %d, "type": "VEC3", "min": [-1, -1, -1], "max": [1, 1, 1]}],
		"bufferViews": [{"buffer": 0, "byteLength": %[5]d}],
		"buffers": [{"byteLength": %[5]d, "uri": "data:application/octet-stream;base64,%s"}]
	}`, slab(0, -4, 0, 20, 10), slab(0, 0, -2, 38, -25), slab(1, 3, 1, 58, 70), 3*len(cube.Triangles), len(buffer), base64.StdEncoding.EncodeToString(buffer))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
