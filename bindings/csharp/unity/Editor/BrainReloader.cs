using System;
using UnityEditor;

namespace Tfaai.Unity.Editor
{
    /// <summary>Hands a .tfb that was imported again to the worlds that are playing.</summary>
    internal sealed class BrainReloader : AssetPostprocessor
    {
        private static void OnPostprocessAllAssets(
            string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            foreach (string path in imported)
            {
                if (path.EndsWith(".tfb", StringComparison.OrdinalIgnoreCase) &&
                    AssetDatabase.LoadAssetAtPath<BrainAsset>(path) is BrainAsset asset)
                {
                    TfaaiWorld.Reload(asset);
                }
            }
        }
    }
}
