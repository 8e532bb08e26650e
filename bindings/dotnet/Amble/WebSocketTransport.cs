using System;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;

namespace Amble
{
    /// <summary>A connection to a room of `amble serve` or of Go's package host. It works on the thread pool.</summary>
    public sealed class WebSocketTransport : ITransport
    {
        private static readonly TimeSpan s_timeToOpen = TimeSpan.FromSeconds(15), s_timeToClose = TimeSpan.FromSeconds(2);

        private readonly PacketQueue _arrived = new(), _leaving = new();
        private readonly SemaphoreSlim _toSend = new(0);
        private readonly CancellationTokenSource _abandon = new(s_timeToOpen);
        private volatile bool _open, _disposed;
        private volatile string? _failure;

        public WebSocketTransport(Uri room) => _ = Task.Run(() => Run(room));

        public bool IsOpen => _open;

        public string? Failure => _failure;

        public void Send(ReadOnlySpan<byte> packet)
        {
            _leaving.Enqueue(packet);
            _toSend.Release();
        }

        public bool TryReceive(out ReadOnlyMemory<byte> packet) => _arrived.TryDequeue(out packet);

        /// <summary>Returns at once. What is waiting is still sent, so that the server hears a goodbye.</summary>
        public void Dispose()
        {
            _disposed = true;
            _abandon.CancelAfter(s_timeToClose);
            _toSend.Release();
        }

        private async Task Run(Uri room)
        {
            try
            {
                using var socket = new ClientWebSocket();
                await socket.ConnectAsync(room, _abandon.Token);
                _abandon.CancelAfter(Timeout.InfiniteTimeSpan);
                _open = true;
                Task sending = SendAll(socket);
                _failure = await ReceiveAll(socket);
                Dispose();
                await sending;
            }
            catch (Exception error) // nobody awaits this task, so the client is told instead
            {
                _failure ??= error is OperationCanceledException ? $"{room} did not answer" : $"{room}: {error.GetBaseException().Message}";
                Dispose();
            }
        }

        private async Task SendAll(ClientWebSocket socket)
        {
            for (bool last = false; !last;)
            {
                await _toSend.WaitAsync();
                last = _disposed;
                while (_leaving.TryDequeue(out ReadOnlyMemory<byte> packet))
                {
                    await socket.SendAsync(packet, WebSocketMessageType.Binary, endOfMessage: true, _abandon.Token);
                }
            }
            _abandon.CancelAfter(s_timeToClose);
            await socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", _abandon.Token);
        }

        /// <summary>Returns why the server closed the socket.</summary>
        private async Task<string> ReceiveAll(ClientWebSocket socket)
        {
            var buffer = new byte[PacketQueue.MaxPacket + 1];
            for (int length = 0; length < buffer.Length;)
            {
                ValueWebSocketReceiveResult part = await socket.ReceiveAsync(buffer.AsMemory(length), _abandon.Token);
                if (part.MessageType == WebSocketMessageType.Close)
                {
                    return string.IsNullOrEmpty(socket.CloseStatusDescription) ? "the server hung up" : socket.CloseStatusDescription;
                }
                length += part.Count;
                if (part.EndOfMessage)
                {
                    _arrived.Enqueue(buffer.AsSpan(0, length));
                    length = 0;
                }
            }
            return "the server sent a message that is no packet of amble's";
        }
    }
}
