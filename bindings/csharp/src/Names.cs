using System;
using System.Collections;
using System.Collections.Generic;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>
    /// One of a brain's lists of names. A name's place is the number that a crowd's arrays use for it.
    /// </summary>
    public sealed class Names : IReadOnlyList<string>
    {
        private readonly string[] names;
        private readonly Dictionary<string, int> places = new Dictionary<string, int>(StringComparer.Ordinal);
        private readonly string what;

        internal Names(BrainHandle brain, NameList list, string what)
        {
            this.what = what;
            names = new string[Native.tfaai_count(brain, list)];
            for (int place = 0; place < names.Length; place++)
            {
                names[place] = Memory.Text(Native.tfaai_name(brain, list, place));
                places[names[place]] = place;
            }
        }

        /// <inheritdoc/>
        public int Count => names.Length;

        /// <inheritdoc/>
        public string this[int index] => names[index];

        /// <summary>The place of a name, or -1.</summary>
        public int IndexOf(string name) =>
            name != null && places.TryGetValue(name, out int place) ? place : Native.None;

        /// <inheritdoc/>
        public IEnumerator<string> GetEnumerator() => ((IEnumerable<string>)names).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal int Find(string name)
        {
            int place = IndexOf(name);
            return place != Native.None ? place : throw Errors.Unknown(name, what, names);
        }

        internal int FindOrNone(string? name) => name is null ? Native.None : Find(name);

        internal string? AtOrNull(int place) => place >= 0 && place < names.Length ? names[place] : null;
    }
}
