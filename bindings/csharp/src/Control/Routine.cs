using System;
using System.Collections;
using System.Collections.Generic;

namespace Tfaai
{
    /// <summary>
    /// A coroutine that carries out a request, with those that it waits for. It is used again afterwards.
    /// </summary>
    internal sealed class Routine
    {
        /// <summary>
        /// So that a loop over coroutines that end at once cannot hang a step. It goes on in the next.
        /// </summary>
        private const int MostStartsInAStep = 1000;

        private readonly Stack<IEnumerator> stack = new Stack<IEnumerator>();

        public Request Request { get; private set; }

        public bool IsRunning => stack.Count > 0;

        public void Start(in Request request, IEnumerator? body)
        {
            Request = request;
            stack.Push(body ?? throw new InvalidOperationException("The handler returned null, and not a coroutine."));
        }

        /// <summary>Runs up to the next `yield return null`, or to the end.</summary>
        public void Resume()
        {
            for (int starts = 0; IsRunning && starts < MostStartsInAStep;)
            {
                IEnumerator innermost = stack.Peek();
                if (!innermost.MoveNext())
                {
                    CloseInnermost();
                    continue;
                }
                object? yielded = innermost.Current;
                if (yielded is null)
                {
                    return;
                }
                stack.Push(yielded as IEnumerator ?? throw new InvalidOperationException(
                    $"A handler may yield null or an IEnumerator, but not {yielded.GetType().Name}. " +
                    "To let time pass, yield world.Wait(seconds). To fail, call request.Fail()."));
                starts++;
            }
        }

        public void CloseInnermost() => (stack.Pop() as IDisposable)?.Dispose();
    }
}
