// What window and clear_window share. The pane's +Z points out of the house.

uniform vec3 glass_color : source_color = vec3(0.09, 0.11, 0.15);
uniform vec3 glow_color : source_color = vec3(1.0, 0.71, 0.43);
uniform float glow_energy : hint_range(0.0, 8.0) = 1.0;
uniform float fade_start : hint_range(0.0, 100.0) = 9.0;
uniform float fade_end : hint_range(0.0, 100.0) = 18.0;

// The box of the house that these panes belong to, in the world: the middle of its floor, its
// size, and its turn about Y in degrees.
instance uniform vec3 house_position = vec3(0.0, 0.0, 0.0);
instance uniform vec3 house_size = vec3(0.0, 0.0, 0.0);
instance uniform float house_yaw = 0.0;

varying flat vec3 lamp;
varying flat float pane_outside;
varying flat float pane_fade;
varying flat float camera_indoors;

bool in_house(vec3 point) {
	vec3 offset = point - house_position;
	float yaw = house_yaw * 0.01745329;
	float across = offset.x * cos(yaw) - offset.z * sin(yaw);
	float deep = offset.x * sin(yaw) + offset.z * cos(yaw);
	return abs(across) < 0.5 * house_size.x && abs(deep) < 0.5 * house_size.z && offset.y >= 0.0 && offset.y < house_size.y;
}

// Panes are instances of one mesh, and in fragment() MODEL_MATRIX is the whole batch's.
void vertex() {
	vec3 to_camera = CAMERA_POSITION_WORLD - MODEL_MATRIX[3].xyz;
	pane_outside = dot(MODEL_MATRIX[2].xyz, to_camera) > 0.0 ? 1.0 : 0.0;
	pane_fade = smoothstep(fade_start, fade_end, length(to_camera));
	camera_indoors = in_house(CAMERA_POSITION_WORLD) ? 1.0 : 0.0;
	lamp = glow_color * glow_energy * COLOR.rgb;
}
