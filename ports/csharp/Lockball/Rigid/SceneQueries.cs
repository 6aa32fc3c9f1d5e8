#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>What reads a scene, even in a read-only state. A list is put in the room that you give, which must hold it.</summary>
    public static unsafe class SceneQueries
    {
        // C# has no generic `this in`, so each is here once for each capacity.

        public static Body GetBody(this in Scene16 scene, BodyId body) => GetBody<Scene16>(scene, body);

        public static Body GetBody(this in Scene128 scene, BodyId body) => GetBody<Scene128>(scene, body);

        /// <summary>All bodies, in the order in which they were added.</summary>
        public static Span<Body> GetBodies(this in Scene16 scene, Span<Body> room) => GetBodies<Scene16>(scene, room);

        /// <summary>All bodies, in the order in which they were added.</summary>
        public static Span<Body> GetBodies(this in Scene128 scene, Span<Body> room) => GetBodies<Scene128>(scene, room);

        /// <summary>One of a body's shapes, for drawing.</summary>
        public static ShapeDef GetShape(this in Scene16 scene, ShapeId shape) => GetShape<Scene16>(scene, shape);

        /// <summary>One of a body's shapes, for drawing.</summary>
        public static ShapeDef GetShape(this in Scene128 scene, ShapeId shape) => GetShape<Scene128>(scene, shape);

        /// <summary>A hull's faces round its middle in uu, as three corners for each triangle.</summary>
        public static Span<FixedVector> GetHullCorners(this in Scene16 scene, ShapeId shape, Span<FixedVector> room) =>
            GetHullCorners<Scene16>(scene, shape, room);

        /// <summary>A hull's faces round its middle in uu, as three corners for each triangle.</summary>
        public static Span<FixedVector> GetHullCorners(this in Scene128 scene, ShapeId shape, Span<FixedVector> room) =>
            GetHullCorners<Scene128>(scene, shape, room);

        /// <summary>How far a hinge has turned since it was added, in rad.</summary>
        public static Gain GetAngle(this in Scene16 scene, JointId hinge) => GetAngle<Scene16>(scene, hinge);

        /// <summary>How far a hinge has turned since it was added, in rad.</summary>
        public static Gain GetAngle(this in Scene128 scene, JointId hinge) => GetAngle<Scene128>(scene, hinge);

        /// <summary>All that touched during the last step.</summary>
        public static Span<Touching> GetTouching(this in Scene16 scene, Span<Touching> room) => GetTouching<Scene16>(scene, room);

        /// <summary>All that touched during the last step.</summary>
        public static Span<Touching> GetTouching(this in Scene128 scene, Span<Touching> room) => GetTouching<Scene128>(scene, room);

        /// <summary>What a probe meets first when it moves by up to 30,000 uu, if anything.</summary>
        public static bool TryCast(this in Scene16 scene, Level? level, Probe probe, FixedVector travel, out ProbeHit hit, ReadOnlySpan<Hull> hulls = default) =>
            TryCast<Scene16>(scene, level, probe, travel, out hit, hulls);

        /// <summary>What a probe meets first when it moves by up to 30,000 uu, if anything.</summary>
        public static bool TryCast(this in Scene128 scene, Level? level, Probe probe, FixedVector travel, out ProbeHit hit, ReadOnlySpan<Hull> hulls = default) =>
            TryCast<Scene128>(scene, level, probe, travel, out hit, hulls);

        /// <summary>All that a probe overlaps.</summary>
        public static Span<ShapeId> GetOverlaps(this in Scene16 scene, Level? level, Probe probe, Span<ShapeId> room, ReadOnlySpan<Hull> hulls = default) =>
            GetOverlaps<Scene16>(scene, level, probe, room, hulls);

        /// <summary>All that a probe overlaps.</summary>
        public static Span<ShapeId> GetOverlaps(this in Scene128 scene, Level? level, Probe probe, Span<ShapeId> room, ReadOnlySpan<Hull> hulls = default) =>
            GetOverlaps<Scene128>(scene, level, probe, room, hulls);

        /// <summary>It is equal for equal scenes, on any machine.</summary>
        public static ulong GetHash(this in Scene16 scene) => GetHash<Scene16>(scene);

        /// <summary>It is equal for equal scenes, on any machine.</summary>
        public static ulong GetHash(this in Scene128 scene) => GetHash<Scene128>(scene);

        /// <summary>The scene as bytes that any machine can restore.</summary>
        public static Span<byte> Snapshot(this in Scene16 scene, Span<byte> room) => Snapshot<Scene16>(scene, room);

        /// <summary>The scene as bytes that any machine can restore.</summary>
        public static Span<byte> Snapshot(this in Scene128 scene, Span<byte> room) => Snapshot<Scene128>(scene, room);

        private static Body GetBody<T>(in T scene, BodyId body) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            Body result;
            fixed (T* start = &scene)
            {
                lockball_scene_body(start, body.Bits, &result, &why).Check(&why);
            }
            return result;
        }

        private static Span<Body> GetBodies<T>(in T scene, Span<Body> room) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            nuint count;
            fixed (T* start = &scene)
            fixed (Body* first = room)
            {
                lockball_scene_bodies(start, first, (nuint)room.Length, &count, &why).Check(&why);
            }
            return room[..(int)count];
        }

        private static ShapeDef GetShape<T>(in T scene, ShapeId shape) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            ShapeDef result;
            fixed (T* start = &scene)
            {
                lockball_scene_shape(start, shape, &result, &why).Check(&why);
            }
            return result;
        }

        private static Span<FixedVector> GetHullCorners<T>(in T scene, ShapeId shape, Span<FixedVector> room) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            nuint count;
            fixed (T* start = &scene)
            fixed (FixedVector* first = room)
            {
                lockball_scene_hull_corners(start, shape, first, (nuint)room.Length, &count, &why).Check(&why);
            }
            return room[..(int)count];
        }

        private static Gain GetAngle<T>(in T scene, JointId hinge) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            int result;
            fixed (T* start = &scene)
            {
                lockball_scene_angle(start, hinge.Bits, &result, &why).Check(&why);
            }
            return Gain.FromBits(result);
        }

        private static Span<Touching> GetTouching<T>(in T scene, Span<Touching> room) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            nuint count;
            fixed (T* start = &scene)
            fixed (Touching* first = room)
            {
                lockball_scene_touching(start, first, (nuint)room.Length, &count, &why).Check(&why);
            }
            return room[..(int)count];
        }

        private static bool TryCast<T>(in T scene, Level? level, Probe probe, FixedVector travel, out ProbeHit hit, ReadOnlySpan<Hull> hulls) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            hit = default;
            fixed (T* start = &scene)
            fixed (Hull* firstHull = hulls)
            fixed (ProbeHit* result = &hit)
            {
                return lockball_scene_cast(start, Level.HandleOf(level), &probe, firstHull, (nuint)hulls.Length, travel, result, &why).Check(&why);
            }
        }

        private static Span<ShapeId> GetOverlaps<T>(in T scene, Level? level, Probe probe, Span<ShapeId> room, ReadOnlySpan<Hull> hulls) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            nuint count;
            fixed (T* start = &scene)
            fixed (Hull* firstHull = hulls)
            fixed (ShapeId* first = room)
            {
                lockball_scene_overlaps(start, Level.HandleOf(level), &probe, firstHull, (nuint)hulls.Length, first, (nuint)room.Length, &count, &why).Check(&why);
            }
            return room[..(int)count];
        }

        private static ulong GetHash<T>(in T scene) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            ulong result;
            fixed (T* start = &scene)
            {
                lockball_scene_hash(start, &result, &why).Check(&why);
            }
            return result;
        }

        private static Span<byte> Snapshot<T>(in T scene, Span<byte> room) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            nuint count;
            fixed (T* start = &scene)
            fixed (byte* first = room)
            {
                lockball_scene_snapshot(start, first, (nuint)room.Length, &count, &why).Check(&why);
            }
            return room[..(int)count];
        }
    }
}
