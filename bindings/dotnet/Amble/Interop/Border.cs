using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Amble.Interop
{
    /// <summary>What the generated calls share. Once its buffers have grown, it makes no garbage.</summary>
    internal static unsafe class Border
    {
#if UNITY_IOS && !UNITY_EDITOR
        public const string Library = "__Internal";
#else
        public const string Library = "amble";
#endif

        private const int ShortBuffer = 3;

        [ThreadStatic] private static byte[]? t_result;
        [ThreadStatic] private static byte[]?[]? t_arguments;

        /// <summary>For a result that is text.</summary>
        public static ref byte[] TextRoom
        {
            get
            {
                t_result ??= new byte[4096];
                return ref t_result!;
            }
        }

        public static T NotNull<T>(T value, string name) where T : class => value ?? throw new ArgumentNullException(name);

        public static void Check(int status)
        {
            if (status != 0)
            {
                throw new AmbleException((Failure)status, Marshal.PtrToStringUTF8(amble_last_error()) ?? "");
            }
        }

        /// <summary>Checks a status, and reports whether the call is to be made again in the buffer that it has grown.</summary>
        public static bool Grow<T>(int status, ref T[] buffer, UIntPtr count)
        {
            if (status != ShortBuffer)
            {
                Check(status);
                return false;
            }
            buffer = new T[Math.Max((int)count + 1, 2 * buffer.Length)];
            return true;
        }

        /// <summary>Returns a call's nth string with its terminator, in a buffer that is reused.</summary>
        public static byte[] Encode(string text, string name, int nth)
        {
            if (NotNull(text, name).IndexOf('\0') >= 0)
            {
                throw new ArgumentException("The text has a null character in it.", name);
            }
            if (t_arguments == null || nth >= t_arguments.Length)
            {
                Array.Resize(ref t_arguments, nth + 1);
            }
            int room = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            byte[]? buffer = t_arguments[nth];
            if (buffer == null || buffer.Length < room)
            {
                buffer = t_arguments[nth] = new byte[2 * room];
            }
            buffer[Encoding.UTF8.GetBytes(text, 0, text.Length, buffer, 0)] = 0;
            return buffer;
        }

        public static string Decode(byte[] buffer, UIntPtr count) => Encoding.UTF8.GetString(buffer, 0, (int)count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int amble_engine_new(uint digest, ulong* result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int amble_engine_dispose(ulong engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int amble_level_share(ulong engine, ulong level, ulong other, ulong* result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int amble_dispose(ulong engine, ulong handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr amble_last_error();
    }
}
