// title = "Split"
// description = "Two doors part from the middle."
// kind = "wipe"
// family = "wipes"
// keywords = "barn doors curtain open"
// collection = "wipes"
// order = 4
// duration = 0.7
// easing = "ease-in-out-cubic"
// presets."Closing doors" = { reverse = true, softness = 0 }
// presets."Opening eye" = { angle = 90, softness = 0.3 }
//
// # The way across the frame is folded about its middle. So the middle switches first, and both
// # sides last.
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The line along which the doors part, clockwise from rightwards."
//
// [params.softness]
// default = 0.02

float wipe(vec2 p) { return abs(2.0 * along(p, angle) - 1.0); }
