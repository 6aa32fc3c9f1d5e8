#nullable enable
using System;
using System.Globalization;
using System.Runtime.InteropServices;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>
    /// A Q16.16 number, within ±32,768: lengths and speeds.
    /// A product or a quotient has the format of its left side, and a result that does not fit saturates.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Scalar : IEquatable<Scalar>, IComparable<Scalar>
    {
        internal const int FractionBits = 16;

        /// <summary>How many steps the number is from zero.</summary>
        public readonly int Bits;

        private Scalar(int bits) => Bits = bits;

        public static Scalar Zero => default;

        public static Scalar One => new(ScalarOne);

        public static Scalar MinValue => new(int.MinValue);

        public static Scalar MaxValue => new(int.MaxValue);

        public static Scalar FromBits(int bits) => new(bits);

        public static Scalar FromInt(int whole) => new(Saturating.Narrow((long)whole << FractionBits));

        /// <summary>Every <c>short</c> fits, so a whole constant can stand for a number.</summary>
        public static implicit operator Scalar(short whole) => new(whole << FractionBits);

        /// <summary>The quotient of two integers, cut towards zero.</summary>
        public static Scalar Ratio(int numerator, int denominator) => new(lockball_scalar_ratio(numerator, denominator));

        public static Scalar operator +(Scalar a, Scalar b) => new(Saturating.Narrow((long)a.Bits + b.Bits));

        public static Scalar operator -(Scalar a, Scalar b) => new(Saturating.Narrow((long)a.Bits - b.Bits));

        public static Scalar operator -(Scalar a) => new(Saturating.Narrow(-(long)a.Bits));

        public static Scalar operator *(Scalar a, Scalar b) => new(Saturating.Product(a.Bits, b.Bits, FractionBits));

        public static Scalar operator *(Scalar a, Gain b) => new(Saturating.Product(a.Bits, b.Bits, Gain.FractionBits));

        public static Scalar operator *(Scalar a, FixedUnit b) => new(Saturating.Product(a.Bits, b.Bits, FixedUnit.FractionBits));

        public static Scalar operator /(Scalar a, Scalar b) => new(lockball_div(a.Bits, b.Bits));

        public static Scalar operator /(Scalar a, Gain b) => new(lockball_div_gain(a.Bits, b.Bits));

        public static Scalar operator /(Scalar a, FixedUnit b) => new(lockball_div_unit(a.Bits, b.Bits));

        public static bool operator ==(Scalar a, Scalar b) => a.Bits == b.Bits;

        public static bool operator !=(Scalar a, Scalar b) => a.Bits != b.Bits;

        public static bool operator <(Scalar a, Scalar b) => a.Bits < b.Bits;

        public static bool operator <=(Scalar a, Scalar b) => a.Bits <= b.Bits;

        public static bool operator >(Scalar a, Scalar b) => a.Bits > b.Bits;

        public static bool operator >=(Scalar a, Scalar b) => a.Bits >= b.Bits;

        public static Scalar Min(Scalar a, Scalar b) => a < b ? a : b;

        public static Scalar Max(Scalar a, Scalar b) => a > b ? a : b;

        public static Scalar Lerp(Scalar a, Scalar b, FixedUnit fraction) => new(lockball_lerp(a.Bits, b.Bits, fraction.Bits));

        public Scalar Abs() => Bits < 0 ? -this : this;

        /// <summary>The square root, which is zero for a negative number.</summary>
        public Scalar Sqrt() => new(lockball_sqrt(Bits));

        /// <summary>The nearest whole number, with ties away from zero.</summary>
        public Scalar Round() => new(lockball_round(Bits));

        /// <summary>The greatest whole number that is not above this one.</summary>
        public int ToInt() => Bits >> FractionBits;

        public Gain ToGain() => Gain.FromBits(lockball_scalar_to_gain(Bits));

        public FixedUnit ToUnit() => FixedUnit.FromBits(lockball_scalar_to_unit(Bits));

        /// <summary>The nearest float, for drawing.</summary>
        public float ToFloat() => lockball_scalar_to_float(Bits);

        public int CompareTo(Scalar other) => Bits.CompareTo(other.Bits);

        public bool Equals(Scalar other) => this == other;

        public override bool Equals(object? obj) => obj is Scalar other && this == other;

        public override int GetHashCode() => Bits;

        public override string ToString() => ((double)Bits / ScalarOne).ToString(CultureInfo.InvariantCulture);
    }
}
