"""Writes the .meta file that Unity needs beside each file and folder of a package. Unity reads only a part of YAML."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path

PACKAGE = "com.tfaai.runtime"
# For each of Unity's platforms that loads a plug-in, its settings there. "Any" is all but the editor and the desktops.
Platforms = Mapping[str, Mapping[str, object]]
_DESKTOPS = ("Linux64", "OSXUniversal", "Win", "Win64")
_IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
    ".tfb": "ScriptedImporter",
    ".xml": "TextScriptImporter",
    ".yaml": "TextScriptImporter",
}


def _guid(package: Path, path: Path) -> str:
    """Users' scenes hold these, so a file that moves must keep the GUID of its first path."""
    return hashlib.sha256(f"{PACKAGE}/{path.relative_to(package).as_posix()}".encode()).hexdigest()[:32]


def _platform(name: str, is_enabled: bool, settings: Mapping[str, object]) -> Iterator[str]:
    yield from ("- first:", f"    {name}", "  second:", f"    enabled: {int(is_enabled)}")
    yield "    settings:" if settings else "    settings: {}"
    yield from (f"      {setting}: {value}" for setting, value in settings.items())


def _plugin(platforms: Platforms) -> Iterator[str]:
    yield from ("serializedVersion: 2", "iconMap: {}", "executionOrder: {}", "defineConstraints: []", "isPreloaded: 0")
    yield from ("isOverridable: 0", "isExplicitlyReferenced: 0", "validateReferences: 1", "platformData:")
    excluded = {f"Exclude {name}": int(name not in platforms) for name in ("Editor", *_DESKTOPS)}
    editor = {**platforms.get("Editor", {}), "DefaultValueInitialized": "true"}
    yield from _platform("'': Any", False, excluded)
    yield from _platform("Any: ", "Any" in platforms, {})
    yield from _platform("Editor: Editor", "Editor" in platforms, editor)
    for name in _DESKTOPS:
        yield from _platform(f"Standalone: {name}", name in platforms, platforms.get(name, {"CPU": "None"}))


def write_all(package: Path, plugins: Mapping[Path, Platforms], brain_importer: Path) -> None:
    """`brain_importer` is the script that imports .tfb files."""
    script = f"script: {{fileID: 11500000, guid: {_guid(package, brain_importer)}, type: 3}}"
    by_suffix = {
        ".cs": ["serializedVersion: 2", "defaultReferences: []", "executionOrder: 0", "icon: {instanceID: 0}"],
        ".tfb": ["serializedVersion: 2", script],
    }
    for path in sorted(package.rglob("*")):
        if path.name.endswith("~"):  # which Unity does not look at. A sample's files keep theirs when it is imported.
            continue
        importer = "PluginImporter" if path in plugins else _IMPORTERS.get(path.suffix, "DefaultImporter")
        own = _plugin(plugins[path]) if path in plugins else by_suffix.get(path.suffix, [])
        settings = ["externalObjects: {}", *own, "userData: ", "assetBundleName: ", "assetBundleVariant: "]
        lines = ["fileFormatVersion: 2", f"guid: {_guid(package, path)}", *["folderAsset: yes"] * path.is_dir()]
        lines += [f"{importer}:", *(f"  {setting}" for setting in settings)]
        path.with_name(f"{path.name}.meta").write_text("\n".join(lines) + "\n")
