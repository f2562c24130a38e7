// title = "Split"
// description = "Two doors part from the middle."
// kind = "wipe"
// family = "wipes"
// keywords = "barn doors curtain open"
// collection = "wipes"
// order = 4
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction of travel, clockwise from rightwards."
//
// [params.softness]
// default = 0.02

float wipe(vec2 p) { return abs(2.0 * along(p, angle) - 1.0); }
