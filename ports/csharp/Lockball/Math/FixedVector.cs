#nullable enable
using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using static Lockball.Native;

namespace Lockball
{
    public partial struct FixedVector : IEquatable<FixedVector>
    {
        public FixedVector(Scalar x, Scalar y, Scalar z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public static FixedVector Zero => default;

        public static FixedVector FromInts(int x, int y, int z) => new(Scalar.FromInt(x), Scalar.FromInt(y), Scalar.FromInt(z));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static FixedVector operator +(FixedVector a, FixedVector b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static FixedVector operator -(FixedVector a, FixedVector b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static FixedVector operator -(FixedVector a) => new(-a.X, -a.Y, -a.Z);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static FixedVector operator *(FixedVector a, Scalar factor) => new(a.X * factor, a.Y * factor, a.Z * factor);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static FixedVector operator *(FixedVector a, Gain factor) => new(a.X * factor, a.Y * factor, a.Z * factor);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static FixedVector operator *(FixedVector a, FixedUnit factor) => new(a.X * factor, a.Y * factor, a.Z * factor);

        public static bool operator ==(FixedVector a, FixedVector b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;

        public static bool operator !=(FixedVector a, FixedVector b) => !(a == b);

        public static FixedVector Lerp(FixedVector a, FixedVector b, FixedUnit fraction) => lockball_vector_lerp(a, b, fraction.Bits);

        /// <summary>Two vectors of length 182 can saturate it.</summary>
        public readonly Scalar Dot(FixedVector other) => Scalar.FromBits(lockball_vector_dot(this, other));

        /// <summary>How far this goes along a direction: their dot product.</summary>
        public readonly Scalar Along(FixedDirection direction) => Scalar.FromBits(lockball_vector_along(this, direction));

        public readonly FixedVector Cross(FixedVector other) => lockball_vector_cross(this, other);

        public readonly Scalar Length() => Scalar.FromBits(lockball_vector_length(this));

        /// <summary>An exact comparison, without a root.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public readonly bool LongerThan(Scalar limit) => limit.Bits < 0 || Square(X) + Square(Y) + Square(Z) > Square(limit);

        /// <summary>It is zero if this is.</summary>
        public readonly FixedDirection Direction() => lockball_vector_direction(this);

        /// <summary>The nearest floats, for drawing.</summary>
        public readonly Vector3 ToFloats() => new(X.ToFloat(), Y.ToFloat(), Z.ToFloat());

        public readonly bool Equals(FixedVector other) => this == other;

        public override readonly bool Equals(object? obj) => obj is FixedVector other && this == other;

        public override readonly int GetHashCode() => unchecked((X.Bits * 31 + Y.Bits) * 31 + Z.Bits);

        public override readonly string ToString() => $"({X}, {Y}, {Z})";

        // Unsigned, since three squares can pass the range of a long.
        private static ulong Square(Scalar a) => (ulong)((long)a.Bits * a.Bits);
    }

    public partial struct FixedDirection
    {
        public FixedDirection(FixedUnit x, FixedUnit y, FixedUnit z) => (X, Y, Z) = (x, y, z);

        /// <summary>The vector of that length along a direction.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static FixedVector operator *(FixedDirection a, Scalar length) => new(length * a.X, length * a.Y, length * a.Z);

        /// <summary>The nearest floats, for drawing.</summary>
        public readonly Vector3 ToFloats() => new(X.ToFloat(), Y.ToFloat(), Z.ToFloat());

        public override readonly string ToString() => $"({X}, {Y}, {Z})";
    }

    public partial struct FixedSpin
    {
        public FixedSpin(Gain x, Gain y, Gain z) => (X, Y, Z) = (x, y, z);

        public override readonly string ToString() => $"({X}, {Y}, {Z})";
    }
}
