using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>
    /// A clock, and the squads and agents that it steps. Calls on one world take turns, from any thread.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly WorldKeys keys = new WorldKeys();
        private readonly ListBuffer<Change> changes = new ListBuffer<Change>();
        private RawChange[] rawChanges = Array.Empty<RawChange>();
        private ListBuffer<Squad>? squads;
        private ListBuffer<Crowd>? crowds;

        /// <summary>An empty world. Threads share out whole squads, and never change the result.</summary>
        public World(ulong seed = 0, int threads = 1)
        {
            Core = WorldHandle.Create(seed, threads);
            Brains = new HeldBrains(Core);
            Members = new Members(this);
            Controllers = new Controllers(this);
        }

        /// <summary>
        /// Tells of losses, and of a second brain of one name. With no listener, they go to System.Diagnostics.Trace.
        /// </summary>
        public event Action<string>? Warning;

        /// <summary>Seconds so far.</summary>
        public double Time => Describe().Time;

        /// <summary>Steps so far.</summary>
        public long Tick => (long)Describe().Tick;

        /// <summary>In spawn order, with those of crowds and of lone agents.</summary>
        public Listing<Squad> Squads => Members.List(Native.Everyone, Scope.Squad, ref squads);

        /// <summary>In spawn order.</summary>
        public Listing<Crowd> Crowds => Members.List(Native.Everyone, Scope.Crowd, ref crowds);

        /// <summary>What the last step did, after what deaths, removals and reloads did before it.</summary>
        public Listing<Change> Changes
        {
            get
            {
                using Turn turn = Enter();
                int count = 0;
                foreach (RawChange change in ListChanges(turn))
                {
                    changes.Put(count++, new Change(this, change, Brains.At(change.Brain).Catalog));
                }
                return changes.First(count);
            }
        }

        internal WorldHandle Core { get; }

        internal HeldBrains Brains { get; }

        internal Members Members { get; }

        internal Controllers Controllers { get; }

        internal Scratch Scratch { get; } = new Scratch();

        internal Recording? Recording { get; set; }

        /// <summary>A key of world scope, which all brains that declare it share.</summary>
        public Value this[string key]
        {
            get
            {
                using Turn turn = Enter();
                return keys.Get(turn, key);
            }
            set
            {
                using Turn turn = Enter();
                keys.Set(turn, key, value);
            }
        }

        /// <summary>An empty squad. A seed replaces the world's seed and the id in its random stream.</summary>
        public Squad AddSquad(Brain brain, string? difficulty = null, ulong? seed = null) =>
            (Squad)Add(Scope.Squad, brain, CatalogOf(brain).Spawn(difficulty, null, seed), default);

        /// <summary>An agent in a squad of its own, which is removed with it.</summary>
        public Agent AddAgent(
            Brain brain, string? genome = null, string? difficulty = null, string? role = null, ulong? seed = null) =>
            (Agent)Add(
                Scope.Agent, brain, CatalogOf(brain).Spawn(difficulty, role, seed), brain.Catalog.GenesOf(genome));

        /// <summary>The same with these genes. Those that are left out are 0.5.</summary>
        public Agent AddAgent(
            Brain brain,
            IReadOnlyDictionary<string, double> genome,
            string? difficulty = null,
            string? role = null,
            ulong? seed = null) =>
            (Agent)Add(
                Scope.Agent, brain, CatalogOf(brain).Spawn(difficulty, role, seed), brain.Catalog.GenesOf(genome));

        /// <summary>Many squads of one size. The genomes, if any, are agents x the brain's Genes.</summary>
        public Crowd AddCrowd(
            Brain brain, int squads, int size, ReadOnlySpan<double> genomes = default, string? difficulty = null)
        {
            Catalog catalog = CatalogOf(brain);
            if (!genomes.IsEmpty && squads > 0 && size > 0)
            {
                long agents = Math.Min((long)squads * size, int.MaxValue);
                Errors.CheckLength(genomes.Length, agents * catalog.Genes.Count, "The array of genomes");
            }
            return (Crowd)Add(Scope.Crowd, brain, catalog.Spawn(difficulty, null, null), genomes, squads, size);
        }

        /// <summary>The squad that has this id now.</summary>
        public Squad GetSquad(int id) => Members.WithId<Squad>(Scope.Squad, id);

        /// <summary>The agent that has this id now.</summary>
        public Agent GetAgent(int id) => Members.WithId<Agent>(Scope.Agent, id);

        /// <summary>The crowd that has this id now.</summary>
        public Crowd GetCrowd(int id) => Members.WithId<Crowd>(Scope.Crowd, id);

        /// <summary>Candidates for all of a brain's agents that have none of their own or of their squad.</summary>
        public void Offer(Brain brain, string target, Candidates candidates)
        {
            using Turn turn = Enter();
            TargetInfo kind = CatalogOf(brain).Target(target);
            ReadOnlySpan<long> ids = Errors.NotNull(candidates, nameof(candidates)).Ids;
            Offer(brain, target, ids, candidates.Values(kind, ref Scratch.Values));
        }

        /// <summary>The same from arrays. The values are the target's keys x the candidates.</summary>
        public void Offer(Brain brain, string target, ReadOnlySpan<long> ids, ReadOnlySpan<double> values)
        {
            using Turn turn = Enter();
            int kind = CatalogOf(brain).Target(target).Number;
            bool hasNamesake = Native.tfaai_has_namesake(Core, brain.Handle) != 0;
            fixed (long* id = &Memory.Start(ids))
            fixed (double* value = &Memory.Start(values))
            {
                turn.Check(
                    Native.tfaai_offer_to_world(Core, brain.Handle, kind, ids.Length, id, value, (nuint)values.Length));
            }
            if (Brains.Keep(brain))
            {
                keys.Forget();
            }
            WarnOfNamesake(hasNamesake, brain);
        }

        /// <summary>Advances by `dt` seconds, from 0 up. Controllers perceive before it, and act after it.</summary>
        public void Step(double dt)
        {
            using Turn turn = Enter();
            if (!(dt >= 0 && dt <= Native.LongestStep))
            {
                turn.Check(Native.tfaai_step(Core, dt)); // which the core refuses, before any callback has run
            }
            Controllers.Step(turn, dt);
        }

        /// <summary>For a handler to yield. It ends once the world's clock has gone on by that much.</summary>
        public IEnumerator Wait(double seconds)
        {
            for (double end = Time + seconds; Time < end;)
            {
                yield return null;
            }
        }

        /// <summary>
        /// Writes a replay of all that happens from now until the recording or the world is disposed.
        /// </summary>
        /// <param name="path">The file, which is replaced.</param>
        /// <param name="flushEvery">Real seconds between flushes, for those who follow it live.</param>
        public Recording Record(string path, double flushEvery = 1)
        {
            using Turn turn = Enter();
            Controllers.RefuseInACallback("record");
            if (Recording != null)
            {
                throw Errors.Refused($"This world is already recording to {Recording.Path}. Dispose of that first.");
            }
            return Recording = new Recording(turn, this, Errors.NotNull(path, nameof(path)), flushEvery);
        }

        /// <summary>
        /// Stops its coroutines, ends its recording and frees it. To use it or its members then throws.
        /// </summary>
        public void Dispose()
        {
            using var turn = new Turn(Core);
            if (Core.IsClosed)
            {
                return;
            }
            Controllers.RefuseInACallback("dispose of");
            try
            {
                Controllers.ReleaseAll();
            }
            finally
            {
                Free();
            }
        }

        internal Turn Enter() => Turn.OfOpen(Core);

        /// <summary>The step itself, without the controllers.</summary>
        internal void Advance(Turn turn, double dt)
        {
            Recording?.BeforeStep(turn);
            turn.Check(Native.tfaai_step(Core, dt));
        }

        /// <summary>The result is valid until the next call.</summary>
        internal ArraySegment<RawChange> ListChanges(Turn turn)
        {
            int count;
            turn.Check(Native.tfaai_changes(Core, null, 0, &count));
            fixed (RawChange* listed = Memory.Room(ref rawChanges, count))
            {
                turn.Check(Native.tfaai_changes(Core, listed, count, &count));
            }
            return new ArraySegment<RawChange>(rawChanges, 0, count);
        }

        private static Catalog CatalogOf(Brain brain) => Brain.Usable(brain, nameof(brain)).Catalog;

        private void Free()
        {
            try
            {
                Recording?.Dispose();
            }
            finally
            {
                Core.Dispose();
                Brains.ReleaseAll();
            }
        }

        private RawWorld Describe()
        {
            using Turn turn = Enter();
            return Native.tfaai_describe_world(Core);
        }

        private Member Add(
            Scope scope, Brain brain, RawSpawn spawn, ReadOnlySpan<double> genes, int count = 1, int size = 1)
        {
            using Turn turn = Enter();
            bool hasNamesake = Native.tfaai_has_namesake(Core, brain.Handle) != 0;
            ulong added;
            fixed (double* gene = &Memory.Start(genes))
            {
                spawn.Genes = genes.IsEmpty ? null : gene;
                turn.Check(scope switch
                {
                    Scope.Squad => Native.tfaai_add_squad(Core, brain.Handle, &spawn, &added),
                    Scope.Agent => Native.tfaai_add_lone_agent(Core, brain.Handle, &spawn, &added),
                    _ => Native.tfaai_add_crowd(Core, brain.Handle, count, size, &spawn, &added),
                });
            }
            Brains.Keep(brain);
            keys.Forget();
            Member member = Members.For(added);
            WarnOfNamesake(hasNamesake, brain);
            return member;
        }

        private void WarnOfNamesake(bool hasNamesake, Brain brain)
        {
            if (hasNamesake)
            {
                Warn($"This world already has a different brain named '{brain}', and the two will run side by side. " +
                    "To replace it, use world.Reload(brain). To keep both, give each its own name.");
            }
        }

        private void Warn(string message)
        {
            if (Warning is Action<string> listeners)
            {
                listeners(message);
            }
            else
            {
                Trace.TraceWarning(message);
            }
        }
    }
}
