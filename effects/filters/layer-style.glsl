// title = "Layer style"
// description = "Borders, shadow and glow round any layer's alpha, such as a logo or text."
// kind = "filter"
// family = "looks"
// keywords = "outline stroke border glow sticker"
// collection = "tutorials"
// order = 7
// sample = "logo.png"
// steady = true
// uses = ["style"]
// passes.outline = { outline = true, when = { border_width = true } }
// passes.outline2 = { outline = true, when = { border2_width = true } }
// passes.glowOutline = { outline = true, when = { glow = true, smooth_glow = false } }
// passes.halo = { blur = { glow_radius = 0.28, border_width = 0.28, border2_width = 0.28 }, when = { glow = true, smooth_glow = true } }
// passes.blurred = { blur = { shadow_blur = 1 }, when = { shadow = true } }
// reach = { border_width = 1, border2_width = 1 }
// presets."White sticker" = { border_width = 0.024, border_offset = 0.012, shadow = 0.45, shadow_distance = 0.03, shadow_angle = 90, shadow_blur = 0.02 }
// presets."Black outline" = { border_width = 0.01, border_offset = 0.005, border_color = "#000000" }
// presets."Neon halo" = { glow = 1.4, glow_color = "#ff3d8b" }
//
// # Borders are contours of the distance to where the layer's alpha is one half. The shadow is
// # that alpha, blurred and moved. The glow takes its distance from blurred alpha too, since the
// # true distance has a crease wherever two edges are equally near.
//
// [params.border_width]
// default = 0
//
// [params.border_offset]
// default = 0.008
//
// [params.border_color]
// default = "#ffffff"
//
// [params.glow]
// animate = [0.2, 1.2, 0.2]
//
// [params.smooth_glow]
// type = "bool"
// default = true
// group = "Glow"
// label = "Smooth"
// when = { glow = true }
// help = "The light pools in corners, as real light does. Without it, it follows the outline."
//
// [params.dither]
// type = "bool"
// default = true
// help = "Hide bands with noise of under half a level."

// The three outlines are one picture, which is made only if something needs it.
float distanceToOutline() {
    return has_outline ? outline().r : has_outline2 ? outline2().r : has_glowOutline ? glowOutline().r : 1.0;
}

float smoothDistance() {
    return ss_blurredDistance(halo().a, 0.28 * (glow_radius + border_width + border2_width));
}

vec4 apply(vec2 p) {
    float d = distanceToOutline();
    vec4 color = source();
    // The layer's own alpha stands for the fill's edge, so its anti-aliasing is kept.
    float filled = max(color.a, pixelArea(-d - pixel, vec2(pixel, 0.0)));
    color = bordered(color / max(filled, 1e-6), filled, STEP, d, 0.0, vec2(pixel, 0.0));
    vec2 q = p - shadowShift();
    float shaded = blurred(q).a * smoothstep(-2.0 * shadow_blur - pixel, 0.0, -ss_pastSource(q));
    return over(color, behind(shaded, has_halo ? smoothDistance() : d));
}
