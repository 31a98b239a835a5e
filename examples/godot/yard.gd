class_name Yard
extends Node2D
## The level. It tells the squad where the nooks and the cover are, and decides nothing for it.

signal ended(outcome: String)

const METRE = 32.0  # px. The brain thinks in metres.
const SIZE = Vector2(40, 21) * METRE
# Physics layers. Walls stop sight and shots, crates stop only feet, and grass hides who is in it.
const WALLS = 1
const CRATES = 2
const GRASS = 4
const PLAYER = 8

## "" while the game goes on.
var outcome := ""
var guards: Array[Guard]

var _cover := PackedVector2Array()
var _cover_is_from := Vector2.INF

@onready var world: TfaaiWorld = $World
@onready var squad: TfaaiSquad = $World/Squad
@onready var player: Player = $Player
@onready var gate: Marker2D = $Gate


func _ready() -> void:
	guards.assign(squad.get_children())
	$Navigation.bake_navigation_polygon(false)
	var nooks := {}
	for block: Block in $Navigation.get_children():
		for side in block.sides(METRE if block.kind == Block.Kind.WALL else 0.7 * METRE):
			if block.kind == Block.Kind.WALL:
				nooks[nooks.size()] = {"Nook.At": side / METRE}
			elif block.kind == Block.Kind.CRATE:
				_cover.append(side / METRE)
	world.offer(squad.brain, "nook", nooks)
	squad.perceiving.connect(_offer_cover)
	ScriptedPlayer.join_if_asked(self)


func _physics_process(_delta: float) -> void:
	if outcome:
		return
	if player.health <= 0 or player.position.distance_to(gate.position) < METRE:
		outcome = "caught" if player.health <= 0 else "escaped"
		world.step_mode = TfaaiWorld.StepMode.MANUAL
		player.set_physics_process(false)
		ended.emit(outcome)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and event.keycode == KEY_R:
		get_tree().reload_current_scene()


## What a ray meets on those layers, or {}.
func cast(from: Vector2, to: Vector2, layers: int) -> Dictionary:
	var ray := PhysicsRayQueryParameters2D.create(from, to, layers)
	return get_world_2d().direct_space_state.intersect_ray(ray)


func is_in_grass(point: Vector2) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = point
	query.collision_mask = GRASS
	return not get_world_2d().direct_space_state.intersect_point(query, 1).is_empty()


func find_path(from: Vector2, to: Vector2) -> PackedVector2Array:
	return NavigationServer2D.map_get_path(get_world_2d().navigation_map, from, to, true)


func _offer_cover() -> void:
	var danger: Vector2 = squad.get_key("Alarm.At")
	if danger == _cover_is_from:
		return
	_cover_is_from = danger
	var shelters := PackedByteArray()
	for spot in _cover:
		var low_end := spot.move_toward(danger, 1.5)
		var can_duck := not cast(spot * METRE, low_end * METRE, CRATES).is_empty()
		shelters.append(int(can_duck and cast(spot * METRE, danger * METRE, WALLS).is_empty()))
	var keys := {"Cover.At": _cover, "Cover.Shelters": shelters}
	squad.offer_arrays("cover", range(_cover.size()), keys)
