// title = "Circular reveal"
// description = "A circle grows from a point, with a warm glow riding its edge."
// kind = "wipe"
// family = "wipes"
// keywords = "circle iris spotlight"
// collection = "chapter"
// order = 4
// duration = 0.9
// easing = "smoothstep"
// presets."Clean circle" = { softness = 0, glow = 0 }
// presets."Circle from a button" = { center = [0.88, 0.86], softness = 0, glow = 0 }
// presets."Soft spotlight" = { softness = 0.6, glow = 0 }
//
// # A pixel switches at its distance from the centre, where the farthest corner is 1. The wipe's
// # host puts a smoothstep across that front, and the glow on it.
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
