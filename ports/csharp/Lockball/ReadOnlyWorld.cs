#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>A world to look at: your own, or one of a session's.</summary>
    public abstract unsafe class ReadOnlyWorld
    {
        private protected ReadOnlyWorld()
        {
        }

        /// <summary>For the calls of <see cref="Native"/> that have no method here.</summary>
        public abstract NativeWorld* Handle { get; }

        /// <summary>The game to pass beside <see cref="Handle"/>.</summary>
        public abstract NativeGame* GameHandle { get; }

        /// <summary>The same on every machine. The command prints it with the format "x16".</summary>
        public ulong Hash
        {
            get
            {
                ulong hash;
                lockball_world_hash(Handle, &hash).Check();
                return hash;
            }
        }

        public WorldInfo Info
        {
            get
            {
                WorldInfo info;
                lockball_world_info(Handle, &info).Check();
                return info;
            }
        }

        public Ball Ball
        {
            get
            {
                Ball ball;
                lockball_world_ball(Handle, &ball).Check();
                return ball;
            }
        }

        public Car GetCar(int slot)
        {
            Car car;
            lockball_world_car(Handle, (nuint)slot, &car).Check();
            return car;
        }

        /// <summary>Fills the path with the ball of the next ticks, as it will be if nobody touches it.</summary>
        public void PredictBall(Span<Ball> path)
        {
            fixed (Ball* first = path)
            {
                lockball_world_predict_ball(Handle, GameHandle, first, (nuint)path.Length).Check();
            }
        }

        /// <summary>Writes bytes that any machine can restore. <see cref="MaxSnapshotBytes"/> are always enough.</summary>
        /// <returns>The part of the buffer that was written.</returns>
        public Span<byte> Snapshot(Span<byte> buffer)
        {
            nuint length;
            fixed (byte* bytes = buffer)
            {
                lockball_world_snapshot(Handle, bytes, (nuint)buffer.Length, &length).Check();
            }
            return buffer[..(int)length];
        }
    }
}
