ALBEDO = vec3(0.5);
