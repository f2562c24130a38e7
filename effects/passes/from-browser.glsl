// description = "A pass that was drawn as a browser draws it, upright and in linear light."
// kind = "filter"
// params.has_alpha = { type = "bool", default = true }

vec4 apply(vec2 p) {
    vec4 color = source(vec2(p.x, -p.y));
    color = clamp(mix(color, vec4(0.0), isnan(color)), 0.0, 1.0);
    return vec4(toLinear(color.rgb), 1.0) * (has_alpha ? color.a : 1.0);
}
