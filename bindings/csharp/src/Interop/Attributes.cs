using System;

// Unity knows these by their names alone, so the assembly needs no reference to it.
namespace Tfaai.Interop
{
    /// <summary>Keeps code stripping away from what only the marshaller calls.</summary>
    [AttributeUsage(AttributeTargets.Constructor)]
    internal sealed class PreserveAttribute : Attribute
    {
    }

    /// <summary>Has an ahead-of-time compiler make a native entry for a static method.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) => Signature = signature;

        public Type Signature { get; }
    }
}
