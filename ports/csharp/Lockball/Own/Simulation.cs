#nullable enable
using System;
using System.Runtime.InteropServices;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>A game of your own, with the fields of its state and its input found and checked. It makes sessions.</summary>
    public sealed unsafe class Simulation<TState, TInput> : IDisposable where TState : unmanaged where TInput : unmanaged
    {
        private readonly Block block;
        private readonly NativeSimulation* simulation;

        /// <summary>A float, a pointer or a union among the fields is refused by name.</summary>
        public Simulation(ISimulation<TState, TInput> game)
        {
            using var fields = new Fields();
            var (state, input) = (fields.Layout<TState>("state"), fields.Layout<TInput>("input"));
            var (name, revision, tickRate, players) = (Utf8.Terminated(game.Name), game.Revision, game.TickRate, game.Players);
            var context = GCHandle.Alloc(new Callbacks<TState, TInput>(game, players));
            int size = SimulationSize + fields.Count * BytesPerField;
            block = new Block("Simulation", size) { OnRelease = context.Free };

            var description = Callbacks.Table(context, hasOrders: game is IOrders<TInput>);
            (description.State, description.Input) = (state, input);
            (description.Revision, description.TickRate, description.Players) = (revision, (uint)tickRate, (uint)players);
            TextBuffer why = default;
            NativeSimulation* made;
            fixed (byte* text = name)
            {
                description.Name = text;
                block.Initialise(lockball_simulation_init(block.Start, (nuint)size, &description, &made, &why), &why);
            }
            simulation = made;
        }

        /// <summary>For the calls of <see cref="Native"/>.</summary>
        public NativeSimulation* Handle => block.Checked(simulation);

        /// <summary>
        /// How many past states each new session keeps. With the default, a desync always has its evidence, and a right
        /// guess is never stepped again.
        /// </summary>
        public int History { get; set; } = FullHistory;

        /// <summary>One of up to 8 peers. All need the same start, which is copied.</summary>
        public Session<TState, TInput> Peer(in TState start, PeerSettings settings, string name = "", SessionOptions options = default) =>
            Start(start, options, name, (memory, size, state, filled, session, why) =>
            {
                PeerSettings copy = settings;
                return lockball_own_peer_init(memory, size, Handle, state, (nuint)sizeof(TState), &copy, filled, session, why);
            });

        /// <summary>A server, whose bot plays every slot that no client has. Only clients with the 16 bytes of its key are let in.</summary>
        public Session<TState, TInput> Server(in TState start, ReadOnlySpan<byte> key, ServerSettings settings = default, SessionOptions options = default)
        {
            settings = SessionBase.WithKey(settings, key);
            return Start(start, options, "", (memory, size, state, filled, session, why) =>
            {
                ServerSettings copy = settings;
                return lockball_own_server_init(memory, size, Handle, state, (nuint)sizeof(TState), &copy, filled, session, why);
            });
        }

        /// <summary>A client, which shows the placeholder until it has joined. The rest is as for <see cref="Session.Client"/>.</summary>
        public Session<TState, TInput> Client(
            in TState placeholder, ReadOnlySpan<byte> key, ReadOnlySpan<byte> ticket, string name = "", SessionOptions options = default)
        {
            ClientSettings settings = SessionBase.ForClient(key, ticket);
            return Start(placeholder, options, name, (memory, size, state, filled, session, why) =>
            {
                ClientSettings copy = settings;
                return lockball_own_client_init(memory, size, Handle, state, (nuint)sizeof(TState), &copy, filled, session, why);
            });
        }

        /// <summary>It is the same on every machine, and for a twin of the game in C.</summary>
        public ulong Hash(in TState state)
        {
            ulong hash;
            fixed (TState* own = &state)
            {
                lockball_state_hash(Handle, own, (nuint)sizeof(TState), &hash).Check();
            }
            return hash;
        }

        /// <summary>Writes a state into the start of a buffer. Twice the state's size is always enough.</summary>
        public Span<byte> Snapshot(in TState state, Span<byte> buffer)
        {
            nuint length;
            fixed (TState* own = &state)
            fixed (byte* bytes = buffer)
            {
                lockball_state_snapshot(Handle, own, (nuint)sizeof(TState), bytes, (nuint)buffer.Length, &length).Check();
            }
            return buffer[..(int)length];
        }

        /// <summary>Reads a snapshot, if the game finds it valid.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot, out TState state)
        {
            fixed (TState* own = &state)
            fixed (byte* bytes = snapshot)
            {
                lockball_state_restore(Handle, own, (nuint)sizeof(TState), bytes, (nuint)snapshot.Length).Check();
            }
        }

        /// <summary>
        /// Plays random inputs and the bot's, and steps each tick twice: once live, and once after a rollback through
        /// bytes. It throws with the first field that differs.
        /// </summary>
        public void SyncTest(in TState start, uint ticks, ulong seed = 0)
        {
            nuint size;
            TextBuffer why = default;
            lockball_sync_test_size(Handle, &size).Check();
            using var scratch = new Block(nameof(SyncTest), checked((int)size), block);
            fixed (TState* own = &start)
            {
                lockball_sync_test(scratch.Start, size, Handle, own, (nuint)sizeof(TState), seed, ticks, &why).Check(&why);
            }
        }

        /// <summary>Its sessions can go on.</summary>
        public void Dispose() => block.Dispose();

        private Session<TState, TInput> Start(in TState start, SessionOptions options, string name, OwnInitialiser initialise)
        {
            nuint needed;
            lockball_own_session_size(Handle, options.Capacity, (nuint)History, &needed).Check();
            nuint size = needed;
            fixed (TState* pinned = &start)
            {
                void* state = pinned;
                return new(block, checked((int)size), options, name, (memory, filled, session, why) => initialise(memory, size, state, filled, session, why));
            }
        }
    }

    internal unsafe delegate Status OwnInitialiser(
        byte* memory, nuint size, void* start, SessionOptions* options, NativeSession** session, TextBuffer* why);
}
