using System.IO;
using UnityEditor.AssetImporters;

namespace Tfaai.Unity.Editor
{
    /// <summary>Makes a <see cref="BrainAsset"/> of each .tfb file, and reports a damaged one.</summary>
    [ScriptedImporter(1, "tfb")]
    public sealed class BrainImporter : ScriptedImporter
    {
        /// <inheritdoc/>
        public override void OnImportAsset(AssetImportContext ctx)
        {
            BrainAsset asset = BrainAsset.Create(File.ReadAllBytes(ctx.assetPath));
            ctx.AddObjectToAsset("brain", asset); // even a damaged one, so that scenes keep their references
            ctx.SetMainObject(asset);
            try
            {
                asset.Load().Dispose();
            }
            catch (TfaaiException error)
            {
                ctx.LogImportError($"{ctx.assetPath}: {error.Message}");
            }
        }
    }
}
