// title = "Layer style"
// description = "Borders, shadow and glow round any layer's alpha, such as a logo or text."
// kind = "filter"
// family = "looks"
// keywords = "outline stroke border glow sticker"
// collection = "tutorials"
// order = 7
// sample = "logo.png"
// uses = ["style"]
// passes.outline = { outline = true }
// passes.blurred = { blur = { shadow_blur = 1 }, when = { shadow = true } }
// reach = {}
//
// [params.border_width]
// default = 0.016
// animate = [0.016, 0.03, 0.016, 0.004, 0.016]
//
// [params.border_offset]
// default = 0.008
//
// [params.border_color]
// default = "#23265c"
//
// [params.shadow]
// default = 0.8
//
// [params.glow]
// default = 0.5
//
// [params.dither]
// type = "bool"
// default = true
// help = "Hide bands with noise of under half a level."

vec4 apply(vec2 p) {
    float d = outline().r;
    vec4 color = source();
    // The layer's own alpha stands for the fill's edge, so its anti-aliasing is kept.
    float filled = max(color.a, pixelArea(-d - pixel, vec2(pixel, 0.0)));
    color = bordered(color / max(filled, 1e-6), filled, STEP, d, 0.0, vec2(pixel, 0.0));
    vec2 q = p - shadowShift();
    float shaded = blurred(q).a * smoothstep(-2.0 * shadow_blur - pixel, 0.0, -ss_pastSource(q));
    return over(color, behind(shaded, d));
}
