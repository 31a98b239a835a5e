using System;
using System.Collections;
using System.Collections.Generic;

namespace Tfaai
{
    /// <summary>
    /// A list that is read without allocating, since the property that gave it uses one buffer again. Once that
    /// property has given other contents, this throws InvalidOperationException. Call ToArray to keep the items.
    /// </summary>
    public readonly struct Listing<T> : IReadOnlyList<T> where T : IEquatable<T>
    {
        private readonly ListBuffer<T>? buffer;
        private readonly long edition;

        internal Listing(ListBuffer<T> buffer, int count)
        {
            this.buffer = buffer;
            edition = buffer.Edition;
            Count = count;
        }

        /// <inheritdoc/>
        public int Count { get; }

        /// <inheritdoc/>
        public T this[int index] => index >= 0 && index < Count
            ? buffer!.Read(index, edition)
            : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>A copy that lasts.</summary>
        public T[] ToArray()
        {
            var items = new T[Count];
            for (int at = 0; at < items.Length; at++)
            {
                items[at] = this[at];
            }
            return items;
        }

        /// <summary>For foreach.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>For foreach.</summary>
        public struct Enumerator : IEnumerator<T>
        {
            private readonly Listing<T> listing;
            private int index;

            internal Enumerator(Listing<T> listing)
            {
                this.listing = listing;
                index = -1;
            }

            /// <inheritdoc/>
            public T Current => listing[index];

            object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => ++index < listing.Count;

            /// <inheritdoc/>
            public void Reset() => index = -1;

            /// <inheritdoc/>
            public void Dispose()
            {
            }
        }
    }

    /// <summary>What a listing reads. To fill it with the same items again leaves earlier listings valid.</summary>
    internal sealed class ListBuffer<T> where T : IEquatable<T>
    {
        private T[] items = Array.Empty<T>();
        private int filled;

        public long Edition { get; private set; }

        /// <summary>Call this for each place in turn, from 0.</summary>
        public void Put(int place, T item)
        {
            if (place == items.Length)
            {
                Array.Resize(ref items, (2 * place) + 2);
            }
            if (place < filled && !items[place].Equals(item))
            {
                Edition++;
            }
            items[place] = item;
            filled = Math.Max(filled, place + 1);
        }

        public Listing<T> First(int count) => new Listing<T>(this, count);

        public T Read(int place, long edition) => edition == Edition
            ? items[place]
            : throw new InvalidOperationException(
                "This list has since been read again, with other contents. Call ToArray() on a list to keep it.");
    }
}
