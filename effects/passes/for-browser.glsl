// description = "The source as a browser's texture has it: sRGB values, with the bottom row first."
// kind = "filter"
// params.flip = { type = "bool", default = true }
// params.is_straight = { type = "bool", default = true }
// params.is_linear = { type = "bool", default = false }

vec4 apply(vec2 p) {
    vec4 color = source(flip ? vec2(p.x, -p.y) : p);
    vec3 levels = is_linear ? straight(color) : ss_curved(max(straight(color), 0.0));
    return vec4(is_straight ? levels : levels * color.a, color.a);
}
