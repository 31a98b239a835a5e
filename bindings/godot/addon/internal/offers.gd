## Turns candidates into what the core takes: [target, ids, values], or a String with a fault.

const TfCore = preload("core.gd")
const TfKey = preload("key.gd")
const TfTables = preload("tables.gd")


## `candidates` is {id: {key: value}}.
static func of_candidates(tables: TfTables, kind: String, candidates: Dictionary) -> Variant:
	var ids := PackedInt64Array()
	for id: Variant in candidates:
		if not (id is int and id >= 0 and candidates[id] is Dictionary):
			return "Candidates map each id, from 0 up, to its keys: {7: {'Enemy.HP': 0.5}}."
		ids.append(id)
	var offer: Variant = of_arrays(tables, kind, ids, {})
	if offer is String:
		return offer
	var offered: PackedInt32Array = tables.targets[offer[0]][1]
	var table: PackedFloat64Array = offer[2]
	for place in ids.size():
		var given: Dictionary = candidates[ids[place]]
		for name: Variant in given:
			var key: TfKey = tables.keys.get(name)
			var row := offered.find(key.number) if key else -1
			var encoded: Variant = key.encode(given[name]) if row >= 0 else null
			if encoded is not PackedFloat64Array:
				return encoded if encoded else _unknown(tables, kind, offered, name)
			for axis in key.width:
				table[(row + axis) * ids.size() + place] = encoded[axis]
	return [offer[0], ids, table]


## `values` is {key: an array like `ids`}, or one PackedFloat64Array of the target's keys x ids.
static func of_arrays(
	tables: TfTables, kind: String, ids: PackedInt64Array, values: Variant
) -> Variant:
	var target: Variant = tables.number_of(TfCore.Names.TARGETS, kind, "a target")
	if target is String:
		return target
	if values is PackedFloat64Array:
		return [target, ids, values]
	if values is not Dictionary:
		return "The candidates' values are a Dictionary of arrays, or one PackedFloat64Array."
	var offered: PackedInt32Array = tables.targets[target][1]
	var rows := {}
	for name: Variant in values:
		var key: TfKey = tables.keys.get(name)
		if not key or not offered.has(key.number):
			return _unknown(tables, kind, offered, name)
		var encoded: Variant = key.encode_all(values[name], ids.size())
		if encoded is String:
			return encoded
		for axis in key.width:
			rows[key.number + axis] = encoded.slice(axis * ids.size(), (axis + 1) * ids.size())
	var table := PackedFloat64Array()
	for number in offered:
		table.append_array(rows[number] if rows.has(number) else _defaults(tables, number, ids))
	return [target, ids, table]


static func _defaults(tables: TfTables, number: int, ids: PackedInt64Array) -> PackedFloat64Array:
	var row := PackedFloat64Array()
	row.resize(ids.size())
	row.fill(tables.keys[tables.name_of(TfCore.Names.KEYS, number)].initial)
	return row


static func _unknown(
	tables: TfTables, kind: String, offered: PackedInt32Array, name: Variant
) -> String:
	var known := tables.keys.keys().filter(
		func(key: String) -> bool: return offered.has(tables.keys[key].number)
	)
	return TfCore.unknown(name, "a key of '%s'" % kind, known)
