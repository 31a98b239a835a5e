## The resources that one world runs, or whose files it watches.

## One of them has other bytes.
signal edited

const TfCore = preload("core.gd")
const TfWatcher = preload("watcher.gd")

## Each resource, and its tables as the world last saw them.
var followed := {}

var _core: TfaaiCoreWorld
var _watcher := TfWatcher.new()
## The resource of each brain that the core holds, by its address.
var _held := {}


func _init(core: TfaaiCoreWorld) -> void:
	_core = core


## Members that come to run its bytes then give this resource as their brain.
func follow(brain: TfaaiBrain) -> void:
	if not followed.has(brain):
		brain.changed.connect(_on_changed)
	followed[brain] = brain._tables
	_watcher.note(brain)


## Finds a resource for each brain that the core holds, and forgets the others that have no file.
func list() -> void:
	_held = {}
	for facts: Array in _listed():
		_held[facts[0]] = _with_bytes(facts[1])
	var in_use := _held.values()
	for brain: TfaaiBrain in followed.keys():
		if brain not in in_use and not brain.resource_path:
			_forget(brain)


## The resource that a member runs, as of the last list().
func of(handle: int) -> TfaaiBrain:
	var facts: Variant = _core.describe(handle)
	return _held.get(facts[TfCore.Fact.BRAIN]) if facts else null


func holds(bytes: PackedByteArray) -> bool:
	return _listed().any(func(facts: Array) -> bool: return facts[1] == bytes)


func poll_files() -> void:
	_watcher.poll(followed.keys())


func clear() -> void:
	_held = {}
	for brain: TfaaiBrain in followed.keys():
		_forget(brain)


func _listed() -> Array:
	var listed: Variant = _core.brains()
	return listed if listed else []


func _forget(brain: TfaaiBrain) -> void:
	brain.changed.disconnect(_on_changed)
	followed.erase(brain)


func _with_bytes(bytes: PackedByteArray) -> TfaaiBrain:
	for brain: TfaaiBrain in followed:
		if brain._tables.bytes == bytes:
			return brain
	var made := TfaaiBrain.from_bytes(bytes)
	follow(made)
	return made


func _on_changed() -> void:
	edited.emit()
