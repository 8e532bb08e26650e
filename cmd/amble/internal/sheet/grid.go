package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
)

// MaxGrid is how many cells a side of a sheet may have.
const MaxGrid = 25

// Options says what a sheet shows.
type Options struct {
	// Blend has entries such as "walk=0,1", or "walk=2" along one axis. Without
	// any, the sheet shows the squash and stretch rig if the model has its clips,
	// and otherwise the clips in a row.
	Blend []string
	Kind  anim.BlendKind // empty for 1d if no entry has a Y, else cartesian
	Grid  int            // cells along a side
	Phase float64        // share of a pass at which clips are shown; the first row's, for 1d
	View  float64        // degrees around the model to its right, from the front
}

// A grid is the posed cells of a sheet, row by row from the top.
type grid struct {
	title   string
	columns int
	cells   []cell
}

type cell struct {
	pose          anim.Pose
	arrow         geom.Vec2 // the input as a direction on the ground, up to length 1
	label, detail string
}

// A blend is named clips at points, and a way to pose them.
type blend struct {
	kind    anim.BlendKind
	names   []string
	points  []geom.Vec2
	columns int
	pose    func(input geom.Vec2, phase float64, out *anim.Pose)
}

func (o Options) check() error {
	switch {
	case o.Grid < 2 || o.Grid > MaxGrid:
		return fmt.Errorf("grid is %d, want 2 to %d", o.Grid, MaxGrid)
	case !(o.Phase >= 0 && o.Phase <= 1):
		return fmt.Errorf("phase is %v, want 0 to 1", o.Phase)
	case !geom.IsFinite(o.View):
		return fmt.Errorf("view is %v, want a number of degrees", o.View)
	case o.Kind != "" && len(o.Blend) == 0:
		return fmt.Errorf("type %q needs a blend, such as walk=0,1", o.Kind)
	}
	return nil
}

func newGrid(model *asset.Model, o Options) (grid, error) {
	if err := o.check(); err != nil {
		return grid{}, err
	}
	if len(o.Blend) == 0 && len(model.Clips) == 0 {
		return grid{"no clips", 1, []cell{{pose: *model.Skeleton.RestPose(), label: "at rest"}}}, nil
	}
	b, err := chooseBlend(model, o)
	if err != nil {
		return grid{}, err
	}
	space, err := anim.NewBlendSpace(b.kind, b.points)
	if err != nil {
		return grid{}, err
	}
	g := grid{title: string(b.kind) + " blend at x, y (the arrow): x is to the model's right, y ahead", columns: b.columns}
	if b.kind == anim.Blend1D {
		g.title = "1d blend: x across, phase down"
	}
	for row := range o.Grid {
		for column := range b.columns {
			g.cells = append(g.cells, b.cell(space, o, row, column))
		}
	}
	return g, nil
}

func (b *blend) cell(space *anim.BlendSpace, o Options, row, column int) (c cell) {
	low, high := b.points[0], b.points[0]
	for _, p := range b.points {
		low, high = geom.Vec2{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, geom.Vec2{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	input := geom.Vec2{
		X: geom.Lerp(low.X, high.X, float64(column)/float64(max(b.columns-1, 1))),
		Y: geom.Lerp(high.Y, low.Y, float64(row)/float64(o.Grid-1)),
	}
	phase := o.Phase
	if b.kind == anim.Blend1D {
		if phase += float64(row) / float64(o.Grid); phase > 1 {
			phase--
		}
		c.label = fmt.Sprintf("%.3g at phase %.2f", input.X, phase)
	} else {
		c.label = fmt.Sprintf("%.3g, %.3g", input.X, input.Y)
		if reach := max(high.X, high.Y, -low.X, -low.Y); reach > 0 {
			c.arrow = input.Scale(1 / reach).Limit(1)
		}
	}
	weights := space.Weights(input, nil)
	greatest := slices.Index(weights, slices.Max(weights))
	c.detail = fmt.Sprintf("%.0f%% %s", 100*weights[greatest], printable(b.names[greatest]))
	b.pose(input, phase, &c.pose)
	return c
}

func chooseBlend(model *asset.Model, o Options) (*blend, error) {
	if len(o.Blend) > 0 {
		return givenBlend(model, o)
	}
	if rig, err := anim.NewSquashStretch(model.Clips); err == nil {
		return &blend{
			kind: anim.BlendCartesian, columns: o.Grid,
			names:  []string{"stretch", "squash", "twist left", "twist right", "rest"},
			points: []geom.Vec2{{Y: 1}, {Y: -1}, {X: -1}, {X: 1}, {}},
			pose:   func(dots geom.Vec2, _ float64, out *anim.Pose) { rig.Update(dots, 0, out) },
		}, nil
	}
	// Every clip gets a column of its own, with blends between if there is room.
	clips := model.Clips[:min(len(model.Clips), MaxGrid)]
	gaps := len(clips) - 1
	b := &blend{kind: anim.Blend1D, columns: 1 + gaps*max(1, (o.Grid-1)/max(gaps, 1))}
	for i := range clips {
		b.points = append(b.points, geom.Vec2{X: float64(i)})
	}
	return b, b.play(model.Skeleton, clips)
}

func givenBlend(model *asset.Model, o Options) (*blend, error) {
	b := &blend{kind: cmp.Or(o.Kind, anim.Blend1D), columns: o.Grid}
	var clips []*anim.Clip
	for _, entry := range o.Blend {
		name, point, ok := parseEntry(entry)
		if !ok {
			return nil, fmt.Errorf("blend %q is not CLIP=X,Y or CLIP=X", entry)
		}
		clip, err := model.Clip(name)
		if err != nil {
			return nil, err
		}
		if point.Y != 0 {
			b.kind = cmp.Or(o.Kind, anim.BlendCartesian)
		}
		clips, b.points = append(clips, clip), append(b.points, point)
	}
	return b, b.play(model.Skeleton, clips)
}

func parseEntry(entry string) (name string, point geom.Vec2, ok bool) {
	at := strings.LastIndexByte(entry, '=')
	xText, yText, hasY := strings.Cut(entry[at+1:], ",")
	if !hasY {
		yText = "0"
	}
	x, xErr := strconv.ParseFloat(strings.TrimSpace(xText), 64)
	y, yErr := strconv.ParseFloat(strings.TrimSpace(yText), 64)
	return entry[:max(at, 0)], geom.Vec2{X: x, Y: y}, at >= 0 && xErr == nil && yErr == nil
}

// play makes the blend pose a tree of clips, one at each point.
func (b *blend) play(skeleton *anim.Skeleton, clips []*anim.Clip) error {
	space, err := anim.NewBlendSpace(b.kind, b.points)
	if err != nil {
		return fmt.Errorf("blend: %w", err)
	}
	tree := anim.Motion{Space: space}
	for _, clip := range clips {
		b.names, tree.Children = append(b.names, clip.Name()), append(tree.Children, anim.Motion{Clip: clip})
	}
	animator, err := anim.NewAnimator(skeleton, anim.Layer{States: []anim.State{{Motion: tree}}})
	b.pose = func(input geom.Vec2, phase float64, out *anim.Pose) {
		// The one input and the one layer have no name, so these cannot fail.
		_, _ = animator.SetInput("", input), animator.SetPhase("", phase)
		animator.Evaluate(out)
	}
	return err
}
