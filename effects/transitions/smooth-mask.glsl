// title = "Smooth mask"
// description = "A straight, soft edge sweeps across."
// kind = "wipe"
// family = "wipes"
// keywords = "linear gradient soft straight"
// collection = "chapter"
// order = 3
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction of travel, clockwise from rightwards."
//
// [params.softness]
// default = 0.2

float wipe(vec2 p) { return along(p, angle); }
