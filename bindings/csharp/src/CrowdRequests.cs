using System;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>
    /// The open requests of a crowd, agent by agent and oldest first. Keep one, and have the crowd refill it.
    /// </summary>
    public sealed class CrowdRequests
    {
        private RawRequest[] listed = Array.Empty<RawRequest>();
        private double[] rows = Array.Empty<double>();
        private long[] ids = Array.Empty<long>();
        private int width;

        /// <summary>How many there are.</summary>
        public int Count { get; private set; }

        /// <summary>The id of each, for answering all at once. Valid until this is refilled.</summary>
        public ArraySegment<long> Ids
        {
            get
            {
                Memory.Room(ref ids, Count);
                for (int nth = 0; nth < Count; nth++)
                {
                    ids[nth] = listed[nth].Id;
                }
                return new ArraySegment<long>(ids, 0, Count);
            }
        }

        /// <summary>The id of a request.</summary>
        public long Id(int nth) => listed[Within(nth, Count, nameof(nth))].Id;

        /// <summary>The place in the crowd of the agent that made it.</summary>
        public int Agent(int nth) => listed[Within(nth, Count, nameof(nth))].Place;

        /// <summary>Its place in the brain's Verbs.</summary>
        public int Verb(int nth) => listed[Within(nth, Count, nameof(nth))].Verb;

        /// <summary>
        /// A parameter, by its place in the brain's Params. Text is a place in Words. NaN if there is none.
        /// </summary>
        public double Param(int nth, int param) =>
            rows[(Within(nth, Count, nameof(nth)) * width) + Within(param, width, nameof(param))];

        internal void Fill(Turn turn, Crowd crowd)
        {
            Count = 0;
            width = crowd.Catalog(turn).Params.Count;
            Count = crowd.ListRequests(turn, ref listed, ref rows);
        }

        private static int Within(int place, int count, string name) =>
            place >= 0 && place < count ? place : throw new ArgumentOutOfRangeException(name);
    }
}
