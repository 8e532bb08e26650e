using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using Amble.Engines;

namespace Amble.Tests
{
    /// <summary>Plays in real time in the room of server_test.go.</summary>
    internal static class Online
    {
        private static readonly List<Session> s_sessions = new();

        public static void Run(string room)
        {
            var transports = new List<ITransport>();
            ITransport Connect()
            {
                transports.Add(new WebSocketTransport(new Uri(room)));
                return transports[^1];
            }
            Client Join(string address, string token) => Play(Session.Open(address, token, () => throw new Exception("A client builds no level."), default, ""));

            Client first = Play(new Client(Connect, new ClientOptions { Token = "sesame" })), second = Join(room, "sesame");
            Client forger = Join(room, "open up"), astray = Join(room.Replace("/rooms/lobby", "/nowhere"), "");
            var statuses = new List<ClientStatus>();
            first.StatusChanged += statuses.Add;
            Until(() => first.Others.Length == 1 && second.Others.Length == 1 && forger.Error != null && astray.Error != null);
            Expect.That(forger.Status == ClientStatus.Closed && forger.Error!.Contains("that token is forged"), forger.Error);
            Expect.That(astray.Status == ClientStatus.Closed && astray.Error!.StartsWith("cannot connect"), astray.Error);
            Expect.That(first.World.GetLevel().Extent.Triangles == 3200 && first.World.PlatformIds.Length == 1 && first.Loading.Worlds == 1);
            Expect.Throws<AmbleException>("the server's to change", () => first.World.Spawn(default));
            Until(() => second.TryGetFigure(first.Id, out Figure seen) && seen.Body.Position.Z < -1);

            MessagesOutliveAHandlerThatThrows(first);

            uint character = first.Id;
            transports[0].Dispose();
            Until(() => statuses.Count == 3);
            Expect.That(statuses.SequenceEqual(new[] { ClientStatus.Joined, ClientStatus.Reconnecting, ClientStatus.Joined }) && first.Id == character);

            second.Dispose();
            Until(() => first.Others.Length == 0);
            first.Send(Encoding.UTF8.GetBytes("kick me"));
            Until(() => first.Status == ClientStatus.Closed);
            Expect.That(first.Error!.Contains("as you wish"), first.Error);
        }

        private static void MessagesOutliveAHandlerThatThrows(Client client)
        {
            string[] sent = { "one", "", new string('x', 3000), "four" };
            var heard = new List<string>();
            client.MessageReceived += message =>
            {
                heard.Add(Encoding.UTF8.GetString(message));
                Expect.That(heard.Count > 1, "choked");
            };
            foreach (string message in sent)
            {
                client.Send(Encoding.UTF8.GetBytes(message));
            }
            Expect.Throws<Exception>("choked", () => Until(() => false));
            Until(() => heard.SequenceEqual(sent));
        }

        private static Client Play(Player player)
        {
            s_sessions.Add(new Session(player));
            return (Client)player;
        }

        private static void Until(Func<bool> done, [CallerLineNumber] int line = 0)
        {
            for (var clock = Stopwatch.StartNew(); !done(); Thread.Sleep(10))
            {
                Expect.That(clock.Elapsed.TotalSeconds < 60, "It took a minute.", line: line);
                foreach (Session session in s_sessions.Where(s => !s.Player.IsDisposed))
                {
                    session.Frame(0.01, new Sample { Move = new Vec2(0, 1) });
                }
            }
        }
    }
}
