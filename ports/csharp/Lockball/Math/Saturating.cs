using System.Runtime.CompilerServices;

namespace Lockball
{
    /// <summary>The library's sums and products, which cost less here than a call to it would.</summary>
    internal static class Saturating
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static int Narrow(long bits) => unchecked((int)bits == bits ? (int)bits : (int)(bits >> 63) ^ int.MaxValue);

        /// <summary>To the nearest step, with ties away from zero.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static int Product(int a, int b, int fractionBits)
        {
            long exact = (long)a * b;
            return Narrow((exact + (1L << (fractionBits - 1)) + (exact >> 63)) >> fractionBits);
        }
    }
}
