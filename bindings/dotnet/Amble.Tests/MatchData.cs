using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Amble.Tests
{
    /// <summary>The transport of examples/nakama.</summary>
    internal static class MatchData
    {
        public static void Run()
        {
            var sent = new List<byte[]>();
            var transport = new NakamaTransport(packet =>
            {
                sent.Add(packet);
                return Task.FromException(new InvalidOperationException("The socket has closed."));
            });
            using (var client = new Client(() => transport))
            {
                client.Frame(0.1, default);
                Expect.That(sent.Count == 1 && client.Status == ClientStatus.Connecting, client.Error);
            }

            transport.Deliver(new byte[] { 1, 0, 7, 2, 0, 8, 9, 5, 0, 1 });
            var got = new List<string>();
            while (transport.TryReceive(out ReadOnlyMemory<byte> packet))
            {
                got.Add(BitConverter.ToString(packet.ToArray()));
            }
            Expect.That(string.Join(" ", got) == "07 08-09", string.Join(" ", got));
        }
    }
}
