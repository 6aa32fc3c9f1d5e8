#nullable enable
using System;
using System.Linq;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>Rules and an arena. Worlds and sessions that were made from it outlive its disposal.</summary>
    public sealed unsafe class Game : IDisposable
    {
        /// <summary>Standard car soccer, with some rules changed: <c>new Game(("gravity", "325"))</c>.</summary>
        public Game(params (string Name, string Value)[] rules) : this(default, default, rules)
        {
        }

        /// <param name="encodedRules">What <c>lockball rules --binary</c> wrote, or nothing for the standard rules.</param>
        /// <param name="bakedArena">What <c>lockball arena bake</c> wrote, or nothing for the built-in arena.</param>
        /// <param name="rules">Changes on top of those rules.</param>
        public Game(ReadOnlySpan<byte> encodedRules, ReadOnlySpan<byte> bakedArena, params (string Name, string Value)[] rules)
        {
            TextBuffer why = default;
            ulong* rulesMemory = stackalloc ulong[RulesSize / sizeof(ulong)];
            NativeRules* all;
            lockball_rules_init(rulesMemory, RulesSize, &all).Check();
            if (!encodedRules.IsEmpty)
            {
                fixed (byte* bytes = encodedRules)
                {
                    lockball_rules_decode(all, bytes, (nuint)encodedRules.Length, &why).Check(&why);
                }
            }
            // A line end inside a value would start another rule.
            var lines = rules.Select(rule => $"{rule.Name}={rule.Value}".Replace('\n', ' '));
            fixed (byte* changes = Utf8.Terminated(string.Join("\n", lines)))
            {
                lockball_rules_set_all(all, changes, &why).Check(&why);
            }

            Block = BlockWith(bakedArena, out byte* arena);
            NativeGame* made;
            Block.Initialise(lockball_game_init(Block.Start, GameSize, all, arena, (nuint)bakedArena.Length, &made, &why), &why);
            Borrowed = made;
        }

        private Game(ReadOnlySpan<byte> bakedArena)
        {
            TextBuffer why = default;
            Block = BlockWith(bakedArena, out byte* arena);
            NativeGame* made;
            Block.Initialise(lockball_game_init_for_joining(Block.Start, GameSize, arena, (nuint)bakedArena.Length, &made, &why), &why);
            Borrowed = made;
        }

        internal Game(ReadOnlySpan<byte> bakedArena, Replay replay)
        {
            TextBuffer why = default;
            NativeReplay* file = replay.Handle;
            Block = BlockWith(bakedArena, out byte* arena);
            NativeGame* made;
            Block.Initialise(lockball_replay_game(Block.Start, GameSize, file, arena, (nuint)bakedArena.Length, &made, &why), &why);
            Borrowed = made;
        }

        /// <summary>For a client, which plays by its server's rules. The standard spots need not lie inside the arena.</summary>
        public static Game ForJoining(ReadOnlySpan<byte> bakedArena) => new Game(bakedArena);

        /// <summary>Room for a game, and after it a copy of its arena.</summary>
        private static Block BlockWith(ReadOnlySpan<byte> bakedArena, out byte* arena)
        {
            var block = new Block(nameof(Game), GameSize + bakedArena.Length);
            arena = bakedArena.IsEmpty ? null : block.Start + GameSize;
            bakedArena.CopyTo(new Span<byte>(arena, bakedArena.Length));
            return block;
        }

        internal Block Block { get; }

        /// <summary>The handle, for those whose own block keeps this one.</summary>
        internal NativeGame* Borrowed { get; }

        /// <summary>For the calls of <see cref="Native"/> that have no method here.</summary>
        public NativeGame* Handle => Block.Checked(Borrowed);

        public GameInfo Info
        {
            get
            {
                GameInfo info;
                lockball_game_info(Handle, &info).Check();
                return info;
            }
        }

        public Pad GetPad(int index)
        {
            Pad pad;
            lockball_game_pad(Handle, (nuint)index, &pad).Check();
            return pad;
        }

        public Shape GetShape(byte preset)
        {
            Shape shape;
            lockball_game_shape(Handle, preset, &shape).Check();
            return shape;
        }

        /// <summary>The start of a match. A seat's place is its car's slot, and the seed chooses the kickoff spots.</summary>
        public World Kickoff(ulong seed, params Seat[] seats) => new(this, seats, seed);

        /// <summary>A world with no clock, in which a goal resets nothing.</summary>
        public World FreePlay(params Seat[] seats) => new(this, seats, null);

        public void Dispose() => Block.Dispose();
    }
}
