extends RefCounted
## The hashes in a snapshot's "sources". src/scene/imported.c computes the same.

const ABSENT: String = "absent"
const BYTE_ORDER_MARK: String = "efbbbf"
const CARRIAGE_RETURN: int = 13
const LINE_FEED: int = 10


## [param name] is a path within [param project]. One that ends in a slash stands for the names in
## that folder.
static func of_source(project: String, name: String) -> String:
	var path: String = project.path_join(name)
	if name.ends_with("/"):
		return _of_listing(path) if DirAccess.dir_exists_absolute(path) else ABSENT
	if not FileAccess.file_exists(path):
		return ABSENT
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(path)
	if not bytes.has(0):
		var is_marked: bool = bytes.slice(0, 3).hex_encode() == BYTE_ORDER_MARK
		bytes = _with_unix_line_ends(bytes.slice(3) if is_marked else bytes)
	return _sha256(_without_globals(bytes) if name == "project.godot" else bytes)


## The files in and below a folder, but for hidden ones and those that the editor adds.
static func list(folder: String, prefix: String = "") -> PackedStringArray:
	var names: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder):
		if not file.begins_with(".") and file.get_extension() not in ["import", "uid"]:
			names.append(prefix + file)
	for child: String in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			names.append_array(list(folder.path_join(child), prefix + child + "/"))
	return names


static func _of_listing(folder: String) -> String:
	var names: PackedStringArray = list(folder)
	names.sort()
	names.append("")
	return "\n".join(names).sha256_text()


static func _with_unix_line_ends(bytes: PackedByteArray) -> PackedByteArray:
	var result: PackedByteArray = []
	var start: int = 0
	var at: int = bytes.find(CARRIAGE_RETURN)
	while at >= 0 and at + 1 < bytes.size():
		if bytes[at + 1] == LINE_FEED:
			result.append_array(bytes.slice(start, at))
			start = at + 1
		at = bytes.find(CARRIAGE_RETURN, at + 1)
	return result + bytes.slice(start)


## Plumbline reads [shader_globals] at every test.
static func _without_globals(bytes: PackedByteArray) -> PackedByteArray:
	var section: RegEx = RegEx.create_from_string(r"(?ms)(?<=\n)\[shader_globals\].*?(?=^\[|\z)")
	var text: String = bytes.get_string_from_utf8()
	var found: RegExMatch = section.search(text)
	if found == null:
		return bytes
	var after: int = text.substr(found.get_end()).to_utf8_buffer().size()
	var length: int = found.get_string().to_utf8_buffer().size()
	return bytes.slice(0, bytes.size() - after - length) + bytes.slice(bytes.size() - after)


static func _sha256(bytes: PackedByteArray) -> String:
	var context: HashingContext = HashingContext.new()
	context.start(HashingContext.HASH_SHA256)
	if bytes:
		context.update(bytes)
	return context.finish().hex_encode()
