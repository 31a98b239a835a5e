using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Tfaai.Interop
{
    /// <summary>
    /// The threads that share a world's step. They do not refer to the world, so it can be collected.
    /// </summary>
    internal sealed class Workers
    {
        private static readonly RunTasks Callback = Run; // the field keeps the native entry alive

        private readonly object gate = new object();
        private GCHandle self;
        private CoreTask? task;
        private IntPtr step;
        private long batch;
        private int count, taken, helping;
        private bool isOpen, isStopped;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void RunTasks(IntPtr context, IntPtr task, IntPtr step, int count);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void CoreTask(IntPtr step, int task, int thread);

        /// <summary>Fills in the options. The thread that steps the world is number 0.</summary>
        public static Workers Start(ref RawOptions options)
        {
            var workers = new Workers();
            workers.self = GCHandle.Alloc(workers);
            try
            {
                for (int number = 1; number < options.Threads; number++)
                {
                    new Thread(workers.Help) { IsBackground = true, Name = "tfaai" }.Start(number);
                }
                options.RunTasks = Marshal.GetFunctionPointerForDelegate(Callback);
                options.Context = GCHandle.ToIntPtr(workers.self);
                return workers;
            }
            catch
            {
                workers.Stop();
                throw;
            }
        }

        public void Stop()
        {
            lock (gate)
            {
                isStopped = true;
                Monitor.PulseAll(gate);
            }
            self.Free();
        }

        [MonoPInvokeCallback(typeof(RunTasks))]
        private static void Run(IntPtr context, IntPtr task, IntPtr step, int count) =>
            ((Workers)GCHandle.FromIntPtr(context).Target).Share(task, step, count);

        private void Share(IntPtr function, IntPtr ofStep, int tasks)
        {
            lock (gate)
            {
                task ??= Marshal.GetDelegateForFunctionPointer<CoreTask>(function); // the core has only one
                step = ofStep;
                count = tasks;
                taken = 0;
                isOpen = true;
                batch++;
                Monitor.PulseAll(gate);
            }
            TakeTasks(0);
            lock (gate)
            {
                isOpen = false; // so a thread that is slow to wake is not waited for
            }
            while (Volatile.Read(ref helping) > 0)
            {
                Thread.Yield();
            }
        }

        private void Help(object number)
        {
            for (long seen = 0; Join(ref seen); Interlocked.Decrement(ref helping))
            {
                TakeTasks((int)number);
            }
        }

        /// <summary>Waits for a batch after the one that was seen. False tells the thread to end.</summary>
        private bool Join(ref long seen)
        {
            lock (gate)
            {
                while (!isStopped && !(isOpen && batch != seen))
                {
                    Monitor.Wait(gate);
                }
                seen = batch;
                Interlocked.Increment(ref helping);
                return !isStopped;
            }
        }

        private void TakeTasks(int thread)
        {
            for (int next = Interlocked.Increment(ref taken); next <= count; next = Interlocked.Increment(ref taken))
            {
                task!(step, next - 1, thread);
            }
        }
    }
}
