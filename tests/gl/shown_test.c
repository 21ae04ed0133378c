// `gpu` on scenes that show scenes. The driver is given the reference's texture, so the outer
// picture alone would always agree.
#include "film/scenes.h"
#include "gl/driver.h"

Test(shown_scenes, are_compared_too)
{
    test_gl();
    run_shell("cp '" PLUMB_SOURCE_DIR
              "'/tests/gpu/static.* . && cp static.scene.json b.scene.json");
    const program_run run = run_plumbline("gpu . --size 32x32");
    expect_said(run, 1, "FAIL static: in the scene of materials.tv.params.picture: ");
    expect_said(run, 1, "0 passed, 2 failed");
    run_shell("sed -i 's/ALBEDO = .*/ALBEDO = UV.xyy;/' static.gdshader");
    expect_said(run_plumbline("gpu . --size 32x32"), 0, "2 passed");
}
