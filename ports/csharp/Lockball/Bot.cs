#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>A computer player. The same slot, seed and worlds give the same inputs on every machine.</summary>
    public sealed unsafe class Bot : IDisposable
    {
        private readonly Block block = new(nameof(Bot), BotSize);
        private readonly NativeBot* bot;

        public Bot(int slot, ulong seed)
        {
            NativeBot* made;
            block.Initialise(lockball_bot_init(block.Start, BotSize, (nuint)slot, seed, &made));
            bot = made;
        }

        /// <summary>Its input for the next tick. Call it once a tick.</summary>
        public CarInput Play(ReadOnlyWorld world)
        {
            CarInput input;
            lockball_bot_play(block.Checked(bot), world.GameHandle, world.Handle, &input).Check();
            return input;
        }

        public void Dispose() => block.Dispose();
    }
}
