#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Lockball
{
    /// <summary>Names a body of a scene. It can be kept in your state, and is never given out again.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct BodyId : IEquatable<BodyId>
    {
        public readonly uint Bits;

        public BodyId(uint bits) => Bits = bits;

        public static bool operator ==(BodyId a, BodyId b) => a.Bits == b.Bits;

        public static bool operator !=(BodyId a, BodyId b) => a.Bits != b.Bits;

        public bool Equals(BodyId other) => this == other;

        public override bool Equals(object? obj) => obj is BodyId other && this == other;

        public override int GetHashCode() => Bits.GetHashCode();

        public override string ToString() => $"body {Bits}";
    }

    /// <summary>Names a joint of a scene. It can be kept in your state, and is never given out again.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct JointId : IEquatable<JointId>
    {
        public readonly uint Bits;

        public JointId(uint bits) => Bits = bits;

        public static bool operator ==(JointId a, JointId b) => a.Bits == b.Bits;

        public static bool operator !=(JointId a, JointId b) => a.Bits != b.Bits;

        public bool Equals(JointId other) => this == other;

        public override bool Equals(object? obj) => obj is JointId other && this == other;

        public override int GetHashCode() => Bits.GetHashCode();

        public override string ToString() => $"joint {Bits}";
    }
}
