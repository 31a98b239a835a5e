class_name TfaaiRequest
extends RefCounted
## Something that a brain asks the game to do. It stays open until it is answered or cancelled.

## It was closed with no answer: by its tree, a death, a removal, a restore or a reload, or
## because the node of its handler left the scene tree.
signal cancelled
signal _stepped(goes_on: bool)  # gdlint:ignore = signal-name

enum Status { CANCELLED, OPEN, SUCCEEDED, FAILED }

var id: int
var verb: String
## By name, as they were when the request was made.
var params: Dictionary
var status: TfaaiRequest.Status:
	get = _find_status

var _core: TfaaiCoreWorld
var _ticket: PackedByteArray
## It is OPEN for as long as the core is to be asked.
var _status := Status.OPEN
var _is_closed := false
var _is_announced := false
## Whether a controller's handler has been called for it.
var _has_handler := false


func is_open() -> bool:
	return _find_status() == Status.OPEN


## The next step sees the answer. One that comes too late is ignored.
func succeed() -> void:
	_answer(true)


func fail() -> void:
	_answer(false)


## Await this to do a little on each step. It gives true after the world's next step, or false as
## soon as the request is no longer open, so what follows the loop runs once however it ends.
## [codeblock]
## while await request.next_step():
##     position += velocity
## [/codeblock]
func next_step() -> bool:
	if not is_open():
		return false
	return await _stepped


func _to_string() -> String:
	return "<TfaaiRequest %s %s>" % [verb, params]


func _find_status() -> TfaaiRequest.Status:
	if _status != Status.OPEN:
		return _status
	var outcome: Variant = _core.outcome(_ticket) if _core else null
	return outcome if outcome else Status.CANCELLED


func _answer(succeeded: bool) -> void:
	if _status == Status.OPEN and _core and _core.answer(_ticket, succeeded):
		_status = Status.SUCCEEDED if succeeded else Status.FAILED


func _run(handler: Callable) -> void:
	_has_handler = true
	_end_with(handler)
	var result: Variant = await handler.call(self)
	_answer(not (result is bool and result == false))


## Godot never resumes a coroutine whose node is freed, and leaks its locals. So a handler is ended
## as its node leaves the tree.
func _end_with(handler: Callable) -> void:
	var node := handler.get_object() as Node
	if node and not node.tree_exiting.is_connected(_close):
		node.tree_exiting.connect(_close, CONNECT_ONE_SHOT)


func _go_on() -> void:
	_stepped.emit(is_open())


## For good, even if a restore opens its request again. That then gets another object.
func _close() -> void:
	if _is_closed:
		return
	_is_closed = true
	_status = Status.CANCELLED if is_open() else status
	_core = null
	if _status == Status.CANCELLED:
		cancelled.emit()
	_stepped.emit(false)
	for connection: Dictionary in cancelled.get_connections():
		cancelled.disconnect(connection.callable)  # one that awaits it would keep this alive
