// title = "Band"
// description = "A line or a soft band, made by a pulse."
// kind = "generator"
// family = "backgrounds"
// keywords = "line stripe bar"
// collection = "tutorials"
// order = 3
// uses = ["edge"]
// plot = { function = "profile", width = "width", middle = "position" }
// opaque = ["color", "background"]
// presets."Hairline" = { profile = "square", width = 0.004 }
// presets."Beam of light" = { width = 0.7, angle = 25, color = "#ffd9a0", background = "#00000000" }
//
// # A pulse is a rising edge less a falling one, across the frame at an angle. One thinner than
// # a pixel fades rather than flickers.
//
// [params.position]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// animate = [0.5, 0.75, 0.5, 0.25, 0.5]
// help = "Where the middle of the band stands."
//
// [params.width]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// help = "The width of the whole band, as a share of the way across."
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction across the pattern, clockwise from rightwards."
//
// [params.profile]
// choices = ["@pulses"]
// default = "smooth"
// group = ""
// label = "Shape"
// help = "The pulse that makes the band."
//
// [params.curve]
// fixed = true
//
// [params.color]
// type = "color"
// default = "#ffffff"
// label = "Colour"
// help = "The colour of the band."
//
// [params.background]
// type = "color"
// default = "#000000"
// help = "The colour on either side of it."

vec4 generate(vec2 p) {
    float x = along(p, angle) - position;
    return mix(background, color, shaped(profile, x, width, slopeOf(x)));
}
