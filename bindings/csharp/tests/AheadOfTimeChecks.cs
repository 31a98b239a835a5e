using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Tfaai;
using static TfaaiTests.Expect;

namespace TfaaiTests
{
    /// <summary>What can be seen of IL2CPP's rules without it.</summary>
    internal static class AheadOfTimeChecks
    {
        private const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        private static Assembly Binding => typeof(World).Assembly;

        private static MethodInfo[] StaticMethods =>
            Binding.GetTypes().SelectMany(type => type.GetMethods(Statics)).ToArray();

        public static void TheAssemblyNeedsOnlyNetstandard() =>
            Listed(
                "netstandard 2.1.0.0",
                Binding.GetReferencedAssemblies().Select(other => $"{other.Name} {other.Version}"));

        public static void OnlyNumbersPointersAndSafeHandlesCrossToTheCore()
        {
            ParameterInfo[] parameters = StaticMethods
                .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl))
                .SelectMany(method => method.GetParameters())
                .ToArray();
            True(parameters.Length > 100);
            foreach (Type given in parameters.Select(parameter => parameter.ParameterType))
            {
                Type type = given.IsByRef ? given.GetElementType() : given;
                bool isPlain = type.IsPointer || type.IsEnum || (type.IsPrimitive && type != typeof(bool));
                True(isPlain || type.IsSubclassOf(typeof(SafeHandle)), $"{type} needs marshalling");
            }
        }

        public static void TheOnlyNativeCallbackIsStaticAndMarked()
        {
            MethodInfo marked = StaticMethods.Single(method =>
                method.CustomAttributes.Any(mark => mark.AttributeType.Name == "MonoPInvokeCallbackAttribute"));
            var callback = (Delegate)marked.DeclaringType.GetField("Callback", Statics).GetValue(null);
            Same((marked, null), (callback.Method, callback.Target));
        }
    }
}
