## Tells one squad's or agent's node, and its controller, what the core has done.
##
## Any callback may free the node, so it is tested before each use.

const TfCore = preload("core.gd")
const TfController = preload("controller.gd")

## Null once it is freed.
var node: TfaaiMind
var controller: TfController
## What the step did to it, until that is told.
var changes := []
## Whether it may have open requests that are yet to be told of.
var has_news := true

var _core: TfaaiCoreWorld
var _handle: int
## The states that the node knows to be active.
var _entered := PackedStringArray()
## By id.
var _requests := {}


func _init(core: TfaaiCoreWorld, handle: int, mind: TfaaiMind) -> void:
	_core = core
	_handle = handle
	node = mind
	_entered = mind.active


func open_requests() -> Array[TfaaiRequest]:
	var open: Array[TfaaiRequest] = []
	var listed: Variant = _core.requests(_handle) if node else null
	for facts: Array in listed if listed else []:
		if not _requests.has(facts[0]) or _requests[facts[0]]._is_closed:
			var request := TfaaiRequest.new()
			request.id = facts[0]
			request.verb = node._tables.name_of(TfCore.Names.VERBS, facts[2])
			request.params = node._tables.params_of(facts[3], facts[4], node._link.is_2d)
			request._core = _core
			request._ticket = facts[1]
			has_news = true
			_requests[request.id] = request
		open.append(_requests[facts[0]])
	return open


func sense() -> void:
	if controller and controller.has_lost_host():
		detach()
	if not node or not (controller or node.perceiving.has_connections()):
		return
	if not _core.is_alive(_handle):
		return
	node.perceiving.emit()
	var perceive := controller.method("perceive") if controller else Callable()
	var senses: Variant = perceive.call() if perceive.is_valid() else null
	if node and senses is Dictionary:
		node.update(senses)


func act() -> void:
	if changes:
		_hear()
	if _requests:
		_close_finished()
		for request: TfaaiRequest in _requests.values():
			if node and request._is_announced:
				request._go_on()
	if has_news:
		var open := open_requests()
		has_news = false
		for request in open:
			_announce(request)


## Tells of what happened outside a step: a death, a removal, a restore or a reload.
func catch_up() -> void:
	has_news = true
	_close_finished()
	var active := node.active if node and node.exists() else PackedStringArray()
	var left := Array(_entered).filter(func(path: String) -> bool: return not active.has(path))
	left.sort_custom(func(a: String, b: String) -> bool: return a.count(".") > b.count("."))
	for path: String in left:
		_exit(path)
	for path in active:
		if not _entered.has(path):
			_enter(path)


## Ends the controller's handlers. Their requests stay open, for the next controller.
func detach() -> void:
	controller = null
	has_news = true
	for request: TfaaiRequest in _requests.values():
		if request._has_handler:
			_close(request.id)


## The node is being freed, perhaps with the game objects around it, so handlers hear of it later.
func abandon() -> void:
	node = null
	controller = null
	for request: TfaaiRequest in _requests.values():
		request._close.call_deferred()
	_requests.clear()


func _hear() -> void:
	var heard := changes
	changes = []
	for change: Array in heard:
		match change[0]:
			TfCore.Change.ENTER:
				_enter(change[2])
			TfCore.Change.EXIT:
				_exit(change[2])
			TfCore.Change.REQUEST:
				has_news = true
			TfCore.Change.CANCEL:
				_close(change[3])


func _enter(path: String) -> void:
	if not _entered.has(path):
		_entered.append(path)
	if node:
		node.state_entered.emit(path)
	_call_back("enter", path)


func _exit(path: String) -> void:
	if _entered.has(path):
		_entered.remove_at(_entered.find(path))
	if node:
		node.state_exited.emit(path)
	_call_back("exit", path)


func _call_back(way: String, path: String) -> void:
	if controller:
		var callback := controller.method(TfController.callback_name(way, path))
		if callback.is_valid():
			callback.call()


func _announce(request: TfaaiRequest) -> void:
	if node and not request._is_announced:
		request._is_announced = true
		for connection: Dictionary in node.requested.get_connections():
			request._end_with(connection.callable)
		node.requested.emit(request)
	if controller and not request._has_handler and request.is_open():
		var handler := controller.handler(request.verb)
		if handler.is_valid():
			request._run(handler)
		else:
			node._refuse("Nothing handles the verb '%s', so its request fails." % request.verb)
			request.fail()


func _close(id: int) -> void:
	var request: TfaaiRequest = _requests.get(id)
	if request:
		_requests.erase(id)
		request._close()


func _close_finished() -> void:
	for request: TfaaiRequest in _requests.values():
		if not request.is_open():
			has_news = true  # it may have been closed only for its handler
			_close(request.id)
