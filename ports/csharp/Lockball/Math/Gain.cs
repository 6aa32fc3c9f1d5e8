#nullable enable
using System;
using System.Globalization;
using System.Runtime.InteropServices;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>
    /// A Q10.22 number, within ±512: angles in rad, spins, and factors above 1.
    /// A product or a quotient has the format of its left side, and a result that does not fit saturates.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Gain : IEquatable<Gain>, IComparable<Gain>
    {
        internal const int FractionBits = 22;

        /// <summary>How many steps the number is from zero.</summary>
        public readonly int Bits;

        private Gain(int bits) => Bits = bits;

        public static Gain Zero => default;

        public static Gain One => new(GainOne);

        public static Gain MinValue => new(int.MinValue);

        public static Gain MaxValue => new(int.MaxValue);

        public static Gain Pi => new(Native.Pi);

        public static Gain FromBits(int bits) => new(bits);

        public static Gain FromInt(int whole) => new(Saturating.Narrow((long)whole << FractionBits));

        /// <summary>The quotient of two integers, cut towards zero.</summary>
        public static Gain Ratio(int numerator, int denominator) => new(lockball_gain_ratio(numerator, denominator));

        public static Gain operator +(Gain a, Gain b) => new(Saturating.Narrow((long)a.Bits + b.Bits));

        public static Gain operator -(Gain a, Gain b) => new(Saturating.Narrow((long)a.Bits - b.Bits));

        public static Gain operator -(Gain a) => new(Saturating.Narrow(-(long)a.Bits));

        public static Gain operator *(Gain a, Scalar b) => new(Saturating.Product(a.Bits, b.Bits, Scalar.FractionBits));

        public static Gain operator *(Gain a, Gain b) => new(Saturating.Product(a.Bits, b.Bits, FractionBits));

        public static Gain operator *(Gain a, FixedUnit b) => new(Saturating.Product(a.Bits, b.Bits, FixedUnit.FractionBits));

        public static Gain operator /(Gain a, Scalar b) => new(lockball_div(a.Bits, b.Bits));

        public static Gain operator /(Gain a, Gain b) => new(lockball_div_gain(a.Bits, b.Bits));

        public static Gain operator /(Gain a, FixedUnit b) => new(lockball_div_unit(a.Bits, b.Bits));

        public static bool operator ==(Gain a, Gain b) => a.Bits == b.Bits;

        public static bool operator !=(Gain a, Gain b) => a.Bits != b.Bits;

        public static bool operator <(Gain a, Gain b) => a.Bits < b.Bits;

        public static bool operator <=(Gain a, Gain b) => a.Bits <= b.Bits;

        public static bool operator >(Gain a, Gain b) => a.Bits > b.Bits;

        public static bool operator >=(Gain a, Gain b) => a.Bits >= b.Bits;

        public static Gain Min(Gain a, Gain b) => a < b ? a : b;

        public static Gain Max(Gain a, Gain b) => a > b ? a : b;

        public static Gain Lerp(Gain a, Gain b, FixedUnit fraction) => new(lockball_lerp(a.Bits, b.Bits, fraction.Bits));

        public Gain Abs() => Bits < 0 ? -this : this;

        /// <summary>The angle of (x, y) from +x towards +y, from -π to π.</summary>
        public static Gain Atan2(Scalar y, Scalar x) => new(lockball_atan2(y.Bits, x.Bits));

        public static Gain Atan2(FixedUnit y, FixedUnit x) => new(lockball_atan2(y.Bits, x.Bits));

        public FixedUnit Sin() => FixedUnit.FromBits(lockball_sin(Bits));

        public FixedUnit Cos() => FixedUnit.FromBits(lockball_cos(Bits));

        public Scalar ToScalar() => Scalar.FromBits(lockball_gain_to_scalar(Bits));

        public FixedUnit ToUnit() => FixedUnit.FromBits(lockball_gain_to_unit(Bits));

        /// <summary>The nearest float, for drawing.</summary>
        public float ToFloat() => lockball_gain_to_float(Bits);

        public int CompareTo(Gain other) => Bits.CompareTo(other.Bits);

        public bool Equals(Gain other) => this == other;

        public override bool Equals(object? obj) => obj is Gain other && this == other;

        public override int GetHashCode() => Bits;

        public override string ToString() => ((double)Bits / GainOne).ToString(CultureInfo.InvariantCulture);
    }
}
