extends Node

var accent: Color = Color.html(
	JSON.parse_string(FileAccess.get_file_as_string("res://data/%s.json" % "colors"))["accent"]
)
