using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Amble
{
    /// <summary>
    /// Settings with the keys of a scenario file, which Go checks: <c>new Settings { ["walk_speed"] = 5 }</c>.
    /// A key that is left out keeps its value. They are encoded once, so using them again makes no garbage.
    /// </summary>
    public sealed class Settings
    {
        private readonly Dictionary<string, string> _entries = new();
        private readonly string? _json;
        private byte[]? _encoded;

        public Settings() { }

        private Settings(string json) => _json = json;

        /// <summary>Takes a number, a bool, text, a vector, a pose, other settings, or a list of any of them.</summary>
        public object this[string key]
        {
            set
            {
                if (_json != null)
                {
                    throw new InvalidOperationException("Settings that came from JSON cannot be changed.");
                }
                (_entries[key], _encoded) = (Format(value), null);
            }
        }

        internal byte[] Encoded => _encoded ??= Encoding.UTF8.GetBytes(ToString() + '\0');

        /// <summary>Takes JSON, in which 1e999 is infinity. Blank text sets nothing.</summary>
        public static Settings FromJson(string? json) => string.IsNullOrWhiteSpace(json) ? new Settings() : new Settings(json);

        /// <summary>Returns the settings as JSON.</summary>
        public override string ToString() => _json ?? "{" + string.Join(",", _entries.Select(e => Quote(e.Key) + ":" + e.Value)) + "}";

        internal static Settings ListOf(IEnumerable items) => new(Format(items));

        private static string Format(object? value) => value switch
        {
            bool flag => flag ? "true" : "false",
            string text => Quote(text),
            double.PositiveInfinity or float.PositiveInfinity => "1e999",
            double.NegativeInfinity or float.NegativeInfinity => "-1e999",
            double x => x.ToString("G17", CultureInfo.InvariantCulture),
            // 0.3f is meant as the 0.3 that a Go server reads from its file.
            float x => x.ToString("R", CultureInfo.InvariantCulture),
            byte or sbyte or short or ushort or int or uint or long or ulong or decimal => FormattableString.Invariant($"{value}"),
            Vec2 v => Format(new[] { v.X, v.Y }),
            Vec3 v => Format(new[] { v.X, v.Y, v.Z }),
            Quat q => Format(new[] { q.X, q.Y, q.Z, q.W }),
            Pose3 pose => Format(new Settings { ["position"] = pose.Position, ["rotation"] = pose.Rotation }),
            Settings settings => settings.ToString(),
            IEnumerable items => "[" + string.Join(",", items.Cast<object>().Select(Format)) + "]",
            _ => throw new ArgumentException($"A setting cannot be {value?.GetType().Name ?? "null"}.", nameof(value)),
        };

        private static string Quote(string text) =>
            "\"" + string.Concat(text.Select(c => c is < ' ' or '"' or '\\' ? $"\\u{(int)c:x4}" : c.ToString())) + "\"";
    }
}
