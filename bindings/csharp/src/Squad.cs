using System;
using System.Collections.Generic;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>Agents of one brain that decide together. A world makes it.</summary>
    public sealed unsafe class Squad : Mind, IEquatable<Squad>
    {
        private ListBuffer<Agent>? agents;

        internal Squad(World world, ulong handle) : base(world, handle)
        {
        }

        /// <summary>The top-level state. Null before the first step, or if the brain has no squad.</summary>
        public string? Intent => TopState;

        /// <summary>Living and dead, in spawn order.</summary>
        public Listing<Agent> Agents => World.Members.List(Handle, Scope.Agent, ref agents);

        /// <summary>The living agent with the most leadership, the earliest on a tie.</summary>
        public Agent? Leader
        {
            get
            {
                using Turn turn = World.Enter();
                ulong leader;
                turn.Check(Native.tfaai_leader(turn.Core, Handle, &leader));
                return leader == Native.Everyone ? null : (Agent)World.Members.For(leader);
            }
        }

        /// <summary>
        /// Adds an agent, perhaps of a named genome. A role is pinned. A seed replaces its random stream's.
        /// </summary>
        public Agent AddAgent(string? genome = null, string? difficulty = null, string? role = null, ulong? seed = null)
        {
            using Turn turn = World.Enter();
            return Add(turn, Catalog(turn).GenesOf(genome), Catalog(turn).Spawn(difficulty, role, seed));
        }

        /// <summary>Adds an agent with these genes. Those that are left out are 0.5.</summary>
        public Agent AddAgent(
            IReadOnlyDictionary<string, double> genome,
            string? difficulty = null,
            string? role = null,
            ulong? seed = null)
        {
            using Turn turn = World.Enter();
            return Add(turn, Catalog(turn).GenesOf(genome), Catalog(turn).Spawn(difficulty, role, seed));
        }

        bool IEquatable<Squad>.Equals(Squad other) => Equals(other);

        private Agent Add(Turn turn, double[]? genes, RawSpawn spawn)
        {
            ulong agent;
            fixed (double* gene = genes)
            {
                spawn.Genes = gene;
                turn.Check(Native.tfaai_add_agent(turn.Core, Handle, &spawn, &agent));
            }
            return (Agent)World.Members.For(agent);
        }
    }
}
