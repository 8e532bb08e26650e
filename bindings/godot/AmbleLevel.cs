#nullable enable
using System;
using System.Linq;
using Godot;

namespace Amble.ForGodot
{
    /// <summary>
    /// Builds a level from what stands still in the scene: static bodies, grid maps, and CSG shapes that use collision.
    /// Each keeps its lowest layer, counted from 0, and its metadata "surface" names its surface.
    /// </summary>
    [GlobalClass]
    public partial class AmbleLevel : Node
    {
        /// <summary>What is on none of these layers is left out.</summary>
        [Export(PropertyHint.Layers3DPhysics)] public uint Layers { get; set; } = uint.MaxValue;

        /// <summary>Each run from the editor writes the level here, for the server. Leave it empty for none.</summary>
        [Export] public string ExportTo { get; set; } = "res://scene.level";

        // Not in _Ready, when CSG shapes have yet to build their meshes.
        public override void _Process(double delta)
        {
            SetProcess(false);
            if (ExportTo != "" && OS.HasFeature("editor"))
            {
                using Level level = Build();
                level.WriteTo(ProjectSettings.GlobalizePath(ExportTo));
            }
        }

        public Level Build()
        {
            using var builder = new LevelBuilder();
            Visit(builder, GetTree().Root);
            return builder.Build();
        }

        private void Visit(LevelBuilder builder, Node node)
        {
            switch (node)
            {
                case AmblePlayer:
                    return;
                case StaticBody3D body when body is not AnimatableBody3D && Choose(builder, body, body.CollisionLayer):
                    AddBody(builder, body);
                    break;
                case GridMap grid when grid.MeshLibrary != null && Choose(builder, grid, grid.CollisionLayer):
                    AddCells(builder, grid);
                    break;
                case CsgShape3D csg when csg.IsRootShape() && csg.UseCollision && Choose(builder, csg, csg.CollisionLayer):
                    Godot.Collections.Array built = csg.GetMeshes();
                    if (built.Count < 2)
                    {
                        throw new InvalidOperationException($"{csg.GetPath()} has no mesh yet. Build the level after its first frame.");
                    }
                    AddFaces(builder, built[1].As<Mesh>().GetFaces(), csg.GlobalTransform.ToAmble());
                    break;
            }
            foreach (Node child in node.GetChildren())
            {
                Visit(builder, child);
            }
        }

        /// <summary>Reports whether a node belongs in the level, and readies the builder for it.</summary>
        private bool Choose(LevelBuilder builder, Node node, uint layers)
        {
            builder.Layer = System.Numerics.BitOperations.TrailingZeroCount(layers & Layers);
            builder.Surface = node.GetMeta("surface", "").AsString();
            return (layers & Layers) != 0;
        }

        private static void AddBody(LevelBuilder builder, StaticBody3D body)
        {
            foreach (uint owner in body.GetShapeOwners().Select(id => (uint)id).Where(id => !body.IsShapeOwnerDisabled(id)))
            {
                for (int i = 0; i < body.ShapeOwnerGetShapeCount(owner); i++)
                {
                    AddShape(builder, body.ShapeOwnerGetShape(owner, i), body.GlobalTransform * body.ShapeOwnerGetTransform(owner), body);
                }
            }
        }

        private static void AddCells(LevelBuilder builder, GridMap grid)
        {
            foreach (Vector3I cell in grid.GetUsedCells())
            {
                var toGrid = new Transform3D(grid.GetCellItemBasis(cell).Scaled(Vector3.One * grid.CellScale), grid.MapToLocal(cell));
                Godot.Collections.Array shapes = grid.MeshLibrary.GetItemShapes(grid.GetCellItem(cell));
                for (int i = 0; i < shapes.Count; i += 2)
                {
                    AddShape(builder, shapes[i].As<Shape3D>(), grid.GlobalTransform * toGrid * shapes[i + 1].AsTransform3D(), grid);
                }
            }
        }

        private static void AddShape(LevelBuilder builder, Shape3D shape, Transform3D toWorld, Node owner)
        {
            Affine place = toWorld.ToAmble();
            _ = shape switch
            {
                BoxShape3D box => builder.AddBox(box.Size.ToAmble(), place),
                SphereShape3D sphere => builder.AddSphere(sphere.Radius, place),
                CapsuleShape3D capsule => builder.AddCapsule(capsule.Radius, capsule.Height, place),
                CylinderShape3D cylinder => builder.AddCylinder(cylinder.Radius, cylinder.Height, place),
                ConvexPolygonShape3D hull => builder.AddHull(Array.ConvertAll(hull.Points, p => p.ToAmble()), place),
                ConcavePolygonShape3D mesh => AddFaces(builder, mesh.Data, place),
                HeightMapShape3D { MapData: var heights, MapWidth: var width, MapDepth: var depth } => builder.AddGrid(
                    width, depth, (x, z) => heights[z * width + x], place.MovedTo(new Vec3(1 - width, 0, 1 - depth) * 0.5)),
                _ => throw new NotSupportedException($"amble cannot read the {shape.GetClass()} of {owner.GetPath()}. Use a box, or leave its layer out."),
            };
        }

        private static LevelBuilder AddFaces(LevelBuilder builder, Vector3[] corners, Affine place) =>
            builder.AddMesh(Array.ConvertAll(corners, p => p.ToAmble()), Enumerable.Range(0, corners.Length).ToArray(), place, clockwise: true);
    }
}
