#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>
    /// Follows one pose of any game from tick to tick, and gives the pose to draw at any moment in between.
    /// A move that is faster than 18,000 uu/s, or a correction of more than 600 uu, is shown at once.
    /// </summary>
    public sealed unsafe class PoseSmoother : IDisposable
    {
        private readonly Block block = new(nameof(PoseSmoother), PoseSmootherSize);
        private readonly NativePoseSmoother* smoother;

        /// <summary>Starts at rest, in a game with this many ticks a second.</summary>
        public PoseSmoother(FloatPose pose, uint tickRate)
        {
            NativePoseSmoother* made;
            block.Initialise(lockball_pose_smoother_init(block.Start, PoseSmootherSize, &pose, tickRate, &made));
            smoother = made;
        }

        /// <summary>Takes the pose after one more tick.</summary>
        public void Step(FloatPose pose) => lockball_pose_smoother_step(block.Checked(smoother), &pose).Check();

        /// <summary>Takes the pose after a rollback. The body stays where it is shown, and then glides to where it is.</summary>
        public void Correct(FloatPose pose) => lockball_pose_smoother_correct(block.Checked(smoother), &pose).Check();

        /// <summary>What to draw when the clock has come this far, from 0 to 1, towards the next tick.</summary>
        public FloatPose GetPose(float fraction)
        {
            FloatPose pose;
            lockball_pose_smoother_pose(block.Checked(smoother), fraction, &pose).Check();
            return pose;
        }

        public void Dispose() => block.Dispose();
    }
}
