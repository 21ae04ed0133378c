// A building's faces, patterned and worn by the role that each carries.
//
// UV2.y is the role plus the crevice, how deep in a corner the point sits. UV2.x is the wear at
// which a corner of an outside face turns. building.c and building.lanes.c are the port.
// building_cut.gdshader defines CUT_HOLES.

uniform float wear : hint_range(0.0, 1.0) = 0.0;
uniform float dampness : hint_range(-1.0, 1.0) = -1.0;
uniform float wear_mid : hint_range(0.0, 1.0) = 0.42;
uniform float wear_spread : hint_range(0.0, 2.0) = 0.9;
uniform float wear_soft : hint_range(0.001, 0.5) = 0.06;
uniform float wear_crevice_weight : hint_range(0.0, 1.0) = 0.3;
uniform float wear_declining : hint_range(0.0, 1.0) = 0.48;
uniform float wear_decayed : hint_range(0.0, 1.0) = 0.65;
uniform float declining_stain : hint_range(0.0, 1.0) = 0.6;
uniform int seed = 0;
uniform int room : hint_enum("parlour", "office", "works", "attic") = 0;
uniform int cover : hint_enum("corrugated", "slate") = 0;
uniform int inside_mask : hint_enum("room", "facade") = 0;
uniform int cover_layout : hint_enum("slope", "axis") = 0;
uniform float facade_spread : hint_range(0.0, 2.0) = 0.0;
uniform bool shift_patterns = false;
uniform vec2 role_pictures[9];
uniform vec3 role_paints[9];
uniform int debug_view : hint_enum("off:0", "worn:4") = 0;
uniform sampler2DArray patterns : source_color, filter_linear_mipmap, repeat_enable;

const float COVER = 8.0;
const int WORKS = 2;
const float BLOTCH_METRES = 0.9;
const int AXIS_X = 0;
const int AXIS_Y = 1;
const int AXIS_Z = 2;

// The layers of `patterns`.
const float PLASTER = 0.0;
const float WALLPAPER = 1.0;
const float BOARDS = 2.0;
const float PANELS = 3.0;
const float BRICK = 4.0;
const float TILE = 5.0;
const float SLATE = 6.0;
const float SHEET = 7.0;

// The rows of the palette.
const float STUCCO = 0.0;
const float PAPER = 1.0;
const float WALNUT = 2.0;
const float WHITEWASH = 3.0;
const float OAK = 4.0;
const float IVORY = 5.0;
const float SAGE = 6.0;
const float CLAY = 7.0;
const float GLAZE = 8.0;
const float STONE = 9.0;
const float IRON = 10.0;
const float PINE = 11.0;
const float ZINC = 12.0;
const float SHALE = 13.0;

// Linear colour and roughness: each row clean, then worn.
const vec4 PALETTE[28] = {
	vec4(0.74, 0.62, 0.44, 0.9), vec4(0.3, 0.26, 0.19, 1.0),
	vec4(0.3, 0.46, 0.38, 0.85), vec4(0.22, 0.17, 0.08, 1.0),
	vec4(0.3, 0.14, 0.07, 0.5), vec4(0.13, 0.085, 0.05, 0.9),
	vec4(0.84, 0.82, 0.76, 0.95), vec4(0.38, 0.29, 0.16, 1.0),
	vec4(0.46, 0.27, 0.13, 0.55), vec4(0.2, 0.15, 0.1, 0.95),
	vec4(0.8, 0.75, 0.62, 0.55), vec4(0.33, 0.26, 0.15, 0.9),
	vec4(0.58, 0.62, 0.52, 0.9), vec4(0.27, 0.24, 0.14, 1.0),
	vec4(0.56, 0.25, 0.16, 0.95), vec4(0.25, 0.14, 0.09, 1.0),
	vec4(0.16, 0.38, 0.3, 0.35), vec4(0.13, 0.16, 0.09, 0.85),
	vec4(0.46, 0.44, 0.4, 0.8), vec4(0.21, 0.2, 0.14, 1.0),
	vec4(0.08, 0.11, 0.12, 0.55), vec4(0.13, 0.06, 0.03, 0.95),
	vec4(0.64, 0.46, 0.26, 0.8), vec4(0.27, 0.21, 0.14, 1.0),
	vec4(0.46, 0.5, 0.53, 0.55), vec4(0.3, 0.13, 0.06, 0.95),
	vec4(0.2, 0.23, 0.29, 0.65), vec4(0.13, 0.15, 0.09, 0.95)
};

