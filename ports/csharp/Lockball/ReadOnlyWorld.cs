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

        /// <summary>In Dropshot, what the ball carries. In other modes it has no team.</summary>
        public Charge Charge
        {
            get
            {
                Charge charge;
                lockball_world_charge(Handle, &charge).Check();
                return charge;
            }
        }

        /// <summary>The ball with its orientation. It throws in any mode but Snow Day.</summary>
        public Puck GetPuck()
        {
            Puck puck;
            lockball_world_puck(Handle, &puck).Check();
            return puck;
        }

        /// <summary>One of the <see cref="TilesPerTeam"/> that a team defends. It throws in any mode but Dropshot.</summary>
        public FloorTile GetTile(Team team, int number)
        {
            FloorTile tile;
            lockball_world_tile(Handle, (byte)team, (nuint)number, &tile).Check();
            return tile;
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
