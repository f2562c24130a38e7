// title = "Step edge"
// description = "The frame divided by a hard or a soft edge."
// kind = "generator"
// family = "backgrounds"
// keywords = "split half"
// collection = "tutorials"
// order = 1
// uses = ["edge"]
// plot = { function = "profile", width = "width", middle = "position" }
// opaque = ["color", "background"]
// presets."Two-tone" = { width = 0, angle = 20, color = "#ffd166", background = "#23265c" }
// presets."Horizon" = { width = 0.5, angle = 90, color = "#ffb88a", background = "#3b5bfd" }
//
// # The way across the frame goes through a step, or through a smoothstep of some width. Either
// # is averaged over the pixel, so a slanted edge has no stairs.
//
// [params.position]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// help = "Where the edge stands."
//
// [params.width]
// type = "float"
// default = 0.2
// min = 0
// max = 1
// animate = [0, 0.5, 0]
// help = "How wide it is. 0 is a step."
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction across the pattern, clockwise from rightwards."
//
// [params.profile]
// when = { width = true }
//
// [params.color]
// type = "color"
// default = "#ffffff"
// label = "Colour"
// help = "The colour past the edge."
//
// [params.background]
// type = "color"
// default = "#000000"
// help = "The colour before it."

vec4 generate(vec2 p) {
    float x = along(p, angle) - position;
    return mix(background, color, rise(profile, x, width, slopeOf(x)));
}
