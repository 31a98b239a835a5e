@tool
class_name Block
extends StaticBody2D
## A wall, a crate or a patch of tall grass, from its top left corner.

enum Kind { WALL, CRATE, GRASS }

@export var kind := Kind.WALL:
	set(value):
		kind = value
		queue_redraw()
@export var size := Vector2(45, 45):
	set(value):
		size = value
		queue_redraw()


func _ready() -> void:
	collision_layer = 1 << kind
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = size
	shape.position = size / 2
	add_child(shape)


func _draw() -> void:
	match kind:
		Kind.WALL:
			_draw_wall()
		Kind.CRATE:
			_draw_crate()
		Kind.GRASS:
			_draw_grass()


## A place beside the middle of each side.
func sides(gap: float) -> Array[Vector2]:
	var places: Array[Vector2] = []
	for way: Vector2 in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
		places.append(position + size / 2 + way * size / 2 + way * gap)
	return places


func _draw_box(rect: Rect2, colour: Color, rim: Color, radius: int, shadow: int) -> void:
	var box := StyleBoxFlat.new()
	box.bg_color = colour
	box.border_color = rim
	box.set_border_width_all(3)
	box.set_corner_radius_all(radius)
	box.shadow_color = Color(0, 0, 0, 0.4)
	box.shadow_size = shadow
	box.shadow_offset = Vector2(0.5, 0.7) * shadow
	draw_style_box(box, rect)


func _draw_wall() -> void:
	_draw_box(Rect2(Vector2.ZERO, size), Color("3d475e"), Color("68769a"), 3, 12)
	for x in range(16, int(size.x) - 8, 16):
		draw_line(Vector2(x, 5), Vector2(x, size.y - 5), Color("343d52"), 2)
	if size.y > 64:
		_draw_box(Rect2(22, 22, 50, 34), Color("2a3143"), Color("586585"), 2, 4)
		draw_circle(size - Vector2(36, 36), 15, Color("586585"), true, -1, true)
		draw_circle(size - Vector2(36, 36), 11, Color("2a3143"), true, -1, true)


func _draw_crate() -> void:
	var rim := Color("a47c4f")
	_draw_box(Rect2(Vector2.ZERO, size), Color("6d5033"), rim, 2, 6)
	draw_line(Vector2(3, 3), size - Vector2(3, 3), rim, 2, true)
	draw_line(Vector2(size.x - 3, 3), Vector2(3, size.y - 3), rim, 2, true)


func _draw_grass() -> void:
	_draw_box(Rect2(Vector2.ZERO, size), Color("1b3a2d"), Color("193127"), 18, 0)
	var random := RandomNumberGenerator.new()
	random.seed = hash(position)
	var blades := PackedVector2Array()
	var colours := PackedColorArray()
	for tuft in int(size.x * size.y / 130):
		var root := Vector2(random.randf_range(8, size.x - 8), random.randf_range(12, size.y - 4))
		for lean in [-4, 0, 4]:
			blades.append_array([root, root + Vector2(lean, -random.randf_range(6, 12))])
			colours.append(Color("27573d").lerp(Color("4c9460"), random.randf()))
	draw_multiline_colors(blades, colours, 1.5)
