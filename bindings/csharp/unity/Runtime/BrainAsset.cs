using UnityEngine;

namespace Tfaai.Unity
{
    /// <summary>A compiled brain. Unity makes one for each .tfb file in the project.</summary>
    public sealed class BrainAsset : ScriptableObject
    {
        [SerializeField, HideInInspector] private byte[] bytes;

        /// <summary>
        /// An asset from the bytes of a .tfb, which may come from a mod. They are checked when it is loaded.
        /// </summary>
        public static BrainAsset Create(byte[] bytes)
        {
            BrainAsset asset = CreateInstance<BrainAsset>();
            asset.bytes = bytes;
            return asset;
        }

        /// <summary>A new brain, which the caller disposes of.</summary>
        public Brain Load() => Brain.Load(bytes);
    }
}
