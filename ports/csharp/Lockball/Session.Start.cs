#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    public sealed unsafe partial class Session
    {
        /// <summary>With this many past worlds a desync always has its evidence, and a right guess is not stepped again.</summary>
        private const int HistorySize = 256 * WorldSize;
        private const int KeyLength = 16;

        private delegate Status Initialiser(byte* memory, SessionOptions* options, NativeSession** session, TextBuffer* why);

        private Session(Game game, int historySize, SessionOptions options, string name, Initialiser initialise)
        {
            TextBuffer why = default;
            NativeSession* made;
            fixed (byte* bytes = Utf8.Terminated(name))
            {
                options.Names0 = name.Length > 0 ? bytes : options.Names0;
                block = new Block(nameof(Session), SessionSize + historySize, game.Block);
                block.Initialise(initialise(block.Start, &options, &made, &why), &why);
            }
            session = made;
            (Predicted, Confirmed) = (new SessionWorld(this, isConfirmed: false), new SessionWorld(this, isConfirmed: true));
        }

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
            ServerSettings keyed = settings;
            CopyKey(key, keyed.Key, nameof(key));
            settings = keyed;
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
            ClientSettings keyed = default;
            CopyKey(key, keyed.Key, nameof(key));
            CopyKey(ticket, keyed.Ticket, nameof(ticket));
            ClientSettings settings = keyed;
            return new(game, 0, options, name, (memory, filled, session, why) =>
            {
                ClientSettings copy = settings;
                return lockball_client_init_with(memory, SessionSize, game.Handle, &copy, filled, session, why);
            });
        }

        private static void CopyKey(ReadOnlySpan<byte> bytes, byte* field, string name)
        {
            if (bytes.Length != KeyLength)
            {
                throw new ArgumentException($"It must have {KeyLength} bytes.", name);
            }
            bytes.CopyTo(new Span<byte>(field, KeyLength));
        }
    }
}
