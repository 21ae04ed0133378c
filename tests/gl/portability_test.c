// Mesa accepts more than the specification asks, so Khronos's compiler reads our GLSL too.
#include "gl/driver.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

Test(portability, glslang_accepts_every_kind_of_stage)
{
    // NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs yet
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("MESA_SHADER_DUMP_PATH", scratch_folder(), 1);
    // NOLINTEND(concurrency-mt-unsafe)
    if (!strstr(plumb_gl_get_driver(test_gl()).version, "Mesa") ||
        run_shell("command -v glslangValidator").status != 0) {
        skip_without("this needs Mesa and glslangValidator");
    }
    scratch_write("flat.gdshader", "shader_type canvas_item; void fragment() { COLOR.r = UV.x; }");
    const char *shader = "render_mode wireframe, unshaded; const float K[2] = {0.5, -1e-3};"
                         "varying flat ivec2 id; varying mat2 turn; uniform vec3 tints[2];"
                         "void vertex() { id = ivec2(VERTEX_ID); turn = mat2(K[1]); }"
                         "void fragment() { ALBEDO = tints[id.x & 1] * turn[0].x * K[0]; }";
    const char *pass = "'msaa': 4, 'passes': [{'material': {'shader': 'flat.gdshader'}}],";
    draw_with_gl(load_shot(pixel_scene(shader, WHOLE_FRAME, pass),
                           WITH_SETS("environment.fog={\"density\": 0.1}")));
    const program_run run =
        run_shell("for stage in VS:vert GS:geom FS:frag; do for file in ${stage%:*}_*; do "
                  "glslangValidator -S ${stage#*:} $file || exit; done; done");
    cr_expect_eq(run.status, 0, "%s", run.out);
    cr_expect_eq(run_shell("grep -q 'result = vec4(backdrop' FS_*").status, 0);
}
