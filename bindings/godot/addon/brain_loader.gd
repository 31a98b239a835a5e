@tool
class_name TfaaiBrainLoader
extends ResourceFormatLoader
## Loads [code].tfb[/code] files as [TfaaiBrain]. Godot finds it by itself.


func _get_recognized_extensions() -> PackedStringArray:
	return ["tfb"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource" or type == &"TfaaiBrain"


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "tfb" else ""


func _get_resource_script_class(path: String) -> String:
	return "TfaaiBrain" if _get_resource_type(path) else ""


func _load(path: String, _original: String, _use_threads: bool, _cache_mode: int) -> Variant:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		return FileAccess.get_open_error()
	var brain := TfaaiBrain.from_bytes(file.get_buffer(file.get_length()), path)
	if not brain:
		return ERR_FILE_CORRUPT
	return brain
