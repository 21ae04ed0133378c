// The fragment stage of a spatial shader.

in CARRIED_BLOCK carried;
layout(location = 0) out vec4 result;

// The material's.
void run_fragment();
void run_light();

// The model's. Each runs the alpha tests, which set `discarded` and leave the final ALPHA.
vec4 shade();    // the linear colour and alpha
vec4 describe(); // a texel of hint_normal_roughness_texture

bool discarded = false;
vec4 watched = vec4(0.0);

mat4 MODEL_MATRIX = node_matrix;
mat3 MODEL_NORMAL_MATRIX = node_normal_matrix;
vec3 NODE_POSITION_WORLD = node_matrix[3].xyz;
vec3 NODE_POSITION_VIEW = (VIEW_MATRIX * node_matrix[3]).xyz;

vec4 FRAGCOORD = gl_FragCoord;
vec2 SCREEN_UV = gl_FragCoord.xy / VIEWPORT_SIZE;
bool FRONT_FACING = gl_FrontFacing;
vec2 POINT_COORD = HAS_POINT_COORD ? carried.point : vec2(0.5);
vec3 VERTEX = carried.vertex;
vec3 LIGHT_VERTEX = carried.vertex;
vec3 VIEW = -normalize(carried.vertex);
vec3 NORMAL = SHOWS_BACK_FACES && !gl_FrontFacing ? -carried.normal : carried.normal;
vec3 TANGENT = carried.tangent;
vec3 BINORMAL = carried.binormal;
vec4 COLOR = carried.color;
vec2 UV = carried.uv;
vec2 UV2 = carried.uv2;
float DEPTH = gl_FragCoord.z;

vec3 ALBEDO = vec3(1.0), EMISSION = vec3(0.0), BACKLIGHT = vec3(0.0);
float ALPHA = 1.0, METALLIC = 0.0, SPECULAR = 0.5;
float AO = 1.0, AO_LIGHT_AFFECT = 0.0;
vec3 NORMAL_MAP = vec3(0.5), BENT_NORMAL_MAP = vec3(0.5);
float NORMAL_MAP_DEPTH = 1.0;
float ALPHA_SCISSOR_THRESHOLD = 1.0, ALPHA_HASH_SCALE = 1.0, ALPHA_ANTIALIASING_EDGE = 0.0;
vec2 ALPHA_TEXTURE_COORDINATE = vec2(0.0);
float PREMUL_ALPHA_FACTOR = 1.0;
float RIM = 0.0, RIM_TINT = 0.0, CLEARCOAT = 0.0, CLEARCOAT_ROUGHNESS = 0.0, ANISOTROPY = 0.0;
vec2 ANISOTROPY_FLOW = vec2(1.0, 0.0);
vec4 FOG = vec4(0.0, 0.0, 0.0, 1.0), RADIANCE = vec4(0.0), IRRADIANCE = vec4(0.0);
float SSS_STRENGTH = 0.0, SSS_TRANSMITTANCE_DEPTH = 0.0, SSS_TRANSMITTANCE_BOOST = 0.0;
vec4 SSS_TRANSMITTANCE_COLOR = vec4(0.0, 0.0, 0.0, 1.0);

vec3 LIGHT, LIGHT_COLOR;
bool LIGHT_IS_DIRECTIONAL;
float ATTENUATION, SPECULAR_AMOUNT;
vec3 DIFFUSE_LIGHT = vec3(0.0), SPECULAR_LIGHT = vec3(0.0);

// OpenGL leaves the pattern to the driver, and has none for a single sample.
int samples_covered_by_alpha()
{
    int mask = 0;
    for (int i = 0; i < sample_count; i++) {
        mask |= ALPHA * float(sample_count) > float(i) + 0.5 ? 1 << i : 0;
    }
    return mask;
}

void main()
{
    const float solid_alpha = IN_SHADOW_PASS ? 0.1 : 0.99;
    run_fragment();
    vec4 color = PASS_KIND == PASS_COLOR && !DEPTH_ONLY ? shade() : describe();
    if (PASS_KIND == PASS_VALUES) {
        color.rgb = WATCHED_COMPONENTS == 1 ? watched.xxx : watched.xyz;
    }
    if (discarded || (DEPTH_ONLY && ALPHA < solid_alpha)) {
        discard;
    }
    // Merely naming either output changes the pipeline.
#if ALPHA_TO_COVERAGE
    int mask = samples_covered_by_alpha();
    if (mask == 0) {
        discard;
    }
    gl_SampleMask[0] = mask;
    color.a = MODE_ALPHA_TO_COVERAGE_AND_ONE ? 1.0 : color.a;
#endif
#if REPLACES_DEPTH
    gl_FragDepth = saturate(DEPTH);
#endif
    result = IN_SHADOW_PASS ? vec4(0.0) : color;
}
