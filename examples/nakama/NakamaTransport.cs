#nullable enable
using System;
using System.Buffers.Binary;
using System.Threading.Tasks;

namespace Amble
{
    /// <summary>
    /// Carries a <see cref="Client"/> over the match data of a Nakama socket that has joined a match.
    /// The socket is the game's, so one of these serves every reconnection.
    /// </summary>
    public sealed class NakamaTransport : ITransport
    {
        public const long OpCode = 1;

        private const int LengthBytes = 2;

        private readonly Func<byte[], Task> _send;
        private readonly PacketQueue _arrived = new();

        /// <summary>The function sends match data with <see cref="OpCode"/>.</summary>
        public NakamaTransport(Func<byte[], Task> send) => _send = send;

        public bool IsOpen => true;

        /// <summary>Never: the client notices a silence by itself, and knocks until the game has joined the match again.</summary>
        public string? Failure => null;

        /// <summary>Takes the match data that has <see cref="OpCode"/>, on any thread.</summary>
        public void Deliver(ReadOnlySpan<byte> packets)
        {
            while (BinaryPrimitives.TryReadUInt16LittleEndian(packets, out ushort length) && LengthBytes + length <= packets.Length)
            {
                _arrived.Enqueue(packets.Slice(LengthBytes, length));
                packets = packets[(LengthBytes + length)..];
            }
        }

        public void Send(ReadOnlySpan<byte> packet) => _ = SendOrLose(packet.ToArray());

        public bool TryReceive(out ReadOnlyMemory<byte> packet) => _arrived.TryDequeue(out packet);

        public void Dispose() { }

        private async Task SendOrLose(byte[] packet)
        {
            try
            {
                await _send(packet);
            }
            catch (Exception) // as on any network; the socket tells the game when it has closed
            {
            }
        }
    }
}
