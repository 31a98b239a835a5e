using System;
using System.Collections.Generic;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>
    /// A brain of one world, with a count of its own, so that its address cannot come to mean another.
    /// </summary>
    internal sealed class HeldBrain : IDisposable
    {
        private readonly BrainHandle handle;
        private readonly Dictionary<int, Call> calls = new Dictionary<int, Call>();
        private Brain? shown;

        public HeldBrain(IntPtr address, Brain? given)
        {
            handle = Native.tfaai_retain_brain(address);
            Catalog = given?.Catalog ?? new Catalog(handle);
            shown = given;
        }

        public Catalog Catalog { get; }

        /// <summary>The one that the game gave, unless it has disposed of that.</summary>
        public Brain Brain =>
            shown is null || shown.Handle.IsClosed ? shown = new Brain(handle.Retain(), Catalog) : shown;

        public Call CallOf(in RawRequest request)
        {
            if (!calls.TryGetValue(request.Call, out Call call))
            {
                calls[request.Call] = call = new Call(handle, Catalog, request);
            }
            return call;
        }

        /// <summary>Whether the two were loaded from the same bytes. The caller keeps the other alive.</summary>
        public unsafe bool IsSameAs(BrainHandle other)
        {
            RawBrain mine = Native.tfaai_describe_brain(handle), theirs = Native.tfaai_describe_brain(other);
            return new ReadOnlySpan<byte>((void*)mine.Bytes, (int)mine.Size)
                .SequenceEqual(new ReadOnlySpan<byte>((void*)theirs.Bytes, (int)theirs.Size));
        }

        public void Dispose() => handle.Dispose();
    }
}
