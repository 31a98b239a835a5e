class_name Figures
extends Node2D
## Draws the player, the guards with their sight and states, and what they do.

const COLOURS = {
	"patrol": Color("6eaaf0"),
	"notice": Color("f5e678"),
	"investigate": Color("f0be46"),
	"call": Color("f082dc"),
	"search": Color("6ed7b4"),
	"fight": Color("ff7861"),
}
## States that say less than those beside them.
const QUIET = ["voice", "listen", "report", "legs", "hands", "ready"]
const RAYS = 64
const INK = Color("0d1017")

## Each is [verb, from, to, age in seconds].
var _effects := []
## For each guard, where each ray of its sight ends.
var _rims := {}

@onready var _yard: Yard = owner


static func colour_of(guard: Guard) -> Color:
	return COLOURS.get(guard.mind.tactic, Color.GRAY)


## The path of its most telling state.
static func state_of(guard: Guard) -> String:
	var telling := ""
	for path in guard.mind.active:
		if path.get_slice(".", path.count(".")) not in QUIET:
			telling = path
	return telling


func _ready() -> void:
	set_physics_process(DisplayServer.get_name() != "headless")
	await _yard.ready
	for guard in _yard.guards:
		guard.acted.connect(_on_acted)


func _physics_process(delta: float) -> void:
	for effect: Array in _effects:
		effect[3] += delta
	_effects = _effects.filter(func(effect: Array) -> bool: return effect[3] < 2)
	for guard in _yard.guards:
		var rim := PackedVector2Array()
		for ray in RAYS + 1:
			var angle := guard.rotation + Guard.HALF_ANGLE * (2.0 * ray / RAYS - 1)
			var end := guard.position + Vector2.from_angle(angle) * Guard.SIGHT
			rim.append(_yard.cast(guard.position, end, Yard.WALLS).get("position", end))
		_rims[guard] = rim
	queue_redraw()


func _draw() -> void:
	for guard: Guard in _rims:
		_draw_sight(guard.position, _rims[guard], colour_of(guard))
	for guard: Guard in _rims:
		_draw_way(guard)
	for effect: Array in _effects:
		_draw_effect.callv(effect)
	for guard: Guard in _rims:
		_draw_person(guard, colour_of(guard), true)
		var state := state_of(guard).split(".")[-1].replace("_", " ")
		_draw_tag(guard.position, "%s · %s" % [guard.name, state], colour_of(guard))
	_draw_person(_yard.player, Color.WHITE, false)
	_draw_tag(_yard.player.position, "you", Color.WHITE)


func _on_acted(verb: String, from: Vector2, to: Vector2) -> void:
	_effects.append([verb, from, to, 0.0])


func _draw_sight(eye: Vector2, rim: PackedVector2Array, colour: Color) -> void:
	var shades := PackedColorArray()
	for end in rim:
		shades.append(Color(colour, lerpf(0.36, 0.05, eye.distance_to(end) / Guard.SIGHT)))
	for ray in RAYS:
		var corners := [eye, rim[ray], rim[ray + 1]]
		draw_primitive(corners, [Color(colour, 0.36), shades[ray], shades[ray + 1]], [])
	draw_polyline(PackedVector2Array([eye]) + rim + PackedVector2Array([eye]), Color(colour, 0.2))


func _draw_way(guard: Guard) -> void:
	var colour := Color(colour_of(guard), 0.6)
	var from := guard.position
	for point in guard.path:
		draw_dashed_line(from, point, colour, 1.5, 6)
		from = point
	if guard.path:
		draw_circle(from, 5, colour, false, 1.5, true)


func _draw_effect(verb: String, from: Vector2, to: Vector2, age: float) -> void:
	var flight := age / Guard.GRENADE_SECONDS
	if verb == "shoot" and age < 0.25:
		var flash := Color(1, 0.92, 0.6, 1 - age * 4)
		draw_line(from.move_toward(to, 24), to, flash, 1.5, true)
		draw_circle(from.move_toward(to, 26), 5, flash, true, -1, true)
	elif verb == "shout" and age < 1:
		draw_circle(from, 14 + 220 * age, Color(COLOURS["call"], 1 - age), false, 2, true)
	elif verb == "throw" and flight < 1:
		var height := Vector2(0, 60 * sin(PI * flight))
		draw_circle(from.lerp(to, flight) - height, 5, Color("aadc6e"), true, -1, true)
	elif verb == "throw":
		draw_circle(to, Guard.BLAST, Color(1, 0.6, 0.2, (2 - age) * 0.7), true, -1, true)


func _draw_person(body: Node2D, colour: Color, is_armed: bool) -> void:
	draw_circle(body.position + Vector2(2, 3), 14, Color(0, 0, 0, 0.35), true, -1, true)
	draw_set_transform(body.position, body.rotation)
	if is_armed:
		draw_line(Vector2(2, 6), Vector2(23, 1), Color("c9d1e0"), 3.5, true)
	draw_set_transform(body.position, body.rotation, Vector2(0.62, 1))
	draw_circle(Vector2.ZERO, 14, colour.darkened(0.3), true, -1, true)
	draw_set_transform(body.position, body.rotation)
	draw_circle(Vector2(1, 0), 8, INK, true, -1, true)
	draw_circle(Vector2(1, 0), 6.5, colour, true, -1, true)
	draw_set_transform(Vector2.ZERO)


func _draw_tag(at: Vector2, text: String, colour: Color) -> void:
	var font := ThemeDB.fallback_font
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, 15).x
	var start := at - Vector2(width / 2, 24)
	draw_rect(Rect2(start - Vector2(6, 15), Vector2(width + 12, 21)), Color(INK, 0.8))
	draw_string(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 15, colour)
