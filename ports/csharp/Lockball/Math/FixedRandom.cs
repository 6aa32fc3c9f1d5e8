using static Lockball.Native;

namespace Lockball
{
    public unsafe partial struct FixedRandom
    {
        public FixedRandom(ulong seed) => State = seed;

        /// <summary>The next 32 random bits.</summary>
        public uint Next()
        {
            // A copy is aligned even if this is in a packed struct.
            FixedRandom copy = this;
            uint bits = lockball_random_next(&copy);
            this = copy;
            return bits;
        }

        /// <summary>A number from 0 to <paramref name="bound"/> - 1, or 0 if the bound is not above 0.</summary>
        public int Below(int bound)
        {
            FixedRandom copy = this;
            uint number = lockball_random_below(&copy, bound < 0 ? 0 : (uint)bound);
            this = copy;
            return (int)number;
        }
    }
}
