#nullable enable
using System;

namespace Lockball
{
    /// <summary>What carries a session's messages, so that one game loop serves sockets and the simulated network.</summary>
    public interface INetwork
    {
        /// <summary>Writes the next message that has arrived into a buffer of <see cref="Native.MaxMessage"/> bytes.</summary>
        bool TryReceive(Span<byte> buffer, out Envelope envelope);

        /// <summary>Sends the start of the buffer.</summary>
        void Send(ReadOnlySpan<byte> buffer, Envelope envelope);
    }
}
