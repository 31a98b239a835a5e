// Stand-ins for the little of Unity's API that the package uses, written from its documented shapes.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object
    {
        public string name { get; set; }
    }

    public class Component : Object
    {
        public Transform transform { get; } = new Transform();
        public Component StandInParent { get; set; }

        public T GetComponentInParent<T>() where T : class => StandInParent as T;
    }

    public class MonoBehaviour : Component { }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public class Transform
    {
        public Vector3 position { get; set; }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static float Distance(Vector3 a, Vector3 b) =>
            System.Numerics.Vector3.Distance(new(a.x, a.y, a.z), new(b.x, b.y, b.z));

        public static Vector3 MoveTowards(Vector3 a, Vector3 b, float maxDistanceDelta)
        {
            float part = Math.Min(1, maxDistanceDelta / Distance(a, b));
            return new Vector3(a.x + ((b.x - a.x) * part), a.y + ((b.y - a.y) * part), a.z + ((b.z - a.z) * part));
        }
    }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;
    }

    public static class Debug
    {
        public static readonly List<string> StandInLog = new List<string>();

        public static void Log(object message, Object context) => StandInLog.Add($"{message}");

        public static void LogWarning(object message, Object context) => StandInLog.Add($"Warning: {message}");

        public static void LogException(Exception exception, Object context) =>
            StandInLog.Add($"Error: {exception.Message}");
    }

    public sealed class SerializeField : Attribute { }

    public sealed class HideInInspector : Attribute { }

    public sealed class DisallowMultipleComponent : Attribute { }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }
}

namespace UnityEditor
{
    public class AssetPostprocessor { }

    public static class AssetDatabase
    {
        public static readonly Dictionary<string, UnityEngine.Object> StandInAssets = new();

        public static T LoadAssetAtPath<T>(string assetPath) where T : UnityEngine.Object =>
            StandInAssets.GetValueOrDefault(assetPath) as T;
    }
}

namespace UnityEditor.AssetImporters
{
    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string ext) { }
    }

    public class AssetImportContext
    {
        public string assetPath { get; set; }
        public UnityEngine.Object mainObject { get; private set; }

        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) { }

        public void SetMainObject(UnityEngine.Object obj) => mainObject = obj;

        public void LogImportError(string msg, UnityEngine.Object obj = null) =>
            UnityEngine.Debug.StandInLog.Add($"Error: {msg}");
    }
}
