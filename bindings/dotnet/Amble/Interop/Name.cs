using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;

namespace Amble.Interop
{
    /// <summary>Text that the C library keeps for good. Each is decoded once.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Name
    {
        private static readonly ConcurrentDictionary<long, string> s_decoded = new();

        private readonly IntPtr _address;

        public override string ToString() =>
            s_decoded.GetOrAdd(_address.ToInt64(), address => Marshal.PtrToStringUTF8(new IntPtr(address)) ?? "");
    }
}
