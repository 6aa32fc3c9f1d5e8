#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>A replay file of any game. <see cref="SessionBase.Record"/> writes one.</summary>
    public sealed unsafe class Replay : IDisposable
    {
        private NativeReplay* replay;

        /// <summary>A file that is cut short or damaged opens too.</summary>
        public Replay(string path)
        {
            TextBuffer why = default;
            NativeReplay* opened;
            fixed (byte* bytes = Utf8.Terminated(path))
            {
                lockball_replay_open(bytes, &opened, &why).Check(&why);
            }
            replay = opened;
        }

        /// <summary>For the calls of <see cref="Native"/>.</summary>
        public NativeReplay* Handle => replay != null ? replay : throw new ObjectDisposedException(nameof(Replay));

        public ReplayInfo Info
        {
            get
            {
                ReplayInfo info;
                lockball_replay_info(Handle, &info).Check();
                return info;
            }
        }

        /// <summary>The name of a slot's last player. It may hold markup.</summary>
        public string GetName(int slot)
        {
            TextBuffer name;
            lockball_replay_name(Handle, (nuint)slot, &name).Check();
            return Utf8.Read(name.Text);
        }

        /// <summary>The game of car soccer that it was recorded in. Give the baked arena, unless that was a built-in one.</summary>
        public Game GetGame(ReadOnlySpan<byte> arena = default) => new(arena, this);

        /// <summary>The exact world of a tick, which is simulated from the nearest snapshot.</summary>
        public World Seek(Game game, uint tick) => new(game, this, tick);

        /// <summary>The exact state of a tick, in a game of your own.</summary>
        public void Seek<TState, TInput>(Simulation<TState, TInput> simulation, uint tick, out TState state)
            where TState : unmanaged where TInput : unmanaged
        {
            TextBuffer why = default;
            fixed (TState* own = &state)
            {
                lockball_replay_seek_own(Handle, simulation.Handle, tick, own, (nuint)sizeof(TState), &why).Check(&why);
            }
        }

        /// <summary>Simulates it all again. It throws with the report, unless every tick agrees and nothing is lost.</summary>
        public void Verify(Game game)
        {
            TextBuffer why = default;
            lockball_replay_verify(Handle, game.Handle, &why).Check(&why);
        }

        /// <summary>The same for a game of your own.</summary>
        public void Verify<TState, TInput>(Simulation<TState, TInput> simulation) where TState : unmanaged where TInput : unmanaged
        {
            TextBuffer why = default;
            lockball_replay_verify_own(Handle, simulation.Handle, &why).Check(&why);
        }

        /// <summary>Writes one HTML file that plays a replay of car soccer in 3D. The arena is as for <see cref="GetGame"/>.</summary>
        public void WritePage(string path, ReadOnlySpan<byte> arena = default)
        {
            TextBuffer why = default;
            fixed (byte* baked = arena, bytes = Utf8.Terminated(path))
            {
                lockball_replay_write_page(Handle, baked, (nuint)arena.Length, bytes, &why).Check(&why);
            }
        }

        public void Dispose()
        {
            if (replay != null)
            {
                _ = lockball_replay_close(replay);
                replay = null;
            }
        }
    }
}
