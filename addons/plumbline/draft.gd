extends RefCounted
## One snapshot, in memory.

const Sources := preload("sources.gd")
const Switches := preload("switches.gd")

const ASSETS_SUFFIX: String = ".assets"
const ASSET_KINDS: Array[String] = ["pmesh", "png", "pfm", "gdshader"]
const LONGEST_ASSET_NAME: int = 60

var name: String
var project: String
var sources: Sources
var scene: Dictionary = {}
## By their paths from the scene's folder.
var files: Dictionary[String, PackedByteArray] = {}
## Each to a shader that uses it.
var used_globals: Dictionary[String, String] = {}
var switches: Switches = Switches.new()
var errors: PackedStringArray = []
## Something needs a frame to get ready, so this draft is to be dropped.
var is_early: bool = false

var _folder: String
var _assets: Dictionary[PackedByteArray, String] = {}
var _taken: Dictionary[String, int] = {}
var _unsafe_in_name: RegEx = RegEx.create_from_string("[^a-z0-9_]+")


func _init(project_path: String, folder: String, scene_name: String, origins: Sources) -> void:
	project = project_path
	_folder = folder
	name = scene_name
	sources = origins


## From the scene's folder to a res:// path.
func path_to(resource: String) -> String:
	var from: PackedStringArray = _folder.split("/", false)
	var to: PackedStringArray = project.path_join(resource.trim_prefix("res://")).split("/", false)
	var shared: int = 0
	while shared < mini(from.size(), to.size()) and from[shared] == to[shared]:
		shared += 1
	var path: String = "../".repeat(from.size() - shared) + "/".join(to.slice(shared))
	return path.trim_suffix("/") if path else "."


## The same for a file that Plumbline will read at every test.
func refer(resource: String) -> String:
	sources.note_live(resource)
	return path_to(resource)


## Adds a file named after [param label], unless the same bytes are there. Returns its path.
func add_asset(label: String, kind: String, bytes: PackedByteArray) -> String:
	if bytes not in _assets:
		var stem: String = _unsafe_in_name.sub(label.to_lower(), "-", true)
		stem = stem.right(LONGEST_ASSET_NAME).lstrip("-").rstrip("-")
		var file: String = unique(kind, stem if stem else "asset") + "." + kind
		_assets[bytes] = (name + ASSETS_SUFFIX).path_join(file)
		files[_assets[bytes]] = bytes
	return _assets[bytes]


## [param wanted], or if its group has had that name, the same with ~2, ~3...
func unique(group: String, wanted: String) -> String:
	var key: String = group + "\n" + wanted
	_taken[key] = _taken.get(key, 0) + 1
	return wanted if _taken[key] == 1 else unique(group, "%s~%d" % [wanted, _taken[key]])


func append(list: String, entry: Dictionary) -> void:
	entry["name"] = unique(list, entry["name"])
	scene.get_or_add(list, []).append(entry)
