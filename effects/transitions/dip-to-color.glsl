// title = "Dip to colour"
// description = "The picture fades to a colour or burns out in a flash, and the new one comes from it."
// # A fade is mixed in sRGB values, which looks even. A flash multiplies the light, as opening a
// # lens does, so the highlights go first and the shadows last.
// kind = "transition"
// family = "dissolves"
// keywords = "fade through black white flash exposure"
// order = 11
// poster = 0.29
// duration = 1.0
// easing = "linear"
// uses = ["dither"]
// opaque = []
// pointwise = true
// presets."Dip to white" = { color = "#ffffff" }
// presets."Flash" = { mode = "flash", hold = 0 }
//
// [params.mode]
// type = "choice"
// choices = ["fade", "flash"]
// default = "fade"
// help = "Fade through the colour, or overexpose to white."
//
// [params.color]
// type = "color"
// default = "#000000"
// label = "Colour"
// when = { mode = ["fade"] }
// help = "What it fades through."
//
// [params.hold]
// type = "float"
// default = 0.06
// min = 0
// max = 0.6
// help = "The share of the time that it stays on the colour."

vec4 transition(vec2 p) {
    float depth = smoothstep(0.0, 0.5 - 0.5 * hold, min(progress, 1.0 - progress));
    vec4 picture = mix(from(), to(), smoothstep(0.45, 0.55, progress));
    // Where neither picture is, nothing is dipped.
    float covered = max(from().a, to().a);
    if (mode == FADE) return mixIn(SRGB, picture, over(color * covered, picture), depth);
    float surge = depth * depth * depth * depth;
    vec3 light = picture.rgb * (depth + 9.0 * surge) + 4.0 * surge * surge * covered;
    return lit(picture, light);
}
