// title = "Drop shadow"
// description = "A soft shadow of the layer's outline."
// # The layer's alpha is blurred by a Gaussian, moved, painted, and laid under the layer.
// # Nothing else changes, so a photo shows its shadow once it is smaller than the frame.
// kind = "filter"
// family = "looks"
// keywords = "shade depth elevation float card lift"
// sample = "logo.png"
// uses = ["dither"]
// passes.blurred = { blur = { radius = 1 } }
// reach = { radius = 3.5, offset = 1 }
// steady = true
// presets."Floating card" = { offset = 0.04, radius = 0.045, color = "#0a143266" }
// presets."Close shadow" = { offset = 0.004, radius = 0.004, color = "#00000099" }
// presets."Hard shadow" = { offset = 0.018, radius = 0, angle = 45, color = "#000000" }
//
// [params.offset]
// type = "float"
// default = 0.016
// min = 0
// max = 0.25
// unit = "height"
// label = "Distance"
// animate = [0.006, 0.04, 0.006]
// help = "How far the shadow falls."
//
// [params.angle]
// type = "angle"
// default = 90
// help = "The way that it falls, clockwise from rightwards."
//
// [params.radius]
// type = "float"
// default = 0.018
// min = 0
// max = 0.2
// unit = "height"
// label = "Blur"
// animate = [0.008, 0.03, 0.008]
// help = "How soft the shadow is."
//
// [params.color]
// type = "color"
// default = "#00000099"
// label = "Colour"
// help = "The shadow's colour and opacity."

vec4 apply(vec2 p) { return over(source(), color * blurred(p - offset * heading(angle)).a); }
