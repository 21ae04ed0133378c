extends RefCounted
## Switches off, for the screenshot, what Plumbline does not model, and keeps the list of it.

const NAMED_PLACES: int = 3

static var _defaults: Dictionary[String, Dictionary] = {}

var _places: Dictionary[String, PackedStringArray] = {}
var _undo: Array[Callable] = []


## The properties that [param object] has beyond those of the class [param base].
static func properties_of(object: Object, base: String) -> PackedStringArray:
	var found: PackedStringArray = []
	var type: String = object.get_class()
	while type and type != base:
		for property: Dictionary in ClassDB.class_get_property_list(type, true):
			if property.type != TYPE_NIL:
				found.append(property.name)
		type = ClassDB.get_parent_class(type)
	return found


## ClassDB has no default for a property that the editor hides at first, so this asks a new object.
static func default_of(object: Object, property: String) -> Variant:
	var type: String = object.get_class()
	if type not in _defaults:
		var fresh: Object = ClassDB.instantiate(type)
		_defaults[type] = {}
		for name: String in properties_of(fresh, "Node3D" if fresh is Node3D else "Resource"):
			_defaults[type][name] = fresh.get(name)
		if fresh is Node:
			fresh.free()
	return _defaults[type].get(property)


## [param place] may be empty.
func list(feature: String, place: String) -> void:
	var places: PackedStringArray = _places.get_or_add(feature, PackedStringArray())
	if place and place not in places:
		places.append(place)


## Changes a property until [method undo], without listing it.
func put(object: Object, property: String, value: Variant) -> void:
	on_undo(object.set.bind(property, object.get(property)))
	object.set(property, value)


func on_undo(action: Callable) -> void:
	_undo.append(action)


## Changes and lists a property, unless it has that value already.
func force(object: Object, property: String, value: Variant, place: String) -> void:
	if object.get(property) != value:
		list(property.trim_suffix("_enabled"), place)
		put(object, property, value)


## Gives its default to every property that matches no pattern in [param known], so that even a
## feature of some later Godot is named. Each feature's switch counts, whatever its settings match.
func reset_rest(object: Object, base: String, known: Array, place: String) -> void:
	for property: String in properties_of(object, base):
		var default: Variant = default_of(object, property)
		if object.get(property) == default or property in known:
			continue
		var is_switch: bool = property.ends_with("_enabled") and property.count("_") <= 2
		if is_switch or not known.any(func(glob: String) -> bool: return property.match(glob)):
			force(object, property, default, place)


## Takes a node out of the picture, but not its children.
func hide(node: VisualInstance3D, feature: String, place: String) -> void:
	list(feature, place)
	RenderingServer.instance_set_visible(node.get_instance(), false)
	on_undo(RenderingServer.instance_set_visible.bind(node.get_instance(), true))


func undo() -> void:
	while _undo:
		_undo.pop_back().call()


## Such as "ssao" and "rim (Vase, Bowl)", in order.
func names() -> Array[String]:
	var lines: Array[String] = []
	for feature: String in _places:
		var places: PackedStringArray = _places[feature]
		var where: String = ", ".join(places.slice(0, NAMED_PLACES))
		if places.size() > NAMED_PLACES:
			where += " and %d more" % (places.size() - NAMED_PLACES)
		lines.append("%s (%s)" % [feature, where] if where else feature)
	lines.sort()
	return lines
