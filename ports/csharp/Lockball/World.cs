#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>The whole state of a match. <see cref="Game.Kickoff"/> and <see cref="Game.FreePlay"/> make one.</summary>
    public sealed unsafe class World : ReadOnlyWorld, IDisposable
    {
        private readonly Block block;
        private readonly NativeWorld* world;
        private readonly GameEvent[] lastEvents = new GameEvent[MaxEvents];

        internal World(Game game, Seat[] seats, ulong? kickoffSeed)
        {
            (Game, block) = (game, new Block(nameof(World), WorldSize, game.Block));
            NativeWorld* made;
            fixed (Seat* first = seats)
            {
                block.Initialise(kickoffSeed is ulong seed
                    ? lockball_world_kickoff(block.Start, WorldSize, GameHandle, first, (nuint)seats.Length, seed, &made)
                    : lockball_world_free_play(block.Start, WorldSize, GameHandle, first, (nuint)seats.Length, &made));
            }
            world = made;
        }

        internal World(Game game, Replay replay, uint tick)
        {
            TextBuffer why = default;
            NativeReplay* file = replay.Handle;
            (Game, block) = (game, new Block(nameof(World), WorldSize, game.Block));
            NativeWorld* made;
            block.Initialise(lockball_replay_seek(block.Start, WorldSize, file, GameHandle, tick, &made, &why), &why);
            world = made;
        }

        public Game Game { get; }

        public override NativeWorld* Handle => block.Checked(world);

        public override NativeGame* GameHandle => block.Checked(Game.Borrowed);

        /// <summary>Takes one tick, of which there are 120 a second. Inputs are by slot, and missing ones are neutral.</summary>
        /// <returns>What happened. The next step overwrites it.</returns>
        public ReadOnlySpan<GameEvent> Step(ReadOnlySpan<CarInput> inputs)
        {
            Events events;
            fixed (CarInput* first = inputs)
            {
                lockball_world_step(Handle, GameHandle, first, (nuint)inputs.Length, &events).Check();
            }
            new ReadOnlySpan<GameEvent>(&events.Items0, (int)events.Count).CopyTo(lastEvents);
            return lastEvents.AsSpan(0, (int)events.Count);
        }

        /// <summary>Becomes a copy of a world of the same rules and arena, which is all that saving or going back takes.</summary>
        public void CopyFrom(ReadOnlyWorld original)
        {
            if (Fingerprint(original) != Fingerprint(this))
            {
                throw new ArgumentException("The world is of another game.", nameof(original));
            }
            NativeWorld* same;
            if (original != this)
            {
                lockball_world_copy(block.Start, WorldSize, original.Handle, &same).Check();
            }
        }

        /// <summary>Becomes the world of a snapshot, which is checked in full first.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            TextBuffer why = default;
            NativeWorld* same;
            fixed (byte* bytes = snapshot)
            {
                lockball_world_restore(block.Start, WorldSize, GameHandle, bytes, (nuint)snapshot.Length, &same, &why).Check(&why);
            }
        }

        /// <summary>Places the ball. The same floats give the same state on every machine.</summary>
        public void SetBall(Ball ball)
        {
            TextBuffer why = default;
            lockball_world_set_ball(Handle, GameHandle, &ball, &why).Check(&why);
        }

        /// <summary>Places the puck, in Snow Day only.</summary>
        public void SetPuck(Puck puck)
        {
            TextBuffer why = default;
            lockball_world_set_puck(Handle, GameHandle, &puck, &why).Check(&why);
        }

        /// <summary>Places a car, with no jump or dodge used.</summary>
        public void SetCar(int slot, CarState car)
        {
            TextBuffer why = default;
            lockball_world_set_car(Handle, GameHandle, (nuint)slot, &car, &why).Check(&why);
        }

        public void Dispose() => block.Dispose();

        private static ulong Fingerprint(ReadOnlyWorld world)
        {
            GameInfo info;
            lockball_game_info(world.GameHandle, &info).Check();
            return info.Fingerprint;
        }
    }
}
