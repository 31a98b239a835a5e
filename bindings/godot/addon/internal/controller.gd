## Finds the methods of a game object that serve a squad or an agent.

const TfCore = preload("core.gd")
const TfTables = preload("tables.gd")

## It may have been freed.
var host: Variant
var _has_host: bool
var _handlers: Dictionary


func _init(given_host: Object, handlers: Dictionary) -> void:
	host = given_host
	_has_host = given_host != null
	_handlers = handlers.duplicate()


static func callback_name(way: String, path: String) -> String:
	return "on_%s_%s" % [way, path.replace(".", "_")]


func has_lost_host() -> bool:
	return _has_host and not is_instance_valid(host)


## Null if there is none. The engine's own, such as Node2D.rotate, do not count.
func method(name: String) -> Callable:
	if not is_instance_valid(host) or not host.has_method(name):
		return Callable()
	return Callable() if ClassDB.class_has_method(host.get_class(), name) else Callable(host, name)


func handler(verb: String) -> Callable:
	var found: Variant = _handlers[verb] if _handlers.has(verb) else method(verb)
	return found if found is Callable and found.is_valid() else Callable()


func missing_handlers(tables: TfTables, is_squad: bool) -> PackedStringArray:
	var faults := PackedStringArray()
	var is_requested: PackedByteArray = tables.core.requested_verbs(is_squad)
	for number in is_requested.size():
		var verb := tables.name_of(TfCore.Names.VERBS, number)
		var found := handler(verb)
		if is_requested[number] and (found.is_null() or found.get_argument_count() < 1):
			faults.append("Nothing handles the verb '%s'. Add func %s(request)." % [verb, verb])
	return faults


## One host may serve a squad and an agent, so the states of either are valid.
func unknown_names(tables: TfTables) -> PackedStringArray:
	var faults := PackedStringArray()
	var verbs: PackedStringArray = tables.names[TfCore.Names.VERBS]
	for verb: Variant in _handlers:
		if not verbs.has(str(verb)):
			faults.append(TfCore.unknown(verb, "a verb", verbs))
	var script: Script = host.get_script() if is_instance_valid(host) else null
	if not script:
		return faults
	var known := []
	for path: String in (
		tables.names[TfCore.Names.INTENT_PATHS] + tables.names[TfCore.Names.TACTIC_PATHS]
	):
		known.append_array([callback_name("enter", path), callback_name("exit", path)])
	for found in script.get_script_method_list():
		var name: String = found.name
		if (name.begins_with("on_enter_") or name.begins_with("on_exit_")) and name not in known:
			faults.append(TfCore.unknown(name, "the method of any state", known))
	return faults
