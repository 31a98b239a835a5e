## The resources that one world runs, or whose files it watches.

## One of them has other bytes.
signal edited

const TfCore = preload("core.gd")
const TfTables = preload("tables.gd")
const TfWatcher = preload("watcher.gd")

var _core: TfaaiCoreWorld
var _watcher := TfWatcher.new()
## By instance id, so as to keep none alive: each resource's tables as the world last saw them.
var _seen := {}
## Those with a file, which is watched even while a restore has brought other bytes.
var _with_files: Array[TfaaiBrain] = []
## The resource of each brain that the core holds, by its address.
var _held := {}


func _init(core: TfaaiCoreWorld) -> void:
	_core = core


## Members that come to run its bytes then give this resource as their brain.
func follow(brain: TfaaiBrain) -> void:
	if not last_seen(brain):
		followed()  # which forgets those that are gone
		brain.changed.connect(_on_changed)
		if brain.resource_path:
			_with_files.append(brain)
			_watcher.note(brain)
	_seen[brain.get_instance_id()] = brain._tables


func followed() -> Array:
	for id: int in _seen.keys():
		if not is_instance_id_valid(id):
			_seen.erase(id)
	return _seen.keys().map(instance_from_id)


## Null for one that is not followed.
func last_seen(brain: TfaaiBrain) -> TfTables:
	return _seen.get(brain.get_instance_id())


## Finds a resource for each brain that the core holds.
func list() -> void:
	var known := followed()
	_held = {}
	for facts: Array in _listed():
		_held[facts[0]] = _with_bytes(facts[1], known)


## The resource that a member runs, as of the last list().
func of(handle: int) -> TfaaiBrain:
	var facts: Variant = _core.describe(handle)
	return _held.get(facts[TfCore.Fact.BRAIN]) if facts else null


func holds(bytes: PackedByteArray) -> bool:
	return _listed().any(func(facts: Array) -> bool: return facts[1] == bytes)


func poll_files() -> void:
	_watcher.poll(_with_files)


func clear() -> void:
	for brain: TfaaiBrain in followed():
		brain.changed.disconnect(_on_changed)
	_seen = {}
	_with_files = []
	_held = {}


func _listed() -> Array:
	var listed: Variant = _core.brains()
	return listed if listed else []


func _with_bytes(bytes: PackedByteArray, known: Array) -> TfaaiBrain:
	for brain: TfaaiBrain in known:
		if brain._tables.bytes == bytes:
			return brain
	var made := TfaaiBrain.from_bytes(bytes)
	follow(made)
	return made


func _on_changed() -> void:
	edited.emit()
