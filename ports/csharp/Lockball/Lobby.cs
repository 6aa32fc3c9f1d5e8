#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>Gathers the peers of a match. The host makes one, and its guests call <see cref="Join"/>. Use it on one thread at a time.</summary>
    public sealed unsafe class Lobby : IDisposable
    {
        private NativeLobby* lobby;

        /// <summary>Listens at an address such as "0.0.0.0:4433", or at a relay's URL. The host is one of the players.</summary>
        public Lobby(string address, uint players, uint spectators = 0)
        {
            Transport.RequireSockets();
            TextBuffer why = default;
            NativeLobby* made;
            NativeLink own;
            fixed (byte* bytes = Utf8.Terminated(address))
            {
                lockball_lobby_open(bytes, players, spectators, &made, &own, &why).Check(&why);
            }
            lobby = made;
            Link = new(own);
        }

        /// <summary>What the guests need.</summary>
        public Link Link { get; }

        private NativeLobby* Handle => lobby != null ? lobby : throw new ObjectDisposedException(nameof(Lobby));

        /// <summary>Asks for a seat. The transport is ready once the match has started.</summary>
        /// <param name="link">That of a lobby, or of any peer in a match.</param>
        /// <param name="isSpectator">Whether an open seat should be a spectator's.</param>
        /// <param name="ticket">It gets the seat that is reserved for it or that it has had. With none, a new one is drawn.</param>
        /// <param name="address">Where the other peers reach this one. With none, it is a free port.</param>
        public static Transport Join(Link link, bool isSpectator = false, ReadOnlySpan<byte> ticket = default, string? address = null)
        {
            TextBuffer why = default;
            NativeTransport* made;
            NativeLink door = link.Value;
            fixed (byte* secret = ticket.IsEmpty ? ticket : Secret.Checked(ticket))
            fixed (byte* own = address == null ? null : Utf8.Terminated(address))
            {
                lockball_lobby_join(&door, isSpectator, secret, own, &made, &why).Check(&why);
            }
            return new(made);
        }

        /// <summary>Keeps a player's index for whoever joins with this ticket. Call it before the first poll.</summary>
        public void Reserve(uint index, ReadOnlySpan<byte> ticket)
        {
            TextBuffer why = default;
            fixed (byte* secret = Secret.Checked(ticket))
            {
                lockball_lobby_reserve(Handle, index, secret, &why).Check(&why);
            }
        }

        /// <summary>Lets the match start once this many players are there, the host among them. The others can come at any time.</summary>
        public void WaitFor(uint players)
        {
            TextBuffer why = default;
            lockball_lobby_wait_for(Handle, players, &why).Check(&why);
        }

        /// <summary>How many peers are still awaited. Guests are seated from the first call on.</summary>
        public int Poll()
        {
            uint awaited;
            lockball_lobby_poll(Handle, &awaited).Check();
            return (int)awaited;
        }

        /// <summary>As <see cref="Transport.TakeWarning"/>, until the start. It also tells of a guest that was turned away.</summary>
        public string? TakeWarning()
        {
            TextBuffer text;
            return lockball_lobby_take_warning(Handle, &text).Check() ? Utf8.Read(text.Text) : null;
        }

        /// <summary>Starts the match once a poll has given 0. Every peer gets the setup, of up to <see cref="MaxSetup"/> bytes.</summary>
        /// <returns>The host's transport, which outlives the lobby.</returns>
        public Transport Start(ReadOnlySpan<byte> setup)
        {
            TextBuffer why = default;
            NativeTransport* made;
            fixed (byte* bytes = setup)
            {
                lockball_lobby_start(Handle, bytes, (nuint)setup.Length, &made, &why).Check(&why);
            }
            return new(made);
        }

        /// <summary>Disposes it, and waits up to this long for its guests to be told. Give about 2,000 before the program quits.</summary>
        public void Close(uint waitMs)
        {
            if (lobby != null)
            {
                lockball_lobby_close(lobby, waitMs).Check();
                lobby = null;
            }
        }

        /// <summary>Returns at once. Before the start, another thread tells the guests that the host has gone.</summary>
        public void Dispose() => Close(0);
    }
}
