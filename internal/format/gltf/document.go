package gltf

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"strconv"
)

// Document is the part of glTF's JSON that geometry and animation need.
// Its fields are named as in the specification.
type Document struct {
	Asset              Asset        `json:"asset"`
	ExtensionsRequired []string     `json:"extensionsRequired,omitempty"`
	Scene              Whole        `json:"scene"`
	Scenes             []Scene      `json:"scenes,omitempty"`
	Nodes              []Node       `json:"nodes,omitempty"`
	Meshes             []Mesh       `json:"meshes,omitempty"`
	Materials          []Material   `json:"materials,omitempty"`
	Skins              []Skin       `json:"skins,omitempty"`
	Animations         []Animation  `json:"animations,omitempty"`
	Accessors          []Accessor   `json:"accessors,omitempty"`
	BufferViews        []BufferView `json:"bufferViews,omitempty"`
	Buffers            []Buffer     `json:"buffers,omitempty"`
}

// Whole is an index, a count or an offset: never negative, and within 31 bits.
type Whole int

// UnmarshalJSON also takes forms such as 3.0 and 1e2, as the specification asks.
func (w *Whole) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value < 0 || value > math.MaxInt32 || value != math.Trunc(value) {
		return &json.UnmarshalTypeError{Value: strconv.Quote(string(text[:min(len(text), 40)])), Type: reflect.TypeFor[Whole]()}
	}
	*w = Whole(value)
	return nil
}

// Numbers is a list in which null is an error, not 0. JavaScript writes NaN and infinity so.
type Numbers []float64

func (n *Numbers) UnmarshalJSON(text []byte) error {
	if text[0] == '[' && bytes.Contains(text, []byte("null")) {
		return &json.UnmarshalTypeError{Value: "null among the numbers", Type: reflect.TypeFor[Numbers]()}
	}
	return json.Unmarshal(text, (*[]float64)(n))
}

type Asset struct {
	Version   string `json:"version"`
	Generator string `json:"generator,omitempty"`
}

type Scene struct {
	Nodes []Whole `json:"nodes"`
}

type Node struct {
	Name        string          `json:"name,omitempty"`
	Children    []Whole         `json:"children,omitempty"`
	Mesh        *Whole          `json:"mesh,omitempty"`
	Skin        *Whole          `json:"skin,omitempty"`
	Matrix      Numbers         `json:"matrix,omitempty"`
	Translation Numbers         `json:"translation,omitempty"`
	Rotation    Numbers         `json:"rotation,omitempty"`
	Scale       Numbers         `json:"scale,omitempty"`
	Weights     Numbers         `json:"weights,omitempty"`
	Extras      json.RawMessage `json:"extras,omitempty"`
	Extensions  struct {
		Instancing *Instancing `json:"EXT_mesh_gpu_instancing"`
	} `json:"extensions,omitzero"`
}

type Instancing struct {
	Attributes map[string]Whole `json:"attributes"`
}

type Mesh struct {
	Name       string          `json:"name,omitempty"`
	Primitives []Primitive     `json:"primitives"`
	Weights    Numbers         `json:"weights,omitempty"`
	Extras     json.RawMessage `json:"extras,omitempty"`
}

type Primitive struct {
	Attributes map[string]Whole   `json:"attributes"`
	Indices    *Whole             `json:"indices,omitempty"`
	Material   *Whole             `json:"material,omitempty"`
	Mode       *Whole             `json:"mode,omitempty"`
	Targets    []map[string]Whole `json:"targets,omitempty"`
	Extensions struct {
		Draco *Draco `json:"KHR_draco_mesh_compression"`
	} `json:"extensions,omitzero"`
}

type Draco struct {
	BufferView Whole            `json:"bufferView"`
	Attributes map[string]Whole `json:"attributes"`
}

type Material struct {
	Name   string          `json:"name,omitempty"`
	PBR    PBR             `json:"pbrMetallicRoughness"`
	Extras json.RawMessage `json:"extras,omitempty"`
}

type PBR struct {
	BaseColor []float64 `json:"baseColorFactor,omitempty"`
	Metallic  float64   `json:"metallicFactor"`
	Roughness float64   `json:"roughnessFactor"`
}

type Skin struct {
	Joints              []Whole `json:"joints"`
	InverseBindMatrices *Whole  `json:"inverseBindMatrices,omitempty"`
}

type Animation struct {
	Name     string    `json:"name,omitempty"`
	Channels []Channel `json:"channels"`
	Samplers []Sampler `json:"samplers"`
}

type Channel struct {
	Sampler Whole  `json:"sampler"`
	Target  Target `json:"target"`
}

type Target struct {
	Node *Whole `json:"node"`
	Path string `json:"path"`
}

type Sampler struct {
	Input         Whole  `json:"input"`
	Output        Whole  `json:"output"`
	Interpolation string `json:"interpolation,omitempty"`
}

type Accessor struct {
	BufferView    *Whole    `json:"bufferView,omitempty"`
	ByteOffset    Whole     `json:"byteOffset,omitempty"`
	ComponentType Whole     `json:"componentType"`
	Normalized    bool      `json:"normalized,omitempty"`
	Count         Whole     `json:"count"`
	Type          string    `json:"type"`
	Min           []float64 `json:"min,omitempty"`
	Max           []float64 `json:"max,omitempty"`
	Sparse        *Sparse   `json:"sparse,omitempty"`
}

type Sparse struct {
	Count   Whole      `json:"count"`
	Indices SparsePart `json:"indices"`
	Values  SparsePart `json:"values"`
}

type SparsePart struct {
	BufferView    Whole `json:"bufferView"`
	ByteOffset    Whole `json:"byteOffset,omitempty"`
	ComponentType Whole `json:"componentType,omitempty"`
}

// Span is a stretch of a buffer.
type Span struct {
	Buffer     Whole `json:"buffer"`
	ByteOffset Whole `json:"byteOffset,omitempty"`
	ByteLength Whole `json:"byteLength"`
	ByteStride Whole `json:"byteStride,omitempty"`
}

type BufferView struct {
	Span
	Target     Whole `json:"target,omitempty"`
	Extensions struct {
		EXTMeshopt *Meshopt `json:"EXT_meshopt_compression,omitempty"`
		KHRMeshopt *Meshopt `json:"KHR_meshopt_compression,omitempty"`
	} `json:"extensions,omitzero"`
}

type Meshopt struct {
	Span
	Count  Whole  `json:"count"`
	Mode   string `json:"mode"`
	Filter string `json:"filter,omitempty"`
}

type Buffer struct {
	URI        string `json:"uri,omitempty"`
	ByteLength Whole  `json:"byteLength"`
}

// Component types.
const (
	Int8    Whole = 5120
	Uint8   Whole = 5121
	Int16   Whole = 5122
	Uint16  Whole = 5123
	Uint32  Whole = 5125
	Float32 Whole = 5126
)

// Widths gives the components in an element of each accessor type in use here.
var Widths = map[string]int{"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}
