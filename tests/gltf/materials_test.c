#include "fixture.h"

static const char *with_material(const char *material)
{
    uint8_t pixel[] = {10, 20, 30, 255};
    const plumb_image image = {1, 1, PLUMB_RGBA8, pixel};
    cr_assert_eq(plumb_image_save_png(&image, scratch_path("map.png"), NULL), PLUMB_OK);
    scratch_write("broken.png", "RIFF....WEBP");
    return format_text(
        "%s,'materials':[%s],'images':[{'uri':'broken.png'},{'uri':'map.png'}],"
        "'textures':[{'source':1},{'source':1,'sampler':0},{'source':0}],"
        "'samplers':[{'magFilter':9728,'minFilter':9729,'wrapS':33071,'wrapT':33648}]",
        one_primitive("{'material':0,'attributes':{'POSITION':0}}"), material);
}

static void expect_params(const plumb_material_spec *material, const char *json)
{
    json_t *expected =
        json_load_file(scratch_write_json("expected.json", json), JSON_DECODE_INT_AS_REAL, NULL);
    cr_assert_not_null(expected);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(expected, name, value)
    {
        const json_t *actual = json_object_get(material->params, name);
        cr_expect(json_is_null(value) ? !actual : json_equal(actual, value), "%s", name);
    }
    json_decref(expected);
}

Test(materials, factors_become_parameters)
{
    fixture f = with_triangle();
    expect_params(load(&f, with_material("{}"))->parts[0].material,
                  "{'albedo':[1,1,1,1],'metallic':1,'roughness':1,'emission':[0,0,0],"
                  "'transparency':'opaque','cull':null,'unshaded':null}");
    const char *full = "{'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,0,0.75],"
                       "'metallicFactor':0.125,'roughnessFactor':0.5},'emissiveFactor':[1,0,0.5],"
                       "'alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,'extensions':{"
                       "'KHR_materials_emissive_strength':{'emissiveStrength':6}}}";
    expect_params(load(&f, with_material(full))->parts[0].material,
                  "{'albedo':[0.5,0.25,0,0.75],'metallic':0.125,'roughness':0.5,'cull':'disabled',"
                  "'emission':[1,0,0.5],'emission_energy':6,'transparency':'scissor',"
                  "'alpha_scissor_threshold':0.25}");
    const char *unlit = "{'alphaMode':'BLEND','extensions':{'KHR_materials_unlit':{}}}";
    expect_params(load(&f, with_material(unlit))->parts[0].material,
                  "{'unshaded':true,'transparency':'depth_pre_pass'}");
    finish(&f);
}

Test(materials, maps_share_one_decoded_image_and_keep_their_own_samplers)
{
    fixture f = with_triangle();
    const char *json = "{'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':0}},"
                       "'normalTexture':{'index':1,'scale':2,'texCoord':1,'extensions':{"
                       "'KHR_texture_transform':{'offset':[0.5,1],'scale':[2,4]}}}}";
    const plumb_model_part *part = load(&f, with_material(json))->parts;
    expect_params(part->material, "{'metallic_texture_channel':'blue','normal_scale':2,"
                                  "'roughness_texture_channel':'green','normal_on_uv2':true,"
                                  "'normal_uv_transform':[2,0,0,0,4,0,0.5,1,1]}");
    cr_expect_not_null(part->mesh->tangents);
    cr_assert_eq(part->material->texture_count, 3);
    const plumb_texture_spec *maps = part->material->textures;
    cr_expect_str_eq(maps[2].param, "normal_texture");
    cr_expect(maps[0].image == maps[2].image && ((uint8_t *)maps[0].image->pixels)[1] == 20);
    cr_expect(maps[0].mipmaps && maps[0].sampler.wrap[0] == PLUMB_WRAP_REPEAT);
    const plumb_sampler_state *state = &maps[2].sampler;
    cr_expect(state->magnify == PLUMB_FILTER_NEAREST && state->minify == PLUMB_FILTER_LINEAR &&
              state->mip == PLUMB_MIP_NONE && !maps[2].mipmaps);
    cr_expect(state->wrap[0] == PLUMB_WRAP_CLAMP && state->wrap[1] == PLUMB_WRAP_MIRROR);
    finish(&f);
}

Test(materials, a_primitive_and_its_node_vary_the_material)
{
    fixture f = with_triangle();
    const plumb_model *model = load(
        &f, "'nodes':[{'mesh':0},{'mesh':0,'scale':[1,-1,1]}],'materials':[{'doubleSided':true}],"
            "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}},"
            "{'attributes':{'POSITION':0,'COLOR_0':1}},{'mode':0,'attributes':{'POSITION':0}}]}]");
    const plumb_model_part *parts = model->parts;
    expect_params(parts[0].material, "{'flip_normal':null,'vertex_color_use_as_albedo':null}");
    expect_params(parts[1].material, "{'vertex_color_use_as_albedo':true,'metallic':0}");
    expect_params(parts[2].material, "{'unshaded':true}");
    expect_params(parts[3].material, "{'flip_normal':true}");
    cr_expect_eq(parts[4].material, parts[1].material);
    finish(&f);
}

Test(materials, a_bad_map_is_explained)
{
    const fixture f = with_triangle();
    expect_model_refusal(write_gltf(&f, with_material("{'emissiveTexture':{'index':2}}")),
                         PLUMB_ERROR_UNSUPPORTED, "images[0]: broken.png: WebP");
    expect_model_refusal(
        write_gltf(&f, with_material("{'emissiveTexture':{'index':0,'texCoord':2}}")),
        PLUMB_ERROR_UNSUPPORTED, "materials[0].emissiveTexture: a map can use");
    expect_model_refusal(write_gltf(&f, with_material("{'alphaMode':'blend'}")), PLUMB_ERROR_INPUT,
                         "materials[0].alphaMode: \"blend\" is none of OPAQUE, MASK, BLEND");
}
