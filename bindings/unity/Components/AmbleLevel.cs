using System;
using System.IO;
using System.Linq;
using Amble.Engines;
using UnityEngine;
using static Amble.ForUnity.Conversions;

namespace Amble.ForUnity
{
    /// <summary>
    /// Builds a level from the colliders of its scene that stand still: all but triggers, and those of rigid bodies and
    /// players. A collider keeps its layer, and the name of its material is its surface.
    /// </summary>
    [AddComponentMenu("amble/Amble Level")]
    public sealed class AmbleLevel : MonoBehaviour
    {
        [Tooltip("Colliders on other layers are left out.")]
        public LayerMask layers = ~0;

        [Tooltip("Where Export writes the level, from the project's folder.")]
        public string file = "scene.level";

        public Level Build()
        {
            using var builder = new LevelBuilder();
            foreach (Collider part in gameObject.scene.GetRootGameObjects().SelectMany(root => root.GetComponentsInChildren<Collider>()).Where(IsLevel))
            {
                builder.Layer = part.gameObject.layer;
                builder.Surface = part.sharedMaterial != null ? part.sharedMaterial.name : "";
                Add(builder, part);
            }
            return builder.Build();
        }

        [ContextMenu("Export for the server")]
        public void Export()
        {
            using Level level = Build();
            level.WriteTo(file);
            Debug.Log($"amble wrote {level.Extent.Triangles} triangles to {Path.GetFullPath(file)}", this);
        }

        private bool IsLevel(Collider part) =>
            part.enabled && !part.isTrigger && part.attachedRigidbody == null && part is not CharacterController &&
            (layers.value >> part.gameObject.layer & 1) != 0 && part.GetComponentInParent<AmblePlayer>() == null;

        private static void Add(LevelBuilder builder, Collider part)
        {
            Affine toWorld = Numbers(part.transform.localToWorldMatrix);
            switch (part)
            {
                case BoxCollider box:
                    builder.AddBox(Numbers(box.size), UnityAxes.Place(toWorld.MovedTo(Numbers(box.center))));
                    break;
                case SphereCollider sphere:
                    builder.AddSphereCollider(toWorld, Numbers(sphere.center), sphere.radius);
                    break;
                case CapsuleCollider capsule:
                    builder.AddCapsuleCollider(toWorld, Numbers(capsule.center), capsule.radius, capsule.height, capsule.direction);
                    break;
                case MeshCollider mesh when mesh.sharedMesh != null:
                    AddMesh(builder, mesh, UnityAxes.Place(toWorld));
                    break;
                case TerrainCollider terrain when terrain.terrainData != null:
                    TerrainData data = terrain.terrainData;
                    int side = data.heightmapResolution;
                    builder.AddTerrainCollider(toWorld.Origin, Numbers(data.size), data.GetHeights(0, 0, side, side), data.GetHoles(0, 0, side - 1, side - 1));
                    break;
                default:
                    throw new NotSupportedException($"amble cannot read the {part.GetType().Name} of {part.name}. Give it a shape, or leave its layer out.");
            }
        }

        private static void AddMesh(LevelBuilder builder, MeshCollider part, Affine place)
        {
            Vec3[] points = Array.ConvertAll(part.sharedMesh.vertices, v => Numbers(v));
            if (points.Length != part.sharedMesh.vertexCount)
            {
                throw new NotSupportedException($"amble cannot read the mesh of {part.name}. Turn on Read/Write in its import settings.");
            }
            _ = part.convex ? builder.AddHull(points, place) : builder.AddMesh(points, part.sharedMesh.triangles, place);
        }
    }
}
