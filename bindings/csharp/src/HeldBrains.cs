using System;
using System.Collections.Generic;
using System.Linq;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>The brains of one world, by the addresses that the core shows.</summary>
    internal sealed class HeldBrains
    {
        private readonly Dictionary<long, HeldBrain> byAddress = new Dictionary<long, HeldBrain>();
        private readonly WorldHandle core;

        public HeldBrains(WorldHandle core) => this.core = core;

        /// <summary>Rises whenever a member may have come to have another brain.</summary>
        public long Edition { get; private set; } = 1;

        public HeldBrain At(IntPtr address)
        {
            if (!byAddress.TryGetValue((long)address, out HeldBrain held))
            {
                byAddress[(long)address] = held = new HeldBrain(address, null);
            }
            return held;
        }

        /// <summary>Call this after the core was given a brain. Returns whether it is new here.</summary>
        public bool Keep(Brain brain)
        {
            IntPtr address = brain.Handle.Address;
            if (byAddress.ContainsKey((long)address) || !IsInWorld(address)) // the core may use an equal one instead
            {
                return false;
            }
            ReleaseDeparted();
            byAddress[(long)address] = new HeldBrain(address, brain);
            return true;
        }

        /// <summary>Call this after a restore or a reload.</summary>
        public void Refresh()
        {
            Edition++;
            ReleaseDeparted();
        }

        public void ReleaseAll()
        {
            foreach (HeldBrain held in byAddress.Values)
            {
                held.Dispose();
            }
            byAddress.Clear();
        }

        private void ReleaseDeparted()
        {
            foreach (long address in byAddress.Keys.Where(address => !IsInWorld((IntPtr)address)).ToArray())
            {
                byAddress[address].Dispose();
                byAddress.Remove(address);
            }
        }

        private bool IsInWorld(IntPtr address)
        {
            for (int number = 0; ; number++)
            {
                IntPtr held = Native.tfaai_world_brain(core, number);
                if (held == address || held == IntPtr.Zero)
                {
                    return held == address;
                }
            }
        }
    }
}
