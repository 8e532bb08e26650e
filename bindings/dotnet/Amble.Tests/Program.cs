using System;
using System.Runtime.CompilerServices;

namespace Amble.Tests
{
    internal static class Program
    {
        private static void Main(string[] arguments)
        {
            switch (arguments[0])
            {
                case "behaviour":
                    Worlds.Run();
                    Crowds.Run();
                    Shapes.Run();
                    Ways.Run();
                    MatchData.Run();
                    break;
                case "online":
                    Online.Run(arguments[1]);
                    break;
                case "golden":
                    Jobs.Golden();
                    break;
                case "lockstep":
                    Jobs.Lockstep();
                    break;
                case "crowd" or "crowd-singly":
                    Jobs.Crowd(batched: arguments[0] == "crowd");
                    break;
                default:
                    throw new ArgumentException($"There is no job {arguments[0]}.");
            }
        }
    }

    internal static class Expect
    {
        public static void That(bool holds, object? got = null, [CallerMemberName] string test = "", [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                throw new Exception($"{test}, line {line}: not as expected. {got}");
            }
        }

        public static void Near(Vec3 got, Vec3 want, double within = 1e-3, [CallerMemberName] string test = "", [CallerLineNumber] int line = 0) =>
            That((got - want).Length <= within, $"Got {got}, want {want}.", test, line);

        public static T Throws<T>(string words, Action misuse, [CallerMemberName] string test = "", [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                misuse();
            }
            catch (T error)
            {
                That(error.Message.Contains(words), error.Message, test, line);
                return error;
            }
            throw new Exception($"{test}, line {line}: no {typeof(T).Name}.");
        }
    }
}
