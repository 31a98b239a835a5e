using System;
using System.Runtime.InteropServices;

namespace Tfaai.Interop
{
    internal static unsafe class Memory
    {
        /// <summary>
        /// For `fixed`. Mono 6.8 can neither pin nor index a read-only span by the compiler's own means.
        /// </summary>
        public static ref T Start<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        public static ref T Start<T>(Span<T> items) => ref MemoryMarshal.GetReference(items);

        /// <summary>An array that is kept between frames, grown to at least this length. Growing empties it.</summary>
        public static T[] Room<T>(ref T[] items, int length)
        {
            if (items.Length < length)
            {
                items = new T[Math.Max(length, unchecked(length + (length / 2) + 4))];
            }
            return items;
        }

        public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        public static string[] Texts(IntPtr* texts, int count)
        {
            var found = new string[count];
            for (int at = 0; at < count; at++)
            {
                found[at] = Text(texts[at]);
            }
            return found;
        }
    }
}
