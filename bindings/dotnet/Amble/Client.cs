using System;
using System.Text;
using Amble.Interop;

namespace Amble
{
    public enum ClientStatus
    {
        Connecting,
        Joined,
        /// <summary>The connection is lost, and is tried again until it returns. The world may then be a new one.</summary>
        Reconnecting,
        /// <summary>For good; see <see cref="Client.Error"/>.</summary>
        Closed,
    }

    public sealed class ClientOptions
    {
        /// <summary>For the server's join hook.</summary>
        public string Token { get; set; } = "";

        /// <summary>Must be the server's, and spares its download.</summary>
        public Level? Level { get; set; }

        /// <summary>Seconds for inputs to arrive early, up to 0.25, beyond what the link is measured to need.</summary>
        public double Buffer { get; set; }

        /// <summary>If left out, that of the level, or else the shared one.</summary>
        public AmbleEngine? Engine { get; set; }
    }

    /// <summary>The span is good until the handler returns.</summary>
    public delegate void MessageHandler(ReadOnlySpan<byte> message);

    /// <summary>
    /// A player on a server. It predicts its own character with the server's code, and draws the others a little late.
    /// Everything, its events too, happens within <see cref="Frame"/>, whose seconds must be real time.
    /// </summary>
    public sealed class Client : Player
    {
        private const double FirstRetry = 0.25, LastRetry = 4; // seconds

        private readonly Func<ITransport> _connect;
        private ITransport? _transport;
        private double _retryIn, _retryAfter = FirstRetry, _receivedWhenLost;

        private byte[] _packet = new byte[PacketQueue.MaxPacket], _message = new byte[256];
        private uint _nextMessage, _messageCount;
        private WorldEvent[] _events = new WorldEvent[16], _othersEvents = new WorldEvent[16];
        private uint[] _others = new uint[64];

        /// <summary>Joins a room over WebSocket, such as ws://127.0.0.1:7777/rooms/lobby.</summary>
        public Client(Uri room, ClientOptions? options = null) : this(() => new WebSocketTransport(room), options) { }

        /// <summary>Joins over any transport. The function opens each connection.</summary>
        public Client(Func<ITransport> connect, ClientOptions? options = null) : base(Make(options ?? new ClientOptions()))
        {
            _connect = Border.NotNull(connect, nameof(connect));
            World = new World(Calls.ClientWorld(Handle));
            Seen = new Querier(Calls.ClientSeen(Handle));
        }

        /// <summary>Takes the game's own messages, once each and in order. Some may come before the client has joined.</summary>
        public event MessageHandler? MessageReceived;

        public event Action<ClientStatus>? StatusChanged;

        /// <summary>For reading, once joined: the level, the platforms and the player's own character.</summary>
        public override World World { get; }

        /// <summary>The world as it is drawn, others included, which is how the server judges this player's shots.</summary>
        public Querier Seen { get; }

        public ClientStatus Status { get; private set; }

        /// <summary>Why it is closed or reconnecting.</summary>
        public string? Error { get; private set; }

        public ClientStats Stats => Calls.ClientMeasure(Handle);

        public override ReadOnlySpan<WorldEvent> Events => Calls.ClientEvents(Handle, ref _events);

        /// <summary>The events of other characters that this frame is the first to draw.</summary>
        public ReadOnlySpan<WorldEvent> OthersEvents => Calls.ClientOthersEvents(Handle, ref _othersEvents);

        /// <summary>How far it has got with what it must download.</summary>
        public ClientLoading Loading => Calls.ClientReadLoading(Handle);

        public override ReadOnlySpan<uint> Others => Calls.ClientOthers(Handle, ref _others);

        /// <summary>Sends a message to the server's game code. Messages arrive once each and in order.</summary>
        public void Send(ReadOnlySpan<byte> message) => Calls.ClientSend(Handle, message);

        public override void Frame(double seconds, in Sample sample)
        {
            Calls.ClientSample(Handle, sample);
            if (_transport == null && Status != ClientStatus.Closed && (_retryIn -= seconds) <= 0)
            {
                Calls.ClientReconnect(Handle);
                _transport = _connect();
            }
            // Before the packets, since the last of them may say why the server hung up.
            string? failure = _transport?.Failure;
            while (HandOutMessages() && _transport != null && _transport.TryReceive(out ReadOnlyMemory<byte> packet))
            {
                (_nextMessage, _messageCount) = (0, Calls.ClientReceive(Handle, packet.Span));
            }
            if (IsDisposed)
            {
                return;
            }
            Calls.ClientAdvance(Handle, seconds);
            if (_transport != null)
            {
                Flush();
                Follow(failure);
            }
        }

        /// <summary>Leaves the game, and frees the client and its world.</summary>
        public override void Dispose()
        {
            if (!IsDisposed)
            {
                Calls.ClientClose(Handle);
                Flush();
                HangUp();
                Status = ClientStatus.Closed;
                Seen.Dispose();
                World.Dispose();
            }
            base.Dispose();
        }

        private static Handle Make(ClientOptions options) => Calls.ClientNew(
            options.Engine ?? options.Level?.Handle.Engine ?? AmbleEngine.Shared, Encoding.UTF8.GetBytes(options.Token), options.Buffer, options.Level?.Handle);

        /// <summary>If a handler throws, the next frame goes on from the next message. Reports whether the client is still there.</summary>
        private bool HandOutMessages()
        {
            while (_nextMessage < _messageCount && !IsDisposed)
            {
                ReadOnlySpan<byte> message = Calls.ClientMessage(Handle, _nextMessage++, ref _message);
                MessageReceived?.Invoke(message);
            }
            return !IsDisposed;
        }

        private void Flush()
        {
            if (_transport is { IsOpen: true })
            {
                for (uint i = 0, count = Calls.ClientFlush(Handle); i < count; i++)
                {
                    _transport.Send(Calls.ClientPacket(Handle, i, ref _packet));
                }
            }
        }

        private void Follow(string? failure)
        {
            Phase phase = Calls.ClientPhase(Handle);
            if (phase is Phase.Lost or Phase.Ended)
            {
                End(Calls.ClientReason(Handle), mayRetry: phase == Phase.Lost);
            }
            else if (failure != null)
            {
                End((Status == ClientStatus.Connecting ? "cannot connect: " : "connection lost: ") + failure, mayRetry: true);
            }
            else if (phase == Phase.Joined && Status != ClientStatus.Joined && Stats.Received != _receivedWhenLost)
            {
                (Error, _retryAfter) = (null, FirstRetry);
                Become(ClientStatus.Joined);
            }
        }

        private void End(string reason, bool mayRetry)
        {
            HangUp();
            (Error, _receivedWhenLost) = (reason, Stats.Received);
            (_retryIn, _retryAfter) = (_retryAfter, Math.Min(2 * _retryAfter, LastRetry));
            Become(mayRetry && Status != ClientStatus.Connecting ? ClientStatus.Reconnecting : ClientStatus.Closed);
        }

        private void HangUp()
        {
            _transport?.Dispose();
            _transport = null;
        }

        private void Become(ClientStatus status)
        {
            if (status != Status)
            {
                Status = status;
                StatusChanged?.Invoke(status);
            }
        }
    }
}
