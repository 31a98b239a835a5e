## Gives a brain the new bytes of its file, when that changes.

const POLL_MSEC = 250
## A file's time is in whole seconds, so one this young may change again and keep its time.
const YOUNG_SECONDS = 2

var _polled_at := 0
## By path: [the file's time or 0 if it was young, the hash of what was last read]
var _seen := {}


func poll(brains: Array) -> void:
	if Time.get_ticks_msec() - _polled_at < POLL_MSEC:
		return
	_polled_at = Time.get_ticks_msec()
	for brain: TfaaiBrain in brains:
		_look(brain, brain.resource_path)


## What the file holds is taken for granted until it changes.
func note(brain: TfaaiBrain) -> void:
	if brain.resource_path and not _seen.has(brain.resource_path):
		_seen[brain.resource_path] = [0, hash(brain.bytes)]


func _look(brain: TfaaiBrain, path: String) -> void:
	if path.get_extension().to_lower() != "tfb" or not FileAccess.file_exists(path):
		return
	note(brain)
	var time := FileAccess.get_modified_time(path)  # 0 in a pack
	if time == 0 or time == _seen[path][0]:
		return
	var is_young := absf(Time.get_unix_time_from_system() - time) < YOUNG_SECONDS
	var bytes := FileAccess.get_file_as_bytes(path)
	var is_new: bool = hash(bytes) != _seen[path][1]
	_seen[path] = [0 if is_young else time, hash(bytes)]
	if is_new:
		brain.bytes = bytes
