@tool
## Converts one key's values to and from the core's doubles. Whether they fit is the core's to say.
##
## A function that can fail returns a String with the cause.

const TfCore = preload("core.gd")

var name: String
var type: int
var scope: int
var writer: int
var initial: float
var values: PackedStringArray
## Its place among the brain's keys. A point's is that of its x.
var number: int
## 3 for a point, and else 1.
var width := 1
## Whether a float stands for itself.
var is_plain: bool


func _init(facts: Array, place: int) -> void:
	name = facts[0]
	type = facts[1]
	scope = facts[2]
	writer = facts[3]
	initial = facts[4]
	values = facts[5]
	number = place
	is_plain = type != TfCore.Type.TAG


## Keys by name, with one more for each point.
static func by_name(described: Array, script: GDScript) -> Dictionary:
	var keys := {}
	for place in described.size():
		var facts: Array = described[place]
		if facts[1] == TfCore.Type.COORDINATE and facts[0].ends_with(".x"):
			var point: RefCounted = script.new(facts, place)
			point.name = facts[0].left(-2)
			point.width = 3
			point.is_plain = false
			keys[point.name] = point
		keys[facts[0]] = script.new(facts, place)
	return keys


func numbers() -> PackedInt32Array:
	return PackedInt32Array(range(number, number + width))


## A PackedFloat64Array of `width` values.
func encode(value: Variant) -> Variant:
	if width == 3:
		return _encode_point(value)
	if is_plain:
		if value is float or value is int or value is bool:
			return PackedFloat64Array([float(value)])
		return _refusal(value, "true or false" if type == TfCore.Type.FLAG else "a number")
	if (value is String or value is StringName) and values.has(value):
		return PackedFloat64Array([values.find(value)])
	return TfCore.unknown(value, "a value of '%s'" % name, values)


## A PackedFloat64Array of `width` x `count`, from `count` values or one for all. A tag in an array
## may be given by its number.
func encode_all(given: Variant, count: int) -> Variant:
	var is_array := typeof(given) >= TYPE_ARRAY
	if is_array and given.size() != count:
		return "'%s' takes %d values here, not %d." % [name, count, given.size()]
	if width == 1 and given is PackedFloat64Array:
		return given
	if width == 1 and typeof(given) in range(TYPE_PACKED_BYTE_ARRAY, TYPE_PACKED_FLOAT64_ARRAY):
		return PackedFloat64Array(Array(given))
	var table := PackedFloat64Array()
	table.resize(width * count)
	var encoded: Variant = null if is_array else encode(given)
	for place in count:
		if is_array:
			var value: Variant = given[place]
			encoded = [value] if width == 1 and (value is float or value is int) else encode(value)
		if encoded is String:
			return encoded
		for axis in width:
			table[axis * count + place] = encoded[axis]
	return table


func decode(stored: float) -> Variant:
	match type:
		TfCore.Type.FLAG:
			return stored != 0.0
		TfCore.Type.TAG:
			if stored >= 0.0 and stored < values.size():
				return values[int(stored)]
			return null
		TfCore.Type.TARGET:
			if stored >= 0.0:
				return int(stored)
			return null
	return stored


static func point_of(x: float, y: float, z: float, is_2d: bool) -> Variant:
	if is_2d:
		return Vector2(x, y)
	return Vector3(x, y, z)


func _encode_point(value: Variant) -> Variant:
	if value is Vector3 or value is Vector3i:
		return PackedFloat64Array([value.x, value.y, value.z])
	if value is Vector2 or value is Vector2i:
		return PackedFloat64Array([value.x, value.y, 0.0])
	if (value is Array or value is PackedFloat64Array) and value.size() in [2, 3]:
		if Array(value).all(func(part: Variant) -> bool: return part is float or part is int):
			var point := PackedFloat64Array(value).duplicate()
			point.resize(3)
			return point
	return _refusal(value, "a Vector2, a Vector3, or an array of two or three numbers")


func _refusal(value: Variant, wanted: String) -> String:
	return "'%s' cannot be %s: it takes %s." % [name, str(value).left(80), wanted]
