class_name Guard
extends Node2D
## A guard's body. It senses, and has a method for each verb. All that it knows is in its mind.

## For what is only drawn: a shot, a grenade or a shout.
signal acted(verb: String, from: Vector2, to: Vector2)

const SIGHT = 11 * Yard.METRE
const HALF_ANGLE = deg_to_rad(42)
const TURN_RATE = deg_to_rad(300)  # a second
const GRENADE_SECONDS = 1.2
const BLAST = 2.2 * Yard.METRE

## The posts that it walks between, in px.
@export var beat := PackedVector2Array()

## What is left of the way that it is going.
var path := PackedVector2Array()

@onready var mind: TfaaiAgent = $Mind
@onready var yard: Yard = owner


func _ready() -> void:
	var posts := {}
	for order in beat.size():
		posts[order] = {"Post.At": beat[order] / Yard.METRE, "Post.Order": order}
	mind.offer("post", posts)


func has_in_view(point: Vector2, half_angle := HALF_ANGLE) -> bool:
	return (
		position.distance_to(point) < SIGHT
		and absf(get_angle_to(point)) < half_angle
		and yard.cast(position, point, Yard.WALLS).is_empty()
		and not yard.is_in_grass(point)
	)


func perceive() -> Dictionary:
	var sees := has_in_view(yard.player.position)
	var senses := {"Self.Position": position / Yard.METRE, "Threat.LOS": sees}
	if sees:
		senses["Enemy.Position"] = yard.player.position / Yard.METRE
	return senses


func move(request: TfaaiRequest) -> bool:
	var way := PackedVector2Array()
	while way.is_empty() and await request.next_step():  # the map is empty on the first frame
		way = yard.find_path(position, request.params.to * Yard.METRE)
	path = way
	while not way.is_empty() and await request.next_step():
		_turn_to(way[0])
		var stride: float = request.params.speed * Yard.METRE * get_physics_process_delta_time()
		position = position.move_toward(way[0], stride)
		if position == way[0]:
			way.remove_at(0)
	way.clear()  # also if it was cancelled
	return true


func face(request: TfaaiRequest) -> void:
	while await request.next_step():
		if _turn_to(request.params.toward * Yard.METRE):
			break


func turn(request: TfaaiRequest) -> void:
	while await request.next_step():
		rotate(deg_to_rad(request.params.rate) * get_physics_process_delta_time())


func shoot(request: TfaaiRequest) -> void:
	var aim: Vector2 = request.params.at * Yard.METRE
	var hit := yard.cast(position, aim, Yard.WALLS | Yard.PLAYER)
	if hit and hit.collider == yard.player:
		yard.player.health -= 3
	acted.emit("shoot", position, hit.get("position", aim))


func throw(request: TfaaiRequest) -> void:
	var aim: Vector2 = request.params.at * Yard.METRE
	create_tween().tween_callback(_explode.bind(aim)).set_delay(GRENADE_SECONDS)
	acted.emit("throw", position, aim)


func shout(_request: TfaaiRequest) -> void:
	acted.emit("shout", position, position)


## Whether it now faces the point.
func _turn_to(point: Vector2) -> bool:
	var angle := 0.0 if point.is_equal_approx(position) else get_angle_to(point)
	var most := TURN_RATE * get_physics_process_delta_time()
	rotate(clampf(angle, -most, most))
	return absf(angle) <= most


func _explode(at: Vector2) -> void:
	if yard.player.position.distance_to(at) < BLAST:
		yard.player.health -= 30
