extends Logger
## Collects errors, Godot's own and ours. A picture drawn after one is not to be trusted.

var _messages: PackedStringArray = []
var _mutex: Mutex = Mutex.new()


## The errors since the last call.
func take() -> PackedStringArray:
	_mutex.lock()
	var messages: PackedStringArray = _messages
	_messages = []
	_mutex.unlock()
	return messages


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type != ERROR_TYPE_WARNING:
		var place: String = "%s:%d: " % [file, line] if file.begins_with("res://") else ""
		_mutex.lock()
		_messages.append(place + (rationale if rationale else code))
		_mutex.unlock()
