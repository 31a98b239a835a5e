using System;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>Buffers that any call on one world may use, until it returns or runs the game's code.</summary>
    internal sealed class Scratch
    {
        public int[] Numbers = Array.Empty<int>();
        public double[] Values = Array.Empty<double>();
        public bool[] Flags = Array.Empty<bool>();
        public byte[] Bytes = Array.Empty<byte>();
        public RawRequest[] Requests = Array.Empty<RawRequest>();
    }
}
