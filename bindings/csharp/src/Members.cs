using System;
using System.Collections.Generic;
using System.Linq;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>The objects that stand for one world's squads, agents and crowds.</summary>
    internal sealed unsafe class Members
    {
        private const int FewMembers = 64;

        private readonly Dictionary<ulong, Member> byHandle = new Dictionary<ulong, Member>();
        private readonly World world;
        private RawMember[] listed = Array.Empty<RawMember>();
        private int sweepAt = FewMembers;

        public Members(World world) => this.world = world;

        public Member For(ulong handle)
        {
            if (!byHandle.TryGetValue(handle, out Member member))
            {
                if (byHandle.Count >= sweepAt)
                {
                    ForgetGone();
                }
                byHandle[handle] = member = Native.tfaai_scope_of(handle) switch
                {
                    Scope.Squad => new Squad(world, handle),
                    Scope.Agent => new Agent(world, handle),
                    _ => new Crowd(world, handle),
                };
            }
            return member;
        }

        public T WithId<T>(Scope scope, int id) where T : Member
        {
            using Turn turn = world.Enter();
            ulong handle;
            turn.Check(Native.tfaai_handle_of(turn.Core, scope, id, &handle));
            return (T)For(handle);
        }

        /// <summary>The result is valid until the next call.</summary>
        public ArraySegment<RawMember> Describe(Turn turn, ulong of, Scope scope)
        {
            while (true)
            {
                int count;
                fixed (RawMember* members = listed)
                {
                    turn.Check(Native.tfaai_members(turn.Core, of, scope, members, listed.Length, &count));
                }
                if (count <= listed.Length)
                {
                    return new ArraySegment<RawMember>(listed, 0, count);
                }
                Memory.Room(ref listed, count);
            }
        }

        public Listing<T> List<T>(ulong of, Scope scope, ref ListBuffer<T>? buffer) where T : Member, IEquatable<T>
        {
            using Turn turn = world.Enter();
            buffer ??= new ListBuffer<T>();
            int count = Describe(turn, of, scope).Count;
            for (int at = 0; at < count; at++)
            {
                buffer.Put(at, (T)For(listed[at].Handle));
            }
            return buffer.First(count);
        }

        /// <summary>Members are compared by handle, so one that is forgotten and made again is still equal.</summary>
        private void ForgetGone()
        {
            foreach (Member gone in byHandle.Values.Where(member => !member.Exists).ToArray())
            {
                byHandle.Remove(gone.Handle);
            }
            sweepAt = (2 * byHandle.Count) + FewMembers;
        }
    }
}
