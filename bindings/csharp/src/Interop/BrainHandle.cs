using System;
using System.Runtime.InteropServices;

namespace Tfaai.Interop
{
    /// <summary>One count on a brain of the core.</summary>
    internal sealed class BrainHandle : SafeHandle
    {
        [Preserve]
        public BrainHandle() : base(IntPtr.Zero, ownsHandle: true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public IntPtr Address => handle;

        /// <summary>Another count, which lasts whatever another thread does to this one.</summary>
        public BrainHandle Retain()
        {
            bool isHeld = false;
            DangerousAddRef(ref isHeld);
            try
            {
                return Native.tfaai_retain_brain(handle);
            }
            finally
            {
                DangerousRelease();
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.tfaai_release_brain(handle);
            return true;
        }
    }
}
