// How each definition starts. Set its other fields afterwards.

using System;
using static Lockball.Native;

namespace Lockball
{
    public unsafe partial struct SceneSettings
    {
        public static SceneSettings Default
        {
            get
            {
                SceneSettings settings;
                lockball_scene_settings_init(&settings).Check();
                return settings;
            }
        }
    }

    public unsafe partial struct BodyDef
    {
        /// <summary>The defaults, at a position in uu.</summary>
        public BodyDef(BodyKind kind, FixedVector position)
        {
            BodyDef defaults;
            lockball_body_def_init(&defaults).Check();
            this = defaults;
            (Kind, Position) = (kind, position);
        }
    }

    public unsafe partial struct TerrainDef
    {
        /// <summary>The defaults, at a position in uu.</summary>
        public TerrainDef(TerrainKind kind, FixedVector position = default)
        {
            TerrainDef defaults;
            lockball_terrain_def_init(&defaults).Check();
            this = defaults;
            (Kind, Position) = (kind, position);
        }
    }

    public partial struct ShapeDef
    {
        public static ShapeDef Sphere(Scalar radius) => new() { Kind = ShapeKind.Sphere, Radius = radius };

        public static ShapeDef Box(FixedVector half) => new() { Kind = ShapeKind.Box, Half = half };

        public static ShapeDef Capsule(Scalar radius, Scalar halfLength) => new() { Kind = ShapeKind.Capsule, Radius = radius, HalfLength = halfLength };

        /// <summary>One of the hulls that the call is given.</summary>
        public static ShapeDef OfHull(int index) => new() { Kind = ShapeKind.Hull, Hull = (uint)index };
    }

    public unsafe partial struct Hull
    {
        /// <summary>Of 4 to 64 points in uu, in any order. With 64 it takes a few milliseconds.</summary>
        public static Hull Of(ReadOnlySpan<FixedVector> points)
        {
            TextBuffer why = default;
            Hull hull;
            fixed (FixedVector* first = points)
            {
                lockball_hull_init(&hull, first, (nuint)points.Length, &why).Check(&why);
            }
            return hull;
        }

        /// <summary>Along z, as a prism of 3 to 32 sides. Lengths are in uu.</summary>
        public static Hull Cylinder(Scalar radius, Scalar halfHeight, int sides)
        {
            TextBuffer why = default;
            Hull hull;
            lockball_hull_init_cylinder(&hull, radius.Bits, halfHeight.Bits, (uint)sides, &why).Check(&why);
            return hull;
        }
    }
}
