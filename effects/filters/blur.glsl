// title = "Blur"
// description = "A Gaussian blur whose cost does not grow with its radius."
// kind = "filter"
// family = "looks"
// keywords = "gaussian soft defocus frosted"
// collection = "tutorials"
// order = 9
// passes.blurred = { blur = { radius = 1 } }
// reach = { radius = 3.5 }
// edges = "repeat"
// opaque = []
// presets."Slight blur" = { radius = 0.003 }
// presets."Backdrop blur" = { radius = 0.05 }
//
// # The picture is halved until the blur is a few pixels, blurred across and down, and enlarged.
// # That is the pass above, and the effect only shows it.
//
// [params.radius]
// type = "float"
// default = 0.012
// min = 0
// max = 0.25
// unit = "height"
// animate = [0, 0.012, 0]
// help = "How far it blurs: the standard deviation, as in CSS."
//
// [params.dither]
// type = "bool"
// default = true
// help = "Hide bands with noise of under half a level."

vec4 apply(vec2 p) { return blurred(); }
