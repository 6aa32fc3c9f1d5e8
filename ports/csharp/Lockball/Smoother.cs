#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>Follows a world from tick to tick, and gives the frame to draw at any moment in between.</summary>
    public sealed unsafe class Smoother : IDisposable
    {
        private readonly Block block;
        private readonly NativeSmoother* smoother;

        /// <summary>Starts at rest. Make a new one for another match.</summary>
        public Smoother(ReadOnlyWorld world)
        {
            _ = world.Handle;
            block = new Block(nameof(Smoother), SmootherSize);
            NativeSmoother* made;
            block.Initialise(lockball_smoother_init(block.Start, SmootherSize, world.GameHandle, world.Handle, &made));
            smoother = made;
        }

        /// <summary>Takes the world after one more tick.</summary>
        public void Step(ReadOnlyWorld world) => lockball_smoother_step(block.Checked(smoother), world.GameHandle, world.Handle).Check();

        /// <summary>Takes the world after a rollback. The bodies stay where they are shown, and then glide to where they are.</summary>
        public void Correct(ReadOnlyWorld world) => lockball_smoother_correct(block.Checked(smoother), world.GameHandle, world.Handle).Check();

        /// <summary>What to draw when the clock has come this far, from 0 to 1, towards the next tick.</summary>
        public Frame GetFrame(float fraction)
        {
            Frame frame;
            lockball_smoother_frame(block.Checked(smoother), fraction, &frame).Check();
            return frame;
        }

        public void Dispose() => block.Dispose();
    }
}
