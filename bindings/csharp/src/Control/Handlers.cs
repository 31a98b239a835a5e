using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Tfaai
{
    /// <summary>
    /// The callbacks of a game object, for a <see cref="Controller"/>. More may be added at any time.
    /// </summary>
    public sealed class Handlers
    {
        private readonly Dictionary<string, Delegate> verbs = new Dictionary<string, Delegate>(StringComparer.Ordinal);
        private readonly Dictionary<string, Action> entries = new Dictionary<string, Action>(StringComparer.Ordinal);
        private readonly Dictionary<string, Action> exits = new Dictionary<string, Action>(StringComparer.Ordinal);

        internal Action? Perception { get; private set; }

        /// <summary>Writes keys and offers before each step, unless the agent is dead.</summary>
        public Handlers Perceive(Action perceive)
        {
            Perception = Errors.NotNull(perceive, nameof(perceive));
            return this;
        }

        /// <summary>Carries out a verb at once. The request then succeeds, unless the handler has failed it.</summary>
        public Handlers On(string verb, Action<Request> handler) => Add(verbs, verb, handler);

        /// <summary>Carries out a verb at once, and returns whether it succeeded.</summary>
        public Handlers On(string verb, Func<Request, bool> handler) => Add(verbs, verb, handler);

        /// <summary>
        /// Carries out a verb as a coroutine, which runs up to its next `yield return null` on each step, and may yield
        /// another to wait for that. At its end the request succeeds, unless it has failed it. A cancelled one is
        /// disposed, so its `finally` blocks run.
        /// </summary>
        public Handlers On(string verb, Func<Request, IEnumerator> handler) => Add(verbs, verb, handler);

        /// <summary>This only stops an async handler from compiling, since its request would succeed at once.</summary>
        [Obsolete("A handler cannot be async. Write a long action as an IEnumerator coroutine.", error: true)]
        public Handlers On(string verb, Func<Request, Task> handler) => throw new NotSupportedException();

        /// <summary>Called when the state of this path, such as "combat.reload", is entered.</summary>
        public Handlers OnEnter(string path, Action callback) => Add(entries, path, callback);

        /// <summary>
        /// Called when the state of this path is left, also by a death, a removal, a restore or a reload.
        /// </summary>
        public Handlers OnExit(string path, Action callback) => Add(exits, path, callback);

        internal Delegate For(string verb) => verbs.TryGetValue(verb, out Delegate handler)
            ? handler
            : throw Errors.Refused(Unhandled(verb));

        internal Action? For(ChangeKind way, string path) =>
            (way == ChangeKind.Enter ? entries : exits).TryGetValue(path, out Action callback) ? callback : null;

        internal IEnumerable<string> Missing(Catalog brain, Scope scope) =>
            brain.RequestedVerbs(scope).Where(verb => !verbs.ContainsKey(verb)).Select(Unhandled);

        /// <summary>One set may serve a squad and an agent, so the states of either are valid.</summary>
        internal IEnumerable<string> Misspelt(Catalog brain)
        {
            string[] paths = brain.IntentPaths.Concat(brain.TacticPaths).ToArray();
            return verbs.Keys.Except(brain.Verbs)
                .Select(verb => $"'{verb}' is not a verb. {Errors.Suggest(verb, brain.Verbs)}")
                .Concat(entries.Keys.Concat(exits.Keys).Except(paths)
                    .Select(path => $"'{path}' names no state. {Errors.Suggest(path, paths)}"));
        }

        private static string Unhandled(string verb) => $"Nothing handles the verb '{verb}'. Add On(\"{verb}\", ...).";

        private Handlers Add<T>(Dictionary<string, T> callbacks, string name, T callback) where T : class
        {
            callbacks[Errors.NotNull(name, nameof(name))] = Errors.NotNull(callback, nameof(callback));
            return this;
        }
    }
}
