using System;
using System.Collections.Generic;
using System.Text;

namespace Tfaai.Interop
{
    /// <summary>A list of texts as C wants it. Its buffers are used again.</summary>
    internal sealed unsafe class Utf8Texts
    {
        private byte[] bytes = new byte[64];
        private IntPtr[] places = new IntPtr[4];
        private int size;

        public int Count { get; private set; }

        public byte[] Bytes => bytes;

        public IntPtr[] Places => places;

        public void Clear()
        {
            Count = 0;
            size = 0;
        }

        public void Add(string? text)
        {
            if (Count == places.Length)
            {
                Array.Resize(ref places, 2 * Count);
            }
            places[Count++] = (IntPtr)(text is null ? Native.None : size);
            if (text is null)
            {
                return;
            }
            int end = checked(size + Encoding.UTF8.GetByteCount(text) + 1);
            if (end > bytes.Length)
            {
                Array.Resize(ref bytes, checked(2 * end));
            }
            Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, size);
            bytes[end - 1] = 0;
            size = end;
        }

        /// <summary>Returns how many there were.</summary>
        public int AddAll(IEnumerable<string> texts)
        {
            int before = Count;
            foreach (string text in texts)
            {
                Add(text ?? throw new ArgumentException("A text is null.", nameof(texts)));
            }
            return Count - before;
        }

        /// <summary>Turns the places from offsets into pointers. Call it once, with the bytes pinned.</summary>
        public void PointInto(byte* pinned)
        {
            for (int at = 0; at < Count; at++)
            {
                places[at] = (long)places[at] == Native.None ? IntPtr.Zero : (IntPtr)(pinned + (long)places[at]);
            }
        }
    }
}
