#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>Keys and tickets.</summary>
    public static unsafe class Secret
    {
        /// <summary>16 bytes from the system's random generator, for a ticket.</summary>
        public static byte[] Random()
        {
            Transport.RequireSockets();
            byte* secret = stackalloc byte[SecretSize];
            lockball_random_secret(secret).Check();
            return Read(secret);
        }

        internal static byte[] Read(byte* secret) => new ReadOnlySpan<byte>(secret, SecretSize).ToArray();

        internal static ReadOnlySpan<byte> Checked(ReadOnlySpan<byte> ticket) =>
            ticket.Length == SecretSize ? ticket : throw new ArgumentException($"It must have {SecretSize} bytes.", nameof(ticket));
    }

    public unsafe partial struct Seating
    {
        /// <summary>The secret with which <see cref="Lobby.Join"/> gets this seat back after a restart.</summary>
        public readonly byte[] GetTicket()
        {
            Seating copy = this;
            return Secret.Read(copy.Ticket);
        }
    }
}
