class_name ScriptedPlayer
extends Node
## Plays in a person's place, prints what happens, and quits: `-- sneak` or `-- blunder`.
## With a file's name after that, it saves a picture of the first shots and quits there.

## In metres. Each is in grass.
const HIDEOUTS = [
	Vector2(11.5, 19.6),
	Vector2(20, 19.6),
	Vector2(29.5, 19.6),
	Vector2(38.3, 15.5),
	Vector2(38.6, 6)
]
const IN_THE_OPEN = Vector2(20, 12.5)
const LONGEST_GAME = 180  # seconds

var _yard: Yard
var _picture: String
var _shots := 0
## Each is where to go, or else a function that says whether to go on.
var _plan := []
var _path := PackedVector2Array()
var _waited := 0.0


static func join_if_asked(yard: Yard) -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments and arguments[0] in ["sneak", "blunder"]:
		var scripted := ScriptedPlayer.new()
		scripted._yard = yard
		scripted._picture = arguments[1] if arguments.size() > 1 else ""
		scripted._plan = scripted._sneak() if arguments[0] == "sneak" else scripted._blunder()
		yard.add_child(scripted)


func _ready() -> void:
	RenderingServer.render_loop_enabled = not _picture  # to get there sooner
	_yard.ended.connect(_finish)
	_yard.squad.state_entered.connect(_tell.bind("squad"))
	for guard in _yard.guards:
		guard.mind.state_entered.connect(_tell.bind(guard.name))
		guard.acted.connect(_on_acted)


func _physics_process(delta: float) -> void:
	var player := _yard.player
	player.steering = Vector2.ZERO
	_waited += delta
	if _path:
		player.steering = player.position.direction_to(_path[0])
		if player.position.distance_to(_path[0]) < Player.SPEED * delta:
			_path.remove_at(0)
		_waited = 0
	elif _plan.is_empty() or _yard.world.time > LONGEST_GAME:
		_finish("hidden" if _yard.is_in_grass(player.position) else "in the open")
	elif _plan[0] is Vector2:
		_path = _yard.find_path(player.position, _plan[0] * Yard.METRE)
		if _path:
			_plan.pop_front()
	elif _plan[0].call():
		_plan.pop_front()
		_waited = 0


func _sneak() -> Array:
	var plan := []
	for place: Vector2 in HIDEOUTS + [_yard.gate.position / Yard.METRE]:
		plan.append_array([_is_clear.bind(place * Yard.METRE), place])
	return plan


func _blunder() -> Array:
	return [
		_is_clear.bind(HIDEOUTS[0] * Yard.METRE),
		HIDEOUTS[0],
		IN_THE_OPEN,
		_has_intent.bind("combat"),
		func() -> bool: return _waited > 6 or _yard.player.health < 75,
		HIDEOUTS[1],
		HIDEOUTS[2],
		_has_intent.bind("sweep"),
		_has_intent.bind("calm"),
	]


func _has_intent(intent: String) -> bool:
	return _yard.squad.intent == intent


## Whether no guard is looking near the way there.
func _is_clear(goal: Vector2) -> bool:
	for guard in _yard.guards:
		for tenth in 11:
			if guard.has_in_view(_yard.player.position.lerp(goal, tenth / 10.0), PI / 2):
				return false
	return true


func _tell(what: String, who: String) -> void:
	print("%6.1f s  %s  %s" % [_yard.world.time, who, what])


func _on_acted(verb: String, _from: Vector2, _to: Vector2) -> void:
	_shots += int(verb == "shoot")
	if _picture and verb == "shoot" and _shots == 7:
		RenderingServer.render_loop_enabled = true
		await RenderingServer.frame_post_draw
		get_viewport().get_texture().get_image().save_png(_picture)
		_finish("pictured")


func _finish(outcome: String) -> void:
	_tell("%s with health %d" % [outcome, _yard.player.health], "player")
	set_physics_process(false)
	get_tree().quit()
