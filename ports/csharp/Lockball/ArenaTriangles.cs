#nullable enable
using System.Numerics;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>The arena as a mesh. It is asked of a world, because a client's is that of its server's mode.</summary>
    public static unsafe class ArenaTriangles
    {
        /// <summary>Three corners a triangle, in uu. (b - a) × (c - a) points into the playable space. Call it as a match loads.</summary>
        public static Vector3[] GetTriangles(this ReadOnlyWorld world, ArenaPart part)
        {
            nuint count;
            _ = world.Handle;
            lockball_game_triangles(world.GameHandle, (uint)part, null, 0, &count).Check();
            var corners = new Vector3[(int)count / 3];
            fixed (Vector3* first = corners)
            {
                lockball_game_triangles(world.GameHandle, (uint)part, (float*)first, count, &count).Check();
            }
            return corners;
        }
    }
}
