shader_type spatial;
render_mode vertex_lighting;
