// title = "Smooth mask"
// description = "A straight, soft edge sweeps across."
// kind = "wipe"
// family = "wipes"
// keywords = "linear gradient soft straight"
// collection = "chapter"
// order = 3
// duration = 0.8
// easing = "smoothstep"
// presets."Soft diagonal" = { angle = 35, softness = 0.6 }
// presets."Crisp wipe" = { softness = 0 }
// presets."Wipe upwards" = { angle = 270, softness = 0.35 }
//
// # A pixel switches at its share of the way across the frame. The wipe's host puts a smoothstep
// # across that front, as wide as the softness.
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction of travel, clockwise from rightwards."
//
// [params.softness]
// default = 0.2

float wipe(vec2 p) { return along(p, angle); }
