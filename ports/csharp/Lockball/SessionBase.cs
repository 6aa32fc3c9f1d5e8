#nullable enable
using System;
using System.Linq;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>
    /// One machine's part in a networked match of any game.
    /// In each frame: hand it what has arrived, poll until there is nothing, send until there is nothing, and draw.
    /// Times are microseconds since any fixed moment. The first goes into the match's identity, so give a clock that
    /// starts from zero a random offset.
    /// </summary>
    public abstract unsafe class SessionBase : IDisposable
    {
        private readonly Block block;
        private readonly NativeSession* session;

        private protected SessionBase(Block game, int size, SessionOptions options, string name, Initialiser initialise)
        {
            TextBuffer why = default;
            NativeSession* made;
            fixed (byte* bytes = Utf8.Terminated(name))
            {
                options.Names0 = name.Length > 0 ? bytes : options.Names0;
                block = new Block("Session", size, game);
                block.Initialise(initialise(block.Start, &options, &made, &why), &why);
            }
            session = made;
            block.OnRelease = () => lockball_session_destroy(session, null);
        }

        internal delegate Status Initialiser(byte* memory, SessionOptions* options, NativeSession** session, TextBuffer* why);

        /// <summary>For the calls of <see cref="Native"/> that have no method here.</summary>
        public NativeSession* Handle => block.Checked(session);

        /// <summary>How far the clock has come towards the next tick, from 0 to 1.</summary>
        public float TickFraction => View.TickFraction;

        /// <summary>The slot that this machine plays, if any.</summary>
        public int? Slot => View.Slot is var slot and not None ? slot : null;

        /// <summary>Which match of the session this is, from 1.</summary>
        public uint MatchNumber => View.MatchNumber;

        /// <summary>The tick of what is predicted.</summary>
        public uint Tick => View.Tick;

        public uint ConfirmedTick => View.ConfirmedTick;

        public ulong ConfirmedHash => View.ConfirmedHash;

        public Stats Stats
        {
            get
            {
                Stats stats;
                lockball_session_stats(Handle, &stats).Check();
                return stats;
            }
        }

        /// <summary>Why the session is over, or null until it is.</summary>
        public string? Ending
        {
            get
            {
                TextBuffer text;
                return lockball_session_ending(Handle, &text).Check() ? Utf8.Read(text.Text) : null;
            }
        }

        private protected SessionView View
        {
            get
            {
                SessionView view;
                lockball_session_view(Handle, &view).Check();
                return view;
            }
        }

        /// <summary>Takes in a message. A bad one is dropped and counted, which is no error.</summary>
        public void HandleMessage(ulong nowUs, uint address, ReadOnlySpan<byte> message)
        {
            fixed (byte* bytes = message)
            {
                lockball_session_handle_message(Handle, nowUs, address, bytes, (nuint)message.Length).Check();
            }
        }

        /// <summary>Simulates what is due, up to the next thing that the game may want to know.</summary>
        public bool TryPoll(ulong nowUs, out Notice notice)
        {
            fixed (Notice* result = &notice)
            {
                return lockball_session_poll(Handle, nowUs, result).Check();
            }
        }

        /// <summary>Writes the next message to send into a buffer of <see cref="MaxMessage"/> bytes.</summary>
        public bool TryTransmit(ulong nowUs, Span<byte> buffer, out Envelope envelope)
        {
            fixed (byte* bytes = buffer)
            fixed (Envelope* result = &envelope)
            {
                return lockball_session_poll_transmit(Handle, nowUs, bytes, (nuint)buffer.Length, result).Check();
            }
        }

        /// <summary>The name of a slot's latest player. It may be empty, or hold markup.</summary>
        public string GetName(int slot)
        {
            TextBuffer name;
            lockball_session_name(Handle, (nuint)slot, &name).Check();
            return Utf8.Read(name.Text);
        }

        /// <summary>The latest absence of a slot's player in this match, if there has been one.</summary>
        public Absence? GetAbsence(int slot)
        {
            Absence absence;
            return lockball_session_absence(Handle, (nuint)slot, &absence).Check() ? absence : null;
        }

        /// <summary>Leaves the match, or on a server stops it. Keep running frames until it has ended.</summary>
        public void Leave() => lockball_session_leave(Handle).Check();

        /// <summary>Gives a command of up to <see cref="MaxCommand"/> bytes, which every machine applies before the same tick.</summary>
        public void SendCommand(ReadOnlySpan<byte> bytes)
        {
            var command = new Command { Kind = Custom, Length = (byte)bytes.Length };
            bytes.CopyTo(new Span<byte>(command.Bytes, MaxCommand));
            lockball_session_command(Handle, &command).Check();
        }

        /// <summary>After <see cref="NoticeKind.Evidence"/>, the first fields that differ.</summary>
        public Difference[] GetDifferences(int most = 32)
        {
            var fields = new NativeDifference[most];
            nuint count = 0;
            fixed (NativeDifference* first = fields)
            {
                lockball_session_differences(Handle, first, (nuint)most, &count).Check();
            }
            return fields.Take((int)count).Select(field => new Difference(field)).ToArray();
        }

        /// <summary>
        /// Records the match from now on, or a client's from when it joins, in a new file. That is complete when the
        /// session has ended or is disposed, or at <see cref="NoticeKind.Rematch"/>.
        /// </summary>
        /// <param name="path">A file that exists is left alone.</param>
        /// <param name="machine">What <c>lockball replay diff</c> calls this side.</param>
        public void Record(string path, string machine = "")
        {
            TextBuffer why = default;
            fixed (byte* file = Utf8.Terminated(path), side = Utf8.Terminated(machine))
            {
                lockball_session_record(Handle, file, side, &why).Check(&why);
            }
        }

        /// <summary>Completes the recording now, if it still runs, and throws if it could not all be written.</summary>
        public void StopRecording()
        {
            TextBuffer why = default;
            lockball_session_stop_recording(Handle, &why).Check(&why);
        }

        public void Dispose()
        {
            block.Dispose();
            GC.SuppressFinalize(this);
        }

        internal static ServerSettings WithKey(ServerSettings settings, ReadOnlySpan<byte> key)
        {
            CopyKey(key, settings.Key, nameof(key));
            return settings;
        }

        internal static ClientSettings ForClient(ReadOnlySpan<byte> key, ReadOnlySpan<byte> ticket)
        {
            ClientSettings settings = default;
            CopyKey(key, settings.Key, nameof(key));
            CopyKey(ticket, settings.Ticket, nameof(ticket));
            return settings;
        }

        private static void CopyKey(ReadOnlySpan<byte> bytes, byte* field, string name)
        {
            if (bytes.Length != SecretSize)
            {
                throw new ArgumentException($"It must have {SecretSize} bytes.", name);
            }
            bytes.CopyTo(new Span<byte>(field, SecretSize));
        }
    }
}
