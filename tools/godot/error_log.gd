extends Logger
## Counts errors, Godot's own and ours. A picture drawn after one is not to be trusted.

var _count: int = 0
var _mutex: Mutex = Mutex.new()


## The number of errors since the last call.
func take_count() -> int:
	_mutex.lock()
	var count: int = _count
	_count = 0
	_mutex.unlock()
	return count


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	_code: String,
	_rationale: String,
	_editor_notify: bool,
	error_type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type != ERROR_TYPE_WARNING:
		_mutex.lock()
		_count += 1
		_mutex.unlock()
