extends RefCounted
## A capture script: `plumbline import . shots.gd -o golden` takes a snapshot of each shot.

const Room := preload("res://room.gd")


func shots() -> Array[Dictionary]:
	return [
		{"name": "noon", "seed": 1, "state": "lived_in", "hour": 12.0, "camera": "Door"},
		{
			"name": "dusk",
			"seed": 7,
			"state": "abandoned",
			"hour": 17.5,
			"camera": {"position": Vector3(-1.2, 1.2, 1.6), "look_at": Vector3(0.6, 0.9, -2.0)},
			"frames": 5,
		},
	]


func build(shot: Dictionary) -> Node:
	var room: Room = load("res://room.tscn").instantiate()
	room.layout = shot["seed"]
	room.abandoned = shot["state"] == "abandoned"
	shot["globals"] = {"daylight": maxf(0.0, sin((shot["hour"] - 6.0) * PI / 12.0))}
	return room
