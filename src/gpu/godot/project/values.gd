extends RefCounted
## Turns a scene file's JSON into Godot's values.

## Begins the error for a scene that is sound, but asks for something that Godot lacks.
const LACKS: String = "Godot has no counterpart of "


## Reports any key that is not in `known`: ignoring it would give a picture of another scene.
static func expect_keys(entry: Dictionary, known: Array, place: String) -> void:
	for key: String in entry:
		if key not in known and key not in ["$schema", "description", "checks"]:
			push_error(LACKS + "the key '%s' in %s" % [key, place])


static func choice(options: Dictionary, name: Variant) -> Variant:
	if name not in options:
		push_error("'%s' is not one of %s" % [name, options.keys()])
		return options.values()[0]
	return options[name]


static func vector3(value: Variant) -> Vector3:
	return Vector3(value[0], value[1], value[2]) if value is Array else Vector3.ONE * value


static func is_color(value: Variant) -> bool:
	return value is String or (value is Dictionary and "color" in value)


## The components as they are written.
static func raw_color(value: Variant) -> Color:
	if value is String:
		return Color.html(value)
	var parts: Array = value["color"] if value is Dictionary else value
	return Color(parts[0], parts[1], parts[2], parts[3] if parts.size() > 3 else 1.0)


## For a property that Godot takes as sRGB. A bare array is linear.
static func color(value: Variant) -> Color:
	return raw_color(value) if is_color(value) else raw_color(value).linear_to_srgb()


static func placement(entry: Dictionary) -> Transform3D:
	var radians: Vector3 = vector3(entry.get("rotation", 0.0)) * (PI / 180.0)
	var scale: Basis = Basis.from_scale(vector3(entry.get("scale", 1.0)))
	var result: Transform3D = Transform3D(
		Basis.from_euler(radians) * scale, vector3(entry.get("position", 0.0))
	)
	if "basis" in entry:
		result.basis = _matrix(_flatten(entry["basis"])) * scale
	if "look_at" in entry:
		var forward: Vector3 = vector3(entry["look_at"]) - result.origin
		var vertical: bool = forward.x == 0.0 and forward.z == 0.0
		var up: Vector3 = Vector3.RIGHT.cross(forward) if vertical else Vector3.UP
		result.basis = Basis.looking_at(forward, up)
	return result


## A value for a uniform of the given Variant type.
static func uniform(value: Variant, type: int) -> Variant:
	if type >= TYPE_ARRAY:
		return _uniform_array(value, type)
	if is_color(value):
		return raw_color(value)
	if value is not Array:
		return type_convert(value, type) if type <= TYPE_FLOAT else uniform([value], type)
	var numbers: Array = _flatten(value)
	if type == TYPE_INT:
		return _bits(numbers)
	if type in [TYPE_TRANSFORM2D, TYPE_BASIS, TYPE_TRANSFORM3D, TYPE_PROJECTION]:
		return _matrix(numbers)
	return _vector(numbers, type)


static func _flatten(list: Array) -> Array:
	var numbers: Array = []
	for item: Variant in list:
		numbers.append_array(_flatten(item) if item is Array else [item])
	return numbers


## Godot takes a bvec as a mask.
static func _bits(flags: Array) -> int:
	var mask: int = 0
	for i: int in flags.size():
		mask |= int(flags[i]) << i
	return mask


## Never a Color, which Godot would decode from sRGB.
static func _vector(numbers: Array, type: int) -> Variant:
	var fallback: int = TYPE_VECTOR3 if numbers.size() == 3 else TYPE_VECTOR4
	var vector: Variant = type_convert(Vector4.ZERO, fallback if type == TYPE_COLOR else type)
	var size: int = 2 if type <= TYPE_VECTOR2I else 3 if typeof(vector) <= TYPE_VECTOR3I else 4
	for i: int in size:
		vector[i] = numbers[0 if numbers.size() == 1 else i]
	return vector


static func _matrix(numbers: Array) -> Variant:
	var size: int = roundi(sqrt(numbers.size()))
	var matrix: Variant = choice({2: Transform2D(), 3: Basis(), 4: Projection()}, size)
	for i: int in numbers.size():
		matrix[floori(float(i) / size)][i % size] = numbers[i]
	return matrix


static func _uniform_array(items: Array, type: int) -> Variant:
	if not items.any(is_color):
		var scalar: bool = type == TYPE_PACKED_INT32_ARRAY
		return type_convert(_flatten(items), type if scalar else TYPE_PACKED_FLOAT32_ARRAY)
	return PackedColorArray(items.map(color))
