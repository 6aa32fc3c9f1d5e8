#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>A seeded, lossy network in memory, for testing a game loop. Its machines take turns to run a frame.</summary>
    public sealed unsafe class SimulatedNetwork : INetwork, IDisposable
    {
        private const uint MostMachines = 16;

        private readonly Block block;
        private readonly NativeNetwork* network;

        public SimulatedNetwork(NetworkSettings settings)
        {
            int storage = (int)Math.Min(settings.Machines, MostMachines) * StoragePerMachine;
            block = new Block(nameof(SimulatedNetwork), NetworkSize + storage);
            TextBuffer why = default;
            NativeNetwork* made;
            block.Initialise(
                lockball_network_init(block.Start, NetworkSize, &settings, block.Start + NetworkSize, (nuint)storage, &made, &why), &why);
            network = made;
        }

        /// <summary>Moves time on to the next frame, and says whose it is and what that machine's clock reads.</summary>
        public (int Machine, ulong NowUs) NextFrame()
        {
            uint machine;
            ulong nowUs;
            lockball_network_next_frame(block.Checked(network), &machine, &nowUs).Check();
            return ((int)machine, nowUs);
        }

        /// <summary>Writes the next message that has reached the current machine into a buffer of <see cref="MaxMessage"/> bytes.</summary>
        public bool TryReceive(Span<byte> buffer, out Envelope envelope)
        {
            fixed (byte* bytes = buffer)
            fixed (Envelope* result = &envelope)
            {
                return lockball_network_receive(block.Checked(network), bytes, (nuint)buffer.Length, result).Check();
            }
        }

        /// <summary>Sends the start of the buffer from the current machine.</summary>
        public void Send(ReadOnlySpan<byte> buffer, Envelope envelope)
        {
            fixed (byte* bytes = buffer[..checked((int)envelope.Length)])
            {
                lockball_network_send(block.Checked(network), bytes, &envelope).Check();
            }
        }

        public void Dispose() => block.Dispose();
    }
}
