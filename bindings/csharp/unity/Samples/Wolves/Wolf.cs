using System.Collections;
using Tfaai;
using Tfaai.Unity;
using UnityEngine;

namespace TfaaiSamples
{
    public sealed class Wolf : TfaaiAgent
    {
        [SerializeField] private Transform prey;

        private readonly Candidates seen = new Candidates();

        protected override void AddHandlers(Handlers handlers) => handlers
            .Perceive(Perceive)
            .On("run", Run)
            .On("bite", Bite)
            .OnEnter("hunt", () => Debug.Log($"{name} hunts. {Agent.Reason}", this));

        private void Perceive()
        {
            Agent["Self.At"] = transform.position.ToPoint();
            Agent.Offer("prey", seen.Clear().Add(0).Set("Prey.At", prey.position.ToPoint()));
        }

        private IEnumerator Run(Request request)
        {
            Vector3 goal = request["to"].Point.ToVector3();
            while (Vector3.Distance(transform.position, goal) > 1)
            {
                float stride = (float)request["speed"] * Time.fixedDeltaTime;
                transform.position = Vector3.MoveTowards(transform.position, goal, stride);
                yield return null;
            }
        }

        private IEnumerator Bite(Request request)
        {
            Debug.Log($"{name} bites.", this);
            yield return Agent.World.Wait(0.5);
        }
    }
}
