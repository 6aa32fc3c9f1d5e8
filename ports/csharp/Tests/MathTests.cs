using System.Runtime.CompilerServices;
using static Lockball.Native;

namespace Lockball.Tests;

/// <summary>The long numbers are what the same formulas give in Rust.</summary>
internal static class MathTests
{
    private static readonly int[] Edges =
        [int.MinValue, int.MinValue + 1, -1 << 29, -1 << 21, -32769, -32768, -32767, -1, 0, 1, 32767, 32768, 65536, 1 << 21, 1 << 29, int.MaxValue];

    internal static void Run()
    {
        var random = new Random(1);
        int AnyBits() => (int)random.NextInt64() >> random.Next(32);
        var edges = from a in Edges from b in Edges from c in Edges select (a, b, c);
        foreach (var (a, b, c) in edges.Concat(Enumerable.Range(0, 50_000).Select(_ => (AnyBits(), AnyBits(), AnyBits()))))
        {
            ManagedNumbersAgreeWithTheLibrary(a, b);
            ManagedVectorsAgreeWithTheLibrary(a, b, c);
        }
        NumbersHaveTheBitsOfRust();
        VectorsAndRotationsHaveTheBitsOfRust();
        TheGeneratorHasTheSequenceOfRust();
    }

    private static void ManagedNumbersAgreeWithTheLibrary(int a, int b)
    {
        var (scalar, gain, unit) = (Scalar.FromBits(a), Gain.FromBits(a), FixedUnit.FromBits(a));
        var (byScalar, byGain, byUnit) = (Scalar.FromBits(b), Gain.FromBits(b), FixedUnit.FromBits(b));
        static bool AllAre(int bits, Scalar x, Gain y, FixedUnit z) => x.Bits == bits && y.Bits == bits && z.Bits == bits;
        Check(AllAre(lockball_add(a, b), scalar + byScalar, gain + byGain, unit + byUnit));
        Check(AllAre(lockball_sub(a, b), scalar - byScalar, gain - byGain, unit - byUnit));
        Check(AllAre(lockball_sub(0, a), -scalar, -gain, -unit));
        Check(AllAre(lockball_abs(a), scalar.Abs(), gain.Abs(), unit.Abs()));
        Check(AllAre(lockball_mul(a, b), scalar * byScalar, gain * byScalar, unit * byScalar));
        Check(AllAre(lockball_mul_gain(a, b), scalar * byGain, gain * byGain, unit * byGain));
        Check(AllAre(lockball_mul_unit(a, b), scalar * byUnit, gain * byUnit, unit * byUnit));
        Check(AllAre(Math.Min(a, b), Scalar.Min(scalar, byScalar), Gain.Min(gain, byGain), FixedUnit.Min(unit, byUnit)));
        Check(AllAre(Math.Max(a, b), Scalar.Max(scalar, byScalar), Gain.Max(gain, byGain), FixedUnit.Max(unit, byUnit)));
        Check((scalar <= byScalar, gain >= byGain, unit == byUnit) == (a <= b, a >= b, a == b));
        Check(Scalar.FromInt(a).Bits == lockball_from_int(a) && Gain.FromInt(a).Bits == lockball_gain_ratio(a, 1));
        Check(scalar.ToInt() == lockball_to_int(a) && WideScalar.Product(scalar, byScalar).Bits == lockball_wide_mul(a, b));
    }

    private static void ManagedVectorsAgreeWithTheLibrary(int a, int b, int c)
    {
        FixedVector u = Bits(a, b, c), v = Bits(c, a, b);
        FixedDirection way = new(FixedUnit.FromBits(a), FixedUnit.FromBits(b), FixedUnit.FromBits(c));
        Check(u + v == lockball_vector_add(u, v) && u - v == lockball_vector_sub(u, v) && -u == lockball_vector_sub(default, u));
        Check(u * v.X == lockball_vector_scale(u, c) && u * Gain.FromBits(c) == lockball_vector_scale_gain(u, c));
        Check(u * way.Z == lockball_vector_scale_unit(u, c) && way * u.X == lockball_direction_times(way, a));
        Check(u.LongerThan(u.X) == lockball_vector_longer_than(u, a) && u.LongerThan(u.Length()) == lockball_vector_longer_than(u, u.Length().Bits));
        Check(WideVector.Product(u, u.Z).Equals(lockball_vector_wide_scale(u, c)));
    }

    private static void NumbersHaveTheBitsOfRust()
    {
        var (a, b, gain, unit) = (Scalar.FromBits(-12345678), Scalar.FromBits(234567), Gain.FromBits(5000001), FixedUnit.FromBits(400000003));
        Check(((a * b).Bits, (a / b).Bits, (a / gain).Bits, (a / unit).Bits) == (-44187754, -3449276, -10356303, -33140176));
        Check((Scalar.Lerp(a, b, unit).Bits, b.Sqrt().Bits, a.Round()) == (-7659171, 123986, -188));
        Check((gain.Sin().Bits, gain.Cos().Bits, Gain.Atan2(a, b).Bits) == (997661704, 396979380, -6508715));
        Check(Scalar.Ratio(3, 2).ToGain().ToUnit() == FixedUnit.Ratio(3, 2) && FixedUnit.One.ToGain().ToScalar() == 1);
        Check(Scalar.One.ToUnit().ToScalar() == 1 && Gain.Ratio(-3, 2).ToFloat() == -1.5f && $"{Scalar.Ratio(375, 2)}" == "187.5");
    }

    private static void VectorsAndRotationsHaveTheBitsOfRust()
    {
        FixedVector u = new(30, -40, 120), v = new(-7, 2, 5);
        var (gain, unit) = (Gain.FromBits(5000001), FixedUnit.FromBits(400000003));
        Check(u.Dot(v) == 310 && u.Cross(v) == new FixedVector(-440, -990, -220) && u.Length() == 130);
        Check(v.Along(u.Direction()).Bits == 156278 && FixedVector.Lerp(u, v, unit) == Bits(1062760, -1596049, 5056703));
        FixedQuaternion yaw = FixedQuaternion.FromYaw(gain), turn = FixedQuaternion.FromAxisAngle(u, gain);
        Check((yaw * turn).X.Bits == 219232064 && FixedQuaternion.Slerp(yaw, turn, unit).W.Bits == 893668504 && turn.Inverse().Y == -turn.Y);
        Check(turn.ToWorld(v) == Bits(-352975, -445567, 109023) && turn.ToLocal(v) == Bits(59220, 481871, 315120));
        var tilted = FixedQuaternion.FromEuler(new() { Yaw = gain, Pitch = Gain.Ratio(1, 2), Roll = Gain.Ratio(-1, 4) });
        Check(tilted.X.Bits == 255304981 && tilted.ToEuler().Pitch == Gain.Ratio(1, 2));
        Check(u.ToFloats() == new System.Numerics.Vector3(30, -40, 120) && FixedQuaternion.Identity.ToFloats().IsIdentity);
    }

    private static void TheGeneratorHasTheSequenceOfRust()
    {
        var random = new FixedRandom(7);
        Check((random.Next(), random.Next(), random.Below(1000), random.Below(-1)) == (1674306020, 72105175, 900, 0));
    }

    internal static FixedVector Bits(int x, int y, int z) => new(Scalar.FromBits(x), Scalar.FromBits(y), Scalar.FromBits(z));

    internal static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"Not so: {claim}");
        }
    }
}
