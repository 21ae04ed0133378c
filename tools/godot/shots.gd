extends RefCounted
## Reads a scene file and applies each shot's overrides.


## The scene of each shot by name; a file with no shots gives one named "".
static func read(path: String) -> Dictionary[String, Dictionary]:
	var json: JSON = JSON.new()
	if not FileAccess.file_exists(path):
		push_error("%s: no such file" % path)
		return {}
	if json.parse(FileAccess.get_file_as_string(path)) != OK or json.data is not Dictionary:
		push_error("%s:%d: %s" % [path, json.get_error_line() + 1, json.get_error_message()])
		return {}
	var scene: Dictionary = json.data
	var overrides: Dictionary = scene.get("shots", {})
	scene.erase("shots")
	if overrides.is_empty():
		return {"": scene}
	var shots: Dictionary[String, Dictionary] = {}
	for name: String in overrides:
		shots[name] = scene.duplicate(true)
		for place: String in overrides[name]:
			_assign(shots[name], place.split("."), overrides[name][place])
	return shots


static func _assign(parent: Variant, steps: PackedStringArray, value: Variant) -> void:
	var key: Variant = steps[0]
	if parent is Array:
		key = _index_in(parent, steps[0])
	if parent is Array and key == -1:
		push_error("a shot sets '%s', which is not there" % steps[0])
	elif steps.size() > 1:
		var child: Variant = parent[key] if parent is Array else parent.get_or_add(key, {})
		_assign(child, steps.slice(1), value)
	elif value == null and parent is Dictionary:
		parent.erase(key)
	elif value == null:
		parent.remove_at(key)
	else:
		parent[key] = value


## An item goes by its position or by its name.
static func _index_in(list: Array, step: String) -> int:
	if step.is_valid_int():
		return step.to_int() if step.to_int() in range(list.size()) else -1
	return list.find_custom(
		func(item: Variant) -> bool: return item is Dictionary and item.get("name") == step
	)
