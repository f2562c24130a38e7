// title = "Smooth circle"
// code_title = "Anti-aliased circle"
// description = "A disc whose edge pixels are covered by their true area."
// kind = "shape"
// family = "shapes"
// keywords = "disc dot round anti-aliased"
// collection = "chapter"
// order = 2
// reach = { radius = 1 }
// presets."Soft spot" = { softness = 0.3 }
// presets."Recording dot" = { radius = 0.08, fill = "#ff3b30", glow = 0.5, glow_color = "#ff3b30" }
//
// # The distance from the centre, less the radius, is zero on the outline. The shape's host
// # turns it and its slope into the share of each pixel that is covered.
//
// [params.radius]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// unit = "height"
// handle = "radius"
// animate = [0.3, 0.38, 0.3, 0.2, 0.3]
// help = "The radius of the disc."
//
// [params.rotation]
// fixed = true

float field(vec2 p) { return length(p) - radius; }
