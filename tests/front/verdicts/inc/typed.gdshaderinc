shader_type spatial;