// Picture, metres and palette row. Each room kind has a line for no role, lining, wainscot and
// ceiling, then one for floor, gable, slope and frame. The covers come last.
const vec3 PATTERNS[34] = {
	vec3(PLASTER, 2.0, STUCCO), vec3(WALLPAPER, 0.8, PAPER), vec3(PANELS, 1.0, WALNUT), vec3(PLASTER, 2.0, WHITEWASH),
	vec3(BOARDS, 1.4, OAK), vec3(WALLPAPER, 0.8, PAPER), vec3(PLASTER, 2.0, WHITEWASH), vec3(PLASTER, 1.0, IVORY),

	vec3(BRICK, 1.35, STUCCO), vec3(PLASTER, 2.0, SAGE), vec3(PANELS, 1.0, OAK), vec3(PLASTER, 2.0, WHITEWASH),
	vec3(TILE, 2.4, STONE), vec3(PLASTER, 2.0, SAGE), vec3(PLASTER, 2.0, WHITEWASH), vec3(PLASTER, 1.0, WALNUT),

	vec3(BRICK, 1.35, CLAY), vec3(BRICK, 1.35, CLAY), vec3(TILE, 1.0, GLAZE), vec3(BOARDS, 2.0, STONE),
	vec3(TILE, 4.0, STONE), vec3(BRICK, 1.35, CLAY), vec3(SHEET, 1.8, ZINC), vec3(PLASTER, 1.0, IRON),

	vec3(BOARDS, 1.6, IVORY), vec3(PLASTER, 2.0, WHITEWASH), vec3(BOARDS, 1.2, PINE), vec3(BOARDS, 1.2, PINE),
	vec3(BOARDS, 1.8, OAK), vec3(BRICK, 1.35, CLAY), vec3(BOARDS, 1.2, PINE), vec3(PLASTER, 1.0, WALNUT),

	vec3(SHEET, 1.8, ZINC), vec3(SLATE, 1.8, SHALE)
};

varying vec3 noise_position;
varying vec3 piece_position;
varying float corner_role;
varying flat float face_role;
varying flat int axis;

#ifdef CUT_HOLES
varying flat vec4 first_hole;
varying flat vec4 second_hole;
varying flat vec4 third_hole;

// Each number is 4096 * high + low, in steps of 1/256 m. The first is x, counted from -8 m, and the
// second is y. Both 0 and 1 leave no hole. Gives the low corner, then the high one.
vec4 unpack_hole(vec2 both, vec2 shift) {
	vec2 high = floor(both * 0.000244140625);
	vec2 low = both - 4096.0 * high;
	vec2 origin = vec2(shift.x - 8.0, shift.y);
	return vec4(low * 0.00390625 + origin, high * 0.00390625 + origin);
}

// How far a point is inside a hole. It is negative outside.
float depth_in(vec4 box, vec2 point) {
	return min(min(point.x - box.x, point.y - box.y), min(box.z - point.x, box.w - point.y));
}
#endif

float decode_role(float encoded) {
	return floor(encoded * 0.9999);
}

// Up to one tile of the noise along each axis.
vec3 seed_offset() {
	uint h = uint(seed) + 1u;
	h = (h ^ (h >> 16u)) * 0x7feb352du;
	h = (h ^ (h >> 15u)) * 0x846ca68bu;
	h = h ^ (h >> 16u);
	return vec3(float(h & 1023u), float((h >> 10u) & 1023u), float((h >> 20u) & 1023u)) * 0.0048828125;
}

// The noise at four of the 125 lattice points. No step rounds, so every GPU agrees. These factors
// spread the values evenly, and leave no plane of the lattice much darker than another.
vec4 lattice(vec4 index) {
	return fract(index * (index * 0.09375 + 0.5322265625));
}

// Value noise that repeats every five cells.
float value_noise(vec3 at) {
	vec3 cell = floor(at);
	vec3 f = at - cell;
	f = f * f * (3.0 - 2.0 * f);
	vec3 low = cell - 5.0 * floor(cell * 0.2 + 0.1);
	vec3 high = low + 1.0 - 5.0 * step(4.0, low);
	vec4 square = vec4(low.x, high.x, low.x, high.x) + 5.0 * vec4(low.y, low.y, high.y, high.y);
	vec4 near = lattice(square + 25.0 * low.z);
	vec4 face = near + (lattice(square + 25.0 * high.z) - near) * f.z;
	vec2 edge = face.xy + (face.zw - face.xy) * f.y;
	return edge.x + (edge.y - edge.x) * f.x;
}

// The second octave frays the edges. It is turned off the walls' axes by a matrix of whole numbers,
// which keeps the tile.
float blotch_at(vec3 at) {
	vec3 turned = vec3(
			2.0 * at.x + 3.0 * at.y + 6.0 * at.z,
			3.0 * at.x - 6.0 * at.y + 2.0 * at.z,
			6.0 * at.x + 2.0 * at.y - 3.0 * at.z);
	return 0.85 * value_noise(at) + 0.15 * value_noise(turned);
}

// Metres along the eave and up the slope.
vec3 lay_cover(vec3 point, vec3 normal) {
	float run = sqrt(normal.x * normal.x + normal.z * normal.z);
	vec3 eave = run > 0.001 ? vec3(normal.z / run, 0.0, -normal.x / run) : vec3(1.0, 0.0, 0.0);
	return vec3(dot(point, eave), dot(point, cross(normal, eave)), 0.0);
}

