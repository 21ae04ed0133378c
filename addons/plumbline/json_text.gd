extends RefCounted
## Godot's values as a scene file's JSON: exact, and laid out so that a diff reads well.

const LINE_WIDTH: int = 100


static func format(value: Variant) -> String:
	return _block(value, "") + "\n"


## The keys that place something. A basis keeps shear, and every bit of a rotation.
static func placement(transform: Transform3D) -> Dictionary:
	var keys: Dictionary = {}
	if transform.origin != Vector3.ZERO:
		keys["position"] = transform.origin
	if transform.basis != Basis.IDENTITY:
		keys["basis"] = transform.basis
	return keys


## A vector's or a colour's numbers, or a matrix's columns. Other values stay as they are.
static func parts(value: Variant) -> Variant:
	match typeof(value):
		TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_TRANSFORM2D:
			return [value.x, value.y]
		TYPE_VECTOR3, TYPE_VECTOR3I, TYPE_BASIS:
			return [value.x, value.y, value.z]
		TYPE_VECTOR4, TYPE_VECTOR4I, TYPE_QUATERNION, TYPE_PROJECTION:
			return [value.x, value.y, value.z, value.w]
		TYPE_PLANE:
			return [value.x, value.y, value.z, value.d]
		TYPE_RECT2, TYPE_RECT2I:
			return [value.position.x, value.position.y, value.size.x, value.size.y]
		TYPE_COLOR:
			return [value.r, value.g, value.b, value.a]
		TYPE_TRANSFORM3D:
			return parts(Projection(value))
	return Array(value) if typeof(value) > TYPE_ARRAY else value


static func _block(value: Variant, indent: String) -> String:
	var is_object: bool = value is Dictionary
	if not (is_object or value is Array) or value.is_empty():
		return _line(value)
	if indent and _is_small(value):
		var line: String = _line(value)
		if indent.length() + line.length() < LINE_WIDTH or "custom" in value or "basis" in value:
			return line
	var inner: String = indent + "  "
	var lines: PackedStringArray = []
	for item: Variant in value:
		var key: String = _line(item) + ": " if is_object else ""
		lines.append(inner + key + _block(value[item] if is_object else item, inner))
	return ("{\n%s\n%s}" if is_object else "[\n%s\n%s]") % [",\n".join(lines), indent]


static func _is_small(value: Variant) -> bool:
	return value.size() < LINE_WIDTH and not (value is Dictionary and "name" in value)


static func _line(given: Variant) -> String:
	var value: Variant = {"color": parts(given)} if given is Color else parts(given)
	var items: PackedStringArray = []
	if value is Dictionary:
		for key: Variant in value:
			items.append(_line(key) + ": " + _line(value[key]))
		return "{%s}" % ", ".join(items)
	if value is Array:
		for item: Variant in value:
			items.append(_line(item))
		return "[%s]" % ", ".join(items)
	return _number(value) if value is float else JSON.stringify(value)


## var_to_str gives the fewest digits that read back the same.
static func _number(value: float) -> String:
	if not is_finite(value):
		push_error("a value in the scene is %s, which a scene file cannot hold" % value)
	return var_to_str(value).trim_suffix(".0")
