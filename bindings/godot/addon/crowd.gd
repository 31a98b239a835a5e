class_name TfaaiCrowd
extends TfaaiMember
## Many squads of one size, read and written as packed arrays that list the agents squad by squad.

@export var squad_count := 1
@export var squad_size := 1
## Agents x the brain's genes, to spawn with. If it is empty, all are 0.5.
@export var genomes := PackedFloat64Array()

## The number of its agents.
var size: int:
	get:
		return squad_count * squad_size
## For each agent, an index into the brain's tactics, or -1.
var tactics: PackedInt32Array:
	get:
		return [] if _is_absent() else _or(_core.states(_handle, TfCore.Scope.AGENT), [])
## For each squad, an index into the brain's intents, or -1.
var intents: PackedInt32Array:
	get:
		return [] if _is_absent() else _or(_core.states(_handle, TfCore.Scope.SQUAD), [])
## Agents x the brain's tactics.
var scores: PackedFloat64Array:
	get:
		return [] if _is_absent() else _or(_core.scores(_handle), [])
## 1 or 0 for each agent.
var alive: PackedByteArray:
	get:
		return [] if _is_absent() else _or(_core.get_alive(_handle), [])
	set(flags):
		if not _is_absent():
			_link.when_idle(_link.set_alive.bind(_handle, flags.duplicate()))
## The agents' open requests as packed arrays: [code]id[/code], [code]agent[/code] (its place in
## the crowd), [code]verb[/code] (into the brain's verbs) and [code]params[/code] (requests x the
## brain's params, with NAN where there is none).
var requests: Dictionary:
	get = _get_requests
## Ordinary nodes, made when they are first asked for. Each then costs time on every step.
var agents: Array[TfaaiAgent]:
	get:
		return Array(_members(TfCore.Scope.AGENT), TYPE_OBJECT, &"Node", TfaaiAgent)
var squads: Array[TfaaiSquad]:
	get:
		return Array(_members(TfCore.Scope.SQUAD), TYPE_OBJECT, &"Node", TfaaiSquad)


## Writes an array with a value for each agent, or for each squad, or one value for all.
func set_key(key: String, values: Variant) -> Error:
	if _is_absent():
		return ERR_DOES_NOT_EXIST
	var found: TfKey = _keys.get(key)
	if not found:
		return _refuse(_tables.unknown_key(key))
	var rows := _fact(TfCore.Fact.SQUADS)
	if found.scope == TfCore.Scope.AGENT:
		rows *= _fact(TfCore.Fact.SIZE)
	var table: Variant = found.encode_all(values, rows)
	return _refuse(table) if table is String else write([key], table)


## A [PackedFloat64Array], in which a tag is an index into its values. For a point, an array of
## vectors.
func get_key(key: String) -> Variant:
	var table := read([key])
	if table.is_empty() or _keys[key].width == 1:
		return table
	@warning_ignore("integer_division")
	var count := table.size() / 3
	var points := []
	for at in count:
		points.append(
			TfKey.point_of(table[at], table[count + at], table[2 * count + at], _link.is_2d)
		)
	if _link.is_2d:
		return PackedVector2Array(points)
	return PackedVector3Array(points)


## Writes keys of one scope from one array of keys x agents (or squads), in which a point takes
## three rows. This is the fastest way.
func write(keys: PackedStringArray, values: PackedFloat64Array) -> Error:
	if _is_absent():
		return ERR_DOES_NOT_EXIST
	var numbers: Variant = _tables.numbers_of(keys)
	if numbers is String:
		return _refuse(numbers)
	return _link.check(_core.write(_handle, numbers, values))


## The same shape as [method write] takes.
func read(keys: PackedStringArray) -> PackedFloat64Array:
	if _is_absent():
		return []
	var numbers: Variant = _tables.numbers_of(keys)
	if numbers is String:
		_refuse(numbers)
		return []
	return _or(_core.read(_handle, numbers), [])


## Sends an event to all living agents, or to those with a 1 in [param mask].
func send(event: String, mask := PackedByteArray()) -> Error:
	return _send(event, mask)


## [param succeeded] is a bool for all, or a [PackedByteArray] with a flag for each id.
func answer(ids: PackedInt64Array, succeeded: Variant) -> Error:
	if _is_absent():
		return ERR_DOES_NOT_EXIST
	var flags := PackedByteArray()
	if succeeded is bool:
		flags.resize(ids.size())
		flags.fill(int(succeeded))
	elif succeeded is PackedByteArray:
		flags = succeeded
	else:
		return _refuse("'succeeded' is a bool, or a PackedByteArray with a flag for each id.")
	return _link.check(_core.answer_ids(_handle, ids, flags))


func _scope() -> int:
	return TfCore.Scope.CROWD


func _add_to(link: TfLink) -> Variant:
	if not link.admit(_brain):
		return ""
	var profile: Variant = _brain._tables.difficulty_of(_difficulty)
	if profile is String:
		return profile
	var no_seed := PackedInt64Array()
	return link.core.add_crowd(
		_brain._tables.core, squad_count, squad_size, genomes, profile, TfCore.NONE, no_seed
	)


func _join(link: TfLink, handle: int, running: TfaaiBrain) -> void:
	super(link, handle, running)
	squad_count = _fact(TfCore.Fact.SQUADS)
	squad_size = _fact(TfCore.Fact.SIZE)


func _get_requests() -> Dictionary:
	var none := [PackedInt64Array(), PackedInt32Array(), PackedInt32Array(), PackedFloat64Array()]
	var arrays: Array = none if _is_absent() else _or(_core.request_arrays(_handle), none)
	return {"id": arrays[0], "agent": arrays[1], "verb": arrays[2], "params": arrays[3]}
