#nullable enable
using System;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Lockball
{
    /// <summary>A Q32.32 number, within ±2³¹, for what has a mass in it and so can outgrow a <see cref="Scalar"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct WideScalar : IEquatable<WideScalar>
    {
        private const long One = 1L << 32;

        /// <summary>How many steps the number is from zero.</summary>
        public readonly long Bits;

        private WideScalar(long bits) => Bits = bits;

        public static WideScalar FromBits(long bits) => new(bits);

        public static WideScalar FromInt(int whole) => new(whole * One);

        /// <summary>The exact product.</summary>
        public static WideScalar Product(Scalar a, Scalar b) => new((long)a.Bits * b.Bits);

        public static implicit operator WideScalar(Scalar number) => Product(number, Scalar.One);

        public static bool operator ==(WideScalar a, WideScalar b) => a.Bits == b.Bits;

        public static bool operator !=(WideScalar a, WideScalar b) => a.Bits != b.Bits;

        public static bool operator <(WideScalar a, WideScalar b) => a.Bits < b.Bits;

        public static bool operator <=(WideScalar a, WideScalar b) => a.Bits <= b.Bits;

        public static bool operator >(WideScalar a, WideScalar b) => a.Bits > b.Bits;

        public static bool operator >=(WideScalar a, WideScalar b) => a.Bits >= b.Bits;

        public bool Equals(WideScalar other) => this == other;

        public override bool Equals(object? obj) => obj is WideScalar other && this == other;

        public override int GetHashCode() => Bits.GetHashCode();

        public override string ToString() => ((double)Bits / One).ToString(CultureInfo.InvariantCulture);
    }

    public partial struct WideVector
    {
        public WideVector(WideScalar x, WideScalar y, WideScalar z) => (X, Y, Z) = (x, y, z);

        /// <summary>The exact product, such as of an acceleration and a mass.</summary>
        public static WideVector Product(FixedVector a, Scalar factor) =>
            new(WideScalar.Product(a.X, factor), WideScalar.Product(a.Y, factor), WideScalar.Product(a.Z, factor));

        public static implicit operator WideVector(FixedVector vector) => Product(vector, Scalar.One);
    }
}
