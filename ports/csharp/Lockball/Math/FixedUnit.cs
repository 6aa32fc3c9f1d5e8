#nullable enable
using System;
using System.Globalization;
using System.Runtime.InteropServices;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>
    /// A Q2.30 number, within ±2: directions and fractions.
    /// A product or a quotient has the format of its left side, and a result that does not fit saturates.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FixedUnit : IEquatable<FixedUnit>, IComparable<FixedUnit>
    {
        internal const int FractionBits = 30;

        /// <summary>How many steps the number is from zero.</summary>
        public readonly int Bits;

        private FixedUnit(int bits) => Bits = bits;

        public static FixedUnit Zero => default;

        public static FixedUnit One => new(UnitOne);

        public static FixedUnit MinValue => new(int.MinValue);

        public static FixedUnit MaxValue => new(int.MaxValue);

        public static FixedUnit FromBits(int bits) => new(bits);

        /// <summary>The quotient of two integers, cut towards zero.</summary>
        public static FixedUnit Ratio(int numerator, int denominator) => new(lockball_unit_ratio(numerator, denominator));

        public static FixedUnit operator +(FixedUnit a, FixedUnit b) => new(Saturating.Narrow((long)a.Bits + b.Bits));

        public static FixedUnit operator -(FixedUnit a, FixedUnit b) => new(Saturating.Narrow((long)a.Bits - b.Bits));

        public static FixedUnit operator -(FixedUnit a) => new(Saturating.Narrow(-(long)a.Bits));

        public static FixedUnit operator *(FixedUnit a, Scalar b) => new(Saturating.Product(a.Bits, b.Bits, Scalar.FractionBits));

        public static FixedUnit operator *(FixedUnit a, Gain b) => new(Saturating.Product(a.Bits, b.Bits, Gain.FractionBits));

        public static FixedUnit operator *(FixedUnit a, FixedUnit b) => new(Saturating.Product(a.Bits, b.Bits, FractionBits));

        public static FixedUnit operator /(FixedUnit a, Scalar b) => new(lockball_div(a.Bits, b.Bits));

        public static FixedUnit operator /(FixedUnit a, Gain b) => new(lockball_div_gain(a.Bits, b.Bits));

        public static FixedUnit operator /(FixedUnit a, FixedUnit b) => new(lockball_div_unit(a.Bits, b.Bits));

        public static bool operator ==(FixedUnit a, FixedUnit b) => a.Bits == b.Bits;

        public static bool operator !=(FixedUnit a, FixedUnit b) => a.Bits != b.Bits;

        public static bool operator <(FixedUnit a, FixedUnit b) => a.Bits < b.Bits;

        public static bool operator <=(FixedUnit a, FixedUnit b) => a.Bits <= b.Bits;

        public static bool operator >(FixedUnit a, FixedUnit b) => a.Bits > b.Bits;

        public static bool operator >=(FixedUnit a, FixedUnit b) => a.Bits >= b.Bits;

        public static FixedUnit Min(FixedUnit a, FixedUnit b) => a < b ? a : b;

        public static FixedUnit Max(FixedUnit a, FixedUnit b) => a > b ? a : b;

        public static FixedUnit Lerp(FixedUnit a, FixedUnit b, FixedUnit fraction) => new(lockball_lerp(a.Bits, b.Bits, fraction.Bits));

        public FixedUnit Abs() => Bits < 0 ? -this : this;

        public Scalar ToScalar() => Scalar.FromBits(lockball_unit_to_scalar(Bits));

        public Gain ToGain() => Gain.FromBits(lockball_unit_to_gain(Bits));

        /// <summary>The nearest float, for drawing.</summary>
        public float ToFloat() => lockball_unit_to_float(Bits);

        public int CompareTo(FixedUnit other) => Bits.CompareTo(other.Bits);

        public bool Equals(FixedUnit other) => this == other;

        public override bool Equals(object? obj) => obj is FixedUnit other && this == other;

        public override int GetHashCode() => Bits;

        public override string ToString() => ((double)Bits / UnitOne).ToString(CultureInfo.InvariantCulture);
    }
}