// The bias keeps rounding from deciding a face at 45 degrees.
int axis_of(vec3 normal) {
	vec3 n = abs(normal);
	return n.y * 1.01 > max(n.x, n.z) ? AXIS_Y : (n.x > n.z * 1.01 ? AXIS_X : AXIS_Z);
}

void vertex() {
	// Only here does MODEL_MATRIX include the instance.
	noise_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz / BLOTCH_METRES + seed_offset();
	float own_role = decode_role(UV2.y);
	corner_role = own_role;
	face_role = own_role;
	bool sloped = own_role == COVER && cover_layout == 0;
	vec2 shift = shift_patterns ? INSTANCE_CUSTOM.xy : vec2(0.0);
	piece_position = (sloped ? lay_cover(VERTEX, NORMAL) : VERTEX) + shift.xyy;
	axis = sloped ? AXIS_Z : axis_of(NORMAL);
#ifdef CUT_HOLES
	first_hole = unpack_hole(COLOR.xy, shift);
	second_hole = unpack_hole(COLOR.zw, shift);
	third_hole = unpack_hole(INSTANCE_CUSTOM.zw, shift);
#endif
}

void fragment() {
	// Under MSAA, UV2 runs on past a face's edge and into the next role. So where the corners agree
	// on a role, theirs is taken.
	float role = abs(corner_role - face_role) < 0.0001 ? face_role : decode_role(UV2.y);
	float crevice = UV2.y - role;
	bool inside = role >= 1.0 && role < COVER;

	int entry = role == COVER ? 32 + clamp(cover, 0, 1) : 8 * clamp(room, 0, 3) + (inside ? int(role) : 0);
	int slot = inside || role == COVER ? int(role) : 0;
	vec3 pattern = PATTERNS[entry];
	pattern.xy = role_pictures[slot].y > 0.0 ? role_pictures[slot] : pattern.xy;

	float ruin = smoothstep(wear_declining, wear_decayed, wear);
	float room_damp = dampness < 0.0 ? (room == WORKS ? 1.0 : ruin) : min(dampness, 1.0);
	float damp = inside ? room_damp : min(room_damp, ruin);

	vec2 laid = vec2(
			axis == AXIS_X ? piece_position.z : piece_position.x,
			axis == AXIS_Y ? piece_position.z : -piece_position.y);
	vec2 pattern_uv = laid * (1.0 / pattern.y);
	vec4 forms = texture(patterns, vec3(pattern_uv, pattern.x));
	float shade = mix(forms.g, forms.r, damp);

	// Both thresholds have a floor, so that no wear means wholly clean.
	float blotch = blotch_at(noise_position);
	float room_threshold = clamp(wear_mid + wear_spread * (blotch - 0.5) - wear_crevice_weight * crevice, wear_soft + 0.01, 1.0);
	float corner_threshold = UV2.x;
	if (facade_spread > 0.0) {
		// Instances repeat their corners' thresholds. This hides that, in patches that run downwards.
		float weather = 0.6 * value_noise(noise_position * vec3(0.47, 0.23, 0.47)) + 0.4 * blotch;
		corner_threshold = inside ? UV2.x : min(UV2.x + facade_spread * (weather - 0.5), 1.0);
	}
	bool room_mask = inside && inside_mask == 0;
	float threshold = room_mask ? room_threshold : max(corner_threshold, 0.000001);
	float worn = room_mask ? smoothstep(threshold - wear_soft, threshold + wear_soft, wear) : step(threshold, wear);

	// A declining room's stains darken only part of the way.
	vec4 clean = PALETTE[2 * int(pattern.z)];
	vec4 grime = PALETTE[2 * int(pattern.z) + 1];
	vec3 own_paint = role_paints[slot];
	if (own_paint.r + own_paint.g + own_paint.b > 0.0) {
		clean.rgb = own_paint;
		grime.rgb = own_paint * vec3(0.27, 0.27, 0.24) + vec3(0.04, 0.034, 0.022);
	}
	vec4 stained = mix(clean, grime, inside ? mix(declining_stain, 1.0, ruin) : 1.0);
	vec4 paint = mix(clean, stained, worn);
	vec3 albedo = paint.rgb * shade;

	bool mask_alone = debug_view == 4;
	ALBEDO = mask_alone ? vec3(0.0) : albedo;
	ROUGHNESS = paint.a;
	SPECULAR = mask_alone ? 0.0 : 0.5;
	EMISSION = vec3(mask_alone ? worn : 0.0);

	// For debug views: a colour for each role.
	vec3 role_color = fract(vec3(0.618, 0.29, 0.83) * role + 0.15);

#ifdef CUT_HOLES
	vec2 on_wall = piece_position.xy;
	float hole = max(max(depth_in(first_hole, on_wall), depth_in(second_hole, on_wall)), depth_in(third_hole, on_wall));
	if (hole > 0.0) {
		discard;
	}
#endif
}
