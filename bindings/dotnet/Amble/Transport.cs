using System;

namespace Amble
{
    /// <summary>One connection of a <see cref="Client"/>. It may lose, double or reorder packets, and never blocks.</summary>
    public interface ITransport : IDisposable
    {
        /// <summary>Whether it can send yet.</summary>
        bool IsOpen { get; }

        /// <summary>Why it has ended, once it has.</summary>
        string? Failure { get; }

        void Send(ReadOnlySpan<byte> packet);

        /// <summary>Takes the next packet that has arrived, which is good until the next call.</summary>
        bool TryReceive(out ReadOnlyMemory<byte> packet);
    }

    /// <summary>Carries packets from any threads to one, and makes no garbage once it has grown.</summary>
    public sealed class PacketQueue
    {
        /// <summary>Bytes.</summary>
        public const int MaxPacket = 1200;

        private const int MaxBytes = 16 << 20, LengthBytes = 2;

        private readonly object _lock = new();
        private byte[] _filling = new byte[16 << 10], _draining = new byte[16 << 10];
        private int _filled, _next, _end;

        /// <summary>Copies a packet in. As a network would, it drops one that is too long, or that 16 MiB are waiting before.</summary>
        public void Enqueue(ReadOnlySpan<byte> packet)
        {
            lock (_lock)
            {
                int end = _filled + LengthBytes + packet.Length;
                if (packet.Length > MaxPacket || end > MaxBytes)
                {
                    return;
                }
                if (end > _filling.Length)
                {
                    Array.Resize(ref _filling, 2 * _filling.Length);
                }
                BitConverter.TryWriteBytes(_filling.AsSpan(_filled), (ushort)packet.Length);
                packet.CopyTo(_filling.AsSpan(_filled + LengthBytes));
                _filled = end;
            }
        }

        /// <summary>Takes the oldest packet, which is good until the next call.</summary>
        public bool TryDequeue(out ReadOnlyMemory<byte> packet)
        {
            if (_next == _end)
            {
                lock (_lock)
                {
                    (_filling, _draining, _next, _end, _filled) = (_draining, _filling, 0, _filled, 0);
                }
            }
            if (_next == _end)
            {
                packet = default;
                return false;
            }
            packet = _draining.AsMemory(_next + LengthBytes, BitConverter.ToUInt16(_draining, _next));
            _next += LengthBytes + packet.Length;
            return true;
        }
    }
}
