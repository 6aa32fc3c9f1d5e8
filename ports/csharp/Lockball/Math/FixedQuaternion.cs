using System.Numerics;
using static Lockball.Native;

namespace Lockball
{
    public partial struct FixedQuaternion
    {
        /// <summary>Upright and facing +x.</summary>
        public static FixedQuaternion Identity => new() { W = FixedUnit.One };

        /// <summary>Upright, with a heading in rad from +x towards +y.</summary>
        public static FixedQuaternion FromYaw(Gain heading) => lockball_quaternion_from_yaw(heading.Bits);

        /// <summary>The turn by an angle in rad about an axis of any length.</summary>
        public static FixedQuaternion FromAxisAngle(FixedVector axis, Gain angle) => lockball_quaternion_from_axis_angle(axis, angle.Bits);

        public static FixedQuaternion FromEuler(FixedEuler angles) => lockball_quaternion_from_euler(angles);

        /// <summary>The turn by <paramref name="b"/> and then by <paramref name="a"/>.</summary>
        public static FixedQuaternion operator *(FixedQuaternion a, FixedQuaternion b) => lockball_quaternion_mul(a, b);

        public static FixedQuaternion Slerp(FixedQuaternion a, FixedQuaternion b, FixedUnit fraction) => lockball_quaternion_slerp(a, b, fraction.Bits);

        public readonly FixedQuaternion Inverse() => lockball_quaternion_inverse(this);

        /// <summary>A vector in a body's own axes, as the world sees it.</summary>
        public readonly FixedVector ToWorld(FixedVector local) => lockball_quaternion_to_world(this, local);

        /// <summary>A vector in the world's axes, as a body sees it.</summary>
        public readonly FixedVector ToLocal(FixedVector world) => lockball_quaternion_to_local(this, world);

        public readonly FixedEuler ToEuler() => lockball_quaternion_to_euler(this);

        /// <summary>The nearest floats, for drawing.</summary>
        public readonly Quaternion ToFloats() => new(X.ToFloat(), Y.ToFloat(), Z.ToFloat(), W.ToFloat());

        public override readonly string ToString() => $"({X}, {Y}, {Z}, {W})";
    }
}
