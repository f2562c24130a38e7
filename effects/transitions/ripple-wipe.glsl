// title = "Ripple"
// description = "Rings spread as from a drop in water."
// kind = "wipe"
// family = "elements"
// keywords = "water rings drop"
// collection = "wipes"
// order = 7
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where the ripples start."
//
// [params.rings]
// type = "float"
// default = 9
// min = 1
// max = 40
// help = "How many rings lie between the centre and the farthest corner."
//
// [params.depth]
// type = "float"
// default = 0.1
// min = 0
// max = 0.3
// help = "How far the rings run ahead of the front."
//
// [params.speed]
// type = "float"
// default = 1
// min = -4
// max = 4
// accumulate = true
// when = { depth = true }
// help = "How many rings pass in a second."
//
// [params.softness]
// default = 0.04

float wipe(vec2 p) {
    float r = outward(p, center);
    return r + depth * 4.0 * r * (1.0 - r) * sin(TAU * (rings * r - speed_total)) * 0.8;
}
