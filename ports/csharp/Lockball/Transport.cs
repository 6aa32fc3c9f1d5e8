#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>One machine's encrypted connections. Only <see cref="Close"/> waits for the network. Use it on one thread at a time.</summary>
    public sealed unsafe class Transport : INetwork, IDisposable
    {
        private NativeTransport* transport;

        internal Transport(NativeTransport* transport) => this.transport = transport;

        /// <summary>For the calls of <see cref="Native"/>.</summary>
        public NativeTransport* Handle => transport != null ? transport : throw new ObjectDisposedException(nameof(Transport));

        /// <summary>The time for this frame: microseconds since the transport was made.</summary>
        public ulong NowUs
        {
            get
            {
                ulong nowUs;
                lockball_transport_now(Handle, &nowUs).Check();
                return nowUs;
            }
        }

        /// <summary>Listens for a server's clients at an address such as "0.0.0.0:4433", where port 0 picks a free one, or at a relay's URL.</summary>
        public static Transport Listen(string address, out Link link)
        {
            RequireSockets();
            TextBuffer why = default;
            NativeTransport* made;
            NativeLink own;
            fixed (byte* bytes = Utf8.Terminated(address))
            {
                lockball_transport_listen(bytes, &made, &own, &why).Check(&why);
            }
            link = new(own);
            return new(made);
        }

        /// <summary>Starts to connect a client to its server. A connection that breaks later is made again.</summary>
        public static Transport Connect(Link link)
        {
            TextBuffer why = default;
            NativeTransport* made;
            NativeLink server = link.Value;
            lockball_transport_connect(&server, &made, &why).Check(&why);
            return new(made);
        }

        /// <summary>Whether it is ready to carry messages. If it could not connect or get a seat, it throws with the cause.</summary>
        public bool Poll()
        {
            TextBuffer why = default;
            return lockball_transport_poll(Handle, &why).Check(&why);
        }

        /// <summary>Writes the next message that has arrived into a buffer of <see cref="MaxMessage"/> bytes.</summary>
        public bool TryReceive(Span<byte> buffer, out Envelope envelope)
        {
            fixed (byte* bytes = buffer)
            fixed (Envelope* result = &envelope)
            {
                return lockball_transport_receive(Handle, bytes, (nuint)buffer.Length, result).Check();
            }
        }

        /// <summary>Sends the start of the buffer. If there is no connection to the address just now, it is lost.</summary>
        public void Send(ReadOnlySpan<byte> buffer, Envelope envelope)
        {
            fixed (byte* bytes = buffer[..checked((int)envelope.Length)])
            {
                lockball_transport_send(Handle, bytes, &envelope).Check();
            }
        }

        /// <summary>Why the latest attempt to connect again, or to another peer, failed, if one has since the last call.</summary>
        public string? TakeDialError()
        {
            TextBuffer text;
            return lockball_transport_take_dial_error(Handle, &text).Check() ? Utf8.Read(text.Text) : null;
        }

        /// <summary>The oldest unread sentence on what keeps machines apart, such as a relay that does not answer. Show it to the player.</summary>
        public string? TakeWarning()
        {
            TextBuffer text;
            return lockball_transport_take_warning(Handle, &text).Check() ? Utf8.Read(text.Text) : null;
        }

        /// <summary>Whether the packets for an address travel through the relay just now. It is null if there is no connection to it.</summary>
        public bool? IsRelayed(uint address)
        {
            bool isRelayed;
            return lockball_transport_is_relayed(Handle, address, &isRelayed).Check() ? isRelayed : null;
        }

        /// <summary>A server's present link, which changes every 12 days as it renews its certificate.</summary>
        public Link? GetLink()
        {
            NativeLink link;
            return lockball_transport_link(Handle, &link).Check() ? new Link(link) : null;
        }

        /// <summary>A peer's seat, once its transport is ready.</summary>
        public Seating GetSeating()
        {
            Seating seating;
            return lockball_transport_seating(Handle, &seating).Check() ? seating : throw NoSeat();
        }

        /// <summary>The bytes with which the host started the match, once a peer's transport is ready.</summary>
        public byte[] GetSetup()
        {
            byte* bytes = stackalloc byte[MaxSetup];
            nuint length;
            return lockball_transport_setup(Handle, bytes, MaxSetup, &length).Check()
                ? new ReadOnlySpan<byte>(bytes, (int)length).ToArray()
                : throw NoSeat();
        }

        /// <summary>The latest link to another peer, if it has come. It lets in latecomers and peers that have restarted.</summary>
        public Link? GetLinkTo(uint address)
        {
            NativeLink link;
            return lockball_transport_link_to(Handle, address, &link).Check() ? new Link(link) : null;
        }

        /// <summary>Disposes it, and waits up to this long for its last messages to go. Give about 2,000 before the program quits.</summary>
        public void Close(uint waitMs)
        {
            if (transport != null)
            {
                lockball_transport_close(transport, waitMs).Check();
                transport = null;
            }
        }

        /// <summary>Returns at once. Another thread sends the last messages and closes the connections.</summary>
        public void Dispose() => Close(0);

        internal static void RequireSockets()
        {
            try
            {
                _ = lockball_transport_poll(null, null);
            }
            catch (EntryPointNotFoundException missing)
            {
                throw new NotSupportedException(
                    "The native lockball library was built without sockets. In ports/c, run `cargo build --release --features sockets`.", missing);
            }
        }

        private static InvalidOperationException NoSeat() => new("Only a peer's transport has a seat, once it is ready.");
    }
}
