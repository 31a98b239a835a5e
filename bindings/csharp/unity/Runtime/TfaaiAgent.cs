using System;
using UnityEngine;

namespace Tfaai.Unity
{
    /// <summary>Derive a character from this. It has an agent in the world while it is enabled.</summary>
    public abstract class TfaaiAgent : MonoBehaviour
    {
        [SerializeField, Tooltip("If empty, the nearest one among its parents.")] private TfaaiWorld world;
        [SerializeField] private BrainAsset brain;
        [SerializeField, Tooltip("Agents of one brain and name share a squad. Empty is alone.")] private string squad;
        [SerializeField] private string genome;
        [SerializeField] private string difficulty;
        [SerializeField] private string role;

        /// <summary>Its agent. While the component is disabled, that no longer exists.</summary>
        public Agent Agent { get; private set; }

        /// <summary>Says which methods perceive, carry out verbs, and hear of states.</summary>
        protected abstract void AddHandlers(Handlers handlers);

        /// <summary>Spawns the agent. An override must call this.</summary>
        protected virtual void OnEnable()
        {
            TfaaiWorld home = world != null ? world : GetComponentInParent<TfaaiWorld>();
            if (home == null || brain == null)
            {
                throw new InvalidOperationException(
                    $"'{name}' needs a brain, and a TfaaiWorld in its field or a parent.");
            }
            Agent = string.IsNullOrEmpty(squad)
                ? home.World.AddAgent(home.BrainOf(brain), OrNull(genome), OrNull(difficulty), OrNull(role))
                : home.SquadOf(brain, squad, OrNull(difficulty))
                    .AddAgent(OrNull(genome), OrNull(difficulty), OrNull(role));
            try
            {
                var handlers = new Handlers();
                AddHandlers(handlers);
                _ = new Controller(Agent, handlers);
            }
            catch
            {
                Agent.Remove();
                throw;
            }
        }

        /// <summary>Removes the agent, which stops its coroutines. An override must call this.</summary>
        protected virtual void OnDisable()
        {
            if (Agent != null && Agent.Exists)
            {
                Agent.Remove();
            }
        }

        private static string OrNull(string text) => string.IsNullOrEmpty(text) ? null : text;
    }
}
