shader_type spatial;
render_mode shadows_disabled;
