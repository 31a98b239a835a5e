@tool
## One version of a brain: the core's, with its names. A reload gives members other tables.
##
## A function that can fail returns a String with the cause.

const TfCore = preload("core.gd")
const TfKey = preload("key.gd")

var core := TfaaiCoreBrain.new()
## Empty until it is loaded.
var bytes := PackedByteArray()
var name := ""
var product := ""
var settings := {}
## A PackedStringArray for each of TfCore.Names.
var names := []
var keys := {}
## For each: [its most candidates, the numbers of their keys]
var targets := []


func _init() -> void:
	for kind in TfCore.Names.size():
		names.append(PackedStringArray())


## Returns the cause of a failure, or "".
func load_bytes(given: PackedByteArray) -> String:
	if not core.load(given):
		return core.message()
	bytes = given.duplicate()
	var facts: Array = core.describe()
	name = facts[0]
	product = facts[1]
	var parsed: Variant = JSON.parse_string(facts[2]) if facts[2] else null
	settings = parsed if parsed is Dictionary else {}
	for kind in TfCore.Names.size():
		names[kind] = core.names(kind)
	keys = TfKey.by_name(core.keys(), TfKey)
	targets = core.targets()
	return ""


## "" for TfCore.NONE.
func name_of(kind: int, number: int) -> String:
	return names[kind][number] if number >= 0 else ""


## `what` is such as "a role".
func number_of(kind: int, wanted: String, what: String) -> Variant:
	var number: int = names[kind].find(wanted)
	if number < 0:
		return TfCore.unknown(wanted, "%s of '%s'" % [what, name], names[kind])
	return number


func difficulty_of(wanted: String) -> Variant:
	return number_of(TfCore.Names.DIFFICULTIES, wanted, "a difficulty") if wanted else TfCore.NONE


func role_of(wanted: String) -> Variant:
	return number_of(TfCore.Names.ROLES, wanted, "a role") if wanted else TfCore.NONE


func unknown_key(wanted: Variant) -> String:
	return TfCore.unknown(wanted, "a key of '%s'" % name, keys.keys())


## A PackedInt32Array, with three numbers for a point.
func numbers_of(wanted: Array) -> Variant:
	var numbers := PackedInt32Array()
	for key: Variant in wanted:
		if not keys.has(key):
			return unknown_key(key)
		numbers.append_array(keys[key].numbers())
	return numbers


## A PackedFloat64Array: the named genome or a neutral one, and then `genes` over it.
func genes_of(genome: String, genes: Dictionary) -> Variant:
	var values := PackedFloat64Array()
	if genome:
		var number: Variant = number_of(TfCore.Names.GENOMES, genome, "a genome")
		if number is String:
			return number
		values = core.genome(number)
	elif genes:
		values.resize(names[TfCore.Names.GENES].size())
		values.fill(0.5)
	for gene: Variant in genes:
		var number: Variant = number_of(TfCore.Names.GENES, str(gene), "a gene")
		if number is String:
			return number
		if not (genes[gene] is float or genes[gene] is int):
			return "The gene '%s' must be a number from 0 to 1." % gene
		values[number] = genes[gene]
	return values


func genome_of(values: PackedFloat64Array) -> Dictionary:
	var genome := {}
	for number in values.size():
		genome[names[TfCore.Names.GENES][number]] = values[number]
	return genome


## A request's parameters by name. `values` has one for each of the brain's params.
func params_of(call: int, values: PackedFloat64Array, is_2d: bool) -> Dictionary:
	var params := {}
	var param_names: PackedStringArray = names[TfCore.Names.PARAMS]
	for facts: Array in core.params(call):
		var param := param_names[facts[0]]
		if param.right(2) not in [".x", ".y", ".z"]:
			params[param] = _decode_param(facts, values[facts[0]])
			continue
		var point: Variant = params.get(param.left(-2), TfKey.point_of(0, 0, 0, is_2d))
		var axis := "xyz".find(param.right(1))
		if point is Vector3 or (point is Vector2 and axis < 2):
			point[axis] = values[facts[0]]
		params[param.left(-2)] = point
	return params


## `facts` is [param, type, key, digits].
func _decode_param(facts: Array, value: float) -> Variant:
	match facts[1]:
		TfCore.Param.KEY:
			return keys[names[TfCore.Names.KEYS][facts[2]]].decode(value)
		TfCore.Param.WORD:
			return names[TfCore.Names.WORDS][int(value)]
		TfCore.Param.FLAG:
			return value != 0.0
		TfCore.Param.WHOLE when absf(value) < 9e18:
			return facts[3].to_int() if facts[3] else int(value)
	return value
