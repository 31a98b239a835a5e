extends SceneTree
## Runs each `test_` function of a script that extends it, in a new world, and prints its result.
## An error that a test did not expect fails it.

var world: TfaaiWorld
var brain: TfaaiBrain
var errors := Errors.new()

var _faults := []


class Errors:
	extends Logger

	var messages := []
	var warnings := []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		(warnings if error_type == ERROR_TYPE_WARNING else messages).append(code + rationale)


## Its run takes three steps.
class Dog:
	extends Node

	var sees_ball := true
	var told := []

	func perceive() -> Dictionary:
		return {"Ball.Seen": sees_ball, "Ball.At": Vector2(3, 4)}

	func run(request: TfaaiRequest) -> bool:
		told.append("run")
		var strides := 0
		while strides < 3 and await request.next_step():
			strides += 1
		told.append("stop after %d" % strides)
		return true

	func bark(_request: TfaaiRequest) -> void:
		told.append("bark")

	func on_enter_fetch() -> void:
		told.append("enter")

	func on_exit_fetch() -> void:
		told.append("exit")


func _initialize() -> void:
	OS.add_logger(errors)
	await process_frame
	for method in get_method_list():
		if not method.name.begins_with("test_"):
			continue
		_faults = []
		errors.messages.clear()
		errors.warnings.clear()
		brain = load("res://dog.tfb")
		world = new_world()
		await call(method.name)
		await process_frame
		for node in root.get_children():
			node.free()
		await process_frame
		_faults.append_array(errors.messages)
		print("%s: %s" % [method.name, _faults if _faults else "passed"])
	OS.remove_logger(errors)
	quit()


func new_world() -> TfaaiWorld:
	var made := TfaaiWorld.new()
	made.step_mode = TfaaiWorld.StepMode.MANUAL
	root.add_child(made)
	return made


func steps(count: int) -> void:
	for step in count:
		world.step(0.5)


## An agent whose Dog has just begun to run.
func running_dog() -> Array:
	var dog := Dog.new()
	root.add_child(dog)
	var agent := world.add_agent(brain)
	agent.control(dog)
	steps(1)
	return [agent, dog]


func same(found: Variant, expected: Variant) -> void:
	if typeof(found) != typeof(expected) or found != expected:
		_faults.append("line %d: %s is not %s" % [get_stack()[1].line, found, expected])


## Takes the errors so far, which must be `count` that each hold the words.
func failed_with(words: String, count := 1) -> void:
	var fitting := errors.messages.filter(func(message: String) -> bool: return words in message)
	if fitting.size() != count or errors.messages.size() != count:
		_faults.append("line %d: %s lacks '%s'" % [get_stack()[1].line, errors.messages, words])
	errors.messages.clear()
