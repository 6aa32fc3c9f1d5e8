#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>One machine's part in a networked match of car soccer.</summary>
    public sealed unsafe class Session : SessionBase
    {
        /// <summary>With this many past worlds a desync always has its evidence, and a right guess is not stepped again.</summary>
        private const int HistorySize = 256 * WorldSize;

        private Session(Game game, int historySize, SessionOptions options, string name, Initialiser initialise)
            : base(game.Block, SessionSize + historySize, options, name, initialise)
        {
            (Predicted, Confirmed) = (new SessionWorld(this, isConfirmed: false), new SessionWorld(this, isConfirmed: true));
        }

        /// <summary>The world to draw. It follows the session.</summary>
        public ReadOnlyWorld Predicted { get; }

        /// <summary>The latest world that rests on no guess.</summary>
        public ReadOnlyWorld Confirmed { get; }

        /// <summary>One of up to 8 peers. All need the same game and starting world, which is copied.</summary>
        public static Session Peer(World start, PeerSettings settings, string name = "", SessionOptions options = default)
        {
            _ = start.Handle;
            return new(start.Game, HistorySize, options, name, (memory, filled, session, why) =>
            {
                PeerSettings copy = settings;
                return lockball_peer_init_with(
                    memory, SessionSize, start.GameHandle, start.Handle, &copy, filled, memory + SessionSize, HistorySize, session, why);
            });
        }

        /// <summary>A server, whose bot drives every car that no client has.</summary>
        /// <param name="start">It is copied.</param>
        /// <param name="key">16 random bytes. Only clients that have them are let in.</param>
        /// <param name="settings">All but the key.</param>
        /// <param name="options">What players may do, and whether there are rematches.</param>
        public static Session Server(World start, ReadOnlySpan<byte> key, ServerSettings settings = default, SessionOptions options = default)
        {
            _ = start.Handle;
            settings = WithKey(settings, key);
            return new(start.Game, HistorySize, options, "", (memory, filled, session, why) =>
            {
                ServerSettings copy = settings;
                return lockball_server_init_with(
                    memory, SessionSize, start.GameHandle, start.Handle, &copy, filled, memory + SessionSize, HistorySize, session, why);
            });
        }

        /// <summary>A client, which asks to join at once.</summary>
        /// <param name="game">Its arena must be the server's. The rules come from the server.</param>
        /// <param name="key">The server's 16 bytes.</param>
        /// <param name="ticket">16 random bytes, kept to get the same car back. All zero asks only to watch.</param>
        /// <param name="name">Up to 32 bytes of UTF-8.</param>
        /// <param name="options">For a split screen.</param>
        public static Session Client(Game game, ReadOnlySpan<byte> key, ReadOnlySpan<byte> ticket, string name = "", SessionOptions options = default)
        {
            ClientSettings settings = ForClient(key, ticket);
            return new(game, 0, options, name, (memory, filled, session, why) =>
            {
                ClientSettings copy = settings;
                return lockball_client_init_with(memory, SessionSize, game.Handle, &copy, filled, session, why);
            });
        }

        /// <summary>Sets the controls of a player at this machine, which hold until they are set again.</summary>
        public void SetInput(CarInput input, int player = 0) => lockball_session_set_local_input(Handle, (nuint)player, &input).Check();

        /// <summary>After <see cref="NoticeKind.MatchOver"/>, plays again. A server calls it, or else every peer.</summary>
        public void Rematch(World start) => lockball_session_rematch(Handle, start.Handle).Check();

        private sealed class SessionWorld : ReadOnlyWorld
        {
            private readonly Session session;
            private readonly bool isConfirmed;

            internal SessionWorld(Session session, bool isConfirmed) => (this.session, this.isConfirmed) = (session, isConfirmed);

            public override NativeWorld* Handle => isConfirmed ? session.View.Confirmed : session.View.Predicted;

            public override NativeGame* GameHandle => session.View.Game;
        }
    }
}
