extends SceneTree
## Godot's contender. __init__.py says what each does.

const SQUAD_SIZE = 5
const DT = 0.1
const INPUTS: PackedStringArray = [
	"Prey.Distance", "Prey.Scent", "Threat.LOS", "Threat.Focus", "Self.HP", "Pressure.Suppression"
]


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var folder := arguments[0]
	var squads := int(arguments[1])
	var steps := int(arguments[2])
	var passes := int(arguments[3])
	var calls := int(arguments[4])
	var brain: TfaaiBrain = load(folder.path_join("wolves.tfb"))
	var values := _doubles(folder.path_join("frames.f64"))
	var width := squads * SQUAD_SIZE * INPUTS.size()
	var frames: Array[PackedFloat64Array] = []
	for step in steps:
		frames.append(values.slice(step * width, (step + 1) * width))

	var world := TfaaiWorld.new()
	var crowd := world.add_crowd(brain, squads, SQUAD_SIZE, _doubles(folder.path_join("genes.f64")))
	var best := INF
	for lap in passes:
		var start := Time.get_ticks_usec()
		for frame in frames:
			crowd.write(INPUTS, frame)
			world.step(DT)
		best = minf(best, Time.get_ticks_usec() - start)
	var call_time := _time_calls(brain, passes, calls)
	print("%.12f %.15f %s" % [best * 1e-6 / steps, call_time, world.digest()])
	world.free()
	quit()


func _doubles(path: String) -> PackedFloat64Array:
	return FileAccess.get_file_as_bytes(path).to_float64_array()


func _time_calls(brain: TfaaiBrain, passes: int, calls: int) -> float:
	var world := TfaaiWorld.new()
	var wolf := world.add_agent(brain)
	var best := INF
	for lap in passes:
		var start := Time.get_ticks_usec()
		for number in calls:
			wolf.set_key("Threat.LOS", (number % 1024) / 1024.0)
		best = minf(best, Time.get_ticks_usec() - start)
	world.free()
	return best * 1e-6 / calls
