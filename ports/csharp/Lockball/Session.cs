#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>
    /// One machine's part in a networked match, over your own transport.
    /// In each frame: hand it what has arrived, poll until there is nothing, send until there is nothing, and draw.
    /// Times are microseconds since any fixed moment. The first goes into the match's identity, so give a clock that
    /// starts from zero a random offset.
    /// </summary>
    public sealed unsafe partial class Session : IDisposable
    {
        private readonly Block block;
        private readonly NativeSession* session;

        /// <summary>For the calls of <see cref="Native"/> that have no method here.</summary>
        public NativeSession* Handle => block.Checked(session);

        /// <summary>The world to draw. It follows the session.</summary>
        public ReadOnlyWorld Predicted { get; }

        /// <summary>The latest world that rests on no guess.</summary>
        public ReadOnlyWorld Confirmed { get; }

        /// <summary>How far the clock has come towards the next tick, from 0 to 1.</summary>
        public float TickFraction => View.TickFraction;

        /// <summary>The car that this machine steers, if any.</summary>
        public int? Slot => View.Slot is var slot and not None ? slot : null;

        /// <summary>Which match of the session this is, from 1.</summary>
        public uint MatchNumber => View.MatchNumber;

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

        private SessionView View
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

        /// <summary>Sets the controls of a player at this machine, which hold until they are set again.</summary>
        public void SetInput(CarInput input, int player = 0) => lockball_session_set_local_input(Handle, (nuint)player, &input).Check();

        /// <summary>The name of a car's latest player. It may be empty, or hold markup.</summary>
        public string GetName(int slot)
        {
            TextBuffer name;
            lockball_session_name(Handle, (nuint)slot, &name).Check();
            return Utf8.Read(name.Text);
        }

        /// <summary>The latest absence of a car's player in this match, if there has been one.</summary>
        public Absence? GetAbsence(int slot)
        {
            Absence absence;
            return lockball_session_absence(Handle, (nuint)slot, &absence).Check() ? absence : null;
        }

        /// <summary>After <see cref="NoticeKind.MatchOver"/>, plays again. A server calls it, or else every peer.</summary>
        public void Rematch(World start) => lockball_session_rematch(Handle, start.Handle).Check();

        /// <summary>Leaves the match, or on a server stops it. Keep running frames until it has ended.</summary>
        public void Leave() => lockball_session_leave(Handle).Check();

        public void Dispose() => block.Dispose();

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
