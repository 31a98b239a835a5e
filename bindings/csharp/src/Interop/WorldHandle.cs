using System;
using System.Runtime.InteropServices;

namespace Tfaai.Interop
{
    /// <summary>Owns a world of the core, and the threads that step it.</summary>
    internal sealed class WorldHandle : SafeHandle
    {
        private Workers? workers;

        [Preserve]
        public WorldHandle() : base(IntPtr.Zero, ownsHandle: true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public static unsafe WorldHandle Create(ulong seed, int threads)
        {
            if (threads < 1 || threads > Native.MostThreads)
            {
                throw Errors.Refused($"A world takes from 1 to {Native.MostThreads} threads, not {threads}.");
            }
            var options = new RawOptions { Seed = seed, Threads = threads };
            Workers? workers = threads > 1 ? Workers.Start(ref options) : null;
            try
            {
                byte* error = stackalloc byte[Native.MessageSize];
                Errors.Check(Native.tfaai_create_world(&options, out WorldHandle world, error), error);
                world.workers = workers;
                return world;
            }
            catch
            {
                workers?.Stop();
                throw;
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.tfaai_destroy_world(handle);
            workers?.Stop();
            return true;
        }
    }
}
