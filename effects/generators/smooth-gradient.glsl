// title = "Smooth gradient"
// description = "Two colours along a direction, without bands."
// kind = "generator"
// family = "backgrounds"
// keywords = "ramp fade colours"
// collection = "chapter"
// order = 5
// opaque = ["start_color", "end_color"]
// presets."Peach gradient" = { start_color = "#ffd3a5", end_color = "#fd6585", angle = 60 }
// presets."Midnight gradient" = { start_color = "#0b1026", end_color = "#3a2f7d", angle = 90 }
// presets."Scrim for titles" = { start_color = "#00000000", end_color = "#000000cc", angle = 90 }
//
// # The way across the frame, eased by a smoothstep, mixes the two colours. Oklab keeps the
// # middle as vivid as the ends, and dither hides the bands.
//
// [params.start_color]
// type = "color"
// default = "#ff5e62"
// label = "Start colour"
// help = "The colour where the gradient starts."
//
// [params.end_color]
// type = "color"
// default = "#3b5bfd"
// label = "End colour"
// help = "The colour where it ends."
//
// [params.angle]
// type = "angle"
// default = 0
// animate = [0, 40, 0, -40, 0]
// help = "Its direction, clockwise from rightwards."
//
// [params.smoothness]
// type = "float"
// default = 1
// min = 0
// max = 1
// help = "From a straight ramp at 0 to a smoothstep at 1."
//
// [params.mirror]
// type = "bool"
// default = false
// help = "Return to the first colour at the far end."
//
// [params.blend_space]
// type = "choice"
// choices = ["@spaces"]
// default = "oklab"
// label = "Mix colours in"
// help = "Mix in linear light, in sRGB values, or evenly to the eye in Oklab."
//
// [params.dither]
// type = "bool"
// default = true
// help = "Hide bands with noise of under half a level."

vec4 generate(vec2 p) {
    float t = along(p, angle);
    if (mirror) t = 1.0 - abs(2.0 * t - 1.0);
    return mixIn(blend_space, start_color, end_color, mix(t, ease(SMOOTHSTEP, t), smoothness));
}
