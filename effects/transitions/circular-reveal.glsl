// title = "Circular reveal"
// description = "A circle grows from a point, with a warm glow riding its edge."
// kind = "wipe"
// family = "wipes"
// keywords = "circle iris spotlight"
// collection = "chapter"
// order = 4
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where the circle starts."
//
// [params.softness]
// default = 0.1
//
// [params.glow]
// default = 0.8

float wipe(vec2 p) { return outward(p, center); }
