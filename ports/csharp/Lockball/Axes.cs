using System.Numerics;

namespace Lockball
{
    /// <summary>From lockball's axes and uu to an engine's axes and metres. A car then faces the engine's forward.</summary>
    public static class Axes
    {
        private const float MetresPerUu = 0.01f;

        public static Vector3 ToUnity(this Vector3 uu) => new Vector3(uu.Y, uu.Z, uu.X) * MetresPerUu;

        public static Quaternion ToUnity(this Quaternion turn) => new(turn.Y, turn.Z, turn.X, turn.W);

        public static Vector3 ToGodot(this Vector3 uu) => new Vector3(uu.Y, uu.Z, -uu.X) * MetresPerUu;

        // Godot's axes are a mirror image of these, which reverses a turn.
        public static Quaternion ToGodot(this Quaternion turn) => new(-turn.Y, -turn.Z, turn.X, turn.W);
    }
}
