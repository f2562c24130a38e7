// title = "Anti-aliased circle"
// description = "A disc whose edge pixels are covered by their true area."
// kind = "shape"
// family = "shapes"
// keywords = "disc dot round"
// collection = "chapter"
// order = 2
// reach = { radius = 1 }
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
