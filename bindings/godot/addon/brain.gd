@tool
class_name TfaaiBrain
extends Resource
## A compiled brain. A [code].tfb[/code] file from [code]tfaai build[/code] loads as one.

const TfCore = preload("internal/core.gd")
const TfKey = preload("internal/key.gd")
const TfTables = preload("internal/tables.gd")

## The content of its file. Assigning other bytes reloads it in every world that runs it.
## Damaged bytes are reported, and change nothing.
@export_storage var bytes: PackedByteArray:
	get:
		return _tables.bytes.duplicate()
	set(value):
		if not value.is_empty():
			_take(value, resource_path)

var name: String:
	get:
		return _tables.name
var product: String:
	get:
		return _tables.product
## The value of each of its own parameters.
var settings: Dictionary:
	get:
		return _tables.settings.duplicate(true)
## The top-level states of the squad's graph.
var intents: PackedStringArray:
	get:
		return _names(TfCore.Names.INTENTS)
## The top-level states of the agent's graph.
var tactics: PackedStringArray:
	get:
		return _names(TfCore.Names.TACTICS)
var intent_paths: PackedStringArray:
	get:
		return _names(TfCore.Names.INTENT_PATHS)
var tactic_paths: PackedStringArray:
	get:
		return _names(TfCore.Names.TACTIC_PATHS)
var genes: PackedStringArray:
	get:
		return _names(TfCore.Names.GENES)
var difficulties: PackedStringArray:
	get:
		return _names(TfCore.Names.DIFFICULTIES)
var roles: PackedStringArray:
	get:
		return _names(TfCore.Names.ROLES)
var events: PackedStringArray:
	get:
		return _names(TfCore.Names.EVENTS)
var verbs: PackedStringArray:
	get:
		return _names(TfCore.Names.VERBS)
## Every parameter name of its verbs. A crowd's requests index these.
var params: PackedStringArray:
	get:
		return _names(TfCore.Names.PARAMS)
## Every text value of a parameter.
var words: PackedStringArray:
	get:
		return _names(TfCore.Names.WORDS)
## By name: each key's [code]type[/code], [code]scope[/code], [code]writer[/code] and tag
## [code]values[/code].
var keys: Dictionary:
	get = _describe_keys
## By name: each genome's genes.
var genomes: Dictionary:
	get = _describe_genomes
## By name: each target's [code]max[/code] and [code]keys[/code], with a point as three.
var targets: Dictionary:
	get = _describe_targets

var _tables := TfTables.new()


## Checks the bytes whole, so they may come from a mod. Returns null if they are damaged.
## [param source] is what to call them in that error.
static func from_bytes(content: PackedByteArray, source := "") -> TfaaiBrain:
	var brain := TfaaiBrain.new()
	return brain if brain._take(content, source) else null


func _take(content: PackedByteArray, source: String) -> bool:
	if content == _tables.bytes and not content.is_empty():
		return true
	var tables := TfTables.new()
	var fault := tables.load_bytes(content)
	if fault:
		push_error("%s: %s" % [source, fault] if source else fault)
		return false
	_tables = tables
	emit_changed()
	return true


func _names(kind: int) -> PackedStringArray:
	return _tables.names[kind].duplicate()


func _describe_keys() -> Dictionary:
	var described := {}
	for key: TfKey in _tables.keys.values():
		if key.type != TfCore.Type.COORDINATE or key.width == 3:
			described[key.name] = {
				"type": TfCore.TYPES[key.type],
				"scope": TfCore.SCOPES[key.scope],
				"writer": TfCore.WRITERS[key.writer],
				"values": key.values.duplicate(),
			}
	return described


func _describe_genomes() -> Dictionary:
	var described := {}
	for genome in _names(TfCore.Names.GENOMES):
		described[genome] = _tables.genome_of(_tables.genes_of(genome, {}))
	return described


func _describe_targets() -> Dictionary:
	var described := {}
	for number in _tables.targets.size():
		var offered := PackedStringArray()
		for key: int in _tables.targets[number][1]:
			offered.append(_tables.name_of(TfCore.Names.KEYS, key))
		var target := _tables.name_of(TfCore.Names.TARGETS, number)
		described[target] = {"max": _tables.targets[number][0], "keys": offered}
	return described
